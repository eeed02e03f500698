"""What a homework begins with: its name, its deadline, how to install, and whose it is."""

import re
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from livebook import myst
from livebook.work import wheels
from tools.course.inert import plain
from tools.course.key import Entry

SIGN_HERE = "*Your name:*"
#: That line, with the name before it, after it or below it.
SIGNATURE = re.compile(r"^(?P<before>.{0,80}?)\*{0,2}Your name:\*{0,2}\s{0,9}(?P<after>.*)", re.M)
CODE = "Put code in place of each `...`, and keep the functions' names. "
TEXT = """\
# {heading}

*{title}.* {count}, for {points:g} point{s}.{deadline}

{code}Write each answer in the cell that asks for it, and hand in this file.

The notebook needs the package `kernellab`, which is not on PyPI. {how}

{lines}"""


def text(heading: str, title: str, entries: list[Entry], deadline: str, address: str) -> str:
    """The first cell. ``address`` is that of the course's site, if it has one."""
    points = sum(entry.points for entry in entries)
    beside = "" if address else f"put the file `{_wheel()}` beside this one, "
    return TEXT.format(
        heading=plain(heading),
        title=plain(title),
        count=f"{len(entries)} exercise{'s' * (len(entries) > 1)}",
        points=points,
        s="s" * (points != 1),
        deadline=f" **Deadline: {plain(deadline)}**" if deadline else "",
        code=CODE * any(entry.check for entry in entries),
        how=f"To install it, {beside}run this in a new cell, and restart the kernel.",
        lines=myst.fenced(_installation(address), "python"),
    )


def _wheel() -> str:
    return PurePosixPath(wheels.LASTING).name


def _installation(address: str) -> str:
    """The second line replaces another edition, which pip would leave alone; see wheels.py."""
    address, again = address.replace("$", "%24"), "%pip install --force-reinstall --no-deps"
    if not address:
        return f'%pip install "{_wheel()}[chapters]"\n{again} {_wheel()}'
    site = urlsplit(address)
    trust = f' --trusted-host "{site.netloc}"' * (site.scheme == "http")
    return (
        f'%pip install "kernellab[chapters] @ {address}{wheels.LASTING}"\n'
        f'{again} --no-index{trust} -f "{address}{wheels.INDEX}" kernellab'
    )
