"""The controls of an explorer. They are plain data: the script makes inputs of them."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from decimal import Decimal
from numbers import Real
from typing import Any, ClassVar, Self

from teachlib import words
from teachlib.pictures.marks import plain
from teachlib.words import Text, value_error


@dataclass
class Control:
    """One of a list of values.

    style: how a value is written, such as "{:.0%}", or a function that writes it.
    hidden: it has no input, and is set through the picture's marks.
    given: the name of an earlier control. `values`, and perhaps `start`, are then functions of it.
    """

    label: Text
    values: Any
    start: Any
    style: str | Callable[[Any], Text] = words.label
    _: KW_ONLY
    hidden: bool = False
    given: str | None = None
    kind: ClassVar[str]

    def options(self) -> list[tuple[str, Any]]:
        write = self.style.format if isinstance(self.style, str) else self.style
        return [(str(write(value)), value) for value in self.values]

    def beside(self, others: Mapping[str, Any]) -> Self:
        """As it is while the other controls have these values."""
        if self.given is None:
            return self
        other = others[self.given]
        start = self.start(other) if callable(self.start) else self.start
        return replace(self, values=self.values(other), start=start)

    def find(self, name: str, wanted: Any) -> Any:
        """The value meant by a caller's keyword, or by the script's JSON."""
        wanted = plain(wanted)
        for value in self.values:
            if plain(value) == wanted:
                return value
        return self.instead_of(name, wanted)

    def instead_of(self, name: str, wanted: Any) -> Any:
        shown = [repr(plain(value)) for value in self.values]
        listed = ", ".join(shown if len(shown) <= 20 else [*shown[:3], "…", shown[-1]])
        raise value_error(
            "{name} must be one of [{listed}], not {wanted!r}.",
            name=name,
            listed=listed,
            wanted=wanted,
        )


@dataclass
class Slider(Control):
    """A number between its stops goes to the nearest. With `clamp`, so does one beyond its ends."""

    kind = "slider"
    _: KW_ONLY
    clamp: bool = False

    def instead_of(self, name: str, wanted: Any) -> Any:
        stops: list[Any] = [value for value in self.values if isinstance(value, Real)]
        is_near = stops and isinstance(wanted, int | float)
        if is_near and (self.clamp or self.given or min(stops) <= wanted <= max(stops)):
            return min(stops, key=lambda stop: abs(stop - wanted))
        return super().instead_of(name, wanted)


class Menu(Control):
    kind = "menu"


@dataclass
class Switch(Control):
    kind = "switch"
    _: KW_ONLY
    values: Sequence[bool] = (False, True)
    start: bool = False


class Free(Control):
    """Any value that JSON can hold, such as a list of moves. Only marks and buttons set it."""

    kind = "free"

    def __init__(self, label: Text, start: Any) -> None:
        super().__init__(label, [start], start, hidden=True)

    def find(self, name: str, wanted: Any) -> Any:
        return plain(wanted)


def steps(first: float, last: float, step: float) -> list[float]:
    """From first, and not past last, with no specks of rounding: 0.3, not 0.30000000000000004."""
    start, stride, kind = Decimal(str(first)), Decimal(str(step)), type(first + step)
    n_steps = math.floor((last - first) / step + 1e-9)
    return [kind(start + i * stride) for i in range(n_steps + 1)]
