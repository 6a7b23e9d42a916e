"""Tables of words and figures, as HTML and as plain text."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from teachlib.pictures.page import paragraph, scrolling
from teachlib.pictures.svg import escape, tag
from teachlib.words import say

MAX_ROWS = 60
TABLE = (
    "border-collapse:collapse;margin:6px 0;font-size:15px;table-layout:auto;"
    "word-break:keep-all;overflow-wrap:break-word"  # or Chinese would break after every character
)
CELL = "padding:2px 10px;border-bottom:1px solid #8a939c66;white-space:pre-wrap;max-width:34em"

Figures = Mapping[Any, Sequence[Any]]  # {heading: column}


def cell_text(value: Any) -> str:
    """A float gets four decimals, unless it is whole, or so small that they would hide it."""
    if not isinstance(value, float):
        return str(value)
    if 1e-12 < abs(value) < 5e-5:
        return f"{value:.1e}"
    return "" if math.isnan(value) else f"{round(value, 4) + 0:.4f}".removesuffix(".0000")


def html_table(header: Sequence[Any], rows: Iterable[Sequence[Any]]) -> str:
    rows = list(rows)
    styles = [_style([row[place] for row in rows]) for place in range(len(header))]

    def line(element: str, values: Sequence[Any]) -> str:
        pairs = zip(map(cell_text, values), styles, strict=True)
        return tag("tr", "".join(tag(element, escape(text), style=style) for text, style in pairs))

    body = "".join(line("td", row) for row in rows)
    return tag("table", tag("thead", line("th", header)) + tag("tbody", body), style=TABLE)


def _style(column: list[Any]) -> str:
    """Numbers go to the right. Sentences keep some width, or a phone would stack their words."""
    lengths = [len(cell) for cell in column if isinstance(cell, str)]
    if not lengths:
        return f"text-align:right;{CELL}"
    return f"text-align:left;{CELL}" + (
        ";min-width:12em;word-break:normal" if max(lengths) > 24 else ""
    )


def first_rows(table: Figures) -> tuple[list[tuple[Any, ...]], str]:
    """The rows that are shown, and a remark on any others."""
    rows = list(zip(*table.values(), strict=True))
    others = rows[MAX_ROWS:]
    return rows[:MAX_ROWS], say("… and {n:,} more rows.", n=len(others)) if others else ""


def as_html(table: Figures) -> str:
    rows, remark = first_rows(table)
    return scrolling(html_table(list(table), rows)) + (paragraph(remark) if remark else "")


def as_text(table: Figures) -> str:
    rows, remark = first_rows(table)
    texts = [[cell_text(cell) for cell in row] for row in [tuple(table), *rows]]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    lines = ["  ".join(map(str.rjust, row, widths)) for row in texts]
    return "\n".join([*lines, remark]).rstrip()
