"""The Python that runs in a page's web worker. It needs the standard library and ``kernellab``."""
