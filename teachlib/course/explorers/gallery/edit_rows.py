"""The explorer in which the reader changes the classes of rows."""

import math
from collections.abc import Callable
from itertools import accumulate
from typing import Any

import numpy as np

from teachlib.course.explorers.controls import Free, Slider, Switch
from teachlib.course.explorers.registry import Explorer, cache_by_language
from teachlib.course.explorers.shared import panels
from teachlib.course.explorers.shared.data import Data, by_gain, on_table
from teachlib.learning.reasons import Decision
from teachlib.measures import entropy_of_counts
from teachlib.pictures import marks, svg
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import HEIGHT, SMALL, WIDTH, Drawing
from teachlib.pictures.wrapping import told_apart
from teachlib.tables.cells import Cells
from teachlib.words import label, later, say, sentences

PAGE, WIDEST = 17, 640  # the rows, and the width, of the table that can be edited
NUMBERS = 46  # the width of its first column
Flip = Callable[[int], marks.Settings]  # what a click on a row does


class Sheet:
    """A table drawn as lines to click, with as many of its best columns as there is room for."""

    def __init__(self, data: Data) -> None:
        self.data, self.target = data, svg.shortened(label(data.y.name), 120)
        self.class_names = {name: line for name, [line] in told_apart(data.classes, 120).items()}
        longest = max(svg.text_width(name, 15) for name in self.class_names.values())
        self.class_width = max(40 + longest, 12 + svg.text_width(self.target, 16))

        headings, needed, chosen = told_apart(data.X, 130), NUMBERS + self.class_width, {}
        for name in data.ranked():
            texts = [headings[name][0], *_written(data.X[name])]
            width = 14 + max(svg.text_width(text, 15) for text in set(texts))
            if needed + width <= WIDEST:
                chosen[name], needed = (texts, width), needed + width
        self.columns = [chosen[name][0] for name in data.X if name in chosen]
        widths = [chosen[name][1] for name in data.X if name in chosen]

        self.width, self.line_height = max(WIDTH, needed), max(24, min(38, 300 // len(data.all)))
        spare = (self.width - needed) / (len(widths) + 1)
        *self.lefts, self.class_left = accumulate(width + spare for width in [NUMBERS, *widths])
        if needed > WIDTH:  # a phone will scroll it, so the class goes first, where it is seen
            self.lefts = [left + self.class_width + 4 for left in self.lefts]
            self.class_left = NUMBERS + 4

    def drawn(self, rows: range, codes: np.ndarray, flip: Flip) -> Drawing:
        headings = [say("row"), self.target, *(column[0] for column in self.columns)]
        parts = [self._texts(headings, 18, font_weight=600, font_size=SMALL)]
        for place, row in enumerate(rows):
            parts.append(self._row(row, codes[row], 26 + self.line_height * place, flip))
        classes = ", ".join(label(self.data.classes[codes[row]]) for row in rows)
        alt = say("The rows. Their classes are {classes}.", classes=classes)
        height = 28 + self.line_height * min(PAGE, len(codes))
        return Drawing(self.width, max(HEIGHT, height), parts, alt)

    def _row(self, row: int, code: int, top: float, flip: Flip) -> str:
        name, number = self.data.classes[code], self.data.numbers[row]
        words, colour = self.class_names[name], self.data.colours[name]
        left, height, y = self.class_left - 4, self.line_height - 2, top + self.line_height / 2 + 4
        shapes = svg.rect(0, top, self.width, height, svg.GREY, rx=5, opacity=0.12)
        shapes += svg.rect(left, top, self.class_width, height, colour, rx=5, opacity=0.45)
        shapes += self._texts([number, words, *(column[row + 1] for column in self.columns)], y)
        if code != self.data.codes[row]:
            shapes += svg.text(left + self.class_width - 12, y, "↺")
        action = say("flip row {row}: {name}", row=number, name=words)
        return marks.named(f"row {row}", marks.clickable(shapes, action, flip(row)))

    def _texts(self, texts: list[Any], y: float, **style: Any) -> str:
        pairs = zip([6, self.class_left + 2, *self.lefts], texts, strict=True)
        return "".join(svg.text(x, y, text, "start", **style) for x, text in pairs)


def _written(cells: Cells) -> list[str]:
    in_full = {v: f"{v:.5g}" if isinstance(v, float) else label(v) for v in cells}
    short = told_apart(set(in_full.values()), 130, size=SMALL)
    return [short[in_full[value]][0] for value in cells]


def _picture(sheet: Sheet, flips: list[int], rows: range, flip: Flip, reset: Any) -> Picture:
    """Each time that a row is among the flips, it moves on to the next class."""
    data = sheet.data
    turns = np.bincount(np.array(flips, int), minlength=len(data.all))
    codes = (data.codes + turns) % len(data.classes)
    decision = data.decide(codes=codes)
    caption = say(
        "The class has entropy {entropy:.3f}. {verdict}",
        entropy=entropy_of_counts(decision.node.counts.values()),
        verdict=_verdict(data, decision),
    )
    lines = panels.entries(data, decision, by_gain(decision)[: panels.MOST_COLUMNS])
    lines = [line._replace(wins=line.wins and line.score > 0) for line in lines]
    side = panels.contest_panel(data, say("gain (bits)"), lines, len(data.X), longest=1)
    button = marks.button(say("Put them back"), reset if (codes != data.codes).any() else None)
    return figure(caption, sheet.drawn(rows, codes, flip), side, buttons=button)


def _verdict(data: Data, decision: Decision) -> str:
    if not (best := decision.winner) or best.gain <= 0:
        return say("No column gains anything.")
    wins = say(
        "The best first question is {name}, with a gain of {gain:.3f}.",
        name=data.short[best.column],
        gain=best.gain,
    )
    return sentences(wins, panels.tied(data, decision))


def _edit_own() -> Explorer:
    """Its eight rows have a switch each, so that the site can draw every case beforehand."""
    sheet, switches = Sheet(Data.own("matchmaking")), [f"flip_{row}" for row in range(8)]

    def picture(**state: bool) -> Picture:
        flips = [row for row, name in enumerate(switches) if state[name]]
        reset = dict.fromkeys(switches, False)
        return _picture(
            sheet, flips, range(8), lambda row: {switches[row]: row not in flips}, reset
        )

    controls = {name: Switch(f"flip row {row}", hidden=True) for row, name in enumerate(switches)}
    return Explorer(picture, controls, later("Click a row to flip its result."))


@on_table(_edit_own)
def edit_rows(data: Data) -> Explorer:
    """Change the classes of some rows, and watch the ranking of the columns."""
    sheet, n_pages = cache_by_language(Sheet), math.ceil(len(data.all) / PAGE)

    def picture(flips: list[int], page: int) -> Picture:
        rows = range(len(data.all))[PAGE * (page - 1) : PAGE * page]
        return _picture(sheet(data), flips, rows, lambda r: {"flips": [*flips, r]}, {"flips": []})

    page = Slider(later("page of rows"), range(1, n_pages + 1), 1, hidden=n_pages == 1)
    hint = later("Click a row to give it the next class.")
    return Explorer(picture, {"flips": Free("flips", []), "page": page}, hint)
