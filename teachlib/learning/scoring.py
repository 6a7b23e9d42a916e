"""Scoring every column at many nodes at once. The tests hold these scores against measures.py."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from teachlib.learning.counting import NONE, TOLERANCE, count
from teachlib.learning.crosstabs import Tabulator
from teachlib.learning.cuts import ABOVE_ALL, Search, best_cuts
from teachlib.learning.impurities import FAST_IMPURITIES, n_log_n
from teachlib.learning.rows import Rows
from teachlib.tables.cells import UNKNOWN
from teachlib.tables.codes import Table

BLOCK_CELLS = 50_000  # small columns are scored together, up to this many cells
SPARE_CELLS = 1_500  # a column's grid of counts may be padded up to this size
FORBIDDEN = -100  # a merit lower than that of any test that is allowed


@dataclass
class Scores:
    """The best test on each column at each node. Arrays are indexed [column, node]."""

    weight: np.ndarray  # of each node
    known: np.ndarray  # the weight of its rows whose value is known
    before: np.ndarray  # the impurity of those rows, times their weight
    after: np.ndarray  # the same, added up over the branches
    branch_terms: np.ndarray  # the sum of n log n over the weights of the branches
    n_large_branches: np.ndarray  # those that hold at least min_cases
    cut: np.ndarray  # the rank under the best cut, or the code of the one value against the rest
    above: np.ndarray  # the rank over the best cut
    n_cuts_tried: np.ndarray
    gap_branch: np.ndarray

    @property
    def impurity_after(self) -> np.ndarray:
        return self.after / np.maximum(self.known, 1e-12)

    @cached_property
    def gain(self) -> np.ndarray:
        """The gain among the known rows, times their share."""
        return (self.before - self.after) / self.weight

    @cached_property
    def split_information(self) -> np.ndarray:
        """With the unknown rows as one more branch."""
        unknown_term = n_log_n(np.maximum(self.weight - self.known, 0))
        return (n_log_n(self.weight) - self.branch_terms - unknown_term) / self.weight

    @property
    def gain_ratio(self) -> np.ndarray:
        return ratio(self.gain, self.split_information)


def ratio(gain: np.ndarray, split_information: np.ndarray) -> np.ndarray:
    """The gain ratio, which is 0 for a split with one branch."""
    divides = split_information > 1e-12
    return np.divide(gain, split_information, out=np.zeros_like(gain), where=divides)


Found = dict[str, np.ndarray]  # some fields of Scores, for some of the columns
Score = Callable[[np.ndarray], Found]  # works them out from those columns' codes


def score_columns(table: Table, rows: Rows, search: Search) -> Scores:
    shape = (len(table.columns), len(rows.nodes))
    scores = Scores(rows.node_weights, *np.zeros((4, *shape)), *np.zeros((5, *shape), np.int32))
    scores.cut[:] = NONE
    scores.gap_branch[:] = 2 if table.missing_is_value and not search.two_way else NONE
    for score, columns in _blocks(table, rows, search):
        for name, values in score(rows.codes(table, columns)).items():
            getattr(scores, name)[columns] = values.reshape(-1, shape[1])
    return scores


def _blocks(table: Table, rows: Rows, search: Search) -> Iterator[tuple[Score, np.ndarray]]:
    """Columns that can be scored together, and how. They have as many values, or few enough."""
    classes = table.classes.take(rows.index)
    n_spare = SPARE_CELLS // (table.n_classes * len(rows.nodes)) - 1
    least = max(min(table.n_values.max(), n_spare), 1)
    kinds = np.where(table.numeric, NONE, np.maximum(table.n_values, least))
    size = max(1, BLOCK_CELLS // len(rows.index))
    for kind in sorted(set(kinds.tolist())):
        scorer = _Scorer(table, rows, classes, search, 3 if kind == NONE else kind)
        score: Score = scorer.cut if kind == NONE else scorer.by_value
        if search.two_way:
            score = scorer.cut_with_gaps_on_a_side if kind == NONE else scorer.one_against_the_rest
        alike = (kinds == kind).nonzero()[0]
        yield from ((score, alike[start : start + size]) for start in range(0, len(alike), size))


@dataclass
class _Scorer:
    """The four kinds of test. Each takes the codes of some columns, indexed [column, row]."""

    table: Table
    rows: Rows
    classes: np.ndarray
    search: Search
    width: int  # the most branches that a test has

    def __post_init__(self) -> None:
        self.impurity = FAST_IMPURITIES[self.search.impurity.name]
        self.enough = self.search.min_cases - TOLERANCE

    @cached_property
    def tabulate(self) -> Tabulator:
        return Tabulator(self.rows, self.classes, self.table.n_classes, self.width)

    def by_value(self, branches: np.ndarray) -> Found:
        counts, term, total = self.tabulate(branches), self.impurity.term, self.impurity.total
        known = counts.over_branches(counts.branches)
        own = total(counts.branches, counts.over_cells(term(counts.cells)))
        return {
            "known": known,
            "before": total(known, counts.over_classes(term(counts.classes))),
            "after": counts.over_branches(own),
            "branch_terms": counts.over_branches(n_log_n(counts.branches)),
            "n_large_branches": counts.over_branches(counts.branches >= self.enough),
        }

    def one_against_the_rest(self, codes: np.ndarray) -> Found:
        counts, term, total = self.tabulate(codes), self.impurity.term, self.impurity.total
        of_class = counts.at_cells(counts.classes)
        # The rest has all of each class, but for what the one value takes from it.
        class_terms = counts.over_classes(term(counts.classes))
        taken = counts.over_cells(term(of_class) - term(of_class - counts.cells))
        rest_terms = counts.at_branches(class_terms) - taken
        known = counts.over_branches(counts.branches)
        weight = counts.at_branches(known)
        rest = weight - counts.branches
        after = total(counts.branches, counts.over_cells(term(counts.cells)))
        after += total(rest, rest_terms)
        allowed = np.minimum(counts.branches, rest) >= self.enough
        merit = np.where(allowed, -after / weight, FORBIDDEN)
        value, best = counts.best_branch(merit, self.search.tolerance)
        before, divides = total(known, class_terms), best > FORBIDDEN
        found = {
            "known": known,
            "before": before,
            "after": np.where(divides, -best * known, before),
        }
        return found | {"cut": value, "n_large_branches": 2 * divides}

    def cut(self, ranks: np.ndarray) -> Found:
        cuts = best_cuts(self.table, ranks, self.rows, self.classes, self.search)
        found = {"cut": cuts.below, "above": cuts.above, "n_cuts_tried": cuts.n_tried}
        if self.table.missing_is_value and ranks.min() == UNKNOWN:  # the gaps are a third branch
            sides = np.where(ranks == UNKNOWN, 2, ranks > cuts.below.take(self.rows.place, axis=1))
            return found | self.by_value(sides)
        return found | {
            "known": cuts.left + cuts.right,
            "before": cuts.before,
            "after": cuts.before - cuts.drop,
            "branch_terms": n_log_n(cuts.left) + n_log_n(cuts.right),
            "n_large_branches": np.where(cuts.n_tried, 2, 1),
        }

    def cut_with_gaps_on_a_side(self, ranks: np.ndarray) -> Found:
        """Cut twice: with the gaps ranked above every number, and below."""
        if ranks.min() != UNKNOWN:
            return self.cut(ranks)
        is_gap, top = ranks == UNKNOWN, ranks.max() + 1
        right, left = self.cut(np.where(is_gap, top, ranks)), self.cut(ranks - UNKNOWN)
        right["cut"] = np.where(right["above"] == top, ABOVE_ALL, right["cut"])
        left["cut"], left["above"] = left["cut"] + UNKNOWN, left["above"] + UNKNOWN
        lead = (right["after"] - left["after"]) / self.rows.node_weights
        is_lower = left["cut"] < right["cut"]
        wins = np.where(np.abs(lead) > self.search.tolerance, lead > 0, is_lower)
        wins &= (left["cut"] >= 0) & (left["n_cuts_tried"] > 0)
        found = {name: np.where(wins, left[name], right[name]) for name in right}
        n_gaps = [count(self.rows.place[gaps], len(self.rows.nodes), None) for gaps in is_gap]
        return found | {"gap_branch": np.where(np.array(n_gaps) > 0, ~wins, NONE)}
