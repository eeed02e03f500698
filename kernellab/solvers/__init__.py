"""What stands between a lesson and round-off, given a kernel. No chapter needs it read."""
