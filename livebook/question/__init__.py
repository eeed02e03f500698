"""Questions: how they are written in a notebook, and what the site and the PDF make of them."""
