"""What all features share: a page's scripts and styles, and when it is written."""
