"""The theme's options that depend on others. _config.yml has the rest, and names ``templates``."""

from typing import Any
from urllib.parse import quote, urlsplit

from sphinx.application import Sphinx
from sphinx.config import Config

#: The theme stops the build unless a repository's host has one of these in its name.
PROVIDERS = ("github", "gitlab", "bitbucket")


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("config-inited", _fit_buttons_to_repository)
    app.connect("html-page-context", _mend_binder_link, priority=600)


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


def _mend_binder_link(app: Sphinx, _: str, __: str, context: dict[str, Any], ___: object) -> None:
    """Binder takes a git address as one part of its path, and the theme leaves the slashes in."""
    repository = app.config.html_theme_options["repository_url"]
    buttons = [b for group in context.get("header_buttons", []) for b in group.get("buttons", [])]
    for button in buttons:
        if button.get("text") == "Binder":
            button["url"] = button["url"].replace(quote(repository), quote(repository, safe=""))
