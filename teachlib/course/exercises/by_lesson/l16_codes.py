"""Lesson 16. Spoilers!"""

import math

from teachlib import measures as tl
from teachlib.course.exercises import Choice, Function, H, Number, bits, cases, slips
from teachlib.words import later


def cross_entropy(p: list[float], q: list[float]) -> float:
    total = 0.0
    for i in range(len(p)):
        if p[i] > 0 and q[i] == 0:
            return math.inf
        if p[i] > 0:
            total += p[i] * -math.log2(q[i])
    return total


FROM_FAIR = tl.kl_divergence([0.5, 0.5], [0.25, 0.75])

EXERCISES = {
    "huffman_length": Number(
        2.2,
        {
            H(35, 25, 20, 10, 10): later(
                "That is the entropy. A real code has whole numbers of bits."
            ),
            2.4: later("Weight each length by its probability."),
            2.25: later("Those are lengths 1, 2, 3, 4, 4. Always join the two smallest groups."),
            2.3: later(
                "Always join the two smallest groups. A joined group may not be one of them."
            ),
            3: later("That is a code with equal lengths. Huffman's code is shorter."),
        },
        hint=later("Join 0.1 and 0.1. Then the two smallest groups are 0.2 and 0.2."),
        solution=later(
            "Join 0.1 + 0.1 = 0.2, then 0.2 + 0.2 = 0.4, then 0.25 + 0.35 = 0.6, then the last "
            "two. The lengths are 2, 2, 2, 3, 3.\n(0.35 + 0.25 + 0.2) × 2 + (0.1 + 0.1) × 3 = 2.2 "
            "bits."
        ),
    ),
    "write_cross_entropy": Function(
        cross_entropy,
        [
            ([0.5, 0.5], [0.25, 0.75]),
            lambda dice, size: cases.probabilities(dice, size) + cases.probabilities(dice, size),
        ],
        {
            lambda p, q: cross_entropy(q, p): later("p and q are swapped. The logarithm is of q."),
            lambda p, q: -cross_entropy(p, q): slips.NO_MINUS,
            lambda p, q: (
                -total if (total := cross_entropy(p, q)) < math.inf else total
            ): slips.NO_MINUS,
            lambda p, q: cross_entropy(p, q) * math.log(2): slips.NATURAL_LOG,
            lambda p, q: cross_entropy(p, p): later(
                "That is the entropy of p. The logarithm is of q."
            ),
            tl.kl_divergence: later("That is the divergence: only the extra bits."),
            lambda p, q: -sum(a * math.log2(b) for a, b in zip(p, q, strict=True) if b): later(
                "If an outcome has q = 0 and p above 0, return math.inf."
            ),
            lambda p, q: math.inf if 0 in q else cross_entropy(p, q): later(
                "An outcome with p = 0 never happens, so it adds nothing, even if its q is 0."
            ),
            lambda p, q: -sum(a * math.log2(b) for a, b in zip(p, q, strict=True)): later(
                "log2(0) has no value. Skip an outcome with p = 0, and return math.inf if only "
                "its q is 0."
            ),
        },
        hint=later("Go through the outcomes together. Test p for 0 first, and then q."),
        solution=later("The weights come from p, and the lengths from q."),
    ),
    "fair_as_bent": bits(
        FROM_FAIR,
        {
            1 + FROM_FAIR: later("That is the cross-entropy. Subtract the entropy of p."),
            1 - H(1, 3): later(
                "That is D(q ‖ p). The weights come from the real coin, the fair one."
            ),
            1 + FROM_FAIR - H(1, 3): later("Subtract the entropy of the real coin, the fair one."),
        },
        hint=later(
            "The wrong code has lengths −log2(1/4) and −log2(3/4). Each is used half of the time."
        ),
        solution=later(
            "H(p, q) = 1/2 × 2 + 1/2 × 0.415 = 1.208, and H(p) = 1. So D(p ‖ q) = 0.208 bits."
        ),
    ),
    "mixed_branch": Choice(
        "c",
        {
            "a": later("A divergence is never negative. It is not a difference of two entropies."),
            "b": later("It is 0 only when the branch has the same mix as the whole table."),
        },
        hint=later("Is the parent's code the best one for this branch?"),
        solution=later(
            "(c). The branch's mix differs from the table's, so the table's code wastes bits "
            "there. The answer changed what we expect, although it made us less certain."
        ),
    ),
}
