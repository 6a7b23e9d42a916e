"""Answers that come with a table of figures. A table here is a dict of lists."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from teachlib.pictures.page import Picture, cell_text, html_table, paragraph, scrolling
from teachlib.pictures.svg import Drawing
from teachlib.words import say

MAX_TABLE_ROWS = 60

Figures = Mapping[Any, Sequence[Any]]


def first_rows(table: Figures) -> tuple[list[tuple[Any, ...]], str]:
    """The rows that are shown, and a remark on any others."""
    rows = list(islice(zip(*table.values(), strict=True), MAX_TABLE_ROWS))
    n_left_out = len(next(iter(table.values()))) - len(rows)
    return rows, say("… and {n:,} more rows.", n=n_left_out) if n_left_out else ""


def as_html(table: Figures) -> str:
    rows, remark = first_rows(table)
    return scrolling(html_table(list(table), rows)) + (paragraph(remark) if remark else "")


def as_text(table: Figures) -> str:
    rows, remark = first_rows(table)
    texts = [[cell_text(cell) for cell in row] for row in [tuple(table), *rows]]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    lines = ["  ".join(map(str.rjust, row, widths)) for row in texts]
    return "\n".join([*lines, remark]).rstrip()


class Report(Picture):
    """An answer to "why?": a `summary` in words, and a `table` of the figures."""

    def __init__(self, summary: str, table: Figures, drawing: Drawing | None = None) -> None:
        self.summary, self.drawing = summary, drawing
        self.table: Any = table  # an estimator puts a DataFrame in its place
        has_rows = any(map(len, table.values()))
        body = [paragraph(summary), drawing or "", as_html(table) if has_rows else ""]
        super().__init__(body, f"{summary}\n{as_text(table)}" if has_rows else summary)
