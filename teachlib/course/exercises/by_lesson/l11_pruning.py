"""Lesson 11. Spoilers!"""

from collections import Counter
from random import Random
from typing import Any

from teachlib import measures as tl
from teachlib.course.exercises import Choice, Function, Number, cases
from teachlib.course.exercises.by_lesson.l06_id3 import id3
from teachlib.course.exercises.cases import Row
from teachlib.words import later, say, sentences


def having(rows: list[Row], column: str, value: Any) -> list[Row]:  # given in the cell
    return [row for row in rows if row[column] == value]


def majority(rows: list[Row]) -> Any:  # given in the cell
    return Counter(row["class"] for row in rows).most_common(1)[0][0]


def n_right(tree: Any, training: list[Row], validation: list[Row]) -> int:  # given in the cell
    if not isinstance(tree, dict):
        return len(having(validation, "class", tree))
    column, right = list(tree)[0], 0
    for value in {row[column] for row in validation}:
        subtree = tree[column].get(value, majority(training))
        below = having(training, column, value)
        right += n_right(subtree, below, having(validation, column, value))
    return right


def prune(tree: Any, training: list[Row], validation: list[Row]) -> Any:
    if not isinstance(tree, dict):
        return tree
    column = list(tree)[0]
    branches = {}
    for value, subtree in tree[column].items():
        below, checks = having(training, column, value), having(validation, column, value)
        branches[value] = prune(subtree, below, checks)
    kept, leaf = {column: branches}, majority(training)
    if n_right(leaf, training, validation) > n_right(kept, training, validation):
        return leaf
    return kept


def tree_and_rows(dice: Random, size: int) -> tuple[Any, list[Row], list[Row]]:
    """No question of the tree has a tied majority, so every rule for ties gives the same result."""
    while True:
        dealt, target = cases.table(dice, 2 * size)
        rows = [{"class" if k == target else k: cell for k, cell in row.items()} for row in dealt]
        tree = id3(rows[:size], "class")
        if not has_a_tie(tree, rows[:size]):
            return tree, rows[:size], rows[size:]


def has_a_tie(tree: Any, rows: list[Row]) -> bool:
    if not isinstance(tree, dict):
        return False
    [(column, branches)] = tree.items()
    counts = list(Counter(row["class"] for row in rows).values())
    return counts.count(max(counts)) > 1 or any(
        has_a_tie(subtree, having(rows, column, value)) for value, subtree in branches.items()
    )


def small_case(training: str, validation: str) -> tuple[Any, list[Row], list[Row]]:
    """Each row is written as "size skin class", with commas between the rows."""
    tables = [
        cases.rows_of("size skin class", *rows.split(","))[0] for rows in (training, validation)
    ]
    return id3(tables[0], "class"), tables[0], tables[1]


ONE_QUESTION = "big rough no, small rough yes, small rough yes"
TWO_QUESTIONS = f"{ONE_QUESTION}, big smooth yes, big rough no, small smooth yes, small rough yes"
SMALL_CASES = [
    small_case(ONE_QUESTION, "big rough yes"),  # the leaf is better
    small_case(ONE_QUESTION, "small rough yes"),  # a tie
    small_case(ONE_QUESTION, "small rough no"),  # the validation rows have another majority
    # A leaf beats the whole tree, but not the tree whose branch was pruned first.
    small_case(TWO_QUESTIONS, "big smooth no, big smooth no, big rough yes"),
]


def pruning_fault(yours: Any, tree: Any, training: list[Row], validation: list[Row]) -> str | None:
    """What is wrong at the lowest node where the reader's tree is not the right one."""
    right = prune(tree, training, validation)
    if yours == right:
        return None
    if not isinstance(yours, dict | str):
        return say(
            "Return only the pruned tree: a class, or a dict like the one that you were given."
        )
    if not isinstance(tree, dict):
        return say("A leaf has nothing to prune. Return it as it is.")
    [(column, branches)] = tree.items()
    rows = {v: (having(training, column, v), having(validation, column, v)) for v in branches}
    if isinstance(yours, dict):
        below = yours.get(column)
        if not isinstance(below, dict) or below.keys() != branches.keys():
            return say(
                "A question that stays must keep all its branches. Look at {column}.", column=column
            )
        for value in branches:
            if fault := pruning_fault(below[value], branches[value], *rows[value]):
                return fault
    elif yours != majority(training):
        return say(
            "A leaf in place of {column} must have the majority of its training rows.",
            column=column,
        )
    kept = {column: {value: prune(branches[value], *rows[value]) for value in branches}}
    asked, as_leaf = (n_right(t, training, validation) for t in (kept, majority(training)))
    counts = say(
        "Look at the question {column}, after its branches are pruned. It gets {asked} of its "
        "validation rows right, and a leaf gets {as_leaf}.",
        column=column,
        asked=asked,
        as_leaf=as_leaf,
    )
    if as_leaf > asked:
        return sentences(counts, say("The leaf is better, so prune."))
    return sentences(counts, say("The leaf is not better, so the question must stay."))


def pure_charge(rows: int) -> float:
    return float(tl.pessimistic_errors(rows, errors=0, confidence=0.25))


EXERCISES = {
    "validation_step": Choice(
        "b",
        {
            "a": later(
                "The leaf's class comes from the training rows, and not from the validation rows."
            ),
            "c": later(
                "The training rows nearly always prefer the subtree. The validation rows decide."
            ),
        },
        hint=later(
            "First find the leaf's class. Then count the validation rows that it gets right."
        ),
        solution=later(
            "(b). The leaf says good, the majority of the training rows. It gets 2 validation "
            "rows right, and the subtree gets 3."
        ),
    ),
    "write_prune": Function(
        prune,
        [*SMALL_CASES, tree_and_rows],
        fault=pruning_fault,
        deals=10,
        hint=later(
            "Build a new dict of pruned branches. For each, call prune with having(training, "
            "column, value) and having(validation, column, value). Then compare with n_right."
        ),
        solution=later(
            "The recursive calls come before the comparison, so it works from the leaves up."
        ),
    ),
    "pure_leaf_charge": Number(
        pure_charge(4),
        {
            pure_charge(4) / 4: later("That is the error rate. Multiply it by the 4 rows."),
            0: later("That is the errors seen. The charge is more cautious."),
        },
        tolerance=0.004,
        hint=later(
            "Solve (1 - rate) ** 4 = 0.25 for the rate, then multiply by the number of rows."
        ),
        solution=later(
            "rate = 1 - 0.25 ** (1/4) = {rate:.4f}, and 4 × that is {charge:.3f} errors.",
            rate=pure_charge(4) / 4,
            charge=pure_charge(4),
        ),
    ),
    "confidence_direction": Choice(
        "a",
        {
            "b": later("A higher CF trusts the training rows more, so it prunes less."),
            "c": later("Turning pruning off gives the largest tree of all."),
        },
        hint=later("What happens to a small leaf's charge as CF falls?"),
        solution=later(
            "(a). A lower CF raises every charge, and small leaves' most of all, so more of them "
            "go."
        ),
    ),
    "splinter_charge": Number(
        4 * pure_charge(1),
        {
            pure_charge(1): later(
                "That is one leaf. A subtree is charged the sum over its leaves."
            ),
            pure_charge(4): later("That is one leaf of 4 rows. Here each row has its own leaf."),
        },
        hint=later("Find the charge of a pure leaf with N = 1."),
        solution=later(
            "Each leaf is charged 1 - 0.25 = 0.75, so the four cost 3 errors. One pure leaf of 4 "
            "rows costs {charge:.3f}.",
            charge=pure_charge(4),
        ),
    ),
    "prune_decision": Choice(
        "c",
        {
            "a": later("The raised branch is charged less than the subtree."),
            "b": later("The leaf is charged more than 0.1 above the others."),
        },
        hint=later(
            "Try the leaf first: is either of the others cheaper by more than 0.1? Then try "
            "raising."
        ),
        solution=later(
            "(c). The leaf's 9.4 is too far above both. The raised branch's 7.9 beats the "
            "subtree's 8.2."
        ),
    ),
}
