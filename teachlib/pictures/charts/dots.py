"""Rows as dots, in the colours of their classes. A dot keeps its name, so it is seen to move."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from teachlib.pictures import marks, svg
from teachlib.pictures.classes import Colours, class_bar, class_key
from teachlib.pictures.svg import GREY, HEIGHT, SMALL, WIDTH, Drawing
from teachlib.pictures.wrapping import footnote, told_apart
from teachlib.words import plural, say

Weights = Mapping[int, float]  # some rows, by their places in the table. A whole row weighs 1.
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
        return dot + svg.text(x, y + 0.35 * size, self.numbers[row], font_size=size, fill=ink)


def piles(
    branches: Mapping[str, tuple[Weights, Mapping]], dots: Dots, colours: Colours, target: Hashable
) -> Drawing:
    """A tray for each branch, from its rows and their counts by class. The smallest share one."""
    legend, top = svg.legend(class_key(colours, target, 4, 130), 8, WIDTH)
    trays = dict(branches)
    if len(trays) > 5:
        others = [trays.pop(name) for name in sorted(trays, key=lambda n: -len(trays[n][0]))[4:]]
        rows: Weights = {row: 1.0 for pile, _ in others for row in pile}
        counts: Mapping = {c: sum(counts.get(c, 0) for _, counts in others) for c in colours}
        trays[plural(len(others), "{n} other value", "{n} other values")] = rows, counts
    per_line, names = int(248 // dots.pitch), told_apart(trays, 124, 1)
    heights = [max(50, 12 + dots.size(rows, per_line)[1]) for rows, _ in trays.values()]
    spare = min(90, max(0, (HEIGHT - top - 26 * bool(dots.note) - sum(heights)) / len(trays) - 4))
    parts, in_front = [legend], []
    for (name, (rows, counts)), needed in zip(trays.items(), heights, strict=True):
        middle, size = top + (needed + spare) / 2, plural(len(rows), "{n} row", "{n} rows")
        parts += [
            svg.rect(4, top, WIDTH - 8, needed + spare, GREY, rx=10, opacity=0.15),
            svg.text(12, middle - 7, names[name][0], "start", font_weight=600),
            svg.text(12, middle + 10, size, "start", font_size=SMALL),
            class_bar(counts, colours, 12, middle + 16, 110, 5),
        ]
        in_front.append(dots.drawn(rows, 143, middle - dots.size(rows, per_line)[1] / 2, per_line))
        top += needed + spare + 4
    note, bottom = footnote(dots.note, top - 4, WIDTH)
    alt = "; ".join(
        f"{name}: " + ", ".join(f"{n} {c}" for c, n in counts.items() if n)
        for name, (_, counts) in trays.items()
    )
    return Drawing(WIDTH, max(HEIGHT, bottom), [*parts, *in_front, note], alt)
