"""From what students hand in to their grades and feedback."""
