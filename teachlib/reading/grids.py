"""From rows of text to columns of text, checking every row on the way."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count, islice
from typing import NamedTuple

import numpy as np

from teachlib.reading.footer import Line, without_footer
from teachlib.reading.header import SAMPLE_ROWS, Start, find_start
from teachlib.reading.notices import Notices, some_of
from teachlib.words import value_error

MAX_CELLS = 100_000_000
BATCH_ROWS = 250
LOOSE_WORDS = 300_000  # the most that are held as separate strings


class TextColumn(NamedTuple):
    """Row i holds words[places[i]], so that a word which fills many cells is examined once.

    The words are kept joined in blocks: as separate strings they take ten times the room.
    """

    name: str
    blocks: list[str]
    places: np.ndarray

    def words(self) -> list[str]:
        return "\0".join(self.blocks).split("\0")

    def line_of(self, word: str, lines: array) -> int:
        return lines[int((self.places == self.words().index(word)).argmax())]


def text_columns(
    grid: Iterator[list[str]], header: int | None, notices: Notices
) -> tuple[list[TextColumn], array]:
    """The columns that have a name or any cell, and each row's line in the file."""
    sample = list(islice(grid, SAMPLE_ROWS + (header or 0)))
    start = find_start(sample, header, notices)
    rows = _checked_rows(chain(sample[start.n_lines :], grid), start, notices)
    columns, lines = gathered(without_footer(rows, notices), start.names)
    named = [
        column._replace(name=column.name or f"column {place}")
        for place, column in enumerate(columns, 1)
        if column.name or any(block.strip("\0") for block in column.blocks)
    ]
    check_names([column.name for column in named])
    return named, lines


def check_names(names: list[str]) -> None:
    if twice := [name for place, name in enumerate(names) if name in names[:place]]:
        raise value_error(
            "Two columns are named {name!r}. Rename one of them, or give header=False if the "
            "file has no line of names.",
            name=twice[0],
        )


def gathered(rows: Iterator[Line], names: list[str]) -> tuple[list[TextColumn], array]:
    """Rows of equal length as columns, a batch at a time, and each row's line."""
    lines = array("i")
    place_of: list[dict[str, int]] = [defaultdict(count().__next__) for _ in names]
    places = [array("i") for _ in names]
    blocks: list[list[str]] = [[] for _ in names]

    def pack(column: int) -> None:
        if place_of[column]:
            blocks[column].append("\0".join(map(str.strip, place_of[column])))
            place_of[column].clear()

    while batch := dict(islice(rows, BATCH_ROWS)):
        lines.extend(batch)
        if len(lines) * len(names) > MAX_CELLS:
            raise value_error(
                "The table is over the limit of {limit:,} cells. Save a sample.", limit=MAX_CELLS
            )
        for column, cells in enumerate(zip(*batch.values(), strict=True)):
            found = map(place_of[column].__getitem__, cells)
            places[column].frombytes(np.fromiter(found, np.intc, len(cells)).tobytes())
            if len(place_of[column]) * len(names) > LOOSE_WORDS:
                pack(column)
    if not lines:
        raise value_error("The table has a header but no rows. Add at least one.")
    for column in range(len(names)):
        pack(column)
    return list(map(TextColumn, names, blocks, map(np.asarray, places))), lines


def _checked_rows(rows: Iterator[list[str]], start: Start, notices: Notices) -> Iterator[Line]:
    """The rows that have cells, each as wide as the header."""
    width, first_name = len(start.names), start.names[0]
    short, repeats = array("i"), array("i")
    for line, row in enumerate(rows, start.n_lines + 1):
        if len(row) != width or row[0].strip() in ("", first_name):
            if not "".join(row).strip():
                continue
            if width > 1 and [cell.strip() for cell in row[:width]] == start.names:
                repeats.append(line)
                continue
            if spare := "".join(row[width:]).strip():
                raise value_error(
                    "Line {line} has more cells than the table has columns: {spare!r}. Name every "
                    "column, and put quotes round any value with the separator in it.",
                    line=line,
                    spare=spare[:30],
                )
            if len(row) < width:
                short.append(line)
            row = row[:width] + [""] * (width - len(row))
        yield line, row
    if short:
        notices.say(
            "These lines are short of {width} cells, so end in gaps: {lines}.",
            width=width,
            lines=some_of(short),
        )
    if repeats:
        notices.say("Lines that repeat the names were left out: {lines}.", lines=some_of(repeats))
