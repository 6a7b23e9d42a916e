"""Lesson 01. Spoilers!"""

import math

from teachlib.course.exercises import Choice, Function, bits, slips
from teachlib.words import later


def surprise(p: float) -> float:
    if p == 0:
        return math.inf
    return -math.log2(p)


EXERCISES = {
    "ace_surprise": bits(
        math.log2(13),
        {math.log2(52): later("That is the surprise of one particular card. There are four aces.")},
        hint=later("First find the probability of an ace. Then take -log2 of it."),
        solution=later(
            "p = 4/52 = 1/13, so I = -log2(1/13) = log2(13) = {bits:.3f} bits.", bits=math.log2(13)
        ),
    ),
    "double_six": bits(
        math.log2(36),
        {
            math.log2(6): later("That is one six. There are two dice."),
            math.log2(6) ** 2: later("Probabilities multiply, but surprises add."),
            math.log2(3): later("You added the probabilities. For both to happen, multiply them."),
        },
        hint=later(
            "The dice are independent. Multiply their probabilities, or add their surprises."
        ),
        solution=later(
            "One six is log2(6) = {one:.3f} bits, and two are twice that: {two:.3f}. So is "
            "-log2(1/36).",
            one=math.log2(6),
            two=math.log2(36),
        ),
    ),
    "write_surprise": Function(
        surprise,
        [0.5, 0.125, 0.9, 1, 0, 0.0, 1.0, 1e-15, lambda dice, _: (dice.randint(1, 999) / 1000,)],
        {
            **slips.wrong_logarithms(surprise),
            lambda p: -surprise(p) if p else math.inf: slips.NO_MINUS,
            lambda p: p * surprise(p) if p else math.inf: later("Do not multiply by p yet."),
            lambda p: surprise(p) if p else 0: later("At p = 0 the surprise is infinite, not 0."),
            lambda p: -math.log2(p): later("math.log2(0) is an error. Test for p == 0 first."),
        },
        hint=later("Use an if for p == 0, and math.log2 for everything else."),
        solution=later("The one special case comes first."),
    ),
    "curve_slip": Choice(
        "c",
        {
            "a": later("Try p = 0.001, then 0.000001. Is the surprise heading for 0?"),
            "b": later("A certain outcome tells you nothing new, so 0 at p = 1 is right."),
        },
        hint=later("Look at the surprises of smaller and smaller probabilities above."),
        solution=later(
            "(c). Each halving of p adds a bit, without end. What does tend to 0 is p × surprise, "
            "which you will meet in lesson 02."
        ),
    ),
}
