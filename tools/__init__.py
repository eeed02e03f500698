"""What the make targets run: ``python -m tools.TARGET``, from the project's folder."""
