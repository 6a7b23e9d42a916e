"""What the workbench works out about a table."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold

from teachlib.classroom.workbench.sources import Loaded
from teachlib.learning.algorithms import ALGORITHMS, C45Algorithm
from teachlib.learning.fitting import Model, fit
from teachlib.learning.gains import gain_table
from teachlib.measures import entropy_of_counts
from teachlib.tables.cells import Cells, Columns, take_rows
from teachlib.tables.codes import Table, encode_column
from teachlib.tables.inputs import check_classes, features_and_class
from teachlib.tables.matching import recode
from teachlib.words import label, later, say, value_error

MANY_ROWS = 20_000
FOLD = later("Cross-validating {algorithm}, fold {fold} of {n} …")
LIKE_A_SCORE = later(
    "“{name}” has {n:,} values in {n_rows:,} rows, and each counts as a class. If it is a score, "
    "group it into a few bands first."
)
LIKE_AN_ID = later(
    "“{name}” looks like an ID: {n:,} values in {n_rows:,} rows. If it only names the rows, leave "
    "it out."
)
LIKE_A_LEAK = later(
    "“{name}” predicts the class suspiciously well. If it is known only once the class is, leave "
    "it out."
)

Progress = Callable[[str], None]


class HeldOut(NamedTuple):
    predicted: np.ndarray  # the code of a class for each row, from a tree that never met that row
    n_right: int
    by_fold: np.ndarray  # each fold's accuracy


def has_many_values(cells: Cells) -> bool:
    """Whether a column looks like a score, a name or free text, and not like a class."""
    n_values = len(encode_column(cells, missing_is_value=False)[0].values)
    return n_values > min(10 if cells.are_amounts else 30, max(2, len(cells) / 2))


@dataclass(eq=False)
class Study:
    """A table with the reader's choice of class and columns. A new choice makes a new Study."""

    loaded: Loaded
    target: Hashable
    left_out: frozenset[Hashable] = frozenset()
    codes: frozenset[Hashable] = frozenset()

    def __post_init__(self) -> None:
        X, y = features_and_class(self.loaded.table, self.target)
        X = {name: cells for name, cells in X.items() if name not in self.left_out}
        if not X:
            raise value_error("A tree needs a column to ask about, so one must stay in.")
        if not y.known.any():
            raise value_error(
                "The column {target!r} is empty. Choose another to predict.", target=self.target
            )
        self.X: Columns = X if y.known.all() else take_rows(X, y.known)
        self.y = y.take(y.known).compact()
        self.classes, self.actual = encode_column(self.y, missing_is_value=False)
        check_classes(self.classes)
        # The last results for each algorithm, with the options that gave them.
        self._grown: dict[tuple[str, int | None], tuple[dict[str, Any], Model]] = {}
        self._held_out: dict[str, tuple[dict[str, Any], HeldOut]] = {}

    def scored(self, algorithm: str) -> Table:
        """The rows, coded so that gaps and numbers are scored as this algorithm would."""
        return ALGORITHMS[algorithm](**self.options(algorithm, {})).encoded(self.X, self.y)

    @cached_property
    def warnings(self) -> list[str]:
        """The file's notices, rows without a class, IDs, and columns that know too much."""
        in_use, n_rows = {None, self.target, *self.X}, len(self.y)
        found = [notice.text for notice in self.loaded.notices if notice.column in in_use]
        if n_unlabelled := len(self.loaded.table[self.target]) - n_rows:
            found.append(say("Rows left out for having no class: {n:,}.", n=n_unlabelled))
        if has_many_values(self.y):
            n_values = len(self.classes.values)
            found.append(LIKE_A_SCORE.with_values(name=self.target, n=n_values, n_rows=n_rows))
        gains = gain_table(self.scored("C4.5"))
        doubt = entropy_of_counts(np.bincount(self.actual).tolist())
        for name, distinct, gain in zip(self.X, gains["distinct"], gains["gain"], strict=True):
            if distinct >= max(8, n_rows / 2) and self._could_be_labels(name, distinct):
                found.append(LIKE_AN_ID.with_values(name=name, n=distinct, n_rows=n_rows))
            elif gain > 0.95 * doubt > 0:
                found.append(LIKE_A_LEAK.with_values(name=name))
        return found

    def _could_be_labels(self, name: Hashable, n_values: int) -> bool:
        """Categories, or whole numbers that nearly fill their range, as row numbers do."""
        values = self.X[name].values
        if name in self.codes or not self.X[name].are_amounts:
            return True
        return values.dtype.kind in "iu" and n_values > 0.9 * np.ptp(values.astype(float))

    def options(self, algorithm: str, settings: dict[str, Any]) -> dict[str, Any]:
        """The algorithm's options that differ from its defaults."""
        codes = [name for name in self.X if name in self.codes]
        wanted = settings | {"categorical": codes or None}
        if wanted.get("confidence", 1) is None:  # the end of its slider, marked "off"
            wanted |= {"confidence": C45Algorithm.confidence, "prune": False}
        defaults = {field.name: field.default for field in fields(ALGORITHMS[algorithm])}
        return {k: v for k, v in wanted.items() if k in defaults and v != defaults[k]}

    def fitted(self, algorithm: str, options: dict[str, Any], fold: int | None = None) -> Model:
        """The tree for all the rows, or for a fold's training rows. Re-pruning never regrows."""
        kind = ALGORITHMS[algorithm]
        before, model = self._grown.get((algorithm, fold), ({}, None))
        changed = {name for name in before | options if before.get(name) != options.get(name)}
        if model is None or changed - set(kind.pruning_options):
            rows = slice(None) if fold is None else self._splits[fold][0]
            model = fit(take_rows(self.X, rows), self.y.take(rows), kind(**options))
        elif changed:
            model = model.repruned(**{name: getattr(kind(**options), name) for name in changed})
        self._grown[algorithm, fold] = options, model
        return model

    @cached_property
    def folds(self) -> Any:
        """None if there is only one row."""
        n_folds = min(8 if len(self.y) <= MANY_ROWS else 3, len(self.y))
        kind = StratifiedKFold if np.bincount(self.actual).min() >= n_folds else KFold
        return kind(n_folds, shuffle=True, random_state=0) if n_folds > 1 else None

    @cached_property
    def _splits(self) -> list[tuple[np.ndarray, np.ndarray]]:
        return list(self.folds.split(self.actual, self.actual))

    def held_out(self, algorithm: str, options: dict[str, Any], progress: Progress) -> HeldOut:
        if algorithm in self._held_out and self._held_out[algorithm][0] == options:
            return self._held_out[algorithm][1]
        predicted = np.zeros(len(self.y), dtype=int)
        for fold, (_, rows) in enumerate(self._splits):
            progress(FOLD.with_values(algorithm=algorithm, fold=fold + 1, n=len(self._splits)))
            answers = self.fitted(algorithm, options, fold).predict(take_rows(self.X, rows))
            predicted[rows] = recode(Cells.of(None, answers), self.classes, missing_is_value=True)
        is_right = predicted == self.actual
        by_fold = np.array([is_right[rows].mean() for _, rows in self._splits])
        self._held_out[algorithm] = options, HeldOut(predicted, int(is_right.sum()), by_fold)
        return self._held_out[algorithm][1]

    def confusion(self, held_out: HeldOut) -> tuple[list[str], np.ndarray]:
        """The classes, and counts[true class, predicted class]."""
        names = list(map(label, self.classes.values.tolist()))
        counts = np.zeros((len(names), len(names)), dtype=int)
        np.add.at(counts, (self.actual, held_out.predicted), 1)
        return names, counts
