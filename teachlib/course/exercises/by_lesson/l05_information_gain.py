"""Lesson 05. Spoilers!"""

from typing import Any

from teachlib import measures as tl
from teachlib.course.exercises import Choice, Function, H, Number, Share, cases, gained, slips
from teachlib.course.exercises.by_lesson.l04_conditional_entropy import branch_entropies
from teachlib.words import later


def gain(y: list[Any], x: list[Any]) -> float:
    return tl.entropy(y) - tl.conditional_entropy(y, given=x)


HUMIDITY_LEFT = (H(3, 4) + H(6, 1)) / 2
HOUSE_GAIN = H(5, 3) - 0.75

EXERCISES = {
    "humidity_gain": gained(
        H(9, 5),
        HUMIDITY_LEFT,
        {1 - HUMIDITY_LEFT: later("Start from the entropy of 9 against 5, which is less than 1.")},
        hint=later(
            "Find the entropy of all 14 days, then the weighted entropy of the two branches."
        ),
        solution=later(
            "Before: {whole:.4f}. After: 7/14 × {high:.4f} + 7/14 × {normal:.4f} = {after:.4f}. "
            "The gain is {gain:.3f} bits.",
            whole=H(9, 5),
            high=H(3, 4),
            normal=H(6, 1),
            after=HUMIDITY_LEFT,
            gain=H(9, 5) - HUMIDITY_LEFT,
        ),
    ),
    "write_gain": Function(
        gain,
        [cases.class_and_feature],
        {
            lambda y, x: -gain(y, x): slips.WRONG_WAY_ROUND,
            tl.conditional_entropy: slips.LEFT_NOT_GAINED,
            lambda y, x: tl.entropy(x) - tl.conditional_entropy(y, x): later(
                "Start from the entropy of y, not of x."
            ),
            lambda y, x: tl.entropy(y) - tl.conditional_entropy(x, y): later(
                "x and y are swapped. You need the entropy of y, given x."
            ),
            lambda y, x: (
                tl.entropy(y) - sum(branch_entropies(y, x)) / len(set(x))
            ): slips.UNWEIGHTED,
        },
        hint=later(
            "It is one subtraction, of tl.conditional_entropy(y, given=x) from tl.entropy(y)."
        ),
        solution=later("The uncertainty before, minus the uncertainty after."),
    ),
    "largest_gain": Number(
        1,
        {
            3: later("That is all the uncertainty there is. One yes/no answer cannot remove it."),
            2: later("That is what would be left."),
        },
        hint=later(
            "The gain is at most the entropy of the class, and also at most that of the question."
        ),
        solution=later(
            "A yes/no answer has at most 1 bit of entropy, so it gains at most 1 bit. It does so "
            "when it puts four of the animals on each side."
        ),
    ),
    "lucky_gain": Choice(
        "b",
        {
            "a": later("Every one of the 56 shuffles had a gain above 0, by chance alone."),
            "c": later(
                "That goes too far: a small sample cannot show that there is no link either."
            ),
        },
        hint=later("What did character gain when the results were shuffled?"),
        solution=later(
            "(b). Chance alone gives some gain, so compare with what shuffled classes give."
        ),
    ),
    "house_error_rate": Share(
        3 / 8,
        {
            1 / 4: slips.UNWEIGHTED,
            1 / 2: later("That is the branch with a house. Count the errors among all 8 rows."),
            5 / 8: later("That is the share that is right."),
            3: later("That is the number of errors. Divide it by the number of rows."),
            0: later("That is how much the error rate falls. What is it after the question?"),
            3 / 4: later("That is the entropy that is left. Count the wrong guesses."),
        },
        hint=later(
            "In each branch, guess one class for every row. How many guesses are wrong in all?"
        ),
        solution=later(
            "The first branch has no errors. In the second, either guess is wrong 3 times. So the "
            "rate is still 3/8 = 0.375, although the house gains {gain:.3f} bits.",
            gain=HOUSE_GAIN,
        ),
    ),
}
