"""Delete all that was built. The downloads stay, and so do a lecturer's keys and marks."""

import shutil

from livebook.paths import BUILD
from tools.course.shelf import Shelf

if __name__ == "__main__" and BUILD.exists():
    Shelf().rescue()
    shutil.rmtree(BUILD)
