"""Dealing a few rows for a sheet from a teacher's own table."""

import random
from collections import Counter
from collections.abc import Hashable, Iterator
from statistics import median_low

from teachlib.course.practice.deals import Deal, Rows, Shape, pick, some, width
from teachlib.tables.cells import Cells, Columns
from teachlib.tables.codes import encode_column
from teachlib.tables.inputs import check_classes, features_and_class
from teachlib.words import amount, label, later, say, sentences, value_error

MOST_VALUES, MOST_CLASSES = 5, 3  # in a column that is worked by hand
FEWEST_ROWS, MOST_ROWS = 6, 10
WIDEST_NAME, WIDEST_TABLE = 13, 32  # in letters
OWN_ROWS = later(
    "These are a few rows of a larger table. Where no column divides a node's rows, it is a leaf "
    "of their commonest class."
)


class OwnTable:
    """A teacher's table, as columns that can be worked by hand."""

    def __init__(self, table: Columns, target: Hashable = None) -> None:
        X, y = features_and_class(table, target)
        check_classes(encode_column(y, missing_is_value=False)[0])
        commonest = Counter(value for value in y if value is not None).most_common(MOST_CLASSES)
        if len(commonest) < 2:
            raise value_error("The class column {name!r} has only one class, or none.", name=y.name)
        classes = {value: label(value) for value, _ in commonest}
        self.target, self.classes = str(y.name), [classes.get(value) for value in y]
        self.amounts: Rows = {}
        self.categories: Rows = {}
        self.middles: dict[str, float] = {}  # of the numbers that become low or high
        for cells in X.values():
            self._take(str(cells.name), cells)

    def _take(self, name: str, cells: Cells) -> None:
        values = cells.tolist()
        known = [value for value in values if value is not None]
        n_values = len(set(known))
        is_number = cells.are_amounts and cells.values.dtype.kind in "iuf"
        if is_number and n_values > 2:
            self.amounts[name] = values
        if 2 <= n_values <= MOST_VALUES:
            self.categories[name] = [None if v is None else label(v) for v in values]
        elif is_number and n_values > MOST_VALUES:
            middle = self.middles[name] = median_low(known)
            bands = {value: "low" if value <= middle else "high" for value in known}
            self.categories[name] = [bands.get(value) for value in values]

    def deals(self, dice: random.Random, shape: Shape) -> Iterator[Deal]:
        """Some columns, and some of the rows that have no gap in them."""
        labelled = [row for row, value in enumerate(self.classes) if value is not None]
        self._check(shape, len(labelled))
        most = min(MOST_ROWS + shape.n_held_out, len(labelled))
        while True:
            table = {n: self.amounts[n] for n in some(dice, list(self.amounts), shape.n_amounts)}
            names = some(dice, [n for n in self.categories if n not in table], shape.n_categories)
            table |= {name: self.categories[name] for name in names} | {self.target: self.classes}
            n_rows = most - pick(dice, range(3))
            drawn = some(dice, labelled, 5 * n_rows)
            rows = [r for r in drawn if all(c[r] is not None for c in table.values())][:n_rows]
            if len(rows) < n_rows:
                yield Deal("", "", {})  # it is unfair, but it counts as a try
            else:
                table = {name: [column[row] for row in rows] for name, column in table.items()}
                yield self._explained(table, [name for name in names if name in self.middles])

    def _check(self, shape: Shape, n_labelled: int) -> None:
        if shape.n_amounts > len(self.amounts):
            raise value_error("A sheet on thresholds needs a column of numbers.")
        if len(self.categories) < 2:
            raise value_error(
                "A sheet needs two columns besides the class, each of numbers or of 2 to {most} "
                "different values.",
                most=MOST_VALUES,
            )
        if n_labelled < (needed := FEWEST_ROWS + shape.n_held_out):
            raise value_error("This sheet needs {n} rows that have a class.", n=needed)

    def _explained(self, table: Rows, banded: list[str]) -> Deal:
        """The rows, with what their letters stand for, and where low ends in a banded column."""
        short, legend = _with_short_names(table)
        shown = dict(zip(table, short, strict=True))
        for name in banded:
            middle = amount(self.middles[name])
            legend.append(
                say("In “{column}”, low means {middle} or less.", column=shown[name], middle=middle)
            )
        title = say("predicting {target}", target=shown[self.target])
        return Deal(title, sentences(OWN_ROWS, *legend), short)


def _stands_for(code: str, name: str) -> str:
    """Long names often differ only at the end, so both ends are kept."""
    name = name if width(name) <= 70 else f"{name[:20]} … {name[-20:]}"
    return say("{code} is “{name}”.", code=code, name=name)


def _with_short_names(table: Rows) -> tuple[Rows, list[str]]:
    """A long name gives way to a letter, so that it is quick to write and the key fits its page."""
    texts = [[name, *(c for c in cells if isinstance(c, str))] for name, cells in table.items()]
    kept = [[width(text) for text in column if width(text) <= WIDEST_NAME] for column in texts]
    fits = sum(max(widths, default=2) for widths in kept) <= WIDEST_TABLE
    widest = WIDEST_NAME if fits else WIDEST_TABLE // 4
    short, legend = {}, []
    letters = (letter for letter in "ABCDEFGH" if letter not in table)
    for (name, cells), letter in zip(table.items(), letters, strict=False):
        if width(name) > widest:
            legend.append(_stands_for(letter, name))
            name = letter
        if any(isinstance(cell, str) and width(cell) > widest for cell in cells):
            codes = {cell: f"{letter.lower()}{n}" for n, cell in enumerate(sorted(set(cells)), 1)}
            legend += [_stands_for(code, cell) for cell, code in codes.items()]
            cells = [codes[cell] for cell in cells]
        short[name] = cells
    return short, legend
