"""Checks on the columns that a caller hands us."""

import warnings
from collections.abc import Hashable, Iterable

from teachlib.tables.cells import Cells, Columns, take_rows
from teachlib.tables.codes import Column
from teachlib.tables.limits import MAX_CLASSES, check_column_count
from teachlib.words import say, value_error


def check_names(names: Iterable[Hashable]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise value_error("Two columns are named {name!r}. Rename one of them.", name=name)
        seen.add(name)
    if not seen:
        raise value_error("X has no columns. Give at least one.")
    check_column_count(len(seen))


def features_and_class(table: Columns, target: Hashable = None) -> tuple[Columns, Cells]:
    """A table as X and y. The class is the last column, unless `target` names another."""
    target = list(table)[-1] if target is None else target
    if not isinstance(target, Hashable):
        raise value_error("Give the whole table, class included, and as target one column's name.")
    if target not in table:
        raise value_error(
            "There is no column {target!r}. Choose from {names}.",
            target=target,
            names=list(table)[:30],
        )
    if len(table) < 2:
        raise value_error("A tree needs two columns at least: the class, and one to ask about.")
    return {name: cells for name, cells in table.items() if name != target}, table[target]


def check_lengths(X: Columns, y: Cells) -> None:
    for cells in X.values():
        if len(cells) != len(y):
            raise value_error(
                "The lengths differ: {n_cells} rows of values and {n_y} classes. Give one class "
                "for each row.",
                n_cells=len(cells),
                n_y=len(y),
            )


def labelled_rows(X: Columns, y: Cells) -> tuple[Columns, Cells]:
    """Leave out the rows that have no class, and say so."""
    check_lengths(X, y)
    labelled = y.known
    if labelled.all():
        return X, y
    if not labelled.any():
        raise value_error(
            "No row has a class: every value of {name} is missing.",
            name="y" if y.name is None else repr(y.name),
        )
    warnings.warn(
        say(
            "Left out {n} of {total} rows because they have no class.",
            n=(~labelled).sum(),
            total=len(y),
        ),
        stacklevel=4,
    )
    return take_rows(X, labelled), y.take(labelled)


def check_classes(target: Column) -> None:
    """A tree predicts one of a modest number of categories."""
    which = (
        say("The class")
        if target.name is None
        else say("The class column {name!r}", name=target.name)
    )
    for value in target.values.tolist() if target.values.dtype.kind in "fO" else []:
        if isinstance(value, float) and not value.is_integer():
            raise value_error(
                "{which} is continuous (it holds {value}), and these trees predict categories. "
                "Choose another column, or group its values into bands first.",
                which=which,
                value=value,
            )
    if len(target.values) > MAX_CLASSES:
        raise value_error(
            "{which} has {n_values:,} values, and the limit is {max_classes:,} classes. Check "
            "that it is the right column, or merge the rare classes.",
            which=which,
            n_values=len(target.values),
            max_classes=MAX_CLASSES,
        )
