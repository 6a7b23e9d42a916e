"""Lesson 10. Spoilers!"""

from collections.abc import Callable
from random import Random
from typing import Any

from teachlib.course.exercises import Function, H, Number, Share, bits, cases, slips
from teachlib.words import later


def branch_weights(x: list[Any], weights: list[float], value: Any) -> list[float]:
    known = sum(weights[i] for i in range(len(x)) if x[i] is not None)
    in_branch = sum(weights[i] for i in range(len(x)) if x[i] == value)
    result = []
    for i in range(len(x)):
        if x[i] is None:
            result.append(weights[i] * in_branch / known)
        elif x[i] == value:
            result.append(weights[i])
        else:
            result.append(0)
    return result


def column_with_gaps(dice: Random, size: int) -> tuple[list[Any], list[float], Any]:
    """At least one value is known. In half of the cases, some rows are pieces already."""
    values = dice.choice(cases.VALUES)
    x = [values[0], *dice.choices([*values, None], k=size - 1)]
    weights = dice.choices(dice.choice([[1.0], [1.0, 0.5, 0.25]]), k=size)
    return dice.sample(x, size), weights, dice.choice([cell for cell in x if cell is not None])


def gaps_get(piece: Callable[..., float]) -> Callable[..., list[float]]:
    """A slip in which a row with a gap gets piece(its weight, x, weights, value)."""
    return lambda x, weights, value: [
        piece(weight, x, weights, value) if cell is None else weight * (cell == value)
        for cell, weight in zip(x, weights, strict=True)
    ]


drops_gaps = gaps_get(lambda *_: 0)


EXERCISES = {
    "complete_rows": Share(
        0.95**20,
        {
            0.95: later("That is the chance for one cell. A row needs all 20."),
            1 - 0.95**20: later("That is the share that is dropped."),
            0: later("The chances multiply; they do not add."),
        },
        hint=later("Each of the 20 cells has to be there, and each is with probability 0.95."),
        solution=later(
            "0.95 ** 20 = {share:.3f}. Losing 5% of the cells would cost nearly two thirds of the "
            "rows.",
            share=0.95**20,
        ),
    ),
    "fractional_gain": bits(
        3 / 4 * H(2, 1),
        {
            H(2, 1): later("That is the gain among the known rows. Scale it by their share."),
            -(3 / 4 * H(2, 1)): slips.WRONG_WAY_ROUND,
            1: later("That treats missing as a value of its own."),
            0.75: later("Measure the entropy before on the three known rows only."),
        },
        hint=later("Work out the gain on the three known rows, then multiply by 3/4."),
        solution=later(
            "The known rows have entropy {known:.3f} and split purely. 3/4 × {known:.3f} = "
            "{gain:.3f} bits.",
            known=H(2, 1),
            gain=3 / 4 * H(2, 1),
        ),
    ),
    "branch_weight": Number(
        7.5,
        {
            7: later("The unknown rows are not shared equally. Share them as the known rows went."),
            8: later("Only part of each unknown row goes left."),
            6: later("Add the left branch's share of the two unknown rows."),
        },
        hint=later("What share of the known rows went left?"),
        solution=later(
            "6 of the 8 known rows went left, so 3/4 of each unknown row does: 6 + 2 × 3/4 = 7.5."
        ),
    ),
    "write_branch_weights": Function(
        branch_weights,
        [(["a", "a", "b", None], [1.0] * 4, "a"), column_with_gaps],
        {
            lambda *case: sum(branch_weights(*case)): later("Return the list, and not its total."),
            lambda *case: [weight for weight in branch_weights(*case) if weight]: later(
                "Keep the 0s, so that the list has one weight for every row."
            ),
            drops_gaps: later("A row with a gap is not dropped. A piece of it goes here."),
            gaps_get(lambda weight, *_: weight): later(
                "Only a piece of a row with a gap goes here."
            ),
            gaps_get(lambda weight, x, _, value: weight / len(set(x) - {None})): later(
                "The pieces are not equal. A heavier branch gets a larger piece."
            ),
            gaps_get(lambda weight, x, _, v: weight * x.count(v) / (len(x) - x.count(None))): later(
                "Add up the weights of the known rows. Do not count the rows."
            ),
            gaps_get(lambda _, x, w, v: branch_weights([None, *x], [1, *w], v)[0]): later(
                "A row with a gap may be a piece already. Multiply the share by its own weight."
            ),
            gaps_get(lambda weight, x, w, v: weight * sum(drops_gaps(x, w, v)) / sum(w)): later(
                "Divide by the weight of the known rows, and not of all the rows."
            ),
        },
        hint=later(
            "First find the branch's share: the weight of the rows that have this value, over the "
            "weight of all the rows that are not None."
        ),
        solution=later("Over all the branches, the pieces of a row add up to its weight."),
    ),
    "unknown_day": Share(
        6 / 14,
        {
            4 / 14: later(
                "Part of the sunny piece ends in yes too: it is shared again at humidity."
            ),
            8 / 14: later("That is the probability of no."),
            9 / 14: later("That ignores the wind, which is known."),
            6.5 / 14: later("Share the sunny piece as its five training rows went, not equally."),
        },
        hint=later(
            "Send 4/14, 5/14 and 5/14 of the day down the three branches. One piece is shared "
            "again."
        ),
        solution=later(
            "Overcast says yes. Rainy and windy says no. Of the sunny piece, 2/5 goes to normal "
            "and says yes. P(yes) = 4/14 + 5/14 × 2/5 = {chance:.3f}.",
            chance=6 / 14,
        ),
    ),
}
