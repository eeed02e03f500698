"""The tests of the goals that the chapters set in their figures, a module for each chapter."""
