"""Lesson 06. Spoilers!"""

from collections import Counter
from random import Random
from typing import Any

from teachlib import measures as tl
from teachlib.course.exercises import Choice, Function, H, cases, gained
from teachlib.course.exercises.by_lesson.l05_information_gain import HUMIDITY_LEFT
from teachlib.course.exercises.cases import Row
from teachlib.course.exercises.id3_faults import id3_fault
from teachlib.words import later


def majority(labels: list[Any]) -> Any:  # given in the cell
    return Counter(labels).most_common(1)[0][0]


def best_column(rows: list[Row], target: str) -> Any:  # given in the cell
    labels, gains = [row[target] for row in rows], {}
    for column in rows[0]:
        values = [row[column] for row in rows]
        if column != target and len(set(values)) > 1:
            gains[column] = tl.information_gain(labels, given=values)
    return max(gains, key=lambda column: gains[column], default=None)


def id3(rows: list[Row], target: str) -> Any:
    labels = [row[target] for row in rows]
    column = best_column(rows, target)
    if len(set(labels)) == 1 or column is None:
        return majority(labels)
    branches = {}
    for value in sorted({row[column] for row in rows}):
        branch = [row for row in rows if row[column] == value]
        branches[value] = id3(branch, target)
    return {column: branches}


def my_id3(X: Any, y: Any) -> Any:
    usable = [column for column in X if X[column].nunique() > 1]
    if y.nunique() == 1 or not usable:
        return y.mode()[0]
    column = max(usable, key=lambda name: tl.information_gain(y, given=X[name]))
    branches = {}
    for value in sorted(set(X[column])):
        rows = X[column] == value
        branches[value] = my_id3(X[rows], y[rows])
    return {column: branches}


def classify(tree: Any, row: dict[str, str]) -> Any:
    while isinstance(tree, dict):
        column = list(tree)[0]
        tree = tree[column][row[column]]
    return tree


def hard_table(dice: Random, size: int) -> tuple[list[Row], str]:
    rows, target = cases.FOR_ID3[size % len(cases.FOR_ID3)]
    return dice.sample(rows, len(rows)), target


def as_frames(rows: list[Row], target: str) -> tuple[Any, Any]:
    import pandas as pd  # only here, so that all the other exercises run without it

    frame = pd.DataFrame(rows)
    return frame.drop(columns=target), frame[target]


def tree_and_row(dice: Random, size: int) -> tuple[Any, Row]:
    rows, target = cases.table(dice, size)
    row = dice.choice(rows)
    return id3(rows, target), {name: row[name] for name in sorted(row) if name != target}


def one_step(tree: Any, row: Row) -> Any:
    return tree[list(tree)[0]][row[list(tree)[0]]] if isinstance(tree, dict) else tree


EXERCISES = {
    "height_slip": Choice(
        "c",
        {
            "a": later("Gains are worked out again at each node. And is anything left to ask?"),
            "b": later("Height does gain a little at the root. Look at the nodes under house."),
        },
        hint=later("What is the entropy of each branch of house, among the good characters?"),
        solution=later(
            "(c). Under house both nodes are pure, so ID3 stops. A tree need not use every column."
        ),
    ),
    "sunny_gain": gained(
        H(2, 3),
        0,
        {
            H(9, 5) - HUMIDITY_LEFT: later(
                "That is the gain at the root. Use only the sunny days."
            ),
            H(9, 5): later("Start from the entropy of the five sunny days, not of all 14."),
        },
        hint=later("Treat the five sunny days as a whole table of their own."),
        solution=later(
            "2 yes and 3 no have entropy {bits:.3f}. Both branches are pure, so all {bits:.3f} "
            "bits are gained.",
            bits=H(2, 3),
        ),
    ),
    "write_plain_id3": Function(
        id3,
        [*cases.FOR_ID3, cases.table],
        fault=id3_fault,
        hint=later(
            "For each value, keep the rows with row[column] == value, and call id3 on them."
        ),
        solution=later(
            "A column that was asked has one value in each branch, so it is not asked again."
        ),
    ),
    "write_classify": Function(
        classify,
        [
            ("agree", {"house": "no"}),
            ({"swims": {"no": "dog", "yes": "seal"}}, {"flies": "no", "swims": "yes"}),
            *[
                (id3(cases.SWITCHES, "lamp"), {name: row[name] for name in "abcd"})
                for row in cases.SWITCHES
            ],
            tree_and_row,
        ],
        {one_step: later("That takes one step. Go on until you reach a leaf.")},
        hint=later("A question is a dict with one key, list(tree)[0]. Anything else is a leaf."),
        solution=later("Each pass of the loop goes down one branch."),
        keeps_arguments=True,
    ),
    "blue_branch": Choice(
        "b",
        {
            "a": later(
                "That is the majority of the whole table. The row has come further than the root."
            ),
            "c": later("The answers that led to this node still tell us something."),
        },
        hint=later("Which node is the parent of the empty branch?"),
        solution=later(
            "(b). The blue branch is empty, so it takes its parent's majority: 5 of 7 say no."
        ),
    ),
    "write_id3": Function(
        my_id3,
        [
            lambda *deal: as_frames(*hard_table(*deal)),
            lambda *deal: as_frames(*cases.table(*deal)),
        ],
        fault=lambda tree, X, y: id3_fault(tree, X.assign(y=y).to_dict("records"), "y"),
        deals=3,
        needs_jupyter=True,
        hint=later(
            "rows = X[column] == value picks one branch. Its subtree is my_id3(X[rows], y[rows])."
        ),
        solution=later(
            "y.mode() is a list of all the commonest classes, so [0] takes one of them."
        ),
    ),
}
