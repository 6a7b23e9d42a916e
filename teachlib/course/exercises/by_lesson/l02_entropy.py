"""Lesson 02. Spoilers!"""

import math

from teachlib import measures as tl
from teachlib.course.exercises import Function, H, bits, cases, slips
from teachlib.words import later


def entropy(probabilities: list[float]) -> float:
    return sum(-p * math.log2(p) for p in probabilities if p > 0)


EXERCISES = {
    "spinner_entropy": bits(
        H(2, 1, 1),
        {
            1: later("That is the surprise of red alone. Average over all three colours."),
            5 / 3: later(
                "That is the plain average of the surprises. Weight each by its probability."
            ),
            5: later("That is the sum of the surprises. Weight each by its probability."),
            math.log2(3): later("That would be right if the three colours were equally likely."),
        },
        hint=later(
            "The three surprises are whole numbers of bits. Multiply each by its probability."
        ),
        solution=later(
            "The surprises are 1, 2 and 2 bits, so H = 1/2 × 1 + 1/4 × 2 + 1/4 × 2 = 1.5 bits."
        ),
    ),
    "write_entropy": Function(
        entropy,
        [[0.5, 0.5], [0.7, 0.2, 0.1], [1, 0], [0.9999, 0.0001], [1.0], cases.probabilities],
        {
            **slips.wrong_logarithms(entropy),
            lambda ps: -entropy(ps): slips.NO_MINUS,
            lambda ps: sum(tl.information(p) for p in ps if p): later(
                "Multiply each surprise by its p."
            ),
            lambda ps: entropy(ps[:1]): later(
                "That is the first term only. Return after the loop."
            ),
            lambda ps: entropy(ps[-1:]): later("That is the last term only. Add the terms up."),
            lambda ps: sum(-p * math.log2(p) for p in ps): slips.ZERO_LOG_ZERO,
        },
        hint=later("Add up -p * math.log2(p), but only for the p that are above 0."),
        solution=later("The condition p > 0 is how a program says that 0 log 0 is 0."),
    ),
    "bent_coin": bits(
        H(9, 1),
        {
            -0.9 * math.log2(0.9): later(
                "That is the term for heads alone. Add the one for tails."
            ),
            -0.1 * math.log2(0.1): later(
                "That is the term for tails alone. Add the one for heads."
            ),
            -math.log2(0.9): later(
                "That is the surprise of heads. Entropy averages over both sides."
            ),
        },
        hint=later("There are two terms: one with p = 0.9 and one with p = 0.1."),
        solution=later(
            "H = 0.9 × {heads:.3f} + 0.1 × {tails:.3f} = {bits:.3f} bits. The rare side gives "
            "most of it.",
            heads=tl.information(0.9),
            tails=tl.information(0.1),
            bits=H(9, 1),
        ),
    ),
    "most_entropy": bits(
        math.log2(5),
        {
            1: later("1 bit is the maximum for two outcomes only."),
            5: later("Take the logarithm of 5."),
        },
        hint=later("Entropy is greatest when the outcomes are equally likely."),
        solution=later(
            "With 1/5 each, every outcome has surprise log2(5), so H = {bits:.3f} bits.",
            bits=math.log2(5),
        ),
    ),
}
