"""Time each task beside its baseline, on one BLAS thread, and print a Markdown table."""

import argparse
from importlib import import_module

from threadpoolctl import threadpool_limits

GROUPS = ["estimators", "duals", "strings", "approximation", "checks", "workbench"]
GROUPS += ["jupyter", "page", "build", "marking"]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
# Imported first: the limit reaches only the BLAS libraries that are already loaded.
modules = [import_module(f"benchmarks.{group}") for group in parser.parse_args().only]

print("| Task | Ours, ms | Baseline, ms | Speed-up | Target | |\n|---|--:|--:|--:|--:|---|")
with threadpool_limits(1):
    for module in modules:
        for row in module.rows():
            verdict = "met" if row.speedup >= row.target else "**missed**"
            print(
                f"| {row.task} | {row.ours * 1e3:.1f} | {row.baseline * 1e3:.1f} "
                f"| {row.speedup:.2f}× | {row.target:.2f}× | {verdict} |",
                flush=True,
            )
