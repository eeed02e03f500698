"""The checks of the code exercises, a module for each chapter."""

from kernellab.exercises.checker import Exercise, Verdict
from kernellab.exercises.judge import Goal, goal

__all__ = ["Exercise", "Goal", "Verdict", "goal"]
