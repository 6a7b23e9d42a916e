"""Showing a reader the case on which their function went wrong."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from teachlib.course.exercises.running import Endless, Outcome, file_of, plain
from teachlib.pictures.page import Picture, listing, paragraph, scrolling
from teachlib.pictures.tables import html_table
from teachlib.pictures.trees.boxes import draw_tree
from teachlib.pictures.trees.notations import from_dict
from teachlib.words import label, number, say

MAX_LETTERS = 600
IMPORTS = {
    "math": "import math",
    "log2": "from math import log2",
    "Counter": "from collections import Counter",
    "tl": "import teachlib as tl",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
}


def advice_on(error: BaseException) -> str:
    if isinstance(error, Endless):
        return say("Your function does not finish. Look for a loop that never ends.")
    if isinstance(error, RecursionError):
        return say("Your function calls itself without end. When should it stop and return?")
    if isinstance(error, NameError) and error.name in IMPORTS:
        return say(
            "Python does not know {name} yet. Add this line at the top of the cell: {line}",
            name=error.name,
            line=IMPORTS[error.name],
        )
    if isinstance(error, KeyError) and error.args == (0,):
        return say(
            "[0] found nothing. A dict has keys, not positions, and in pandas a branch keeps its "
            "old row numbers."
        )
    return say("Your function stopped with an error.")


def evidence(
    function: Callable[..., Any], arguments: dict[str, Any], got: Outcome, expected: Any
) -> Picture:
    parts = [_said(say("This is the smallest test case that fails:")), *_arguments(arguments)]
    if got.printed:
        parts += [_said(say("Your function printed:")), _listed(_short(got.printed.rstrip()))]
    if got.error is None:
        parts += [_said(say("Your function returned:")), _value(got.result)]
    elif not isinstance(got.error, Endless | RecursionError):
        parts += [_said(say("Python's error was:")), _listed(_error(got.error, file_of(function)))]
    parts += [_said(say("A right answer is:")), _value(expected)]
    return Picture([piece for p in parts for piece in p.parts], "\n".join(p.words for p in parts))


def _arguments(arguments: dict[str, Any]) -> list[Picture]:
    """Columns of one length share a table, and each list of rows has its own."""
    parts: list[Picture] = []
    columns: dict[str, list[Any]] = {}
    lengths = [len(value) for value in arguments.values() if _is_column(value)]
    side_by_side = len(lengths) > 1 and len(set(lengths)) == 1
    for name, value in arguments.items():
        if side_by_side and _is_column(value):
            columns |= value.to_dict("list") if hasattr(value, "columns") else {name: plain(value)}
        elif _is_rows(value):
            own = {column: [row.get(column) for row in value] for column in value[0]}
            parts += [_listed(f"{name} ="), _table(own)]
        else:
            parts.append(_value(value, f"{name} = "))
    return [_table(columns), *parts] if columns else parts


def _is_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, dict) for row in value)


def _is_column(value: Any) -> bool:
    """A list, or pandas' Series or DataFrame."""
    return hasattr(value, "iloc") or (isinstance(value, list) and not _is_rows(value))


def _table(columns: dict[str, list[Any]]) -> Picture:
    rows = [[label(cell) for cell in row] for row in zip(*columns.values(), strict=False)]
    lines = ["  ".join(f"{cell!s:8}" for cell in row).rstrip() for row in [list(columns), *rows]]
    return Picture(scrolling(html_table(list(columns), rows)), "\n".join(lines))


def _value(value: Any, prefix: str = "") -> Picture:
    """A tree is drawn as well as written."""
    written = _listed(
        prefix + _short(number(value, 8) if isinstance(value, float) else repr(value))
    )
    with suppress(ValueError, TypeError):  # it may be no tree at all
        if isinstance(value, dict):
            return Picture([*written.parts, draw_tree(from_dict(value))], written.words)
    return written


def _error(error: BaseException, file: str | None) -> str:
    """The error, under the last line of the reader's own code that it passed through."""
    own = [step for step in traceback.extract_tb(error.__traceback__) if step.filename == file]
    where = [say("line {n}:  {code}", n=step.lineno, code=step.line) for step in own[-1:]]
    return "\n".join([*where, _short(f"{type(error).__name__}: {error}")])


def _short(text: str) -> str:
    return text if len(text) <= MAX_LETTERS else text[:MAX_LETTERS] + " …"


def _said(words: str) -> Picture:
    return Picture(paragraph(words), words)


def _listed(lines: str) -> Picture:
    return Picture(listing(lines), lines)
