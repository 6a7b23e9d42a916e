"""Rows as dots, in the colours of their classes. A dot keeps its name, so it is seen to move."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from teachlib.pictures import marks, svg
from teachlib.pictures.classes import Colours, class_bar, class_key
from teachlib.pictures.svg import GREY, HEIGHT, SMALL, WIDTH, Drawing
from teachlib.pictures.wrapping import footnote, told_apart
from teachlib.words import plural, say

Weights = Mapping[int, float]  # some rows, by their places in the table. A whole row weighs 1.
Pile = tuple[Weights, Mapping[Any, float]]  # a branch's rows, and their counts by class
MOST_NUMBERED, MOST_DOTS = 36, 150


@dataclass
class Dots:
    """The dots of one drawing. A large table has a dot for only some of its rows."""

    colours: Sequence[str]  # one for each row
    numbers: Sequence[int] | None  # to write on them
    pitch: float = 23
    names: Sequence[int] | None = None  # if a dot is not named after its row
    _drawn: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.every = math.ceil(len(self.colours) / MOST_DOTS)
        if len(self.colours) > MOST_NUMBERED:
            self.numbers, self.pitch = None, 10

    @property
    def note(self) -> str:
        return say("One row in {n} is drawn as a dot.", n=self.every) if self.every > 1 else ""

    def among(self, rows: Weights) -> list[int]:
        """Those that have a dot, class by class."""
        shown = (r for r, weight in rows.items() if r % self.every == 0 and weight > 0.02)
        return sorted(shown, key=self.colours.__getitem__)

    def size(self, rows: Weights, per_line: int) -> tuple[float, float]:
        count = len(self.among(rows))
        return self.pitch * min(count, per_line), self.pitch * math.ceil(count / per_line)

    def drawn(self, rows: Weights, left: float, top: float, per_line: int) -> str:
        parts = []
        for seat, row in enumerate(self.among(rows)):
            line, place = divmod(seat, per_line)
            x, y = left + self.pitch * (place + 0.5), top + self.pitch * (line + 0.5)
            dot = self._dot(row, rows[row], x, y)
            name = self.names[row] if self.names else row
            parts.append(dot if row in self._drawn else marks.named(f"row {name}", dot))
            self._drawn.add(row)
        return svg.tag("g", "".join(parts), pointer_events="none")

    def _dot(self, row: int, weight: float, x: float, y: float) -> str:
        radius, colour = 0.46 * self.pitch, self.colours[row]
        dot = svg.dot(x, y, colour, radius)
        if weight < 1:  # a slice of pie, made of a line as thick as the radius
            arc = f"{weight * math.pi * radius:.1f} 200"
            dot = svg.dot(x, y, colour, radius, opacity=0.3)
            dot += svg.dot(
                x, y, "none", radius / 2, stroke=colour, stroke_width=radius, stroke_dasharray=arc
            )
        if self.numbers is None:
            return dot
        size, ink = max(SMALL, 0.45 * self.pitch), "#000" if weight > 0.5 else svg.INK
        style: dict[str, Any] = {"font_size": size, "fill": ink}
        if self.numbers[row] > 9:  # two digits would touch the rim
            style |= {"letter_spacing": -1.5, "dx": -0.75}
        return dot + svg.text(x, y + 0.35 * size, self.numbers[row], **style)


def piles(branches: Mapping[str, Pile], dots: Dots, colours: Colours, target: Hashable) -> Drawing:
    """A tray for each branch. A name stands left of its dots, or over them if any is long."""
    legend, top = svg.legend(class_key(colours, target, 4, 130), 8, WIDTH)
    trays, per_line = _at_most_five(branches), int(248 // dots.pitch)
    over = 20 if any(svg.text_width(name, 15) > 124 for name in trays) else 0
    names = told_apart(trays, WIDTH - 40 if over else 124)
    heights = [max(50, 12 + over + dots.size(rows, per_line)[1]) for rows, _ in trays.values()]
    spare = min(90, max(0, (HEIGHT - top - 26 * bool(dots.note) - sum(heights)) / len(trays) - 4))
    parts, in_front = [legend], []
    for (name, (rows, counts)), needed in zip(trays.items(), heights, strict=True):
        middle, size = top + (needed + spare) / 2, plural(len(rows), "{n} row", "{n} rows")
        dots_top = middle + (over - dots.size(rows, per_line)[1]) / 2
        name_y = min(middle - 7, dots_top - 6) if over else middle - 7
        parts += [
            svg.rect(4, top, WIDTH - 8, needed + spare, GREY, rx=10, opacity=0.15),
            svg.text(12, name_y, names[name][0], "start", font_weight=600),
            svg.text(12, middle + 10, size, "start", font_size=SMALL),
            class_bar(counts, colours, 12, middle + 16, 110, 5),
        ]
        in_front.append(dots.drawn(rows, 143, dots_top, per_line))
        top += needed + spare + 4
    note, bottom = footnote(dots.note, top - 4, WIDTH)
    alt = "; ".join(
        f"{name}: " + ", ".join(f"{n} {c}" for c, n in counts.items() if n)
        for name, (_, counts) in trays.items()
    )
    return Drawing(WIDTH, max(HEIGHT, bottom), [*parts, *in_front, note], alt)


def _at_most_five(branches: Mapping[str, Pile]) -> Mapping[str, Pile]:
    """Of more, all but the largest four share a tray."""
    if len(branches) <= 5:
        return branches
    trays, counts = dict(branches), Counter[Any]()
    rows: dict[int, float] = {}
    others = sorted(trays, key=lambda name: -len(trays[name][0]))[4:]
    for its_rows, its_counts in map(trays.pop, others):
        rows.update(its_rows)
        counts.update(its_counts)
    return trays | {plural(len(others), "{n} other value", "{n} other values"): (rows, counts)}
