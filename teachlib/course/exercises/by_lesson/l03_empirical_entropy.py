"""Lesson 03. Spoilers!"""

import math
from collections import Counter
from typing import Any

from teachlib import measures as tl
from teachlib.course.exercises import Choice, Function, H, Number, bits, cases, slips
from teachlib.course.exercises.by_lesson.l02_entropy import entropy
from teachlib.words import later


def entropy_of_labels(labels: list[Any]) -> float:
    counts = Counter(labels).values()
    shares = [count / len(labels) for count in counts]
    return sum(-p * math.log2(p) for p in shares)


EXERCISES = {
    "write_entropy_of_labels": Function(
        entropy_of_labels,
        [["H", "T"], ["H", "T", "T"], ["H", "H"], cases.labels],
        {
            **slips.wrong_logarithms(tl.entropy),
            lambda y: -tl.entropy(y): slips.NO_MINUS,
            lambda y: entropy([y.count(label) / len(y) for label in y]): later(
                "Use one term for each different label, not one for each row."
            ),
            lambda y: entropy(list(Counter(y).values())): later(
                "Divide the counts by their total first."
            ),
        },
        hint=later("Counter(labels).values() gives the counts, and len(labels) their total."),
        solution=later("Count, divide, sum. Every label that Counter finds has a share above 0."),
    ),
    "weather_entropy": bits(
        H(9, 5),
        {1: later("That is a fair coin. Here the shares are 9/14 and 5/14.")},
        hint=later("Turn the counts into shares of 14, then use the formula for entropy."),
        solution=later(
            "H = -(9/14) log2(9/14) - (5/14) log2(5/14) = {bits:.3f} bits.", bits=H(9, 5)
        ),
    ),
    "labels_or_counts": Choice(
        "b",
        {
            "a": later("entropy() takes labels. It sees one row labelled 30 and one labelled 10."),
            "c": later("Both are accepted, but they mean different things. Try them."),
        },
        hint=later("Is [30, 10] a list of two students, or a summary of forty?"),
        solution=later(
            "(b). The numbers are counts, and their entropy is {bits:.3f} bits. Read as labels "
            "they are two different rows, which gives 1 bit.",
            bits=H(30, 10),
        ),
    ),
    "two_tosses": Number(
        0.5,
        {
            1: later("That is the entropy of the coin. What do the samples HH and TT give?"),
            1 / 3: later("HT and TH are two samples, so a mixed sample comes up half of the time."),
        },
        hint=later("List the four equally likely samples, and find the entropy of each."),
        solution=later(
            "HH and TT give 0, and HT and TH give 1. The average is 0.5 bits, half the truth."
        ),
    ),
}
