"""What to tell a reader where the page's Python differs from the one on their computer."""

import sys
import textwrap
import traceback
import warnings
from itertools import takewhile

import numpy as np

from kernellab.exercises import checker
from kernellab.inputs import is_caret_error

#: The page offers the buttons that a message names in these quotation marks.
IN_JUPYTER = "To run it in Jupyter, with your edits, press “Download my notebook”."
NO_FILE = "The page cannot see your computer's files. Press “Add a data file” to hand it one."
PICTURES = (
    "To draw here, use kl.plot(x, y), kl.scatter(X, labels), kl.image(matrix) or "
    "kl.boundary(model, X, y) on a cell's last line."
)
NARROW = f"The page's Python holds this number in 32 bits, where a computer's has 64. {IN_JUPYTER}"
#: Characters of a message, and of the places that follow it.
LONGEST = 10_000


def explain_error(error: BaseException) -> str:
    """What went wrong, on the first line; then what to do, and where in the reader's code."""
    trace = traceback.TracebackException.from_exception(error)
    if isinstance(error, SyntaxError) and (error.text or "").lstrip().startswith(("%", "!")):
        return f"Magics and shell commands (% and !) do not work in the page. {IN_JUPYTER}"
    if isinstance(error, ModuleNotFoundError) and "." not in (error.name or "."):
        by_reader = _in_cell(trace.stack[-1]) if trace.stack else False
        to_draw = by_reader and error.name in ("matplotlib", "pylab", "seaborn", "plotly")
        return (
            f"ModuleNotFoundError: {error.name} is not available in the page, which has numpy, "
            f"contourpy, kernellab and the standard library. {f'{PICTURES} ' * to_draw}{IN_JUPYTER}"
        )
    message, places = _parts(trace)
    if trace.__cause__:  # often the reader's own function, which the package called
        cause, further = _parts(trace.__cause__)
        places += f"{further}{cause}" if further else ""
    said = "\n".join(filter(None, [message[:LONGEST], _advice(error)]))
    return f"{said}\n\n{places[-LONGEST:]}".rstrip()


def show_warning(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
    """Print a warning with the reader's line that led to it, and not a library's."""
    frames = [frame for frame in traceback.extract_stack() if _in_cell(frame)]
    file, line = (frames[-1].filename, frames[-1].lineno or 0) if frames else ("<cell>", 0)
    sys.stderr.write(warnings.formatwarning(message, category, file, line))


def _parts(trace: traceback.TracebackException) -> tuple[str, str]:
    """An error's message, and the lines of the cells that led to it."""
    lines = list(trace.format_exception_only())
    # Python indents the lines that show the place of a syntax error, and puts them first.
    pointer = list(takewhile(lambda line: line.startswith(" "), lines))
    frames = traceback.StackSummary.from_list([f for f in trace.stack if _in_cell(f)]).format()
    places = textwrap.dedent("".join(frames + pointer)).replace(", in <module>", "")
    return "".join(lines[len(pointer) :]).rstrip(), places


def _in_cell(frame: traceback.FrameSummary) -> bool:
    return frame.filename.startswith("<cell ")


def _advice(error: BaseException) -> str:
    if isinstance(error, NameError) and error.name in np.__all__:
        return f"If you mean numpy's, write np.{error.name}."
    if isinstance(error, OverflowError) and "to convert to C" in str(error):
        return NARROW
    if is_caret_error(error):
        return checker.CARET
    return NO_FILE if isinstance(error, FileNotFoundError) else ""
