"""The contest at a node: each column's score, over the groups into which it would deal the rows."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from teachlib.pictures import marks, svg
from teachlib.pictures.classes import Colours, class_bar
from teachlib.pictures.svg import GREEN, GREY, SMALL
from teachlib.words import Text, say

WIDTH, TOP, LINE = 330, 28, 41
STRIP = WIDTH - 20


class Entry(NamedTuple):
    name: str
    score: float
    groups: Sequence[Mapping[Any, float]]  # each branch's counts by class
    wins: bool = False
    out: str = ""  # why it cannot win, whatever its score
    settings: marks.Settings | None = None  # what a click on it does


def contest(title: Text, entries: Sequence[Entry], longest: float, colours: Colours) -> str:
    """A score of `longest` fills its bar. The whole is TOP high, and LINE more for each entry."""
    parts = [svg.text(8, 18, svg.shortened(title, STRIP, 16), "start", font_weight=600)]
    for place, entry in enumerate(entries):
        y, colour = TOP + LINE * place, GREEN if entry.wins else GREY
        tint = 0.16 if entry.wins else 0.1 * bool(entry.settings)
        shapes = [
            svg.rect(2, y, WIDTH - 4, LINE - 3, colour, rx=6, opacity=tint),
            svg.text(10, y + 17, entry.name, "start"),
            svg.rect(202, y + 6, max(1.0, 68 * min(1, entry.score / longest)), 13, colour, rx=2),
            svg.text(WIDTH - 8, y + 17, f"{entry.score:.3f}", "end"),
            svg.text(10, y + 34, entry.out, "start", font_size=SMALL, opacity=0.7)
            if entry.out
            else _groups(entry.groups, colours, y + 24),
        ]
        line = "".join(shapes)
        if entry.settings:
            words = say("ask {name}: {score:.3f}", name=entry.name, score=entry.score)
            line = marks.clickable(line, words, entry.settings)
        parts.append(marks.named(f"column {entry.name}", line))
    return "".join(parts)


def _groups(groups: Sequence[Mapping[Any, float]], colours: Colours, y: float) -> str:
    """A bar for each branch, as long as its share of the rows."""
    total = sum(sum(counts.values()) for counts in groups)
    gap = min(10, 120 / max(1, len(groups)))
    parts, x, scale = [], 10.0, (STRIP - gap * (len(groups) - 1)) / (total or 1)
    for counts in groups:
        width = scale * sum(counts.values())
        parts.append(class_bar(counts, colours, x, y, width, 9))
        x += width + gap
    return "".join(parts)
