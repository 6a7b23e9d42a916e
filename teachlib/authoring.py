"""The names that a teacher's course.py is written with."""

from collections.abc import Callable
from typing import Any

from teachlib.classroom.showing import shown
from teachlib.course.exercises import exercise
from teachlib.course.exercises.functions import Function
from teachlib.course.exercises.kinds import Choice
from teachlib.course.exercises.numbers import Number
from teachlib.course.explorers import registry
from teachlib.course.explorers.controls import Control, Menu, Slider, Switch, steps
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import Picture, figure
from teachlib.words import say, value_error

__all__ = [
    "Axis",
    "Choice",
    "Function",
    "Menu",
    "Number",
    "Plot",
    "Slider",
    "Switch",
    "exercise",
    "explorer",
    "figure",
    "steps",
]
_OF_THE_COURSE = {*registry.EXPLORERS, "workbench"}


def explorer(hint: str = "", /, **controls: Control) -> Callable[[Callable[..., Picture]], Any]:
    """Turn a function that gives a `figure` into an explorer, with a control for each argument.

    Call the function to show it, or call it as tl.explore.NAME().
    """
    _check(hint, controls)

    def add(picture: Callable[..., Picture]) -> Any:
        if (name := picture.__name__) in _OF_THE_COURSE:
            raise value_error(
                "The course has an explorer {name!r} already. Choose another name.", name=name
            )
        return shown(registry.explorer(hint, **controls)(picture))

    return add


def _check(hint: Any, controls: dict[str, Any]) -> None:
    if callable(hint) or not all(isinstance(control, Control) for control in controls.values()):
        example = '@explorer(x=Slider("x", range(5), 2))'
        raise TypeError(
            say("Give each argument a Slider, a Menu or a Switch: {example}", example=example)
        )
    for place, control in enumerate(controls.values()):
        if control.given not in [None, *list(controls)[:place]]:
            raise value_error(
                "given must name an earlier control, not {given!r}.", given=control.given
            )
