"""Make .venv and install the pinned packages in it."""

import os
import subprocess
import sys
from pathlib import Path

VENV = Path(".venv")
PYTHON = VENV / ("Scripts" if os.name == "nt" else "bin") / "python"

if __name__ == "__main__":
    if not (VENV / "installed").exists():
        if not (3, 11) <= sys.version_info[:2] <= (3, 14):
            sys.exit("Python 3.11 to 3.14 is needed. Name one, as in: make PYTHON=python3.13")
        if subprocess.call([sys.executable, "-m", "venv", VENV]):
            sys.exit(1)
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-r", "requirements.txt"]):
        sys.exit(1)
    (VENV / "installed").touch()
