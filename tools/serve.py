"""Serve the built book on this machine, as a plain static host would."""

import argparse
import contextlib
import threading
from collections.abc import Iterator
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from livebook.paths import SITE


class QuietHandler(SimpleHTTPRequestHandler):
    """Serves files without a log line for each."""

    #: Windows often says text/plain for these, and a browser then refuses them.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # the reader left the page mid-download
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def make_server(folder: Path, port: int) -> ThreadingHTTPServer:
    """A server for ``folder`` on ``port``, or on a free port if that one is taken."""
    handler = partial(QuietHandler, directory=str(folder))
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError:
        return ThreadingHTTPServer(("127.0.0.1", 0), handler)


def served(folder: Path) -> contextlib.AbstractContextManager[str]:
    """Serve ``folder`` on a free port; gives its address, ending in a slash."""
    return running(make_server(folder, port=0))


@contextlib.contextmanager
def running(server: HTTPServer) -> Iterator[str]:
    """Let ``server`` answer in the background; gives its address."""
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    with make_server(SITE, parser.parse_args().port) as server:
        print(f"The book is at http://localhost:{server.server_port}/ (Ctrl-C stops)", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
