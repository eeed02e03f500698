"""The folders mirror the source."""
