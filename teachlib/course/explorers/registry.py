"""What an explorer is, and EXPLORERS, which has a recipe for each one.

A recipe makes its explorer: always the same, or to suit whichever table it is given.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from teachlib.course.explorers.controls import Control
from teachlib.pictures.page import Picture
from teachlib.tables.cells import Columns
from teachlib.words import Text, language, say


@dataclass
class Explorer:
    picture: Callable[..., Picture]  # it takes each control's value, by name
    controls: Mapping[str, Control]
    hint: Text = ""  # a sentence on what to touch

    def state(self, wanted: Mapping[str, Any]) -> dict[str, Any]:
        """A value for every control: the one wanted, or else its start."""
        for name in wanted:
            if name not in self.controls:
                known = list(self.controls)
                raise TypeError(
                    say(
                        "There is no control {name!r}. Choose from {known}.", name=name, known=known
                    )
                )
        state: dict[str, Any] = {}
        for name, control in self.controls.items():
            control = control.beside(state)
            state[name] = control.find(name, wanted.get(name, control.start))
        return state

    def states(self, /, **fixed: Any) -> Iterator[dict[str, Any]]:
        """Every combination of values, with a Free control left at its start."""
        for name, control in self.controls.items():
            if name not in fixed:
                for value in control.beside(fixed).values:
                    yield from self.states(**fixed, **{name: value})
                return
        yield fixed

    def one_move_from(self, state: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
        """Every position of each control. Any that depend on it go back to their start."""
        for name, control in self.controls.items():
            kept = {other: state[other] for other, c in self.controls.items() if c.given != name}
            for value in control.beside(state).values:
                yield self.state(kept | {name: value})


def cache_by_language(function: Callable[..., Any]) -> Callable[..., Any]:
    """functools.cache, for results that have words in them."""
    cached = cache(lambda _, /, *values, **named: function(*values, **named))
    return lambda *values, **named: cached(language(), *values, **named)


Factory = Callable[[Columns | None, Hashable], Explorer]  # from a table and its class's name


@dataclass
class Recipe:
    name: str
    about: str
    own: Callable[[], Explorer]  # what it shows when it is given no table
    factory: Factory | None = None

    def make(self, table: Columns | None = None, target: Hashable = None) -> Explorer:
        """On its own table or on this one, whose class is the last column unless it is named.

        A table that cannot suit raises a ValueError, whose message is for the reader.
        """
        if table is None and target is None:
            return self.own()
        if self.factory is None:
            raise TypeError(say("{name} does not show a table.", name=self.name))
        return self.factory(table, target)


EXPLORERS: dict[str, Recipe] = {}


def explorer(hint: Text = "", /, **controls: Control) -> Callable[[Callable[..., Picture]], Recipe]:
    """Turn a picture function into an explorer, with one control for each of its arguments."""
    return lambda picture: register(picture, lambda: Explorer(picture, controls, hint))


def register(
    function: Callable[..., Any], own: Callable[[], Explorer], factory: Factory | None = None
) -> Recipe:
    name = function.__name__
    EXPLORERS[name] = Recipe(name, function.__doc__ or "", own, factory)
    return EXPLORERS[name]
