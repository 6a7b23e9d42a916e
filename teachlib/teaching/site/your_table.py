"""The jobs of the page "Your table", and of explorers that a page has no frame for."""

import json
from functools import lru_cache
from typing import Any

import numpy as np

from teachlib.classroom.showing import saved_table
from teachlib.course import solving
from teachlib.course.explorers import EXPLORERS, hosting
from teachlib.course.explorers.registry import Explorer
from teachlib.course.explorers.shared.data import names_the_rows
from teachlib.learning.algorithms import ALGORITHMS, Algorithm, ID3Algorithm
from teachlib.learning.fitting import fit
from teachlib.pictures.page import Picture, notice, paragraph
from teachlib.pictures.tables import as_html
from teachlib.pictures.trees.boxes import draw_whole
from teachlib.reading import reader
from teachlib.tables.cells import UNKNOWN, Cells, Columns, count_rows
from teachlib.tables.inputs import features_and_class
from teachlib.words import Text, later, plural, say, value_error

MOST_MEGABYTES, MOST_ROWS, MOST_COLUMNS = 2, 10_000, 100
TREES: dict[Text, Algorithm] = {
    **{name: kind() for name, kind in ALGORITHMS.items()},
    later("ID3 with thresholds"): ID3Algorithm(thresholds=True),
    later("ID3 by gain ratio"): ID3Algorithm("gain_ratio"),
}


def read(file: bytes, reading: dict[str, str]) -> dict[str, Any]:
    """What the reader needs in order to choose the class and the columns."""
    table, notices = _read(file, json.dumps(reading))
    size = say(
        "Read {rows} and {columns}.",
        rows=plural(count_rows(table), "{n} row", "{n} rows"),
        columns=plural(len(table), "{n} column", "{n} columns"),
    )
    first_rows = {name: cells.take(slice(5)).tolist() for name, cells in table.items()}
    said = [paragraph(size), as_html(first_rows), *(notice(n.text) for n in notices)]
    columns = [
        [name, cells.are_amounts, len(table) > 2 and names_the_rows(cells)]
        for name, cells in table.items()
    ]
    return {"html": Picture(said, size).html, "columns": columns}


@lru_cache(1)
def _read(file: bytes, reading: str) -> reader.Reading:
    options: dict[str, Any] = {name: text for name, text in json.loads(reading).items() if text}
    if "header" in options and options["header"].isdecimal():
        options["header"] = int(options["header"]) or False
    found = reader.read(file, **options)
    if len(found.table) > MOST_COLUMNS or count_rows(found.table) > MOST_ROWS:
        raise value_error(
            "In a browser, a table can have up to {rows:,} rows and {columns} columns. "
            "Use part of it, or the workbench in Jupyter.",
            rows=MOST_ROWS,
            columns=MOST_COLUMNS,
        )
    return found


def _chosen(file: bytes, reading: dict[str, str], target: str, uses: list[str]) -> Columns:
    """The table with its class last. `uses` says "asked", "codes" or "unused" of each column."""
    table = _read(file, json.dumps(reading)).table
    features = {
        name: _as_codes(cells) if use == "codes" else cells
        for (name, cells), use in zip(table.items(), uses, strict=True)
        if name != target and use != "unused"
    }
    return features | {target: table[target]}


def _as_codes(cells: Cells) -> Cells:
    values, places = np.unique(cells.values, return_inverse=True)
    return Cells.of_categories(cells.name, values, np.append(places, UNKNOWN).take(cells.places))


def solve(algorithm: str, **table: Any) -> dict[str, str]:
    X, y = features_and_class(_chosen(**table))
    chosen = {str(name): tree for name, tree in TREES.items()}[algorithm]
    model, solution = fit(X, y, chosen), solving.solve(X, y, chosen)
    drawing = draw_whole(model.root, y.name, model.impurity)
    return {
        "tree": Picture(drawing, "").html,
        "text": model.root.to_text(),
        "solution": solution.html,
        "svg": drawing.file(),
        "latex": solution.to_latex(),
    }


def table_explorers() -> dict[str, str]:
    """Each one's name, and the first sentence of its docstring."""
    return {name: r.about.split(". ")[0] for name, r in sorted(EXPLORERS.items()) if r.factory}


def explore(name: str, file: bytes, **table: Any) -> dict[str, Any]:
    return hosting.describe(_explorer(name, file, json.dumps(table)), {})


def frames(states: list[Any], name: str, file: bytes = b"", **table: Any) -> dict[str, list[str]]:
    """Only a moment's worth, so that a frame that is wanted now never waits long behind them."""
    return {"frames": hosting.answer(_explorer(name, file, json.dumps(table)), states, seconds=0.1)}


@lru_cache(8)
def _explorer(name: str, file: bytes, about_table: str) -> Explorer:
    about = json.loads(about_table)
    if file:
        return EXPLORERS[name].make(_chosen(file, **about))
    return EXPLORERS[name].make(saved_table(about["table"]), about["target"])
