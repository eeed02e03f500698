"""The palette of `kernellab.live.palette`, as the page's CSS variables."""

from kernellab.live.palette import DARK_PALETTE, DARK_PAPER, PALETTE, PAPER

THEMES = {
    "html": PALETTE | {"paper": PAPER},
    'html[data-theme="dark"]': DARK_PALETTE | {"paper": DARK_PAPER},
}


def css() -> str:
    """A rule for each theme, which sets ``--live-blue`` and the rest."""
    return "".join(
        f"{theme}{{{';'.join(f'--live-{name}:{colour}' for name, colour in colours.items())}}}\n"
        for theme, colours in THEMES.items()
    )
