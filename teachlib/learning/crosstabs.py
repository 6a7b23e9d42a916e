"""The known rows of many splits, counted by branch and class. A split is one column at one node.

`cells`, `branches` and `classes` are the weights by branch and class, by branch, and by class.
There are two ways to hold them, with the same methods.
"""

import numpy as np

from teachlib.learning.counting import Runs, count, count_pairs, distinct_pairs, first_best
from teachlib.learning.rows import Rows
from teachlib.tables.cells import UNKNOWN


class Tabulator:
    """Counts blocks of columns that have `width` branches each."""

    def __init__(self, rows: Rows, classes: np.ndarray, n_classes: int, width: int) -> None:
        self.rows, self.classes, self.n_classes, self.width = rows, classes, n_classes, width
        self.per_column = len(rows.nodes) * n_classes * (width + 1)  # a place for UNKNOWN too
        self.fits_grid = self.per_column <= 16 * len(rows.index) + 1000
        if self.fits_grid:
            self.row_keys = (rows.place * n_classes + classes) * (width + 1) - UNKNOWN

    def __call__(self, branches: np.ndarray) -> "Grid | Listed":
        """`branches` is indexed [column, row]."""
        n_columns, n_nodes = len(branches), len(self.rows.nodes)
        weight = self.rows.weight
        if weight is not None and n_columns > 1:
            weight = weight[None].repeat(n_columns, axis=0).ravel()
        column = np.arange(n_columns)[:, None]
        if self.fits_grid:
            keys = self.row_keys + branches
            if n_columns > 1:
                keys += column * self.per_column
            grid = count(keys.ravel(), n_columns * self.per_column, weight)
            return Grid(grid.reshape(-1, self.n_classes, self.width + 1).T[1:])
        known = (branches != UNKNOWN).ravel()
        return Listed(
            (column * n_nodes + self.rows.place).ravel()[known],
            branches.ravel()[known],
            np.tile(self.classes, n_columns)[known],
            None if weight is None else weight[known],
            (n_columns * n_nodes, self.width, self.n_classes),
        )


class Grid:
    """A place for every count, indexed [branch, class, split]."""

    def __init__(self, cells: np.ndarray) -> None:
        self.cells = np.ascontiguousarray(cells)
        self.branches, self.classes = self.cells.sum(axis=1), self.cells.sum(axis=0)

    def over_cells(self, terms: np.ndarray) -> np.ndarray:
        """Add up a term for each cell, by branch."""
        return terms.sum(axis=1)

    def over_branches(self, terms: np.ndarray) -> np.ndarray:
        """Add up a term for each branch, by split."""
        return terms.sum(axis=0)

    over_classes = over_branches

    def at_cells(self, per_class: np.ndarray) -> np.ndarray:
        """Each class's value, at each of its cells."""
        return per_class

    at_branches = at_cells

    def best_branch(self, merit: np.ndarray, tolerance: float) -> tuple[np.ndarray, np.ndarray]:
        """The first branch of highest merit in each split, and that merit."""
        return first_best(merit, tolerance), merit.max(axis=0)


class Listed:
    """Only the counts that are above 0, for when a grid would be mostly empty."""

    def __init__(
        self,
        split: np.ndarray,
        branch: np.ndarray,
        code: np.ndarray,
        weight: np.ndarray | None,
        shape: tuple[int, int, int],
    ) -> None:
        self._n_splits, width, n_classes = shape
        self._split, self._branch, place = distinct_pairs(split, branch, (self._n_splits, width))
        n_branches = len(self._split)
        self._owner, code, self.cells = count_pairs(place, code, (n_branches, n_classes), weight)
        self._split_of_class, _, self._class = distinct_pairs(
            self._split.take(self._owner), code, (self._n_splits, n_classes)
        )
        self.branches = self.over_cells(self.cells)
        self.classes = np.bincount(self._class, self.cells)

    def over_cells(self, terms: np.ndarray) -> np.ndarray:
        return np.bincount(self._owner, terms, len(self._split))

    def over_branches(self, terms: np.ndarray) -> np.ndarray:
        return np.bincount(self._split, terms, self._n_splits)

    def over_classes(self, terms: np.ndarray) -> np.ndarray:
        return np.bincount(self._split_of_class, terms, self._n_splits)

    def at_cells(self, per_class: np.ndarray) -> np.ndarray:
        return per_class.take(self._class)

    def at_branches(self, per_split: np.ndarray) -> np.ndarray:
        return per_split.take(self._split)

    def best_branch(self, merit: np.ndarray, tolerance: float) -> tuple[np.ndarray, np.ndarray]:
        best = Runs(self._split).leaders(merit, tolerance)
        return self._branch[best], merit[best]
