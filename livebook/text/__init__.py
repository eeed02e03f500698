"""Formulas, theorems, citations and prose."""
