"""Lesson 08. Spoilers!"""

from random import Random
from typing import Any

from teachlib.course.exercises import Choice, Function, Share, cases, slips
from teachlib.words import later


def accuracy(predicted: list[Any], actual: list[Any]) -> float:
    right = [predicted[i] == actual[i] for i in range(len(actual))]
    return sum(right) / len(right)


def predicted_and_actual(dice: Random, size: int) -> tuple[list[Any], list[Any]]:
    classes = dice.choice(cases.CLASSES)
    return dice.choices(classes, k=size), dice.choices(classes, k=size)


WHOLE_LISTS = later("a == b compares two whole lists. Compare them item by item.")

EXERCISES = {
    "write_accuracy": Function(
        accuracy,
        [predicted_and_actual, (["yes", "no"], ["YES".lower(), "no"])],  # equal, but not one object
        {
            lambda a, b: accuracy(a, b) * len(a): later(
                "That is how many are right. Divide by the number of rows."
            ),
            lambda a, b: 100 * accuracy(a, b): slips.PERCENTAGE,
            lambda a, b: 1 - accuracy(a, b): later("That is the share that is wrong."),
            lambda a, b: a == b: WHOLE_LISTS,
            lambda a, b: (a == b) / len(a): WHOLE_LISTS,
        },
        hint=later("Compare the two lists place by place, and count where they agree."),
        solution=later("True counts as 1 in a sum."),
    ),
    "votes_baseline": Share(
        267 / 435,
        {
            0.5: later("That is tossing a coin. Always naming the larger party does better."),
            168 / 435: later("That is the smaller party."),
        },
        hint=later("Always answer with the commoner class. How often are you right?"),
        solution=f"267 / (267 + 168) = {267 / 435:.3f}.",
    ),
    "spot_the_leak": Choice(
        "c",
        {
            "a": later("Other visits by the same patient would still be in the training rows."),
            "b": later("That is the training score, which memorising alone can make perfect."),
        },
        hint=later("Which rows here are like the two halves of a couple?"),
        solution=later(
            "(c). The tree will meet new patients, so it must be tested on patients it has never "
            "seen."
        ),
    ),
    "pick_depth": Choice(
        "a",
        {
            "b": later("Depth 4 fits the training rows better, but does worse on new ones."),
            "c": later(
                "The training score never falls with depth, so it cannot tell you when to stop."
            ),
        },
        hint=later("Which of the two scores says how the tree will do on new rows?"),
        solution=later(
            "(a). Go by the held-out accuracy. Those rows have now helped you to choose, so you "
            "need new rows for a fair final score."
        ),
    ),
    "score_to_report": Choice(
        "c",
        {
            "a": later("The tree was grown from those rows, so that score is too high."),
            "b": later(
                "You chose depth 3 because that score was the highest, so it includes some luck."
            ),
        },
        hint=later("Which rows had no part in growing the tree, and no part in choosing it?"),
        solution=later("(c). Report the test accuracy, even when it is the lowest of the three."),
    ),
}
