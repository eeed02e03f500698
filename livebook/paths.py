"""Where things are. No other module counts folders up from its own path."""

from pathlib import Path

PACKAGE = Path(__file__).parent
STATIC = PACKAGE / "static"
#: The package is installed in place, so the project is the folder around it.
ROOT = PACKAGE.parent
BOOK = ROOT / "book"
BUILD = ROOT / "_build"
SITE = BUILD / "html"
#: A lecturer's own files.
COURSE = ROOT / "course"
#: Keys, submissions and marks. Git ignores it, ``make clean`` leaves it, and no build reads it.
PRIVATE = COURSE / "private"
#: Downloads, and what is slow to make from them. ``make clean`` leaves it.
CACHE = ROOT / ".cache"
