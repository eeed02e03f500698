"""Delete all that was built. The downloads stay."""

import shutil

from livebook.paths import BUILD

if __name__ == "__main__" and BUILD.exists():
    shutil.rmtree(BUILD)
