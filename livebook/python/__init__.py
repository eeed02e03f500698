"""The Python that a page downloads."""
