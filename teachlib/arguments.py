"""The edge where tables come in: a caller's DataFrame, array or list becomes `Cells`."""

import sys
from collections.abc import Hashable, Mapping, Set
from dataclasses import replace
from typing import Any

import numpy as np

from teachlib.reading.columns import typed_columns
from teachlib.tables.cells import UNKNOWN, Cells, Columns, count_rows
from teachlib.tables.chances import check_not_shares
from teachlib.tables.inputs import check_names
from teachlib.words import say, value_error


def is_pandas(thing: Any, *kinds: str) -> bool:
    """If the caller has not imported pandas, nothing that they hand us is from it."""
    pandas = sys.modules.get("pandas")
    return bool(pandas) and isinstance(thing, tuple(getattr(pandas, kind) for kind in kinds))


def as_cells(values: Any, role: str) -> Cells:
    """One value per row. `role` is what the caller calls it, for messages."""
    if isinstance(values, Cells):
        return values
    if isinstance(values, str):
        raise value_error(
            "{role} is the single text {values!r}, but it needs one value per row. For a column, "
            "write table[{values!r}]; for letters, write list({values!r}).",
            role=role,
            values=values,
        )
    if not _is_column(values):
        raise value_error(
            "{role} needs one value per row, but its type is {kind}. For counts, use "
            "entropy_of_counts().",
            role=role,
            kind=type(values).__name__,
        )
    if len(shape := getattr(values, "shape", (0,))) != 1:
        if shape[1:] != (1,):
            raise value_error(
                "{role} must be one column, but its shape is {shape}.", role=role, shape=shape
            )
        return next(iter(as_columns(values).values()))
    cells = _cells(getattr(values, "name", None), values)
    if not len(cells):
        raise value_error("{role} has no rows. Give at least one.", role=role)
    return cells


def as_labels(labels: Any, function: str) -> Cells:
    """For entropy or gini, which count labels themselves, but are often handed the counts."""
    cells = as_cells(labels, "labels")
    check_not_shares(cells, function)
    is_called_count = is_pandas(labels, "Series") and cells.name == "count"
    if is_called_count and (labels.index.name is not None or labels.index.dtype.kind != "i"):
        raise value_error(
            "These look like the result of value_counts(), but {function}() counts labels itself. "
            "Give it the column, or use {function}_of_counts(). If they really are labels, give "
            "them as a list.",
            function=function,
        )
    return cells


def _is_column(values: Any) -> bool:
    is_many = hasattr(values, "__array__") and not np.isscalar(values) or np.iterable(values)
    return is_many and not isinstance(values, str | Mapping | Set)


def _cells(name: Hashable, values: Any) -> Cells:
    try:
        if is_pandas(values, "Series", "Categorical"):
            return _from_pandas(name, values)
        if is_pandas(values, "Index"):
            return _from_pandas(name, values.to_series())
        if isinstance(values, Cells):
            return replace(values, name=name)
        return Cells.of(name, np.asarray(values) if hasattr(values, "__array__") else values)
    except TypeError as error:
        raise TypeError(
            say(
                "Column {name!r}: each cell of the argument must be a string or a number "
                "({error}).",
                name=name,
                error=error,
            )
        ) from None


def _from_pandas(name: Hashable, array: Any) -> Cells:
    if array.dtype.name == "category":
        array = getattr(array, "array", array)
        return Cells.of_categories(name, np.asarray(array.categories), array.codes)
    if is_pandas(array.dtype, "PeriodDtype"):  # such as months, which count as their first days
        array = array.dt.to_timestamp()
    if isinstance(array.dtype, np.dtype) and array.dtype.kind != "O":
        return Cells.of(name, array.to_numpy())
    places, distinct = array.array.factorize()
    values = Cells.of(name, np.asarray(distinct))
    return replace(values, places=np.append(values.places, UNKNOWN).take(places))


def as_columns(X: Any, *, as_file: bool = True) -> Columns:
    """From a DataFrame of any library, a dict of columns, an array, or a list of rows.

    Rows of text, such as the csv module gives, get their numbers and gaps as that file would.
    """
    if hasattr(X, "columns"):
        names = list(getattr(X, "column_names", X.columns))
        check_names(names)
        pairs = X.items() if is_pandas(X, "DataFrame") else ((name, X[name]) for name in names)
        table = {name: _cells(name, cells) for name, cells in pairs}
    elif isinstance(X, Mapping):
        table = _from_dict(X)
    elif is_pandas(X, "Series"):
        return as_columns(X.to_frame())
    else:
        table = typed_columns(_from_rows(X)) if as_file else _from_rows(X)
    if not count_rows(table):
        raise value_error("X has no rows. Give at least one.")
    return table


def _from_dict(X: Mapping[Hashable, Any]) -> Columns:
    """A single value stands for every row, so a dict of single values is one row."""
    check_names(X)
    if all(isinstance(cells, Mapping) for cells in X.values()):  # {row: value}, from to_dict()
        rows = dict.fromkeys(row for cells in X.values() for row in cells)
        X = {name: [cells.get(row) for row in rows] for name, cells in X.items()}
    columns = {name: _cells(name, cells) for name, cells in X.items() if _is_column(cells)}
    lengths = {len(cells) for cells in columns.values()} or {1}
    if len(lengths) > 1:
        raise value_error(
            "The columns of X differ in length: {lengths}. Make them equal.",
            lengths=sorted(lengths),
        )
    check_same_rows(*X.values())
    n_rows = lengths.pop()
    return {
        name: columns[name] if name in columns else _cells(name, [X[name]] * n_rows) for name in X
    }


def _from_rows(X: Any) -> Columns:
    if not _is_column(X):
        raise value_error(
            "X must be a table, such as a DataFrame, but its type is {kind}.", kind=type(X).__name__
        )
    if not hasattr(X, "__array__"):
        X = list(X)
        if X and isinstance(X[0], Mapping):
            names = dict.fromkeys(name for row in X for name in row)
            return _from_dict({name: [row.get(name) for row in X] for name in names})
        X = np.array(X, dtype=object)  # so that numbers beside words stay numbers
    X = np.asarray(X)
    return _from_dict(dict(enumerate(X.T if X.ndim == 2 else [X])))


def check_same_rows(*things: Any) -> None:
    """Rows pair by position. That is surely a mistake if pandas' row labels say otherwise."""
    things = tuple(part for t in things for part in (t.values() if isinstance(t, Mapping) else [t]))
    indexes = [thing.index for thing in things if is_pandas(thing, "Series", "DataFrame")]
    for first, other in zip(indexes, indexes[1:], strict=False):
        if len(first) != len(other) or first.equals(other):
            continue
        ours, theirs = first.tolist(), other.tolist()
        shared = set(ours) & set(theirs)
        for a, b in zip(ours, theirs, strict=True):
            if a != b and (a in shared or b in shared):
                raise value_error(
                    "The index label {value!r} stands at different positions, so the rows are in "
                    "different orders, or are not the same rows. To pair by label, take both from "
                    "one DataFrame. To pair by position, use reset_index(drop=True) on both.",
                    value=a if a in shared else b,
                )


def as_pair(X: Any, y: Any) -> tuple[Columns, Cells]:
    """A table and its classes."""
    table, classes = as_columns(X), as_cells(y, "y")
    check_same_rows(X, y)
    return table, classes
