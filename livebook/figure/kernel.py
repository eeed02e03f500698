"""An IPython extension for the build's kernels, so that their figures describe themselves."""

from typing import Any

from kernellab.figures.evidence import Evidence
from kernellab.live import Figure, Scene
from livebook.worker.describe import for_the_build


def load_ipython_extension(shell: Any) -> None:
    """IPython calls this as the kernel starts."""
    for kind in Figure, Scene, Evidence:
        shell.display_formatter.mimebundle_formatter.for_type(kind, for_the_build)
