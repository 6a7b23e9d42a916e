"""Made-up cases for the readers' functions. A dealer takes dice and a size, and gives arguments."""

from itertools import pairwise
from random import Random
from typing import Any

Row = dict[str, Any]  # {column: value}

CLASSES: list[list[Any]] = [["yes", "no"], ["yes", "no"], ["cat", "dog", "fox", "owl"], [0, 1, 2]]
VALUES: list[list[Any]] = [["low", "high"], ["red", "green", "blue"], [0, 1, 2, 3, 4]]
FEATURES = {
    "size": ["big", "small"],
    "colour": ["red", "green", "blue"],
    "shape": ["round", "long", "flat", "square"],
    "skin": ["rough", "smooth"],
}


def drawn(dice: Random, size: int, kinds: list[list[Any]]) -> list[Any]:
    """One column, in no order, of one of these kinds of value."""
    return dice.choices(dice.choice(kinds), k=size)


def labels(dice: Random, size: int) -> tuple[list[Any]]:
    return (drawn(dice, size, CLASSES + VALUES),)


def counts(dice: Random, size: int) -> tuple[list[int]]:
    """Up to seven counts. Some are 0 and some are equal, but not all are 0."""
    some = [dice.randint(1, 9), *dice.choices(range(6), k=size // 2)]
    return (dice.sample(some, len(some)),)


def probabilities(dice: Random, size: int) -> tuple[list[float]]:
    """Twentieths, which are short to write."""
    marks = [0, *sorted(dice.choices(range(21), k=size // 2)), 20]
    return ([(high - low) / 20 for low, high in pairwise(marks)],)


def class_and_feature(dice: Random, size: int) -> tuple[list[Any], list[Any]]:
    return drawn(dice, size, CLASSES), drawn(dice, size, VALUES)


def table(dice: Random, size: int) -> tuple[list[Row], str]:
    """Rows as dicts, and the name of their class. Two rows may differ in nothing but the class."""
    columns = dice.sample(list(FEATURES), dice.randint(1, 2) if size < 5 else dice.randint(2, 4))
    target, classes = dice.choice([("ripe", ["yes", "no"]), ("taste", ["sweet", "sour", "bitter"])])
    rows = [
        {**{name: dice.choice(FEATURES[name]) for name in columns}, target: dice.choice(classes)}
        for _ in range(size)
    ]
    return rows, target
