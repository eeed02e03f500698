"""Run every linter and type checker, and fail if any does."""

import subprocess
import sys
from pathlib import Path

from livebook.paths import ROOT
from livebook.site import node

#: A lecturer's notebooks need not be in our style.
OURS = ["--config", 'extend-exclude = ["course/*"]', "."]
CHECKS = [
    ["ruff", "check", *OURS],
    ["ruff", "format", "--check", *OURS],
    ["mypy"],
    ["lint-imports", "--no-cache"],
]

if __name__ == "__main__":
    scripts = Path(sys.executable).parent
    failures = [subprocess.call([scripts / name, *rest], cwd=ROOT) for name, *rest in CHECKS]
    node.install()
    sys.exit(any([*failures, node.start("npm", "run", "lint").wait()]))
