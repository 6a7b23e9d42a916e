"""Why a node asks what it does, as figures and codes. Each comes from the code that grew it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np

from teachlib.learning.counting import NONE, TOLERANCE
from teachlib.learning.fitting import Model
from teachlib.learning.gains import Candidates, Split, tidied
from teachlib.learning.growing import worth_splitting
from teachlib.learning.rows import Fork, Rows
from teachlib.learning.scoring import ratio
from teachlib.learning.split_rules import Contest, Verdict
from teachlib.learning.tree import Tree
from teachlib.nodes import Node
from teachlib.tables.matching import spelling
from teachlib.words import label, say, value_error


class Outcome(Enum):
    """What became of a node."""

    ASKS = auto()
    PURE = auto()
    TOO_LIGHT = auto()
    NONE_QUALIFIES = auto()
    MAX_DEPTH = auto()
    PRUNED = auto()
    RAISED_INTO = auto()  # a leaf that first got rows when a subtree was raised


class Entrant(NamedTuple):
    """How one column fared at a node."""

    column: Hashable
    numeric: bool
    impurity_after: float
    gain: float  # for C4.5, after the price of its cuts
    split_information: float
    gain_ratio: float
    n_cuts_tried: int
    threshold: Any  # None if it has no cut
    verdict: Verdict


@dataclass
class Decision:
    node: Node
    grown_at: Node  # the same node before pruning, which may have moved it
    outcome: Outcome
    entrants: list[Entrant]
    heights: dict[Verdict, float]  # of the hurdles that were worked out here
    _candidates: Candidates

    @property
    def winner(self) -> Entrant | None:
        return next((e for e in self.entrants if e.verdict is Verdict.CHOSEN), None)

    def split(self, entrant: Entrant) -> Split:
        """How the column's best test divides the rows."""
        return self._candidates.split(self.entrants.index(entrant))


def decision_at(model: Model, node: Node) -> Decision:
    """The contest that was held at a node, run again."""
    grown, rule = model.grown, model.algorithm.rule()
    origin = model.tree.origin[_number(node)]
    source, grown_at = (model.tree, node) if origin == NONE else (grown, model.grown_nodes[origin])
    rows = _rows_at(source, grown_at, merge_alike=True)
    candidates = Candidates(grown.table, rows, rule.search, rule.branching)
    scores = candidates.scores
    contest = rule.contest(grown.table, scores)
    is_open = origin != NONE and worth_splitting(source, rows.nodes, rule)[0]
    winner = contest.winner(rule.search.tolerance)[0] if is_open else NONE

    if origin == NONE:
        outcome = Outcome.RAISED_INTO
    elif not is_open:
        outcome = Outcome.TOO_LIGHT if grown_at.errors > TOLERANCE else Outcome.PURE
    elif winner == NONE:
        outcome = Outcome.NONE_QUALIFIES
    elif grown_at.is_leaf:
        outcome = Outcome.MAX_DEPTH
    else:
        outcome = Outcome.PRUNED if node.is_leaf else Outcome.ASKS

    after, gain, bits = map(tidied, (scores.impurity_after, contest.gain, scores.split_information))
    gain_ratio = tidied(ratio(contest.gain, scores.split_information))
    entrants = [
        Entrant(
            column.name,
            column.numeric,
            after[index],
            gain[index],
            bits[index],
            gain_ratio[index],
            scores.n_cuts_tried.item(index, 0),
            candidates.threshold(index),
            _verdict(contest, index, winner, rule.search.tolerance),
        )
        for index, column in enumerate(grown.table.columns)
    ]
    heights = {hurdle: height.item(0) for hurdle, height in contest.heights.items()}
    return Decision(node, grown_at, outcome, entrants, heights, candidates)


def _verdict(contest: Contest, index: int, winner: int, tolerance: float) -> Verdict:
    if index == winner:
        return Verdict.CHOSEN
    for hurdle, cleared in contest.hurdles.items():
        if not cleared[index, 0]:
            return hurdle
    if winner == NONE:
        return Verdict.NOT_NEEDED
    is_tie = contest.merit[index, 0] >= contest.merit[winner, 0] - tolerance
    return Verdict.TIE if is_tie else Verdict.LOWER


def rows_at(model: Model, node: Node) -> dict[int, float]:
    """The training rows that reach a node, with their weights. Rows are counted from 0."""
    model.check_has_rows()
    if node.number is None:
        return {}
    rows = _rows_at(model.tree, node, merge_alike=False)
    weights = np.ones(len(rows.index)) if rows.weight is None else rows.weight
    return dict(sorted(zip(rows.index.tolist(), weights.tolist(), strict=True)))


def _rows_at(tree: Tree, node: Node, merge_alike: bool) -> Rows:
    way = []
    while node.parent:
        way.append(node.number)
        node = node.parent
    rows = Rows.at_root(tree.table)
    for step in reversed(way):
        fork = Fork(tree, rows, merge_alike)
        children = tree.child(fork.parents, fork.branches)
        rows = fork.batches(children, children == step)[0]()
    return rows


def _number(node: Node) -> int:
    if node.number is None:
        raise value_error(
            "No training row took the branch {condition}. Ask about its parent.",
            condition=node.condition,
        )
    return node.number


def find_node(root: Node, answers: Sequence[Any]) -> Node:
    """Where these answers lead. Each is a value, a branch's words, or "<=", ">" or "!="."""
    node = root
    for answer in answers:
        branches = {child.condition: child for child in node.children if child.condition}
        matches = [b for b in branches if label(answer) in (b.answer(), b.relation)]
        matches += [b for b in branches if spelling(answer) == spelling(b.answer())]
        if not matches:
            options = [branch.answer() for branch in branches][:20]
            offer = (
                say("Choose from {options}.", options=options)
                if options
                else say("The path ends at a leaf.")
            )
            raise value_error(
                "There is no branch {answer!r} here. {offer}", answer=answer, offer=offer
            )
        node = branches[matches[0]]
    return node
