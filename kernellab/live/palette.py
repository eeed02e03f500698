"""The colours of every picture: in Jupyter, in print, and on the page in both its themes.

Each has a contrast of 3:1 or more with its paper, and all but orange, sky and grey have the 4.5:1
that text needs. Those of like hue differ in lightness, so colour-blind readers can tell them apart.
"""

#: "negative" is kept for negative values.
PALETTE = {
    "blue": "#0950b8", "orange": "#ce8003", "green": "#1f7d58", "purple": "#92306c",
    "sky": "#1f97ec", "negative": "#b3150f", "grey": "#8a8e98", "ink": "#22262b",
}  # fmt: skip
PAPER = "#ffffff"

DARK_PALETTE = {
    "blue": "#4a88f8", "orange": "#fdcb61", "green": "#66b982", "purple": "#d686b0",
    "sky": "#7cdeff", "negative": "#e9622a", "grey": "#73787f", "ink": "#f0f2f4",
}  # fmt: skip
DARK_PAPER = "#121212"
