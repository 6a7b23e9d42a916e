"""The training rows at a set of nodes, and how they move down one level."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from teachlib.learning.counting import NONE, Runs, count, count_pairs, distinct_pairs, ranges
from teachlib.learning.tree import Branching, Counts, Tree
from teachlib.tables.cells import UNKNOWN
from teachlib.tables.codes import Table

BATCH_ROWS = 300_000
BATCH_SCORES = 2_000_000
MANY_BRANCHES = 100


@dataclass
class Rows:
    """Row index[i] of the table is at node nodes[place[i]], with weight weight[i]."""

    nodes: np.ndarray
    place: np.ndarray
    index: np.ndarray
    weight: np.ndarray | None = None  # None while every row is whole

    @classmethod
    def at_root(cls, table: Table) -> "Rows":
        return cls(np.array([0]), np.zeros(table.n_rows, dtype=int), np.arange(table.n_rows))

    def where(self, keep: np.ndarray) -> "Rows":
        """Keep some rows."""
        kept = keep.nonzero()[0]
        weight = None if self.weight is None else self.weight.take(kept)
        return Rows(self.nodes, self.place.take(kept), self.index.take(kept), weight)

    def at(self, keep: np.ndarray) -> "Rows":
        """Keep some nodes, with their rows."""
        if keep.all():
            return self
        rows = self.where(keep.take(self.place))
        return Rows(self.nodes[keep], (keep.cumsum() - 1).take(rows.place), rows.index, rows.weight)

    def codes(self, table: Table, columns: np.ndarray) -> np.ndarray:
        """The codes of these rows, indexed [column, row]."""
        if self.weight is None and len(self.index) == table.n_rows:
            return table.codes[columns]  # no row has left or been shared yet
        if len(columns) == 1:
            return table.codes[columns[0]].take(self.index)[None]
        return table.codes.take(columns[:, None] * table.n_rows + self.index)

    @cached_property
    def node_weights(self) -> np.ndarray:
        return count(self.place, len(self.nodes), self.weight)

    def counts(self, table: Table) -> Counts:
        shape = (len(self.nodes), table.n_classes)
        return Counts(*count_pairs(self.place, table.classes.take(self.index), shape, self.weight))

    def merged(self, table: Table) -> "Rows":
        """Rows that are alike in every cell, as one row with the weight of them all."""
        kind, n_kinds = self.place, len(self.nodes)
        for codes in (table.classes, *table.codes):
            cells = codes.take(self.index) - UNKNOWN
            kinds, _, kind = distinct_pairs(kind, cells, (n_kinds, int(cells.max()) + 1))
            n_kinds = len(kinds)
        example = np.empty(n_kinds, dtype=int)
        example[kind] = np.arange(len(kind))
        weight = count(kind, n_kinds, self.weight).astype(float)
        return Rows(self.nodes, self.place[example], self.index[example], weight)


Batch = Callable[[], Rows]  # sharing multiplies rows, so a batch is made only when its turn comes


def branches_taken(tree: Tree, rows: Rows) -> np.ndarray:
    """Each row's answer to its node's test, UNKNOWN if it has to be shared out."""
    column = tree.column[rows.nodes]
    codes = tree.table.codes.take((column * tree.table.n_rows).take(rows.place) + rows.index)
    cuts = tree.cut[rows.nodes]
    if (cuts == NONE).all():
        return codes
    cuts = cuts.take(rows.place)
    if tree.branching is Branching.TWO:
        branch = np.where(tree.table.numeric[column].take(rows.place), codes > cuts, codes != cuts)
    else:
        branch = np.where(cuts == NONE, codes, codes > cuts)
    if codes.min() == UNKNOWN:
        return np.where(codes == UNKNOWN, tree.gap_branch[rows.nodes].take(rows.place), branch)
    return branch


class Fork:
    """Some nodes' rows, divided by the nodes' tests.

    `parents` and `branches` have one entry for each branch that got rows. A row with no answer
    goes down every such branch, with its weight shared as the known rows went.
    """

    def __init__(self, tree: Tree, rows: Rows, merge_alike: bool = True) -> None:
        self._table = table = tree.table
        branch = branches_taken(tree, rows)
        has_answer = branch != UNKNOWN
        known, self._unknown = rows, None
        if not has_answer.all():
            known, self._unknown = rows.where(has_answer), rows.where(~has_answer)
            branch = branch[has_answer]
        shape = (len(rows.nodes), int(branch.max()) + 1)
        self._parent, self.branches, place = distinct_pairs(known.place, branch, shape)
        self.parents = rows.nodes[self._parent]
        self._known = Rows(self.parents, place, known.index, known.weight)
        if self._unknown:
            if merge_alike and shape[1] > MANY_BRANCHES:
                self._unknown = self._unknown.merged(table)
            weight = self._known.node_weights
            self._share = weight / np.bincount(self._parent, weight)[self._parent]

    def counts(self) -> Counts:
        """Each branch's own rows, and its part of its parent's unknown rows."""
        own = self._known.counts(self._table)
        if not self._unknown:
            return own
        unknown = self._unknown.counts(self._table)
        sizes = np.bincount(unknown.node, minlength=len(self._unknown.nodes))
        entry, branch = ranges((sizes.cumsum() - sizes)[self._parent], sizes[self._parent])
        shared = Counts(branch, unknown.code[entry], unknown.amount[entry] * self._share[branch])
        return own.plus(shared, (len(self.parents), self._table.n_classes))

    @property
    def n_shared(self) -> np.ndarray:
        """How many rows each branch gets a part of."""
        if not self._unknown:
            return np.zeros(len(self.parents), dtype=int)
        return count(self._unknown.place, len(self._unknown.nodes), None)[self._parent]

    def batches(self, children: np.ndarray, wanted: np.ndarray) -> list[Batch]:
        """The rows of the `wanted` children, in batches that bound the memory of working on one."""
        kept = wanted.nonzero()[0]
        if not len(kept):
            return []
        n_shared = len(self._unknown.index) * len(kept) if self._unknown else 0
        # Parts of rows carry weights, so fewer of them fit in the processor's cache.
        most = BATCH_ROWS / 4 if self._unknown or self._known.weight is not None else BATCH_ROWS
        if len(self._known.index) + n_shared < most and len(kept) < 1000:
            return [partial(self._rows_on, kept, children)]
        sizes = count(self._known.place, len(children), None) + self.n_shared
        load = np.maximum(sizes[kept] / most, len(self._table.columns) / BATCH_SCORES)
        groups = Runs(load.cumsum().astype(int))
        return [
            partial(self._rows_on, kept[start:end], children)
            for start, end in zip(groups.starts, groups.ends, strict=True)
        ]

    def _rows_on(self, branches: np.ndarray, children: np.ndarray) -> Rows:
        keep = np.zeros(len(children), dtype=bool)
        keep[branches] = True
        known = Rows(children, self._known.place, self._known.index, self._known.weight).at(keep)
        unknown = self._unknown
        if not unknown:
            return known
        n_branches = np.bincount(self._parent[branches], minlength=len(unknown.nodes))
        first_branch = n_branches.cumsum() - n_branches
        place, row = ranges(first_branch[unknown.place], n_branches[unknown.place])
        shares = self._share[branches].take(place)
        if unknown.weight is not None:
            shares *= unknown.weight.take(row)
        whole = np.ones(len(known.index)) if known.weight is None else known.weight
        return Rows(
            known.nodes,
            np.concatenate([known.place, place]),
            np.concatenate([known.index, unknown.index.take(row)]),
            np.concatenate([whole, shares]),
        )
