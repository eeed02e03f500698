"""Code cells on the page."""
