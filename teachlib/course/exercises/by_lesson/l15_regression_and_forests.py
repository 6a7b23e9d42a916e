"""Lesson 15. Spoilers!"""

from random import Random
from typing import Any

from teachlib import measures as tl
from teachlib.course.exercises import Choice, Function, Number, Share
from teachlib.course.exercises.by_lesson.l09_thresholds import midpoint_fault, midpoints
from teachlib.course.exercises.functions import same
from teachlib.measures import squared_error
from teachlib.words import later, say


def one_tree(x: list[float], y: list[float], new_x: float) -> float:  # given in the cell
    return y[min(range(len(x)), key=lambda i: abs(x[i] - new_x))]


def best_split(x: list[float], y: list[float]) -> float:
    values = sorted(set(x))
    errors = {}
    for place in range(len(values) - 1):
        cut = (values[place] + values[place + 1]) / 2
        left = [y[i] for i in range(len(y)) if x[i] <= cut]
        right = [y[i] for i in range(len(y)) if x[i] > cut]
        errors[cut] = squared_error(left) + squared_error(right)
    return min(errors, key=lambda cut: errors[cut])


def bagging(x: list[float], y: list[float], samples: list[list[int]], new_x: float) -> float:
    predictions = []
    for rows in samples:
        sample_x = [x[i] for i in rows]
        sample_y = [y[i] for i in rows]
        predictions.append(one_tree(sample_x, sample_y, new_x))
    return sum(predictions) / len(predictions)


def points(dice: Random, size: int) -> tuple[list[int], list[int]]:
    """In no order. Values of x may repeat, but are not all the same."""
    x = [*dice.sample(range(12), 2), *dice.choices(range(12), k=size - 2)]
    return x, dice.choices(range(-3, 40), k=size)


def points_and_samples(
    dice: Random, size: int
) -> tuple[list[int], list[int], list[list[int]], float]:
    """new_x is never on a cut. A count of samples unlike the count of rows keeps the two apart."""
    n_samples = dice.choice([n for n in (2, 3, 4) if n != size])
    samples = [dice.choices(range(size), k=size) for _ in range(n_samples)]
    x, y = dice.sample(range(15), size), dice.choices(range(1, 30), k=size)
    return x, y, samples, dice.randrange(15) + 0.25


def error_of_cut(cut: float, x: list[float], y: list[float], per_row: bool = False) -> float:
    sides = tl.branches(y, [v <= cut for v in x]).values()
    return sum(squared_error(side) / (len(side) if per_row else 1) for side in sides)


def split_fault(cut: Any, x: list[float], y: list[float]) -> str | None:
    """Where cuts tie, any of them is right."""
    if fault := midpoint_fault(cut, x):
        return fault
    best = best_split(x, y)
    yours, least = error_of_cut(cut, x, y), error_of_cut(best, x, y)
    if same(yours, least):
        return None
    return say(
        "Your cut has a squared error of {yours:.4f}, but the cut at {best:g} has {least:.4f}.",
        yours=yours,
        best=best,
        least=least,
    )


EXERCISES = {
    "leaf_error": Number(
        26,
        {
            5: later("That is the prediction. Now add up the squares of the errors."),
            8: later("Square each error before you add."),
            29: later("The leaf predicts the mean, and not the middle value."),
            26 / 3: later("That is the mean of the squares. The question asks for their sum."),
            0: later("Errors above and below the mean cancel. Square each one before you add."),
        },
        hint=later("The leaf predicts the mean of its three amounts."),
        solution=later("The mean is 5. (2 − 5)² + (4 − 5)² + (9 − 5)² = 9 + 1 + 16 = 26."),
    ),
    "write_best_split": Function(
        best_split,
        [
            points,
            ([-1, 1, 2], [9, 3, 4]),  # the best cut is 0, which Python counts as false
            ([0.243, 0.244, 0.36], [9, 3, 4]),  # a rounded cut is no midpoint
            ([1, 1, 2, 2], [3, 5, 3, 5]),  # no cut lowers the error
            ([50, 80, 120], [200_000, 300_000, 900_000]),  # even the smallest error is huge
        ],
        {
            lambda x, y: max(midpoints(x), key=lambda cut: error_of_cut(cut, x, y)): later(
                "That is the worst cut. Look for the smallest error."
            ),
            lambda x, y: min(
                midpoints(x), key=lambda cut: error_of_cut(cut, x, y, per_row=True)
            ): later("Do not divide by the size of each side: a larger side must count for more."),
            lambda x, y: error_of_cut(best_split(x, y), x, y): later(
                "That is the error. Return the cut."
            ),
        },
        fault=split_fault,
        hint=later(
            "sorted(set(x)) gives the values in order. For each midpoint, make the list of y on "
            "each side, and add their two squared errors."
        ),
        solution=later("Score every midpoint, and keep the one with the smallest error."),
    ),
    "left_out": Share(
        0.75**4,
        {
            0.75: later("That is the chance for one draw. The row must be missed by all four."),
            1 - 0.75**4: later("That is the chance that the row is in the sample."),
            0.25**4: later("That is the chance that the row is drawn all four times."),
            0.25: later("That is the chance that one draw picks the row."),
            0.368: later("That is the share for a large table. This one has only four rows."),
        },
        tolerance=0.003,
        hint=later("One draw misses the row with probability 3/4, and the draws are independent."),
        solution="(3/4)⁴ = 81/256 = 0.316.",
    ),
    "write_bagging": Function(
        bagging,
        [points_and_samples],
        {
            lambda x, y, samples, new_x: one_tree(x, y, new_x): later(
                "That is one tree of the whole table. Grow each tree from its own sample's rows."
            ),
            lambda x, y, samples, new_x: bagging(x, y, samples, new_x) * len(samples): later(
                "That is the sum of the predictions. Return their mean."
            ),
            lambda x, y, samples, new_x: bagging(x, y, samples[:1], new_x): later(
                "That is the first tree alone. Put return after the loop."
            ),
            lambda x, y, samples, new_x: bagging(x, y, samples[-1:], new_x): later(
                "That is the last tree alone. Keep every prediction, and take their mean."
            ),
        },
        hint=later(
            "For a sample called rows, its x values are [x[i] for i in rows]. Do the same for y."
        ),
        solution=later("A row keeps its own y. Each tree counts once in the mean."),
    ),
    "read_importance": Choice(
        "b",
        {
            "a": later("The tree may have taken the same information from the weight in pounds."),
            "c": later("Importance says what one tree used. It says nothing about causes."),
        },
        hint=later("Once the tree has asked about pounds, what can kilograms add?"),
        solution=later(
            "(b). The two columns tie at every node, and the tree takes the first. So an "
            "importance of 0 means only that this tree did not need the column."
        ),
    ),
}
