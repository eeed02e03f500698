"""What to tell a reader where the page's Python differs from the one on their computer."""

import traceback

from kernellab.exercises import checker
from kernellab.inputs import is_caret_error

#: The page offers the buttons that a message names in these quotation marks.
IN_JUPYTER = "To run it in Jupyter, with your edits, press “Download my notebook”."
NO_FILE = "The page cannot see your computer's files. Press “Add a data file” to hand it one."
PICTURES = (
    "To draw here, use kl.plot(x, y), kl.scatter(X, labels), kl.image(matrix) or "
    "kl.boundary(model, X, y) on a cell's last line."
)
#: Characters of a traceback, from its end.
LONGEST = 20_000


def explain_error(error: BaseException) -> str:
    """The traceback without our frames or the checker's, and advice if the page is the cause."""
    trace = traceback.TracebackException.from_exception(error)
    ours = __file__.rpartition("advice")[0], checker.__file__
    trace.stack[:] = [frame for frame in trace.stack if not frame.filename.startswith(ours)]
    if isinstance(error, SyntaxError):
        trace.stack.clear()
        if (error.text or "").lstrip().startswith(("%", "!")):
            return f"Magics and shell commands (% and !) do not work in the page. {IN_JUPYTER}"
    if isinstance(error, ModuleNotFoundError) and "." not in (error.name or "."):
        by_reader = all(frame.filename.startswith("<") for frame in trace.stack)
        to_draw = by_reader and error.name in ("matplotlib", "pylab", "seaborn", "plotly")
        return (
            f"ModuleNotFoundError: {error.name} is not available in the page, which has numpy, "
            f"contourpy, kernellab and the standard library. {f'{PICTURES} ' * to_draw}{IN_JUPYTER}"
        )
    text = "".join(trace.format()).rstrip()[-LONGEST:]
    if is_caret_error(error):
        return f"{text}\n{checker.CARET}"
    return f"{text}\n{NO_FILE}" if isinstance(error, FileNotFoundError) else text
