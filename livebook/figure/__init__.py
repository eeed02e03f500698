"""Figures: from a cell's output to a numbered, live figure with its frames."""
