"""Lesson 17. Spoilers!"""

from typing import Any

from teachlib import measures as tl
from teachlib.course.exercises import Choice, Function, H, Number, bits, cases, slips
from teachlib.course.exercises.cases import Row
from teachlib.words import later, say


def best_columns(rows: list[Row], target: str) -> list[str]:
    y = [row[target] for row in rows]
    gains = {}
    for column in rows[0]:
        if column != target:
            gains[column] = tl.information_gain(y, given=[row[column] for row in rows])
    best = max(gains.values())
    return [column for column in gains if gains[column] > best - 0.000001]


def columns_fault(names: Any, rows: list[Row], target: str) -> str | None:
    """Any order is right."""
    if not isinstance(names, list | set) or not all(isinstance(name, str) for name in names):
        return say("Return a list of column names, even if it has only one.")
    best = best_columns(rows, target)
    if target in names:
        return say("{target} is the class. Leave it out.", target=target)
    if extra := [name for name in names if name not in best]:
        return say("{column} does not have the highest gain.", column=extra[0])
    if absent := [name for name in best if name not in names]:
        return say(
            "{column} has the highest gain too. Count gains within 0.000001 as equal.",
            column=absent[0],
        )
    return say("Name each column once.") if len(names) > len(best) else None


HUNGRY_LEFT = 7 / 12 * H(5, 2) + 5 / 12 * H(1, 4)

EXERCISES = {
    "write_best_columns": Function(
        best_columns,
        [
            cases.table,
            (cases.NEAR_TIE, "ripe"),
            (cases.TURNED_TIE, "ripe"),
            (cases.NEAR_MISS, "ripe"),
            (cases.ALIKE_NAMES, "skin colour"),
        ],
        fault=columns_fault,
        deals=20,
        hint=later(
            "Put each column's gain in a dict. Find the highest, and then keep every column that "
            "is within 0.000001 of it."
        ),
        solution=later("Testing with == would miss a tie whose gains differ in the last digit."),
    ),
    "hungry_remainder": bits(
        HUNGRY_LEFT,
        {
            1 - HUNGRY_LEFT: later("That is the gain. The remainder is the entropy that is left."),
            (H(5, 2) + H(1, 4)) / 2: slips.UNWEIGHTED,
            H(5, 2) + H(1, 4): later("Weight each branch by its share of the rows."),
        },
        hint=later(
            "Remainder is another name for conditional entropy. B(5/7) is the entropy of 5 and 2."
        ),
        solution=later(
            "7/12 × B(5/7) + 5/12 × B(1/5) = 7/12 × {hungry:.3f} + 5/12 × {fed:.3f} = {after:.3f} "
            "bits.",
            hungry=H(5, 2),
            fed=H(1, 4),
            after=HUNGRY_LEFT,
        ),
    ),
    "empty_branch": Choice(
        "a",
        {
            "b": later("The rule looks only at the parent's rows, and not at the whole table."),
            "c": later("These books give the branch a leaf. Only 李航 leaves the branch out."),
        },
        hint=later("Which rows are the most like the new one?"),
        solution=later("(a). An empty branch takes its parent's majority: 3 no against 1 yes."),
    ),
    "boundary_cuts": Number(
        2,
        {
            6: later("That is every midpoint. Mitchell keeps those where the class changes."),
            7: later("That is the number of values. A cut lies between two of them."),
            3: later("That is the number of runs of one class. Count the changes between them."),
            4: later("Sort the rows by temperature first."),
        },
        hint=later("Sort by temperature. Where does the class change?"),
        solution=later(
            "In order, the classes are no, no, yes, yes, yes, no, no. The class changes at 13.5 "
            "and at 27.5, so there are 2 cuts."
        ),
    ),
}
