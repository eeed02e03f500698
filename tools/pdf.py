"""Set the book as one PDF, through Sphinx's LaTeX builder and XeLaTeX."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from livebook.course.checks import published_checks
from livebook.course.reading import read_course
from livebook.notebook import Refusal
from livebook.paths import BUILD, ROOT

WORK = BUILD / "print"
LATEX = WORK / "_build" / "latex"
PDF = BUILD / "kernel-methods-live.pdf"

#: For each Debian package, a program or a TeX file that shows that it is installed.
PROGRAMS = {"latexmk": "latexmk", "texlive-xetex": "xelatex"}
TEX_FILES = {
    "texlive-latex-extra": "tabulary.sty",
    "texlive-fonts-recommended": "pzdr.tfm",
    "fonts-freefont-otf": "FreeSerif.otf",
    "fonts-texgyre-math": "texgyretermes-math.otf",
}
CODE_FONT = "DejaVu Sans Mono"


def missing_packages() -> list[str]:
    """The Debian packages that this machine lacks."""
    missing = [package for package, program in PROGRAMS.items() if not shutil.which(program)]
    for package, file in TEX_FILES.items():
        lookup = ["kpsewhich", file]
        if not shutil.which("kpsewhich") or subprocess.run(lookup, capture_output=True).returncode:
            missing.append(package)
    lookup = ["fc-list", "--quiet", CODE_FONT]
    if not shutil.which("fc-list") or subprocess.run(lookup).returncode:
        missing.append("fonts-dejavu-core")
    return missing


def write_latex() -> None:
    """Run the chapters and write the LaTeX source, apart from the web book's build."""
    build = [str(Path(sys.executable).with_name("jupyter-book")), "build", "-W", "--keep-going"]
    options = ["--builder=latex", f"--path-output={WORK}"]
    if subprocess.run([*build, *options, str(ROOT)]).returncode:
        sys.exit("Sphinx could not write the LaTeX source; see above.")


def typeset() -> None:
    """Run XeLaTeX. It drops a character that its font lacks, so count that as an error too."""
    command = ["latexmk", "-pdfxe", "-g", "-interaction=nonstopmode", "-halt-on-error", PDF.stem]
    failed = subprocess.run(command, cwd=LATEX, capture_output=True).returncode
    log = LATEX / f"{PDF.stem}.log"
    faults = re.findall(r"^(?:! |Missing character).*", log.read_text("utf-8", "replace"), re.M)
    if failed or faults:
        sys.exit("\n".join([*dict.fromkeys(faults), f"XeLaTeX failed; its log is {log}"]))
    shutil.copy(LATEX / PDF.name, PDF)


if __name__ == "__main__":
    try:
        published_checks(read_course(ROOT))
    except Refusal as error:
        sys.exit(str(error))
    if missing := missing_packages():
        sys.exit(
            "The PDF needs system packages that are missing. On Debian or Ubuntu:\n"
            f"  sudo apt-get install {' '.join(missing)}\n"
            "Elsewhere, a full TeX Live or MacTeX has them all."
        )
    write_latex()
    typeset()
    print(f"The PDF is {PDF.relative_to(ROOT)}")
