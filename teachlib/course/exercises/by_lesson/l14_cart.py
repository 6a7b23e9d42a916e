"""Lesson 14. Spoilers!"""

from random import Random
from typing import Any

from teachlib import measures as tl
from teachlib.course.exercises import Choice, Function, Number, cases, slips
from teachlib.words import later


def gini(counts: list[int]) -> float:
    total = sum(counts)
    return 1 - sum((count / total) ** 2 for count in counts)


def gini_after(y: list[Any], x: list[Any], value: Any) -> float:
    yes = [y[i] for i in range(len(y)) if x[i] == value]
    no = [y[i] for i in range(len(y)) if x[i] != value]
    return len(yes) / len(y) * tl.gini(yes) + len(no) / len(y) * tl.gini(no)


def class_feature_and_value(dice: Random, size: int) -> tuple[list[Any], list[Any], Any]:
    y, x = cases.class_and_feature(dice, size)
    return (y, x, dice.choice(x)) if len(set(x)) > 1 else class_feature_and_value(dice, size)


def two_ginis(y: list[Any], x: list[Any], value: Any) -> list[float]:
    return [tl.gini(side) for side in tl.branches(y, [v == value for v in x]).values()]


def gini_by_value(y: list[Any], x: list[Any], _: Any) -> float:
    return sum(len(branch) / len(y) * tl.gini(branch) for branch in tl.branches(y, x).values())


EXERCISES = {
    "write_gini": Function(
        gini,
        [[5, 3], [7, 0], [4], cases.counts],
        {
            lambda counts: 2 * gini(counts): later(
                "That is twice the Gini impurity. No doubling is needed."
            ),
            lambda counts: 1 - gini(counts): later(
                "That is the chance that they agree. Take it from 1."
            ),
            lambda counts: 1 - sum(c**2 for c in counts): later(
                "Turn the counts into shares first."
            ),
        },
        hint=later("Square each class's share, add up the squares, and take the sum from 1."),
        solution=later("No logarithm, so a count of 0 needs no special care."),
    ),
    "character_gini": Number(
        0.3,
        {
            0.24: slips.UNWEIGHTED,
            0.48: later("That is the good branch alone. It holds only 5 of the 8 rows."),
            0.18: later("The weights are swapped: the mixed branch has 5 rows."),
            0.16875: later("That is the gain. The question asks for the impurity that is left."),
            5 / 8 * tl.entropy_of_counts([3, 2]): later("That is entropy. Use the Gini impurity."),
            0.7: later("That is the chance that two rows agree. Subtract it from 1."),
        },
        hint=later(
            "A pure branch has Gini impurity 0. Weight the other by its share of the 8 rows."
        ),
        solution="good: 1 − (3/5)² − (2/5)² = 0.48. bad: 0.\n3/8 × 0 + 5/8 × 0.48 = 0.3.",
    ),
    "write_gini_after": Function(
        gini_after,
        [class_feature_and_value],
        {
            lambda y, x, value: sum(two_ginis(y, x, value)) / 2: slips.UNWEIGHTED,
            lambda y, x, value: sum(two_ginis(y, x, value)): later(
                "Multiply each branch's impurity by its share of the rows."
            ),
            gini_by_value: later(
                "That is a branch for each value. CART puts all the other values in one branch."
            ),
            lambda y, x, value: tl.gini(y) - gini_after(y, x, value): later(
                "That is the gain. Return the impurity that is left."
            ),
            lambda y, x, value: tl.conditional_entropy(y, [v == value for v in x]): later(
                "That is entropy. Use tl.gini."
            ),
        },
        hint=later(
            "Make two lists of classes: for the rows where x equals value, and for the others."
        ),
        solution=later(
            "All the other values share one branch. Each branch is weighted by its rows."
        ),
    ),
    "weakest_link": Number(
        0.05,
        {
            0.1: later("That is the whole saving. Divide it by the number of extra leaves."),
            0.1 / 3: later(
                "The subtree has 3 leaves, but only 2 are extra: the node would be 1 leaf."
            ),
            0.25: later("Multiply the node's impurity by its share of the rows."),
            0.5 / 3: later("Use the node's share of the rows, and count only the extra leaves."),
            5: later("Use the share of the rows, 20/100, and not their number."),
        },
        hint=later("How much impurity does the subtree save? How many leaves does it add?"),
        solution=later(
            "As one leaf, R = 20/100 × 0.5 = 0.1. As a subtree, R = 0. It saves 0.1 with 3 − 1 = "
            "2 extra leaves, so alpha = 0.1 / 2 = 0.05."
        ),
    ),
    "choose_alpha": Choice(
        "c",
        {
            "a": later("The full tree always fits its training rows best, so that would choose 0."),
            "b": later(
                "Then the test set has helped to choose, and its score is too high on average."
            ),
        },
        hint=later("Which rows may be used to choose? Which must stay unseen until the end?"),
        solution=later(
            "(c). Cross-validation uses only the training rows, and scores each tree on rows that "
            "it did not grow from. The test set stays unseen for the final score."
        ),
    ),
}
