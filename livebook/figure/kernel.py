"""What each notebook's kernel runs first in a build, so that its figures describe themselves."""


def _start() -> None:
    # Imported in here, since this file shares its variables with the chapter's cells.
    from pathlib import Path
    from runpy import run_path

    from IPython.core.getipython import get_ipython

    from kernellab.figures.evidence import Evidence
    from kernellab.live import Figure, Scene

    shown = run_path(str(Path(__file__).parents[1] / "worker/describe.py"))["for_the_build"]
    if (shell := get_ipython()) and (formatter := shell.display_formatter):
        for kind in Figure, Scene, Evidence:
            formatter.mimebundle_formatter.for_type(kind, shown)


_start()
