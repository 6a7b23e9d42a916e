"""A reader's table as the explorers use it: its rows by class and by branch, and its contests."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from teachlib.course.explorers.controls import Menu
from teachlib.course.explorers.registry import Explorer, Recipe, register
from teachlib.learning.algorithms import Algorithm, ID3Algorithm
from teachlib.learning.fitting import Model, fit
from teachlib.learning.reasons import Decision, Entrant, decision_at
from teachlib.measures import ENTROPY, entropy_of_counts
from teachlib.nodes import Condition, Node
from teachlib.pictures.charts.axes import positions
from teachlib.pictures.charts.dots import Dots
from teachlib.pictures.classes import colours_of
from teachlib.pictures.trees.stage import Stage
from teachlib.pictures.wrapping import told_apart
from teachlib.reading.bundled import bundled
from teachlib.tables.amounts import from_amount
from teachlib.tables.cells import Cells, Columns, take_rows
from teachlib.tables.codes import encode_column
from teachlib.tables.inputs import check_classes, features_and_class
from teachlib.words import Text, label, later, say, value_error

MAX_ROWS, MAX_COLUMNS, MAX_CLASSES, MOST_CUTS = 10_000, 100, 50, 100
ID3, STUMP = ID3Algorithm(thresholds=True), ID3Algorithm(thresholds=True, max_depth=1)


class Data:
    """The rows that have a class. `first` numbers the table's first row: 1, or 0 in the lessons."""

    def __init__(self, X: Columns, y: Cells, first: int = 1) -> None:
        self.numbers, self.n_given = (y.known.nonzero()[0] + first).tolist(), len(y)
        if len(self.numbers) > MAX_ROWS or len(X) > MAX_COLUMNS:
            raise value_error(
                "An explorer takes up to {most_rows:,} rows and {most_columns} columns, and "
                "this table has {n_rows:,} and {n_columns:,}. Give it a part of the table.",
                most_rows=MAX_ROWS,
                most_columns=MAX_COLUMNS,
                n_rows=len(self.numbers),
                n_columns=len(X),
            )
        labelled = take_rows(X, y.known)
        ids = [name for name in X if names_the_rows(X[name]) or names_the_rows(labelled[name])]
        self.X = {name: cells for name, cells in labelled.items() if name not in ids} or labelled
        self.left_out = [label(name) for name in X if name not in self.X]
        self.y, self.all = y.take(y.known), np.arange(len(self.numbers))
        self.table = ID3.encoded(self.X, self.y)
        self.classes, self.codes = self.table.target.values.tolist(), self.table.classes
        if not 2 <= len(self.classes) <= MAX_CLASSES:
            raise value_error(
                "An explorer needs from 2 to {most} classes, and {name} has {n:,}. To make "
                "another column the class, use target=.",
                most=MAX_CLASSES,
                name=label(y.name),
                n=len(self.classes),
            )
        self.colours = colours_of(self.classes)
        self.columns = {column.name: column for column in self.table.columns}
        # A cell's rank is its place among its column's values.
        self.ranks = dict(zip(self.X, self.table.codes, strict=True))
        self.numeric = [c.name for c in self.table.columns if c.numeric and len(c.values) > 1]
        self.short = {name: lines[0] for name, lines in told_apart(self.X, 185).items()}
        self.values, self.spots = cache(self._values), cache(self._spots)
        self.takes = cache(self._takes)

    @classmethod
    def own(cls, name: str) -> "Data":
        """A bundled table, with its rows numbered as a lesson shows them."""
        return cls(*features_and_class(bundled(name)), first=0)

    @classmethod
    def of(cls, table: Columns, target: Hashable) -> "Data":
        """A reader's table, whose class is the last column unless it is named."""
        X, y = features_and_class(table, target)
        check_classes(encode_column(y, missing_is_value=False)[0])
        if not y.known.any():
            raise value_error(
                "No row has a value of {name}, so there is no class to predict.", name=label(y.name)
            )
        return cls(X, y)

    def hint(self, words: Text) -> Text:
        """With a word on what was left out."""
        if names := ", ".join(self.left_out):
            words = later("{hint} Left out as an ID: {names}.", hint=words, names=names)
        if n := self.n_given - len(self.all):
            words = later(
                "{hint} Rows with no class are left out: {n:,} of {total:,}.",
                hint=words,
                n=n,
                total=self.n_given,
            )
        return words

    def menu(self, words: Text, names: Any, start: Any, **options: Any) -> Menu:
        written = told_apart(self.X, 300)
        return Menu(words, names, start, lambda name: written[name][0], **options)

    def _values(self, name: Hashable) -> list[Any]:
        """A column's values in order, and then None, which is what the rank of a gap reads."""
        column, values = self.columns[name], self.columns[name].values.tolist()
        return [*(from_amount(v, column.zero) if column.numeric else v for v in values), None]

    def _spots(self, name: Hashable) -> np.ndarray:
        """Where each row lies along a numeric column's axis, nan for a gap."""
        return np.append(positions(self.values(name)[:-1]), np.nan)[self.ranks[name]]

    def _takes(self, condition: Condition) -> np.ndarray:
        """For each row of the table, whether it takes this branch."""
        holds = [condition.holds(value) for value in self.values(condition.column)]
        return np.array(holds)[self.ranks[condition.column]]

    def rows_with(self, *names: Hashable) -> np.ndarray:
        """Those that have no gap in these columns."""
        return self.all[np.all([self.X[name].known for name in names], axis=0)]

    def rows_at(self, node: Node) -> np.ndarray:
        return self.rows_on(node.path())

    def rows_on(self, path: Iterable[Condition]) -> np.ndarray:
        rows = self.all
        for condition in path:
            rows = rows[self.takes(condition)[rows]]
        return rows

    def branches(self, name: Hashable, rows: np.ndarray, cut: Any) -> dict[Condition, np.ndarray]:
        """Some rows by their values, or by their side of a cut. Gaps have a branch of their own."""
        if cut is None:
            ranks, values = self.ranks[name][rows], self.values(name)
            return {Condition(name, "=", values[r]): rows[ranks == r] for r in np.unique(ranks)}
        sides = [Condition(name, "<=", cut), Condition(name, ">", cut), Condition(name, "=", None)]
        return {side: taken for side in sides if len(taken := rows[self.takes(side)[rows]])}

    def cuts(self, name: Hashable, rows: np.ndarray, best: Any) -> list[Any]:
        """Midpoints between these rows' values: all, or an even spread that includes the best."""
        ranks, column = np.unique(self.ranks[name][rows]), self.columns[name]
        amounts = column.values[ranks[ranks >= 0]]
        middles = amounts[:-1] / 2 + amounts[1:] / 2
        kept = set(np.linspace(0, len(middles) - 1, MOST_CUTS).round().astype(int).tolist())
        at_best = sum(self.values(name)[rank] <= best for rank in ranks if rank >= 0) - 1
        return [
            best if i == at_best else from_amount(float(f"{middles[i]:.15g}"), column.zero)
            for i in sorted(kept | {at_best})
        ]

    def counts(self, rows: np.ndarray, codes: np.ndarray | None = None) -> dict[Any, float]:
        """{class: rows}. `codes` gives every row another class than its own."""
        counts = np.bincount((self.codes if codes is None else codes)[rows]).tolist()
        return {name: count for name, count in zip(self.classes, counts, strict=False) if count}

    def gain(self, name: Hashable, rows: np.ndarray, cut: Any) -> float:
        sides = [self.counts(side).values() for side in self.branches(name, rows, cut).values()]
        return max(0.0, entropy_of_counts(self.counts(rows).values()) - ENTROPY.after(sides))

    def leaf(self, rows: np.ndarray) -> Node:
        counts = self.counts(rows)
        return Node(counts, max(counts, key=counts.__getitem__))

    def labelled(self, codes: np.ndarray) -> Cells:
        return Cells.of_categories(self.y.name, self.table.target.values, codes)

    def fit(
        self,
        algorithm: Algorithm,
        rows: Any = slice(None),
        codes: np.ndarray | None = None,
        names: Iterable[Hashable] | None = None,
    ) -> Model:
        """On some of the rows, with other classes, or on some of the columns."""
        X = {name: self.X[name] for name in names or self.X}
        y = self.labelled(self.codes if codes is None else codes)
        return fit(take_rows(X, rows), y.take(rows), algorithm)

    def decide(self, *which: Any, **options: Any) -> Decision:
        """ID3's contest at the root. The arguments are those of `fit`."""
        stump = self.fit(STUMP, *which, **options)
        return decision_at(stump, stump.root)

    def ranked(self) -> list[Hashable]:
        """The columns, the highest gain first."""
        return [entrant.column for entrant in by_gain(self.decide())]

    def dots(self, codes: np.ndarray | None = None, **options: Any) -> Dots:
        colours = np.array(list(self.colours.values()))[self.codes if codes is None else codes]
        options.setdefault("numbers", self.numbers)
        return Dots(colours.tolist(), **options)

    def stage(self, root: Node, *how: Any) -> Stage:
        """A tree with these rows in it. The other arguments are Stage's, from `touch` on."""

        def whole_rows(node: Node) -> dict[int, float]:
            return dict.fromkeys(self.rows_at(node).tolist(), 1)

        return Stage(root, self.y.name, self.colours, self.dots(), whole_rows, *how)


def on_table(
    own: str | Callable[[], Explorer], **options: Any
) -> Callable[[Callable[..., Explorer]], Recipe]:
    """Turn a function that makes an Explorer from Data into an explorer of any table.

    `own` makes what is shown when no table is given. If it is the name of a bundled table, the
    function itself makes that, from the table and the `options`.
    """

    def recipe(make: Callable[..., Explorer]) -> Recipe:
        def on_its_own() -> Explorer:
            return make(Data.own(own), **options) if isinstance(own, str) else own()

        def factory(table: Columns | None, target: Hashable) -> Explorer:
            if table is None:
                if not isinstance(own, str):
                    call = f'{make.__name__}("weather", target=…)'
                    raise TypeError(say("With target=, give the table too: {call}.", call=call))
                table = bundled(own)
            data = Data.of(table, target)
            made = make(data)
            return replace(made, hint=data.hint(made.hint))

        return register(make, on_its_own, factory)

    return recipe


def by_gain(decision: Decision) -> list[Entrant]:
    """The highest first. A tie goes to the earlier column."""
    return sorted(decision.entrants, key=lambda entrant: -round(entrant.gain, 9))


def names_the_rows(cells: Cells) -> bool:
    """An ID: a different word in every row, or the rows' numbers in order."""
    if len(values := cells.tolist()) <= 5:
        return False
    if cells.are_amounts:
        return any(values == list(range(first, first + len(values))) for first in (0, 1))
    return len(set(values)) == len(values)
