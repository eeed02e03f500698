"""A goal: something to make true by moving a figure."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from kernellab.exercises.checker import Verdict
from kernellab.live import Figure, Scene


@dataclass(frozen=True)
class Goal:
    """A ``test`` takes the figure's settings by name, and says how things stand.

    >>> from kernellab.figures.counterexample import three_points
    >>> @goal(three_points)
    ... def wide(radius, **others):
    ...     return Verdict(radius > 2, f"The radius is {radius}.")
    >>> wide.check()
    Not yet. The radius is 1.0.
    >>> wide.check(radius=2.5)
    Reached. The radius is 2.5.
    """

    figure: Figure
    test: Callable[..., Verdict]

    def check(self, **values: Any) -> Verdict:
        """The verdict at these settings. A control that is not named is at its default."""
        verdict = self.test(**self.figure.settings(**values))
        passed = bool(verdict.passed)
        return Verdict(passed, f"{'Reached' if passed else 'Not yet'}. {verdict.message}")

    @property
    def judged(self) -> Figure:
        """The figure, with the verdict under its read-out: name it on a cell's last line.

        Once the goal is reached, the settings follow, as `check` takes them.
        """

        def said(values: dict[str, Any]) -> str:
            verdict = self.check(**values)
            return f"{verdict}\n{_settings(values)}" if verdict else str(verdict)

        return _saying(self.figure, said)


def goal(figure: Figure) -> Callable[[Callable[..., Verdict]], Goal]:
    """Make a `Goal` in ``figure`` of a test."""
    return lambda test: Goal(figure, test)


def with_settings(figure: Figure) -> Figure:
    """The figure with its settings under its read-out, for a goal whose test is withheld."""
    return _saying(figure, _settings)


def _saying(figure: Figure, said: Callable[[dict[str, Any]], str]) -> Figure:
    """The figure, with what is ``said`` of its settings under its read-out."""

    def draw(**values: Any) -> Scene:
        scene = figure(**values)
        return Scene(scene.panels, f"{scene.readout}\n{said(values)}")

    draw.__doc__ = figure.function.__doc__  # which holds the description
    return Figure(draw, figure.controls, own_caption=figure.caption)


def _settings(values: dict[str, Any]) -> str:
    return "Settings: " + ", ".join(f"{n}={np.array(v).tolist()!r}" for n, v in values.items())
