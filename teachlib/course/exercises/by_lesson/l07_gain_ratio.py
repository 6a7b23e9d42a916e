"""Lesson 07. Spoilers!"""

from typing import Any

from teachlib import measures as tl
from teachlib.course.exercises import Choice, Function, H, Number, cases, slips
from teachlib.course.exercises.by_lesson.l05_information_gain import HOUSE_GAIN, gain
from teachlib.words import later


def gain_ratio(y: list[Any], x: list[Any]) -> float:
    split_information = tl.entropy(x)
    if split_information == 0:
        return 0
    return tl.information_gain(y, given=x) / split_information


HEIGHT_GAIN = H(5, 3) - 3 / 8 * H(2, 1) - 5 / 8 * H(3, 2)

EXERCISES = {
    "house_ratio": Number(
        HOUSE_GAIN / H(2, 6),
        {
            HOUSE_GAIN / H(5, 3): slips.CLASS_ENTROPY,
            HOUSE_GAIN: slips.GAIN_NOT_RATIO,
            HOUSE_GAIN / 0.75: later("You divided by H(result | house). Divide by H(house)."),
        },
        hint=later("The split information is the entropy of the branch sizes, 2 and 6."),
        solution=later(
            "H(house) = -(2/8) log2(2/8) - (6/8) log2(6/8) = {split:.4f}, so the ratio is "
            "{gain:.4f} / {split:.4f} = {ratio:.3f}.",
            split=H(2, 6),
            gain=HOUSE_GAIN,
            ratio=HOUSE_GAIN / H(2, 6),
        ),
    ),
    "two_spellings": Number(
        0.5,
        {
            1: later("The gain is still 1 bit, but the split information has changed."),
            1 / 4: later("Divide by log2(4), not by 4."),
            2: later("That is the split information. Divide the gain by it."),
        },
        hint=later("Are the branches still pure? What is the entropy of the sizes 2, 2, 2, 2?"),
        solution=later(
            "All four branches are pure, so the gain is still 1 bit. The split information is "
            "log2(4) = 2, so the ratio is 0.5. More branches that tell us nothing new lower it."
        ),
    ),
    "write_gain_ratio": Function(
        gain_ratio,
        [
            (["yes", "no"], ["low", "low"]),
            (["yes"] * 6 + ["no"] * 6, ["low"] * 11 + ["high"]),  # a small split information
            cases.class_and_feature,
        ],
        {
            lambda y, x: gain(y, x) / tl.entropy(x): later(
                "A column with one value has entropy 0. Return 0 for it."
            ),
            lambda y, x: gain(y, x) / (tl.entropy(y) or 1): slips.CLASS_ENTROPY,
            lambda y, x: gain(y, x) / tl.entropy(y) if tl.entropy(x) else 0: slips.CLASS_ENTROPY,
            gain: slips.GAIN_NOT_RATIO,
        },
        hint=later("The split information is tl.entropy(x). Check it before you divide."),
        solution=later("A column with one value splits nothing, so its ratio is defined as 0."),
    ),
    "name_ratio": Number(
        H(5, 3) / 3,
        {
            1: slips.CLASS_ENTROPY,
            H(5, 3) / 8: later("Divide by log2(8), not by 8."),
            H(5, 3): later("That is the gain."),
        },
        hint=later("Every branch is pure, and there are eight branches of equal size."),
        solution=later(
            "The gain is all {gain:.3f} bits and the split information is log2(8) = 3. The ratio, "
            "{ratio:.3f}, is only a little below character's.",
            gain=H(5, 3),
            ratio=H(5, 3) / 3,
        ),
    ),
    "average_filter": Choice(
        "b",
        {
            "a": later("P has the highest gain, but among those that pass, the ratio decides."),
            "c": later("R has the highest ratio, but its gain is below the average."),
        },
        hint=later("First average the three gains, and remove any column below that."),
        solution=later("(b). The average gain is 0.30, so R is out. Q's ratio beats P's."),
    ),
    "height_ratio_slip": Number(
        HEIGHT_GAIN / H(3, 5),
        {
            0.003446: later(
                "That is the copied figure. Compare its numerator with the gain, digit by digit."
            ),
            HEIGHT_GAIN: slips.GAIN_NOT_RATIO,
        },
        tolerance=0.00002,
        retired=True,
        hint=later("Work out height's gain yourself, to six decimals."),
        solution=later(
            "The gain is {gain:.6f}, and was miscopied as 0.003289. {gain:.6f} / {split:.6f} = "
            "{ratio:.6f}.",
            gain=HEIGHT_GAIN,
            split=H(3, 5),
            ratio=HEIGHT_GAIN / H(3, 5),
        ),
    ),
}
