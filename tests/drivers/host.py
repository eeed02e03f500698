"""A host for a built site, which fails in the ways that real ones do."""

import json
import threading
from contextlib import contextmanager
from pathlib import Path

from livebook import offline
from tools.serve import running
from tools.slow_link import Link, SlowHandler, SlowServer


class Handler(SlowHandler):
    def do_GET(self):
        host = self.server
        if host.broken is not None and host.broken in self.path:
            self.close_connection = True
            return
        if answer := host.instead(self.path):
            self.send_page(*answer)
            return
        start = (self.headers["Range"] or "bytes=0-").removeprefix("bytes=").removesuffix("-")
        host.asked.append((self.path, int(start)))
        if not host.ranges:
            del self.headers["Range"]  # and it compresses, though a browser then forbids that
        super().do_GET()

    def send_page(self, status, location=None):
        body = f"<!doctype html><h1>The host says {status}</h1>".encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        if location:
            self.send_header("Location", location)
        self.end_headers()
        self.wfile.write(body)

    def translate_path(self, path):
        file = super().translate_path(path)
        return f"{file}.html" if Path(f"{file}.html").exists() else file

    def send_body(self, body):
        if self.server.held is None or self.server.held not in self.path:
            self.wfile.write(body)
            return
        self.wfile.write(body[: len(body) // 2])
        self.server.released.wait()
        self.close_connection = True


class Host(SlowServer):
    """It drops each request whose path holds ``broken``, and stops halfway if it holds ``held``."""

    def __init__(self, site):
        super().__init__(site.parent, Link(delay=0), Handler)
        self.site, self.address = site, f"http://127.0.0.1:{self.server_port}/{site.name}/"
        self.broken = self.held = None
        self.ranges = True
        #: For a path, a status and perhaps a location to send in place of the file.
        self.instead = lambda path: None
        #: The path and the first byte of each request.
        self.asked = []
        self.released = threading.Event()

    def let_go(self):
        """Drop the replies that are held."""
        self.held = None
        self.released.set()

    def edition(self):
        return json.loads((self.site / offline.EDITION).read_text())


@contextmanager
def hosted(site):
    host = Host(site)
    with running(host):
        try:
            yield host
        finally:
            host.let_go()


def publish(site, text):
    """A new edition, in which each page ends with ``text``, and the scripts have a new address."""
    scripts = next(site.glob("_static/live/*/service-worker.js")).parent
    renamed = scripts.rename(scripts.with_name(scripts.name + "0"))
    for file in site.rglob("*.html"):
        markup = file.read_text().replace(scripts.name, renamed.name)
        file.write_text(markup.replace("</article>", f"<p>{text}</p></article>"))
    offline.write_worker(site, json.loads((site / offline.EDITION).read_text())["titles"])
