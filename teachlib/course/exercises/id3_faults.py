"""Whether a reader's tree is one that ID3 could have grown, with any rule for ties."""

from collections import Counter
from functools import reduce
from typing import Any

from teachlib.course.exercises.cases import Row
from teachlib.measures import gain_ratio, information_gain
from teachlib.words import say

TIE = 1e-9


def id3_fault(tree: Any, rows: list[Row], target: str) -> str | None:
    """What is wrong at the first wrong node: the kind of mistake, then a line of its details."""
    to_visit: list[tuple[Any, list[Row], Row]] = [(tree, rows, {})]
    while to_visit:
        node, here, path = to_visit.pop(0)
        y = [row[target] for row in here]
        columns = {name: [row[name] for row in here] for name in here[0] if name != target}
        if isinstance(node, dict):
            fault = _question_fault(node, y, columns, path) or _branch_fault(node, y, here, rows)
        else:
            fault = _leaf_fault(node, y, columns)
        if fault:
            return _lines(fault, _where(path)) if path else fault
        for column, branches in node.items() if isinstance(node, dict) else []:
            for value in dict.fromkeys(columns[column]):
                below = [row for row in here if row[column] == value]
                to_visit.append((branches[value], below, path | {column: value}))
    return None


def _lines(*sentences: str) -> str:
    return "\n".join(sentences)


def _where(path: Row) -> str:
    tests = [f"{column} = {value}" for column, value in path.items()]
    where = reduce(lambda a, b: say("{one} and {another}", one=a, another=b), tests)
    return say("Look at the rows with {where}.", where=where)


def _commonest(y: list[Any]) -> list[Any]:
    counts = Counter(y)
    return [label for label in counts if counts[label] == max(counts.values())]


def _leaf_fault(leaf: Any, y: list[Any], columns: dict[str, list[Any]]) -> str | None:
    if leaf is None:
        return say("Your function returned nothing here. Every path through it needs a return.")
    if not isinstance(leaf, str | int | float):
        return _lines(
            say("A leaf must be one class."),
            say("Yours is {leaf!r}, and not a class such as {example!r}.", leaf=leaf, example=y[0]),
        )
    usable = [x for x in columns.values() if len(set(x)) > 1]
    if len(set(y)) > 1 and usable:
        if max(information_gain(y, x) for x in usable) < TIE:
            return say(
                "Your tree stops because the best gain is 0. Go on: the next level may gain."
            )
        return say(
            "Your tree stops too soon. The classes are mixed, and a column can divide the rows."
        )
    if leaf in _commonest(y):
        return None
    details = say(
        "Yours says {leaf!r}, but the commonest class is {commonest!r}.",
        leaf=leaf,
        commonest=_commonest(y)[0],
    )
    if leaf == y[0]:
        return _lines(
            say("A leaf takes the commonest class, not the class of the first row."), details
        )
    return _lines(say("A leaf takes the commonest class of its rows."), details)


def _question_fault(
    node: dict[Any, Any], y: list[Any], columns: dict[str, list[Any]], path: Row
) -> str | None:
    if len(node) != 1 or not isinstance(next(iter(node.values())), dict):
        return say("Write a question as {{column: {{value: class or subtree}}}}.")
    [column] = node
    if len(set(y)) == 1:
        return say("These rows all have the same class, so stop and make a leaf.")
    if column not in columns:
        return _lines(
            say("Ask only about the features."),
            say("Your tree asks about {column!r}.", column=column),
        )
    if column in path:
        return _lines(
            say("Your tree repeats a question."),
            say("The answer for {column} is known already.", column=column),
        )
    gains = {name: information_gain(y, x) for name, x in columns.items()}
    best = max(gains, key=lambda name: gains[name])
    if gains[column] > gains[best] - TIE:
        return None
    details = say(
        "It asks about {column}, which gains {gain:.4f} bits. But {best} gains more: {most:.4f}.",
        column=column,
        gain=gains[column],
        best=best,
        most=gains[best],
    )
    if gain_ratio(y, columns[column]) > max(gain_ratio(y, x) for x in columns.values()) - TIE:
        return _lines(
            say("Your tree takes the highest gain ratio here, but ID3 chooses by gain."), details
        )
    return _lines(say("Your tree does not take the highest gain."), details)


def _branch_fault(
    node: dict[Any, Any], y: list[Any], here: list[Row], rows: list[Row]
) -> str | None:
    """Some books add a branch for a value that no row here has. It takes the parent's class."""
    [(column, branches)] = node.items()
    values = [row[column] for row in here]
    for value in values:
        if value not in branches:
            return _lines(
                say("A branch is missing."),
                say("Your tree has no branch for {column} = {value}.", column=column, value=value),
            )
    for value, below in branches.items():
        if all(row[column] != value for row in rows):
            return _lines(
                say("Your tree has a branch too many."),
                say("No row has {column} = {value}.", column=column, value=value),
            )
        if value not in values and below not in _commonest(y):
            return _lines(
                say("Leave an empty branch out, or give it the commonest class of its parent."),
                say("No row here has {column} = {value}.", column=column, value=value),
            )
    return None
