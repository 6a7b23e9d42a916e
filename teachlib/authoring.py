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
_OF_THE_COURSE = frozenset(registry.EXPLORERS)


def explorer(hint: str = "", /, **controls: Control) -> Callable[[Callable[..., Picture]], Any]:
    """Turn a function that gives a `figure` into an explorer, with a control for each argument.

    Call the function to show it, or call it as tl.explore.NAME().
    """

    def add(picture: Callable[..., Picture]) -> Any:
        if picture.__name__ in _OF_THE_COURSE:
            raise ValueError(
                f"The course has an explorer {picture.__name__!r} already. Choose another name."
            )
        return shown(registry.explorer(hint, **controls)(picture))

    return add
