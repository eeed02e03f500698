"""What the commands for homework and marks share: their settings, and how they refuse."""

import argparse
import os
import socket
import sys
from collections.abc import Callable

from livebook.model import Refusal


def setting(name: str) -> str:
    """A variable that was given to make, which hands it on in the environment."""
    value = os.environ.get(name.upper(), "").strip()
    # WSL puts the computer's own name in NAME.
    return "" if "WSL_DISTRO_NAME" in os.environ and value == socket.gethostname() else value


def parser(description: str, **options: str) -> argparse.ArgumentParser:
    """With an option for each keyword, whose default is the variable of that name."""
    made = argparse.ArgumentParser(description=description)
    for name, about in options.items():
        usual = f"{about}; by default, ${name.upper()}"
        made.add_argument(f"--{name}", default=setting(name), help=usual)
    return made


def run(main: Callable[[], None]) -> None:
    """End with a sentence, and no traceback, if the lecturer has something to put right."""
    try:
        main()
    except (Refusal, OSError) as error:
        sys.exit(printable(str(error)))


def printable(text: str) -> str:
    """A student's text may hold signs that a terminal would obey."""
    return "".join(sign if sign.isprintable() or sign == "\n" else "\ufffd" for sign in text)
