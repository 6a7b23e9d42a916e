"""Test cases for the readers' functions.

A dealer takes dice and a size, and makes up the arguments of one call. The tables after the dealers
each catch one mistake that random rows would seldom show.
"""

from collections import Counter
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


def rows_of(*lines: str) -> tuple[list[Row], str]:
    """A table written as lines of words, under its header. The class is last."""
    header, *rows = [line.split() for line in lines]
    return [dict(zip(header, row, strict=True)) for row in rows], header[-1]


# The class comes first, everything is a number, the columns share values, and all four are asked.
SWITCHES = [
    {"lamp": int(all(on)), **dict(zip("abcd", on, strict=True))}
    for on in [(1, 1, 1, 1), (0, 1, 1, 1), (1, 0, 1, 1), (1, 1, 0, 1), (1, 1, 1, 0)]
]
FOR_ID3 = [
    (SWITCHES, "lamp"),
    # The first column is worse by gain and by ratio, so taking it is not blamed on the ratio.
    rows_of("skin size ripe", "rough big yes", "rough small no", "smooth big yes"),
    # Nearly pure is not pure.
    rows_of("size ripe", *["big yes"] * 11, "small no"),
    # Size gains 0.199 and colour 0.204, which are the same when rounded.
    rows_of(
        "size colour ripe",
        *["big green no", "big green yes", "big green yes", "small blue no"],
        *["big red no", "big red yes", "big red yes", "big red yes"],
    ),
    # Nothing tells the rows apart, and neither the first nor the last has the commonest class.
    rows_of("size ripe", "big no", "big yes", "big yes", "big yes", "big no"),
    rows_of("size ripe", "big yes", "big no", "big no"),
    # Neither column gains anything alone.
    rows_of(
        "size skin ripe", "big rough no", "big smooth yes", "small rough yes", "small smooth no"
    ),
    # Shape has the higher gain, and size the higher gain ratio.
    rows_of(
        "size shape taste",
        "big round sweet",
        "big long sour",
        "small flat bitter",
        "small square bitter",
    ),
]

# Both columns gain exactly the same, but the computer's two results differ in the last digit.
NEAR_TIE, _ = rows_of(
    "size colour ripe",
    *["small green no", "big blue yes", "small green yes"],
    *["small green yes", "small blue yes", "big green no"],
    *["small red yes", "big red no", "big green no"],
)
# The same rows with the class first, and the tied columns in the other order.
TURNED_TIE = [dict(reversed(row.items())) for row in NEAR_TIE]
# No tie: shape gains 0.000008 more than colour.
NEAR_MISS = [
    {"colour": colour, "shape": shape, "ripe": ripe}
    for ripe, colours, shapes in [
        ("yes", {"red": 3, "green": 3, "blue": 1}, {"round": 3, "long": 2, "flat": 2}),
        ("no", {"red": 7, "green": 5, "blue": 1}, {"round": 4, "long": 5, "flat": 4}),
    ]
    for colour, shape in zip(Counter(colours).elements(), Counter(shapes).elements(), strict=True)
]
# The name of a feature is a part of the name of the class.
ALIKE_NAMES = [{"skin": "rough", "skin colour": "red"}, {"skin": "smooth", "skin colour": "green"}]
