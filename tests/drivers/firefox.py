"""The system's Firefox, headless, driven by WebDriver BiDi. Playwright drives only its own."""

import itertools
import json
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import websocket

MISSING = "no Firefox on PATH: install firefox-esr or firefox"
PATIENCE = 120  # seconds
#: WebDriver's codes for the keys that have no character.
KEYS = {"Enter": "\ue006", "ArrowLeft": "\ue012", "ArrowRight": "\ue014"}


def find_firefox() -> str | None:
    """The path of Firefox, if it is on PATH."""
    return shutil.which("firefox-esr") or shutil.which("firefox")


class Tab:
    """One tab, with a real keyboard and mouse."""

    def __init__(self, socket: websocket.WebSocket) -> None:
        self.socket, self.ids = socket, itertools.count()
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method: str, **params: Any) -> Any:
        """The result of one command."""
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        if reply["type"] == "error":
            raise RuntimeError(f"{method}: {reply['message']}")
        return reply["result"]

    def goto(self, url: str) -> None:
        """Open a page."""
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression: str) -> Any:
        """The value of some JavaScript, which must be a string, a number or a boolean."""
        target = {"context": self.context}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        if reply["type"] == "exception":
            raise RuntimeError(reply["exceptionDetails"]["text"])
        return reply["result"].get("value")

    def wait_for(self, selector: str) -> None:
        """Wait until the page has such an element."""
        end = time.monotonic() + PATIENCE
        while not self.evaluate(f"!!document.querySelector({json.dumps(selector)})"):
            if time.monotonic() > end:
                raise TimeoutError(f"Firefox never showed {selector}.")
            time.sleep(0.05)

    def press(self, *keys: str) -> None:
        """Press keys in turn: characters, or the names in ``KEYS``."""
        strokes = [(way, KEYS.get(key, key)) for key in keys for way in ("keyDown", "keyUp")]
        self._act("key", [{"type": way, "value": key} for way, key in strokes])

    def drag(self, *places: tuple[float, float]) -> None:
        """Press the mouse at the first place in the window, and let go at the last."""
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in places)
        down, up = ({"type": way, "button": 0} for way in ("pointerDown", "pointerUp"))
        self._act("pointer", [first, down, *rest, up])

    def _act(self, device: str, actions: list[dict[str, Any]]) -> None:
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])


@contextmanager
def firefox_tab() -> Iterator[Tab]:
    """A tab in a new profile, which can look up no host."""
    if (path := find_firefox()) is None:
        raise FileNotFoundError(MISSING)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text('user_pref("network.dns.disabled", true);')
        command = [path, "--headless", "--no-remote", "--profile", profile]
        with subprocess.Popen(
            [*command, "--remote-debugging-port", "0"], stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                found = (re.search(r"ws://\S+", line) for line in process.stderr or [])
                address = next(filter(None, found))[0] + "/session"
                socket = websocket.create_connection(address, PATIENCE, suppress_origin=True)
                with closing(socket):
                    yield Tab(socket)
            finally:
                process.terminate()
