"""A local server behind a slow link. It compresses and sets cache times as GitHub Pages does."""

import argparse
import contextlib
import gzip
import re
import threading
import time
from collections.abc import Iterator
from functools import cache, partial
from http.server import ThreadingHTTPServer
from pathlib import Path

from livebook.paths import SITE
from tools.serve import QuietHandler, running

MEGABITS = 10.0  # a second
DELAY = 0.04  # seconds before each reply
PACKET = 8192
COMPRESSED = {".html", ".css", ".js", ".mjs", ".json", ".svg", ".wasm"}


class Link:
    """All replies share its speed, a packet at a time."""

    def __init__(self, megabits: float = MEGABITS, delay: float = DELAY) -> None:
        self.bytes_a_second, self.delay = megabits * 1e6 / 8, delay
        self.lock, self.free_at = threading.Lock(), 0.0

    def carry(self, size: int) -> None:
        """Wait until ``size`` more bytes would have crossed."""
        with self.lock:
            # A thread that wakes a little late must not leave the link idle.
            self.free_at = max(self.free_at, time.monotonic() - 0.01) + size / self.bytes_a_second
            wait = self.free_at - time.monotonic()
        time.sleep(max(wait, 0))


class SlowHandler(QuietHandler):
    """Sends files through its server's link, whole or from a given byte on."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "SlowServer"

    def do_GET(self) -> None:
        time.sleep(self.server.link.delay)
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        if not file.is_file():
            return self.send_error(404)
        facts = file.stat()
        tag = f'"{facts.st_mtime_ns}"'
        if self.headers["If-None-Match"] == tag:
            self.send_response(304)
            body = b""
        elif rest := re.fullmatch(r"bytes=(\d+)-", self.headers["Range"] or ""):
            self.send_response(206)
            self.send_header(
                "Content-Range", f"bytes {rest[1]}-{facts.st_size - 1}/{facts.st_size}"
            )
            body = file.read_bytes()[int(rest[1]) :]
        elif file.suffix in COMPRESSED:
            self.send_response(200)
            self.send_header("Content-Encoding", "gzip")
            body = _compressed(file, facts.st_mtime_ns)
        else:
            self.send_response(200)
            body = file.read_bytes()
        if body or not facts.st_size:
            self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("ETag", tag)
        self.end_headers()
        self.send_body(body)

    def send_body(self, body: bytes) -> None:
        """Send what follows the headers."""
        for start in range(0, len(body), PACKET):
            packet = body[start : start + PACKET]
            self.server.link.carry(len(packet))
            self.wfile.write(packet)


class SlowServer(ThreadingHTTPServer):
    """A server with a link of its own."""

    def __init__(self, folder: Path, link: Link, handler: type[SlowHandler] = SlowHandler) -> None:
        super().__init__(("127.0.0.1", 0), partial(handler, directory=str(folder)))
        self.link = link


@contextlib.contextmanager
def served_slowly(folder: Path, megabits: float = MEGABITS) -> Iterator[str]:
    """Serve ``folder`` at so many Mbit/s; gives its address, ending in a slash."""
    for file in folder.rglob("*"):
        if file.suffix in COMPRESSED and file.is_file():
            _compressed(file, file.stat().st_mtime_ns)  # so that no reply waits for it
    with running(SlowServer(folder, Link(megabits))) as address:
        yield address


@cache
def _compressed(file: Path, _modified: int) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabits", type=float, default=MEGABITS, help="a second")
    with served_slowly(SITE, parser.parse_args().megabits) as book:
        print(f"The book is at {book} (Ctrl-C stops)", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            threading.Event().wait()
