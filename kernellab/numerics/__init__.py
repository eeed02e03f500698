"""Linear algebra and quadrature on plain arrays. No chapter needs it read."""
