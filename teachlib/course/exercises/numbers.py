"""Exercises whose answer is one number."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, NamedTuple

from teachlib.course.exercises import slips
from teachlib.course.exercises.kinds import CORRECT, Exercise, Verdict
from teachlib.course.exercises.typed import read_number
from teachlib.measures import entropy_of_counts
from teachlib.words import Text, later, say

NOT_YET = later("Not yet. Try the hint.")
CLOSE = later("Close. Keep more decimals as you work.")
TOO_ROUGH = later(
    "Give more decimals. The right answer rounds to this, but so does a common mistake."
)
SPECK = 1e-12  # floating-point error


class Interval(NamedTuple):
    """What is said to an answer from `low` to `high`."""

    low: float
    high: float
    correct: bool
    message: str


@dataclass
class Number(Exercise):
    """`mistakes` is {wrong number: what went wrong}."""

    answer: float
    mistakes: Mapping[float, Text] = field(default_factory=dict)
    tolerance: float = 0.0015  # room for rounding each step to three decimals

    def __post_init__(self) -> None:
        for value in (self.answer, *self.mistakes):
            if not isinstance(value, Real):
                raise TypeError(say("A Number needs numbers, and not {value!r}.", value=value))

    def intervals(self) -> list[Interval]:
        """The first one that holds an answer gives its verdict, here and on the site."""
        found = [_around(self.answer, self.tolerance, True, CORRECT)]
        for rounded, places in _roundings(self.answer, self.tolerance):
            clear = not any(_rounds_to(slip, rounded, places) for slip in self.mistakes)
            found.append(_around(rounded, 0, clear, CORRECT if clear else TOO_ROUGH))
        for slip, message in self.mistakes.items():
            found.append(_around(slip, self.tolerance, False, message))
        for slip, message in self.mistakes.items():
            found += [_around(r, 0, False, message) for r, _ in _roundings(slip, self.tolerance)]
        if (one_decimal := round(self.answer, 1)) % 1:  # a whole number is more likely a guess
            found.append(_around(one_decimal, 0, False, CLOSE))
        return [*found, _around(self.answer, 5 * self.tolerance, False, CLOSE)]

    def judge(self, answer: Any) -> Verdict:
        value = read_number(answer)
        if value is None:
            return Verdict(False, say("Give one number, such as 0.375 or 3 / 8."))
        for low, high, correct, message in self.intervals():
            if low <= value <= high:
                return Verdict(correct, message)
        return Verdict(False, str(NOT_YET))

    def written(self, answer: Any) -> str:
        value = read_number(answer)
        if value is not None:
            return str(value)
        return answer if isinstance(answer, str) else type(answer).__name__


@dataclass
class Share(Number):
    """An answer between 0 and 1, which is easily given as a percentage."""

    tolerance: float = 0.005

    def intervals(self) -> list[Interval]:
        percentage = _around(100 * self.answer, 100 * self.tolerance, False, slips.PERCENTAGE)
        return [*super().intervals(), percentage]


def H(*counts: float) -> float:
    """The entropy of some counts, as short as on paper: H(9, 5)."""
    return entropy_of_counts(counts)


def bits(answer: float, mistakes: Mapping[float, Text], **more: Any) -> Number:
    """An answer in bits, where the wrong logarithm or sign is always a likely slip."""
    known = dict(mistakes)  # an exercise's own words for a slip come first
    known.setdefault(answer * math.log(2), slips.NATURAL_LOG)
    known.setdefault(answer * math.log10(2), slips.LOG_TEN)
    known.setdefault(-answer, slips.NO_MINUS)
    return Number(answer, known, **more)


def gained(before: float, after: float, mistakes: Mapping[float, Text], **more: Any) -> Number:
    """An information gain, from the entropy before the question and the entropy after it."""
    usual = {after: slips.LEFT_NOT_GAINED, after - before: slips.WRONG_WAY_ROUND}
    return bits(before - after, {**usual, **mistakes}, **more)


def _around(value: float, room: float, correct: bool, message: Text) -> Interval:
    return Interval(float(value - room - SPECK), float(value + room + SPECK), correct, str(message))


def _roundings(value: float, tolerance: float) -> list[tuple[float, int]]:
    """(rounded, its decimal places), to two or more significant figures, outside the tolerance."""
    if abs(value) <= SPECK or not math.isfinite(value):
        return []
    fewest = max(0, 1 - math.floor(math.log10(abs(value))))  # a count of 128 is never "130"
    return [
        (rounded, places)
        for places in range(fewest, fewest + 8)
        for rounded in sorted({round(value - SPECK, places), round(value + SPECK, places)})
        if abs(rounded - value) > tolerance
    ]


def _rounds_to(value: float, rounded: float, places: int) -> bool:
    return abs(value - rounded) <= 0.5 * 10**-places + SPECK
