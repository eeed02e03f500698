"""What someone gets who installs the package, and what `make pdf` says on a bare machine."""

import subprocess
import sys
import zipfile
from email import message_from_bytes

from packaging.requirements import Requirement

from livebook.paths import ROOT
from tools import pdf


def test_the_wheel_holds_the_whole_package_and_needs_little(tmp_path):
    build = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target=wheel",
        f"--directory={tmp_path}",
    ]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = set(wheel.namelist())
        metadata = message_from_bytes(wheel.read(next(n for n in names if n.endswith("METADATA"))))
    files = [p for p in (ROOT / "kernellab").rglob("*") if p.is_file() and p.suffix != ".pyc"]
    packaged = {name for name in names if ".dist-info/" not in name}
    assert packaged == {path.relative_to(ROOT).as_posix() for path in files}
    assert "kernellab/py.typed" in packaged
    needs = map(Requirement, metadata.get_all("Requires-Dist"))
    always = {need.name for need in needs if need.marker is None}
    assert always == {"anywidget", "contourpy", "ipywidgets", "matplotlib", "numpy", "scipy"}


def test_the_pdf_command_names_the_missing_system_packages(tmp_path):
    command = [sys.executable, "-m", "tools.pdf"]
    run = subprocess.run(
        command, cwd=ROOT, env={"PATH": str(tmp_path)}, capture_output=True, text=True
    )
    assert run.returncode == 1
    assert all(package in run.stderr for package in [*pdf.PROGRAMS, *pdf.TEX_FILES])
