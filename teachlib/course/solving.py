"""The whole worked answer to "grow a tree from this table", as a homework sheet asks for it."""

from collections import Counter
from itertools import islice, pairwise
from typing import Any

from teachlib.course.explorers.shared.data import names_the_rows
from teachlib.learning import reasons
from teachlib.learning.algorithms import Algorithm, C45Algorithm, ID3Algorithm
from teachlib.learning.counting import TOLERANCE
from teachlib.learning.fitting import fit
from teachlib.learning.reasons import Decision, Entrant, Outcome
from teachlib.learning.split_rules import Verdict
from teachlib.nodes import Node
from teachlib.pictures.tables import Figures, first_rows
from teachlib.pictures.trees.boxes import draw_whole
from teachlib.pictures.trees.notations import to_forest
from teachlib.pictures.working import why
from teachlib.pictures.working.arithmetic import Working, impurity_sum
from teachlib.pictures.working.board import Board, Item, Lines, grid, step
from teachlib.tables.cells import Cells, Columns
from teachlib.words import amount, label, later, number, plural, say

# A homework table is written out in full. Past these sizes, parts are folded or left out.
MAX_ROWS, MAX_COLUMNS, MAX_NODES, MAX_OPEN_NODES, MAX_RULES = 40, 12, 40, 8, 100
MOST_CODES = 5  # a column of more numbers than this is probably a measurement
LIKE_AN_ID = later(
    "Note: {column} has a different value in every row. If it only names the rows, take it out of "
    "the table."
)
UNCUT = later(
    "Note: ID3 takes each value of {column} as a category. To cut it at a threshold, use C4.5, or "
    "ID3 with thresholds: model=tl.ID3(thresholds=True)."
)

Weights = dict[int, float]  # of the rows at a node. Empty in a large table, whose rows go unnamed


def solve(X: Columns, y: Cells, algorithm: Algorithm) -> Board:
    return Board(_Solution(X, y, algorithm).whole())


class _Solution:
    def __init__(self, X: Columns, y: Cells, algorithm: Algorithm) -> None:
        self.X, self.y, self.target = X, y, str(y.name)
        self.model = fit(X, y, algorithm)
        self.grown, self.rule = self.model.unpruned(), self.model.algorithm.rule()
        self.labelled = y.known.nonzero()[0]  # the engine counts only these rows
        self.is_large = len(y) > MAX_ROWS

    def whole(self) -> Lines:
        yield step(say("The table"), self._table(), is_major=True)
        nodes = [node for node in self.grown.nodes if node.errors > TOLERANCE or not node.parent]
        folded = self.is_large or len(nodes) > MAX_OPEN_NODES
        for place, node in enumerate(nodes[:MAX_NODES], 1):
            heading = say("Node {place}: {path}", place=place, path=why.where(node))
            yield step(heading, self._node(node), is_major=True, folded=folded)
        if n_more := len(nodes[MAX_NODES:]):
            yield say("{n:,} deeper nodes go the same way, and are not shown.", n=n_more)
        if self.model.tree is not self.grown.tree:
            reason = why.why_pruned(self.model)
            pruning = [reason.summary, *_figures(reason.figures)]
            yield step(say("Pruning"), pruning, is_major=True, folded=self.is_large)
        root, leaves = self.model.root, self.model.root.leaves()
        drawing = draw_whole(root, self.model.target, self.model.impurity)
        lines = root.to_text().splitlines()
        text = "\n".join(lines if len(lines) <= 200 else [*lines[:200], "…"])
        yield step(say("The tree"), [Item([drawing], text, to_forest(root))], is_major=True)
        rules = [leaf.rule(self.target) for leaf in leaves[:MAX_RULES]]
        if n_more := len(leaves[MAX_RULES:]):
            rules.append(say("… and {n:,} more rules.", n=n_more))
        yield step(say("Its rules"), rules, is_major=True, folded=len(rules) > 20)

    def _table(self) -> Lines:
        yield say(
            "{algorithm} predicts {target} from {columns} of {rows}. Rows are counted from 1. "
            "Figures are worked in full, and shown to four decimals.",
            algorithm=self.model.algorithm.name,
            target=self.target,
            columns=plural(len(self.X), "{n} column", "{n} columns"),
            rows=plural(len(self.labelled), "{n} row", "{n} rows"),
        )
        yield from self._cautions()
        if not self.is_large and len(self.X) <= MAX_COLUMNS:
            columns = [map(label, cells) for cells in (*self.X.values(), self.y)]
            rows = list(zip(range(1, len(self.y) + 1), *columns, strict=True))
            yield grid([say("row"), *self.X, self.target], rows)

    def _cautions(self) -> Lines:
        """Two things in a textbook's table that give another tree than the book's."""
        algorithm = self.model.algorithm
        never_cuts = isinstance(algorithm, ID3Algorithm) and not algorithm.thresholds
        for name in dict.fromkeys(node.column for node in self.grown.nodes if node.children):
            cells = self.X[name]
            if names_the_rows(cells):
                yield LIKE_AN_ID.with_values(column=name)
            elif never_cuts and cells.are_amounts and len(set(cells)) > MOST_CODES:
                yield UNCUT.with_values(column=name)

    def _node(self, node: Node) -> Lines:
        decision = reasons.decision_at(self.grown, node)
        rows = {} if self.is_large else reasons.rows_at(self.grown, node)
        yield self._census(node, rows)
        yield impurity_sum(self.model.impurity, self.target, node.counts.values())
        if decision.outcome not in (Outcome.ASKS, Outcome.NONE_QUALIFIES):
            yield from self._choice(decision)
            return
        rivals = [entrant for entrant in decision.entrants if _varies(entrant)]
        if len(rivals) > MAX_COLUMNS:
            best = sorted(rivals, key=lambda e: (e is not decision.winner, -e.gain))
            rivals = [entrant for entrant in rivals if entrant in best[: MAX_COLUMNS // 2]]
            yield say("Only {n} of the best columns are worked out here.", n=len(rivals))
        for entrant in rivals:
            heading = say("Try {column}", column=entrant.column)
            yield step(heading, self._column(decision, entrant, rows), folded=self.is_large)
        unused = [] if self.rule.criterion == "gain_ratio" else ["split_information", "gain_ratio"]
        scores = {k: v for k, v in why.scoreboard(self.grown, decision).items() if k not in unused}
        yield step(say("Choose"), [*_figures(scores), *self._choice(decision)])

    def _census(self, node: Node, rows: Weights) -> str:
        counts = ", ".join(f"{number(n, 3)} {label(c)}" for c, n in islice(node.counts.items(), 20))
        if not rows:
            size = plural(node.weight, "{n} row", "{n} rows")
            return say("Here there are {rows}: {counts}.", rows=size, counts=counts)
        named = ", ".join(_row_name(self.labelled[row] + 1, weight) for row, weight in rows.items())
        return say("The rows here are {rows}. Their classes: {counts}.", rows=named, counts=counts)

    def _column(self, decision: Decision, entrant: Entrant, rows: Weights) -> Lines:
        split = decision.split(entrant)
        if sum(bool(branch.counts) for branch in split.stump.children) < 2:
            yield say("No test on this column divides these rows into large enough parts.")
            return
        if entrant.numeric or self.rule.search.two_way:
            yield from self._two_way_tests(entrant, rows)
        working = Working(split, entrant.column, self.target, self.model.impurity)
        yield working.counts()
        if split.n_unknown:
            yield say("Only the rows whose value is known count here.")
            yield working.before_asking()
        yield from [*working.each_branch(), working.weighted(), working.drop()]
        if entrant.numeric and isinstance(self.model.algorithm, C45Algorithm):
            cuts = plural(entrant.n_cuts_tried, "{n} cut", "{n} cuts")
            yield say("C4.5 charges for the {cuts} that it may try.", cuts=cuts)
            yield working.price(entrant.n_cuts_tried, entrant.gain)
        if entrant.verdict is Verdict.CUTS_COST_MORE:
            yield say("That is not above 0, so this column is out.")
        elif self.rule.criterion == "gain_ratio":
            yield from [working.split_information(), working.ratio(entrant.gain)]

    def _two_way_tests(self, entrant: Entrant, rows: Weights) -> Lines:
        """Where a column offers many tests, what each one would leave."""
        taken, impurity = self.labelled[list(rows)], self.model.impurity
        x = self.X[entrant.column].take(taken).tolist()
        if entrant.numeric and self.rule.search.two_way and None in x:
            return  # the gaps try both sides too, which a list of cuts cannot show
        classes, weights, table = self.y.take(taken).tolist(), list(rows.values()), []
        for name, answers in (_cuts(x) if entrant.numeric else _one_or_not(x)).items():
            sides = _sides(answers, classes, weights)
            table.append([name, *(float(sum(side)) for side in sides), impurity.after(sides)])
        if len(table) < 2:
            return
        after = say("{impurity} after", impurity=impurity.symbol)
        yield grid([say("test"), say("rows on one side"), say("on the other"), after], table)
        if self.rule.search.min_cases > 1:
            yield say(
                "A test counts only if each side has {n} rows or more.",
                n=self.rule.search.min_cases,
            )
        yield say("The test that leaves least is worked out below.")

    def _choice(self, decision: Decision) -> Lines:
        node = decision.node
        yield why.outcome(self.grown, decision)
        tied = [str(e.column) for e in decision.entrants if e.verdict is Verdict.TIE]
        if tied and not node.is_leaf:
            yield say(
                "{column} ties with {others}. We take whichever is first in the table. Another "
                "choice gives a different tree, which is just as right.",
                column=node.column,
                others=", ".join(tied),
            )
        for child in node.children[:MAX_ROWS]:
            about = {"answer": child.condition, "name": label(child.prediction)}
            if not child.counts:
                yield say("No row has {answer}, so it takes this node's class, {name}.", **about)
            elif child.errors > TOLERANCE:
                yield say("The rows with {answer} are still mixed.", **about)
            else:
                yield say("Every row with {answer} is {name}, so that is a leaf.", **about)
        if node.is_leaf:
            name, most = label(node.prediction), node.counts[node.prediction] - TOLERANCE
            if sum(count >= most for count in node.counts.values()) > 1:
                yield say("Its commonest classes tie, so it predicts the first, {name}.", name=name)
            else:
                yield say("It predicts its commonest class, {name}.", name=name)


def _row_name(row: int, weight: float) -> str:
    return say("{row} (weight {w})", row=row, w=number(weight, 3)) if weight < 1 else str(row)


def _varies(entrant: Entrant) -> bool:
    """A category that was asked higher up has only one value left, and needs no working."""
    is_constant = entrant.verdict is Verdict.TOO_FEW_CASES and entrant.split_information == 0
    return entrant.verdict is not Verdict.ONE_VALUE and not is_constant


def _cuts(x: list[Any]) -> dict[str, list[Any]]:
    """Each cut, with every row's answer to it."""
    tests = {}
    for low, high in pairwise(sorted(set(x) - {None})):
        name = say("between {low} and {high}", low=amount(low), high=amount(high))
        tests[name] = [None if value is None else value <= low for value in x]
    return tests


def _one_or_not(x: list[Any]) -> dict[str, list[Any]]:
    """Each value against the rest. Of two values, either gives the same test."""
    values = sorted(set(x), key=label) if len(set(x)) > 2 else []
    return {say("{one} or not", one=label(one)): [value == one for value in x] for one in values}


def _sides(answers: list[Any], classes: list[Any], weights: list[float]) -> list[list[float]]:
    """The counts by class of the rows that answer yes, and of those that answer no."""
    sides: dict[Any, Counter[Any]] = {True: Counter(), False: Counter()}
    for answer, name, weight in zip(answers, classes, weights, strict=True):
        if answer is not None:
            sides[answer].update({name: weight})
    return [list(side.values()) for side in sides.values()]


def _figures(table: Figures) -> Lines:
    table = why.headed(table)
    rows, remark = first_rows(table)
    if rows:
        yield grid(list(table), rows)
    if remark:
        yield remark
