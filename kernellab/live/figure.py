"""A figure is a plain function from parameters to a scene, with a control for each parameter."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any

from kernellab.live.controls import Control
from kernellab.live.scene import Scene


@dataclass(frozen=True, eq=False)
class Figure:
    """Name it on a cell's last line to show it live; call it to get one scene."""

    function: Callable[..., Scene]
    controls: Mapping[str, Control]
    fixed: Mapping[str, Any] = field(default_factory=dict)
    own_caption: str = ""

    @property
    def name(self) -> str:
        """The function's name."""
        return self.function.__name__

    @property
    def caption(self) -> str:
        """The first paragraph of the function's docstring."""
        text = self.own_caption or inspect.getdoc(self.function) or self.name
        return " ".join(text.split("\n\n")[0].split())

    @property
    def description(self) -> str:
        """The rest of the docstring: the picture in words, for a reader who cannot see it."""
        return " ".join((inspect.getdoc(self.function) or "").partition("\n\n")[2].split())

    def __call__(self, **values: Any) -> Scene:
        scene = self.function(**self.settings(**values), **self.fixed)
        if not isinstance(scene, Scene):
            raise TypeError(f"{self.name} must return a Scene, not {type(scene).__name__}.")
        return scene

    def settings(self, **values: Any) -> dict[str, Any]:
        """The value of every control, checked: as it is given here, or else its default."""
        self._known(values, self.controls)
        return {n: c.check(values.get(n, c.default)) for n, c in self.controls.items()}

    def at(self, **values: Any) -> "Figure":
        """The same figure, opening at other settings."""
        self._known(values, self.controls)
        moved = {n: replace(self.controls[n], default=value) for n, value in values.items()}
        return replace(self, controls={**self.controls, **moved})

    def using(self, **fixed: Any) -> "Figure":
        """The same figure with some arguments fixed, your own kernel for one; their controls go."""
        self._known(fixed, inspect.signature(self.function).parameters)
        controls = {name: c for name, c in self.controls.items() if name not in fixed}
        return replace(self, controls=controls, fixed={**self.fixed, **fixed})

    def captioned(self, caption: str) -> "Figure":
        """The same figure under another caption, for showing it a second time."""
        if not isinstance(caption, str):
            raise TypeError(f"A caption must be text, not {caption!r}.")
        return replace(self, own_caption=caption)

    def save(self, path: str | PathLike[str], /, **values: Any) -> None:
        """Write the picture at these settings to a file: PNG, SVG or PDF, by its suffix."""
        self(**values).save(path)

    def __repr__(self) -> str:
        return f"<figure {self.name}({', '.join(self.controls)})>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from kernellab.live.display import bundle

        return bundle(self)

    def _known(self, names: Mapping[str, Any], known: Mapping[str, Any]) -> None:
        if unknown := [name for name in names if name not in known]:
            raise TypeError(f"{self.name} has no parameter {unknown[0]!r}; it has {list(known)}.")


def live(**controls: Control) -> Callable[[Callable[..., Scene]], Figure]:
    """Make a figure of a function, with a control for each named parameter.

    >>> from kernellab.live import Axis, Line, Panel, Slider
    >>> @live(slope=Slider(-1, 1, 0.5))
    ... def ramp(slope):
    ...     "A line through the origin."
    ...     panel = Panel([Line([0, 1], [0, slope])], Axis("x", 0, 1), Axis("y", -1, 1))
    ...     return Scene([panel], f"slope {slope}")
    >>> ramp(slope=1).readout
    'slope 1.0'
    """
    for name, control in controls.items():
        if not isinstance(control, Control):
            raise TypeError(f"{name} must be a Slider, Choice, Word or Handles, not {control!r}.")
    labelled = {name: replace(c, label=c.label or name) for name, c in controls.items()}

    def decorate(function: Callable[..., Scene]) -> Figure:
        try:
            inspect.signature(function).bind(**controls)
        except TypeError as error:
            raise TypeError(f"The controls do not fit {function.__name__}: {error}.") from None
        return Figure(function, labelled)

    return decorate
