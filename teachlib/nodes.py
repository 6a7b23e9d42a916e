"""A tree as you would draw it: nodes that ask questions, joined by branches.

tree = tl.ID3().fit(X, y)
for node in tree.root_.walk():
    print(node.path(), node.counts, node.prediction)
"""

import operator
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from teachlib.words import amount, label, say, two_places

RELATIONS = {"=": operator.eq, "!=": operator.ne, "<=": operator.le, ">": operator.gt}
TYPED = {"!=": "!=", "<=": "<=", ">": ">"}  # the signs as Python has them
PRINTED = {"!=": "≠", "<=": "≤", ">": ">"}  # and as a book does


class Condition(NamedTuple):
    """What the rows on one branch have in common, such as outlook = sunny or humidity <= 75."""

    column: Hashable
    relation: str  # one of RELATIONS
    value: Any  # None stands for a missing value
    or_missing: bool = False  # lesson 14: rows with no number take this branch too

    @property
    def is_cut(self) -> bool:
        """Whether it compares a number with a threshold, as in lesson 09."""
        return self.relation in ("<=", ">")

    def holds(self, cell: Any) -> bool:
        """Whether a row takes this branch. `cell` is the row's value in the column."""
        if self.is_cut and cell is None:
            return self.or_missing
        return RELATIONS[self.relation](cell, self.value)

    def answer(self, signs: Mapping[str, str] = TYPED) -> str:
        """The words on the branch: "sunny", or "<= 75"."""
        if self.relation == "=":
            return label(self.value)
        answer = f"{signs[self.relation]} {amount(self.value)}"
        return say("{answer} (or missing)", answer=answer) if self.or_missing else answer

    def text(self, signs: Mapping[str, str] = TYPED) -> str:
        """The whole condition: "outlook = sunny", or "humidity <= 75"."""
        if self.relation == "=":
            return f"{self.column} = {self.answer()}"
        return f"{self.column} {self.answer(signs)}"

    def __str__(self) -> str:
        return self.text()


@dataclass(eq=False)
class Node:
    """One box of a tree. The top one is the root, and one with no children is a leaf."""

    counts: dict[Any, float]  # {class: training rows here}. Lesson 10 brings fractions.
    prediction: Any  # the commonest class, or the parent's if no row came here
    condition: Condition | None = None  # the branch that leads here; the root has none
    parent: "Node | None" = field(default=None, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)
    number: int | None = field(default=None, repr=False)  # what learning/ calls this node

    def add(self, condition: Condition, child: "Node") -> "Node":
        """Hang a child under this node, on a new branch. Gives the child."""
        child.condition, child.parent = condition, self
        self.children.append(child)
        return child

    @property
    def is_leaf(self) -> bool:
        return not self.children

    @property
    def column(self) -> Hashable:
        """The column that this node asks about. None at a leaf."""
        # Every child's condition names the same column, so take the first.
        return next((child.condition.column for child in self.children if child.condition), None)

    @property
    def weight(self) -> float:
        """How many training rows came here."""
        return sum(self.counts.values())

    @property
    def errors(self) -> float:
        """How many of those rows are not of the predicted class."""
        return self.weight - self.counts.get(self.prediction, 0)

    def path(self) -> list[Condition]:
        """The branches that lead from the root down to this node."""
        conditions, node = [], self
        while node.parent and node.condition:
            conditions.append(node.condition)
            node = node.parent
        return conditions[::-1]

    def walk(self) -> Iterator["Node"]:
        """This node and all those under it, each followed by its own subtree."""
        # A to-do list, not recursion, because Python stops a recursion at 1,000 levels.
        to_visit = [self]
        while to_visit:
            node = to_visit.pop()
            yield node  # hand this node to the caller's for loop, then go on from here
            to_visit += reversed(node.children)

    def leaves(self) -> list["Node"]:
        return [node for node in self.walk() if node.is_leaf]

    def to_text(self) -> str:
        """A line for each branch, indented by its depth. A leaf adds its class and its rows."""
        if self.is_leaf:
            return self._leaf_text()
        lines, indent = [], dict.fromkeys(self.children, "")
        for node in list(self.walk())[1:]:
            ending = node._leaf_text() if node.is_leaf else ""
            lines.append(f"{indent[node]}{node.condition}{ending}")
            # Its children are indented one step more. |= adds them to the dict.
            indent |= dict.fromkeys(node.children, indent[node] + "|   ")
        return "\n".join(lines)

    def _leaf_text(self) -> str:
        """Such as ": yes (4.0)", or ": yes (4.0/1.0)" if one of the four rows is wrong."""
        errors = f"/{two_places(self.errors)}" if self.errors > 1e-6 else ""
        return f": {label(self.prediction)} ({two_places(self.weight)}{errors})"

    def to_dict(self) -> Any:
        """{column: {answer: subtree}}, as in lesson 06. A leaf is just its class."""
        written: dict[Node, Any] = {}
        for node in reversed(list(self.walk())):  # children come before their parent
            branches = {_key(c.condition): written.pop(c) for c in node.children if c.condition}
            written[node] = {node.column: branches} if branches else node.prediction
        return written[self]

    def rules(self, target: Hashable = "class") -> list[str]:
        """One IF ... THEN ... sentence for each leaf. `target` is the name of the class column."""
        return [leaf.rule(target) for leaf in self.leaves()]

    def rule(self, target: Hashable = "class") -> str:
        """The way to this node, and what it predicts."""
        conditions = " AND ".join(str(condition) for condition in self.path())
        verdict = f"{target} = {label(self.prediction)}"
        return f"IF {conditions} THEN {verdict}" if conditions else f"ALWAYS {verdict}"


def _key(condition: Condition) -> Any:
    """A branch's key in the dict form: the value itself, or words such as "<= 75"."""
    return condition.value if condition.relation == "=" else condition.answer()
