"""What dealing a few rows for a sheet needs, whether from stories.py or from own_table.py.

Sheets that were handed out must keep their keys, so the order of the throws never changes.
"""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import east_asian_width

Rows = dict[str, list[Any]]  # a small table, with its class last


class Shape(NamedTuple):
    """What a topic needs."""

    n_categories: int
    n_amounts: int = 0
    n_held_out: int = 0  # rows after the training rows


class Deal(NamedTuple):
    title: str
    text: str
    rows: Rows


def pick(dice: random.Random, options: Sequence[Any]) -> Any:
    """Python promises the same sequence in every version only for random() itself."""
    return options[int(dice.random() * len(options))]


def some(dice: random.Random, options: Sequence[Any], count: int) -> list[Any]:
    left = list(options)
    return [left.pop(pick(dice, range(len(left)))) for _ in range(min(count, len(left)))]


def width(text: str) -> int:
    """In letters, where a Chinese one counts as two."""
    return len(text) + sum(east_asian_width(letter) in "WF" for letter in text)


def held_out(rows: Rows, n: int) -> tuple[Rows, Rows]:
    """The training rows, and the last n."""
    training = {name: cells[:-n] for name, cells in rows.items()}
    return training, {name: cells[-n:] for name, cells in rows.items()}
