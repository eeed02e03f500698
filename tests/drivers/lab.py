"""A real JupyterLab, driven through a browser, for the tests."""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jupyter_server.serverapp import list_running_servers
from playwright.sync_api import Page

SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # keep every cell in the page
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@contextmanager
def jupyterlab(folder: Path) -> Iterator[str]:
    """Run JupyterLab on ``folder``; gives an address with ``{}`` in place of a notebook's name."""
    with tempfile.TemporaryDirectory() as scratch:
        home, token = Path(scratch), secrets.token_hex()
        for plugin, values in SETTINGS.items():
            path = home / "lab" / "user-settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps(values))
        options = [
            "--no-browser",
            "--allow-root",
            "--expose-app-in-browser",
            "--LabApp.extension_manager=readonly",
            f"--ServerApp.root_dir={folder}",
            f"--NotebookNotary.data_dir={scratch}",
            "--ServerApp.ip=127.0.0.1",
            f"--IdentityProvider.token={token}",
        ]
        private = {"JUPYTER_CONFIG_DIR": scratch, "JUPYTER_RUNTIME_DIR": scratch}
        with (home / "log").open("w") as log:
            command = [sys.executable, "-m", "jupyterlab", *options]
            server = subprocess.Popen(command, env=os.environ | private, stdout=log, stderr=log)
        try:
            yield f"{_address(home)}lab/tree/{{}}?token={token}&reset"
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(15)
            server.kill()  # on a busy machine it may never stop; its kernels end with it
            server.wait()


def run_notebook(page: Page, address: str) -> None:
    """Open a notebook and run all its cells, as the Run menu does."""
    page.goto(address)
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=120_000)
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")


def _address(home: Path) -> str:
    """Wait until the server listens: it announces its port before it opens it."""
    for _ in range(240):
        time.sleep(0.5)
        for info in list_running_servers(str(home)):
            port = (info["hostname"], info["port"])
            with suppress(ConnectionRefusedError), socket.create_connection(port):
                return str(info["url"])
    raise TimeoutError("JupyterLab did not start:\n" + (home / "log").read_text())
