"""The edge where tables are read, and go out as DataFrames.

pandas is imported only when a DataFrame is to be handed back. Without it, that is a dict of lists.
"""

import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from teachlib.arguments import as_columns
from teachlib.reading.bundled import bundled, table_names
from teachlib.reading.reader import Source, read
from teachlib.tables.cells import Cells, Columns
from teachlib.words import say


def table_from(source: Any) -> Columns:
    """From a bundled table's name, a path, or anything that as_columns takes."""
    is_a_name = isinstance(source, str) and source.isidentifier()
    if is_a_name and (source in table_names() or not Path(source).exists()):
        return bundled(source)
    return _read(source) if isinstance(source, str | PathLike | bytes) else as_columns(source)


@cache
def _pandas() -> Any:
    try:
        import pandas
    except ImportError:
        return None
    # Otherwise Jupyter typesets a cell such as "$5-$10" as maths.
    pandas.set_option("display.html.use_mathjax", False)
    return pandas


def to_frame(table: Columns) -> Any:
    if not (pandas := _pandas()):
        return {name: cells.tolist() for name, cells in table.items()}
    arrays = [_to_pandas(pandas, cells) for cells in table.values()]
    frame = pandas.DataFrame(dict(enumerate(arrays)), copy=False)
    return frame.set_axis(pandas.Index(list(table)), axis="columns")


def _to_pandas(pandas: Any, cells: Cells) -> Any:
    if cells.declared:
        return pandas.Categorical.from_codes(cells.places, pandas.Index(cells.values.tolist()))
    values = cells.values if cells.known.all() else np.append(cells.values, np.nan)
    return (pandas.Series(values).array if values.dtype == object else values)[cells.places]


def figures_frame(figures: Mapping[str, Sequence[Any]], index: str | None = None) -> Any:
    """A dict of lists as a DataFrame. The list named `index` labels its rows."""
    if not (pandas := _pandas()):
        raise ImportError(
            say("This gives a DataFrame, so it needs pandas. Install it, or use Jupyter.")
        )
    labels = (
        None if index is None else pandas.Index(figures[index], name=index, tupleize_cols=False)
    )
    return pandas.DataFrame({k: v for k, v in figures.items() if k != index}, index=labels)


def load(name: str) -> Any:
    """A bundled table, with the class in its last column."""
    return to_frame(bundled(name))


def read_table(
    source: Source,
    encoding: str | None = None,
    sheet: str | int | None = None,
    case: str | None = None,
    header: int | None = None,
    separator: str | None = None,
) -> Any:
    """Read a table from a file, bytes or typed text: CSV and its kin, a workbook, or ARFF.

    encoding: needed only if the guess is wrong, for instance "gbk".
    sheet: a workbook's sheet, by name or by position from 0. The default is the first with cells.
    case: "merge" or "keep", for spellings such as Yes and yes in one column.
    header: the line that has the names, counted from 1, or False if there is none.
    separator: the character between cells. " " stands for any run of blanks.
    """
    return to_frame(_read(source, encoding, sheet, case, header, separator))


def _read(source: Source, *options: Any) -> Columns:
    table, notices = read(source, *options)
    for notice in notices:
        warnings.warn(notice.text, stacklevel=3)
    return table
