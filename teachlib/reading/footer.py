"""Where a table ends: above any working, totals or notes."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from teachlib.reading.header import Rows
from teachlib.reading.notices import Notices, some_of

HELD_BACK = 80  # the last rows, among which a footer is looked for
TOTAL = re.compile(
    r"(grand )?totals?:?|sum|average|mean|(source|note)s?:.*|合计|总计|合計|總計", re.IGNORECASE
)

Line = tuple[int, list[str]]  # its number, and its cells


def without_footer(lines: Iterator[Line], notices: Notices) -> Iterator[Line]:
    """Leave out what is under an empty line, if it is plainly not rows. Mention what may not be."""
    last = deque(islice(lines, HELD_BACK))
    for following in lines:
        last.append(following)
        yield last.popleft()
    held = list(last)
    cut = next((n for n in range(1, len(held)) if held[n][0] > held[n - 1][0] + 1), len(held))
    above, under = [row for _, row in held[:cut]], [row for _, row in held[cut:]]
    listed = some_of([line for line, _ in held[cut:]])
    if len(above) > 1 and under and _is_working(under, above):
        held = held[:cut]
        notices.say(
            "These lines were left out, as working or totals under the table: {lines}. If "
            "they are rows, delete the empty line above them.",
            lines=listed,
        )
    elif len(above) > 4 and _is_mostly_new(under, above):
        notices.say(
            "These lines stand apart: {lines}. If they are not rows, delete them.", lines=listed
        )
    for _, row in held[-1:]:
        if _is_total(row) or (row[0] and _n_filled(row) == 1 < len(row) - 1):
            notices.say(
                "The last row, {row!r}, may be a total or a note. If so, delete it.", row=row[0]
            )
    yield from held


def _is_working(under: Rows, above: Rows) -> bool:
    """Each row is a total, or lacks the class and is emptier than any row of the table."""
    fewest = min(map(_n_filled, above))
    lacks_class = all(row[-1] for row in above) and not any(row[-1] for row in under)
    return all(_is_total(row) or (lacks_class and _n_filled(row) < fewest) for row in under)


def _is_mostly_new(under: Rows, above: Rows) -> bool:
    """Most rows have no value that stands in the same column of the table."""
    known = {(place, cell) for row in above for place, cell in enumerate(row) if cell}
    return 2 * sum(known.isdisjoint(enumerate(row)) for row in under) > len(under)


def _n_filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _is_total(row: list[str]) -> bool:
    return bool(TOTAL.fullmatch(next(filter(None, map(str.strip, row)))))
