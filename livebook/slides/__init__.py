"""Chapters as slides."""
