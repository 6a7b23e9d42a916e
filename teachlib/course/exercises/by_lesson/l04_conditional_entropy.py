"""Lesson 04. Spoilers!"""

from typing import Any

from teachlib import measures as tl
from teachlib.course.exercises import Choice, Function, H, Number, bits, cases, slips
from teachlib.words import later


def conditional_entropy(y: list[Any], x: list[Any]) -> float:
    total = 0.0
    for value in set(x):
        branch = [y[i] for i in range(len(y)) if x[i] == value]
        total += len(branch) / len(y) * tl.entropy(branch)
    return total


def branch_entropies(y: list[Any], x: list[Any]) -> list[float]:
    return [tl.entropy(branch) for branch in tl.branches(y, x).values()]


EXERCISES = {
    "character_conditional": bits(
        5 / 8 * H(3, 2),
        {
            H(3, 2) / 2: slips.UNWEIGHTED,
            H(3, 2): later("That is the good branch alone. It holds only 5 of the 8 rows."),
            3 / 8 * H(3, 2): later("The weights are swapped: the mixed branch has 5 rows."),
        },
        hint=later("One branch is pure. The other has 3 agree and 2 refuse."),
        solution=later(
            "bad: 3 rows, entropy 0. good: 5 rows, entropy {good:.3f}.\nH(result | character) = "
            "3/8 × 0 + 5/8 × {good:.3f} = {after:.3f} bits.",
            good=H(3, 2),
            after=5 / 8 * H(3, 2),
        ),
    ),
    "house_slip": Choice(
        "a",
        {
            "b": later("The weights are right: 2 of the 8 rows have no house, and 6 have one."),
            "c": later("3 agree and 3 refuse is a fair coin, so 1 bit is right."),
        },
        hint=later("A probability inside a branch is a share of that branch's own rows."),
        solution=later(
            "(a). Both rows without a house refuse, so the probability is 2/2, and the branch has "
            "entropy 0. That leaves 6/8 × 1 = 0.75."
        ),
    ),
    "windy_conditional": bits(
        8 / 14 * H(6, 2) + 6 / 14,
        {
            (H(6, 2) + 1) / 2: slips.UNWEIGHTED,
            H(6, 2) + 1: later("Weight each branch by its share of the rows."),
        },
        hint=later("The calm branch has 8 of the 14 days, and the windy branch has 6."),
        solution=later(
            "8/14 × {calm:.3f} + 6/14 × 1 = {after:.3f} bits. The windy branch is more mixed than "
            "the whole table ({whole:.3f}), but the average is less.",
            calm=H(6, 2),
            after=8 / 14 * H(6, 2) + 6 / 14,
            whole=H(9, 5),
        ),
    ),
    "write_conditional_entropy": Function(
        conditional_entropy,
        [cases.class_and_feature],
        {
            lambda y, x: sum(branch_entropies(y, x)) / len(set(x)): slips.UNWEIGHTED,
            lambda y, x: sum(branch_entropies(y, x)): later(
                "Multiply each branch's entropy by its share of the rows."
            ),
            lambda y, x: tl.conditional_entropy(y, x) * len(y): later(
                "A weight is a share of the rows. Divide each branch's size by len(y)."
            ),
            lambda y, x: tl.conditional_entropy(x, y): later(
                "x and y are swapped. Divide the rows by x, and measure y."
            ),
            tl.information_gain: later(
                "That is the entropy that has gone. Return the entropy that is left."
            ),
        },
        hint=later(
            "For each value in set(x), collect the y of the rows that have it. That is a branch."
        ),
        solution=later("One pass of the loop is one block of the mosaic: width times height."),
    ),
    "chain_rule": Number(
        0.6,
        {
            0.7: later("That is H(X | Y). When X is given, subtract H(X)."),
            0.3: later(
                "That is the part that X and Y share. H(Y | X) is the part that only Y has."
            ),
            2.6: later("H(X, Y) is the whole bar, and H(Y | X) is one part of it. Subtract."),
        },
        hint=later("H(X, Y) = H(X) + H(Y | X). You know two of the three."),
        solution=later("H(Y | X) = H(X, Y) - H(X) = 1.6 - 1 = 0.6 bits. You do not need H(Y)."),
    ),
}
