"""Lesson 09. Spoilers!"""

import math
from itertools import pairwise
from random import Random
from typing import Any

from teachlib import measures as tl
from teachlib.course.exercises import Choice, Function, H, Number, cases, gained, slips
from teachlib.course.exercises.functions import same
from teachlib.words import later, say


def best_cut(y: list[Any], x: list[float]) -> float:
    values = sorted(set(x))
    cuts = [(values[i] + values[i + 1]) / 2 for i in range(len(values) - 1)]

    def gain_of(cut: float) -> float:
        return tl.information_gain(y, given=[value > cut for value in x])

    return max(cuts, key=gain_of)


def class_and_amount(dice: Random, size: int) -> tuple[list[Any], list[float]]:
    """The amounts are in no order, and may repeat or be negative. At least two differ."""
    amounts = dice.sample([-4, -1, 0, 1, 2, 2.5, 3, 7, 10, 25], min(size, 7))
    x = amounts[:2] + dice.choices(amounts, k=size - 2)
    return cases.drawn(dice, size, cases.CLASSES), x


CLOSE_CUTS = list("aaabaaabab")  # the two best cuts gain 0.1916 and 0.1935


def midpoints(x: list[float]) -> list[float]:
    return [(low + high) / 2 for low, high in pairwise(sorted(set(x)))]


def midpoint_fault(cut: Any, x: list[float]) -> str | None:
    if not isinstance(cut, int | float):
        return say("Return one number: the cut.")
    if not any(same(cut, midpoint) for midpoint in midpoints(x)):
        return say("Return a midpoint: the number half way between two neighbouring values of x.")
    return None


def gain_of_cut(y: list[Any], x: list[float], cut: float) -> float:
    return tl.information_gain(y, given=[value > cut for value in x])


def cut_fault(cut: Any, y: list[Any], x: list[float]) -> str | None:
    """Where cuts tie, any of them is right."""
    if fault := midpoint_fault(cut, x):
        return fault
    best = best_cut(y, x)
    yours, most = gain_of_cut(y, x, cut), gain_of_cut(y, x, best)
    if same(yours, most):
        return None
    return say(
        "Your cut gains {yours:.4f} bits, but the cut at {best:g} gains {most:.4f}.",
        yours=yours,
        best=best,
        most=most,
    )


CUT_LEFT = 4 / 6 * H(3, 1)

EXERCISES = {
    "count_cuts": Number(
        4,
        {
            6: later("No cut can fall between two equal values."),
            5: later("Cuts lie between values, so there is one fewer."),
        },
        hint=later("Write down the distinct values, in order, and count the gaps."),
        solution=later("The distinct values are 3, 5, 8, 9 and 12, with 4 gaps between them."),
    ),
    "cut_gain": gained(
        1,
        CUT_LEFT,
        {1 - H(3, 1) / 2: slips.UNWEIGHTED},
        hint=later("The cut makes a branch of 2 rows and one of 4. From there it is lesson 05."),
        solution=later(
            "Before: 1 bit. After: 2/6 × 0 + 4/6 × {mixed:.3f} = {after:.3f}. The gain is "
            "{gain:.3f} bits.",
            mixed=H(3, 1),
            after=CUT_LEFT,
            gain=1 - CUT_LEFT,
        ),
    ),
    "write_best_cut": Function(
        best_cut,
        [
            class_and_amount,
            (["no", "yes", "yes"], [-1, 1, 2]),  # the best cut is 0, which Python counts as false
            (["no", "yes", "yes"], [0.243, 0.244, 0.36]),  # a rounded cut is no midpoint
            (CLOSE_CUTS, list(range(10))),
            (CLOSE_CUTS[::-1], list(range(10))),
        ],
        {
            lambda y, x: gain_of_cut(y, x, best_cut(y, x)): later("Return the cut, not its gain."),
        },
        fault=cut_fault,
        hint=later(
            "sorted(set(x)) gives the distinct values. A cut turns x into [value > cut for value "
            "in x]."
        ),
        solution=later("List the midpoints, and keep the one with the highest gain."),
    ),
    "changes_the_tree": Choice(
        "c",
        {
            "a": later("Subtracting and dividing keep the rows in the same order."),
            "b": later("A larger income has a larger logarithm, so the order stays the same."),
        },
        hint=later("A cut sees only the order of the values. Which change can give a new order?"),
        solution=later(
            "(c). -5 is below 1, but its square is above. The order changes, and so do the groups "
            "that a cut can make."
        ),
    ),
    "cut_price": Number(
        0.15 - 4 / 40,
        {
            0.1: later("That is the price. Take it off the gain."),
            0.15 - math.log(16) / 40: later(
                "You used the natural logarithm. The price is in bits."
            ),
            0.15 - 4: later("The price is shared among the rows: divide it by 40."),
        },
        hint=later("The price is log2 of the number of cuts, divided by the number of rows."),
        solution=later(
            "0.15 - log2(16)/40 = 0.15 - 0.1 = 0.05 bits. It is above 0, so the column can still "
            "be chosen."
        ),
    ),
}
