"""The one way to fit a tree, and what a fitted tree can do. The estimators are wrappers of this."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np

from teachlib.learning import outline, predicting, storing, validating, weakest_link
from teachlib.learning.algorithms import Algorithm, checked
from teachlib.learning.counting import NONE, TOLERANCE
from teachlib.learning.growing import grow
from teachlib.learning.pruning import Steps
from teachlib.learning.tree import Tree
from teachlib.measures import Impurity
from teachlib.nodes import Node
from teachlib.tables.cells import Cells, Columns
from teachlib.tables.codes import sorted_order
from teachlib.tables.inputs import check_classes, labelled_rows
from teachlib.tables.matching import in_training_order, recode
from teachlib.words import value_error


def fit(X: Columns, y: Cells, algorithm: Algorithm) -> "Model":
    """Grow a tree from the rows that have a class, and prune it."""
    algorithm = checked(algorithm)
    table = algorithm.encoded(*labelled_rows(X, y))
    check_classes(table.target)
    grown = grow(table, algorithm.rule(), algorithm.max_depth)
    tree, steps = algorithm.pruned(grown)
    return Model(algorithm, tree, grown, steps)


class Validation(NamedTuple):
    when: str
    n_rows: int
    root: Node  # of the tree before it was pruned
    trials: dict[Node, validating.Trial]


@dataclass(eq=False, repr=False)
class Model:
    algorithm: Algorithm
    tree: Tree
    _grown: Tree | None  # the tree before any pruning. Pickling drops it, with the training rows
    steps: list[Steps] = field(default_factory=list)
    validation: Validation | None = None

    @cached_property
    def nodes(self) -> list[Node]:
        """Level by level. Branches that no row took are not among them."""
        return outline.as_nodes(self.tree)

    @property
    def root(self) -> Node:
        return self.nodes[0]

    def check_has_rows(self) -> None:
        if self._grown is None:
            raise value_error(
                "This needs the training rows, which a pickled tree does not keep. Fit it again."
            )

    @property
    def grown(self) -> Tree:
        self.check_has_rows()
        return cast(Tree, self._grown)

    @cached_property
    def grown_nodes(self) -> list[Node]:
        return self.nodes if self.grown is self.tree else outline.as_nodes(self.grown)

    def unpruned(self) -> "Model":
        """The tree as it grew."""
        return Model(self.algorithm, self.grown, self.grown)

    @property
    def impurity(self) -> Impurity:
        return self.algorithm.rule().search.impurity

    @property
    def columns(self) -> list[Any]:
        return [column.name for column in self.tree.table.columns]

    @property
    def target(self) -> Any:
        """The name of the class column, if it had one."""
        return self.tree.table.target.name

    @property
    def labels(self) -> list[Any]:
        """The classes, in the order that breaks ties."""
        return self.tree.table.target.values.tolist()

    @property
    def n_leaves(self) -> int:
        return outline.n_leaves(self.tree)

    @property
    def depth(self) -> int:
        return len(self.tree.levels()) - 1

    @cached_property
    def _sorted_codes(self) -> np.ndarray:
        codes = self.tree.counts(np.array([0])).code
        return codes[sorted_order(self.tree.table.target.values[codes])]

    @property
    def classes(self) -> np.ndarray:
        """Sorted, even where the tree breaks its ties in a declared order."""
        return self.tree.table.target.values[self._sorted_codes]

    def predict(self, X: Columns) -> np.ndarray:
        return self.tree.table.target.values[predicting.predict_codes(self.tree, self._cells(X))]

    def proportions(self, X: Columns) -> np.ndarray:
        """proportions[row, class], in the order of `classes`."""
        return predicting.class_proportions(self.tree, self._cells(X), self._sorted_codes)

    def is_right(self, X: Columns, y: Cells) -> np.ndarray:
        """For each row that has a class, whether the tree predicts it."""
        cells, actual = self._test_rows(X, y)
        return predicting.predict_codes(self.tree, cells) == actual

    def accuracy(self, X: Columns, y: Cells) -> float:
        return float(self.is_right(X, y).mean())

    def is_right_by_depth(self, X: Columns, y: Cells) -> np.ndarray:
        """is_right[depth, row], had the tree stopped there. It ends where the last row does."""
        cells, actual = self._test_rows(X, y)
        return np.array(list(predicting.codes_by_depth(self.tree, cells))) == actual

    def trail(self, row: Columns) -> tuple[dict[Node, float], list[Node]]:
        """One row's weight at each node that it reaches, and the nodes where it stops."""
        weight_at, ends = {}, []
        for visits in predicting.follow(self.tree, self._cells(row), np.array([0])):
            for _, number, weight, stops in zip(*(a.tolist() for a in visits), strict=True):
                if (node := self.nodes[number]).weight > TOLERANCE:
                    weight_at[node] = weight
                    ends += [node] * stops
        return weight_at, ends

    def importances(self) -> np.ndarray:
        """Each column's share of all the impurity that the tree's tests remove."""
        tree = self.tree
        costs = weakest_link.impurity_costs(tree, self.impurity.name)
        drops = costs - np.bincount(tree.parents()[1:], costs[1:], tree.size)
        useful = (tree.column != NONE) & (drops > 1e-15)
        totals = np.bincount(tree.column[useful], drops[useful], len(self.columns))
        return totals / (totals.sum() or 1)

    def repruned(self, **options: Any) -> "Model":
        """With other options for pruning. The tree is not grown again."""
        if others := sorted(options.keys() - set(self.algorithm.pruning_options)):
            raise value_error(
                "{option} is not a pruning option. To change it, fit a new model.", option=others[0]
            )
        algorithm = checked(self.algorithm, **options)
        tree, steps = algorithm.pruned(self.grown)
        return Model(algorithm, tree, self.grown, steps)

    def pruned_on(self, X: Columns, y: Cells, when: str = "after") -> "Model":
        """Pruned further, by how it does on these validation rows."""
        if when not in ("after", "before"):
            raise value_error('when must be "after" or "before", not {when!r}.', when=when)
        cells, actual = self._test_rows(X, y)
        prune = validating.prune_after if when == "after" else validating.prune_before
        trials = prune(self.tree, cells, actual)
        tree = self.tree.with_leaves_at(np.array([t.node for t in trials if not t.kept], dtype=int))
        record = Validation(when, len(actual), self.root, {self.nodes[t.node]: t for t in trials})
        return replace(self, tree=tree, validation=record)

    def _cells(self, X: Columns) -> np.ndarray:
        columns = in_training_order(X, self.columns, self.algorithm.name.replace(".", ""))
        return predicting.cells_for(self.tree, columns)

    def _test_rows(self, X: Columns, y: Cells) -> tuple[np.ndarray, np.ndarray]:
        X, y = labelled_rows(X, y)
        return self._cells(X), recode(y, self.tree.table.target, missing_is_value=True)

    def __getstate__(self) -> dict[str, Any]:
        return storing.stored(self.algorithm, self.tree)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(Model(*storing.restored(state), None)))

    def __deepcopy__(self, _: Any = None) -> "Model":
        """A copy keeps its rows. It can share the arrays, since nothing ever changes them."""
        return replace(self)

    __copy__ = __deepcopy__
