"""The checks of the code exercises, a module for each chapter."""

from kernellab.exercises.checker import Exercise, Recorded, Verdict
from kernellab.exercises.judge import Goal, goal

__all__ = ["Exercise", "Goal", "Recorded", "Verdict", "goal"]
