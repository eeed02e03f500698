"""A reader's work: what the page needs to keep it, and to hand it over."""
