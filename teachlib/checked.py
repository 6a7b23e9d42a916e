"""The functions that `tl` offers. Each checks what it is given, then calls the real one."""

import math
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from teachlib import frames, measures
from teachlib.arguments import as_cells, as_labels, as_pair, check_same_rows
from teachlib.learning import gains
from teachlib.learning.algorithms import ID3Algorithm, checked
from teachlib.pictures.working import arithmetic
from teachlib.pictures.working.board import Board
from teachlib.tables.cells import Cells, Columns
from teachlib.tables.chances import as_counts, as_distributions, as_probabilities
from teachlib.tables.codes import Table, encode_column
from teachlib.tables.inputs import check_lengths, labelled_rows
from teachlib.words import value_error


def information(p: Any, base: float = 2) -> Any:
    """The surprise of an outcome of probability p: -log p. It is infinite at p = 0."""
    return _in_base(measures.information(as_probabilities(p)), base)


def binary_entropy(p: Any, base: float = 2) -> Any:
    """The entropy of a coin that lands heads with probability p."""
    return _in_base(measures.binary_entropy(as_probabilities(p)), base)


def entropy_of_counts(counts: Any, base: float = 2) -> float:
    """The entropy, -sum(p log p), of outcomes with these counts or probabilities."""
    return _in_base(measures.entropy_of_counts(as_counts(counts, "entropy")), base)


def entropy(labels: Any, base: float = 2) -> float:
    """The entropy of observed labels, such as ["H", "T", "T"]. Missing is one more label."""
    return _in_base(measures.entropy(_codes(as_labels(labels, "entropy"))), base)


def gini_of_counts(counts: Any) -> float:
    """The Gini impurity, 1 - sum(p squared), of outcomes with these counts or probabilities."""
    return measures.gini_of_counts(as_counts(counts, "gini"))


def gini(labels: Any) -> float:
    """The Gini impurity of observed labels. Missing is one more label."""
    return measures.gini(_codes(as_labels(labels, "gini")))


def conditional_entropy(y: Any, given: Any, base: float = 2) -> float:
    """H(y | given): the entropy left in y, on average, once `given` is known."""
    return _in_base(measures.conditional_entropy(*map(_codes, _two_columns(y, given))), base)


def information_gain(y: Any, given: Any, base: float = 2) -> float:
    """H(y) - H(y | given): how much knowing `given` lowers the entropy of y."""
    return _in_base(measures.information_gain(*map(_codes, _two_columns(y, given))), base)


def gain_ratio(y: Any, given: Any) -> float:
    """The gain divided by the entropy of `given` itself; 0 if `given` is constant."""
    return measures.gain_ratio(*map(_codes, _two_columns(y, given)))


def cross_entropy(p: Any, q: Any, base: float = 2) -> float:
    """H(p, q): the average surprise, if outcomes follow p but you expect q."""
    return _in_base(measures.cross_entropy(*as_distributions(p, q)), base)


def kl_divergence(p: Any, q: Any, base: float = 2) -> float:
    """D(p || q) = H(p, q) - H(p): the extra surprise that comes of expecting q."""
    return _in_base(measures.kl_divergence(*as_distributions(p, q)), base)


def gain_table(X: Any, y: Any, missing: str = "value", thresholds: bool = False) -> Any:
    """Every column of X measured against y, one row per column.

    missing="value" counts a missing cell as one more value; "fractional" does as C4.5 does.
    thresholds=True scores a numeric column by its best cut, and gives that cut.
    """
    table = _encoded(*labelled_rows(*as_pair(X, y)), missing, thresholds)
    figures = gains.gain_table(table)
    cuts = [math.nan if cut is None else cut for cut in figures.pop("threshold")]
    figures |= {"threshold": cuts} if thresholds else {}
    figures["column"] = [column.name for column in table.columns]
    return frames.figures_frame(figures, index="column").rename_axis(None)


def explain(
    y: Any,
    given: Any = None,
    *,
    upto: str = "gain_ratio",
    missing: str = "value",
    thresholds: bool = False,
    measure: str = "entropy",
) -> Board:
    """The arithmetic from counts to gain ratio, or without `given` to the entropy of y.

    upto="conditional_entropy" or "gain" stops early. measure="gini" works in Gini impurity, and
    stops at the gain. The other options are gain_table's.
    """
    if upto not in arithmetic.STAGES:
        raise value_error(
            "upto must be one of {stages}, not {upto!r}.", stages=arithmetic.STAGES, upto=upto
        )
    if measure not in measures.IMPURITIES:
        raise value_error('measure must be "entropy" or "gini", not {measure!r}.', measure=measure)
    impurity = measures.IMPURITIES[measure]
    if given is None:
        labels = as_labels(y, measure)
        column, codes = encode_column(labels, missing_is_value=True)
        counts = zip(column.values.tolist(), np.bincount(codes).tolist(), strict=False)
        return arithmetic.explain_impurity(
            {v: n for v, n in counts if n}, _name(labels, "y"), impurity
        )
    y, x = _two_columns(y, given)
    x = replace(x, name=_name(x, "x"))
    split = gains.Candidates.of_table(
        _encoded({x.name: x}, y, missing, thresholds), impurity
    ).split(0)
    return arithmetic.explain_split(split, x.name, _name(y, "y"), impurity, upto)


def _name(cells: Cells, otherwise: str) -> str:
    return otherwise if cells.name is None else str(cells.name)


def _encoded(X: Columns, y: Cells, missing: str, thresholds: bool) -> Table:
    return checked(ID3Algorithm(thresholds=bool(thresholds), missing=missing)).encoded(X, y)


def _two_columns(y: Any, given: Any) -> tuple[Cells, Cells]:
    classes, x = as_cells(y, "y"), as_cells(given, "given")
    check_lengths({x.name: x}, classes)
    check_same_rows(given, y)
    return classes, x


def _codes(cells: Cells) -> list[int]:
    """A number for each row, the same wherever the value is the same."""
    return encode_column(cells, missing_is_value=True)[1].tolist()


def _in_base(bits: Any, base: float) -> Any:
    """Bits in another unit: base e gives nats."""
    if not isinstance(base, Real) or not 1 < float(base) < math.inf:
        raise value_error(
            "base must be a number above 1, such as 2 for bits, not {base!r}.", base=base
        )
    amount = bits / math.log2(base)
    return amount if np.ndim(amount) else float(amount)
