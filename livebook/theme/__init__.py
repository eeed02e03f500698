"""Changes to Jupyter Book and its theme."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from sphinx.application import Sphinx
from sphinx.config import Config

#: The theme stops the build unless a repository's host has one of these in its name.
PROVIDERS = ("github", "gitlab", "bitbucket")


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("config-inited", _add_templates)
    app.connect("config-inited", _drop_thebe)
    app.connect("config-inited", _fit_buttons_to_repository)
    app.connect("html-page-context", _drop_highlighter)


def _add_templates(_: Sphinx, config: Config) -> None:
    config.templates_path.insert(0, str(Path(__file__).with_name("templates")))


def _drop_thebe(app: Sphinx, _: Config) -> None:
    """Jupyter Book always loads thebe, whose scripts name other hosts even when it is off."""
    for listeners in list(app.events.listeners.values()):
        for listener in list(listeners):
            if getattr(listener.handler, "__module__", "") == "sphinx_thebe":
                app.disconnect(listener.id)
    app.registry.css_files[:] = [css for css in app.registry.css_files if "thebe" not in css[0]]


def _drop_highlighter(_: Sphinx, __: str, ___: str, context: dict[str, Any], ____: object) -> None:
    """It serves only Sphinx's search, and wipes the figures' settings from the history."""
    scripts = context["script_files"]
    scripts[:] = [js for js in scripts if "sphinx_highlight" not in str(js.filename)]


def _fit_buttons_to_repository(_: Sphinx, config: Config) -> None:
    """Binder needs a repository on any host, and Colab one on GitHub."""
    options = config.html_theme_options
    host = urlsplit(options.get("repository_url") or "").hostname
    if not host:
        options["repository_url"], options["launch_buttons"] = "", {}
        return
    if "github" not in host:
        options.get("launch_buttons", {}).pop("colab_url", None)
    if not any(provider in host for provider in PROVIDERS):
        # Whichever is named, Binder is given the plain git address of a host that it does not know.
        options.setdefault("repository_provider", "gitlab")
