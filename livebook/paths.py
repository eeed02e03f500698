"""Where things are. No other module counts folders up from its own path."""

from pathlib import Path

PACKAGE = Path(__file__).parent
STATIC = PACKAGE / "static"
#: The package is installed in place, so the project is the folder around it.
ROOT = PACKAGE.parent
BOOK = ROOT / "book"
BUILD = ROOT / "_build"
SITE = BUILD / "html"
#: Downloads, and what is slow to make from them. ``make clean`` leaves it.
CACHE = ROOT / ".cache"
