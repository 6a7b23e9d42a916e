"""The explorer in which the reader changes the classes of rows."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from teachlib.course.explorers.controls import Free, Slider, Switch
from teachlib.course.explorers.registry import Explorer, cache_by_language
from teachlib.course.explorers.shared import panels
from teachlib.course.explorers.shared.data import Data, on_table
from teachlib.measures import entropy_of_counts
from teachlib.pictures import marks, svg
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import HEIGHT, SMALL, WIDTH, Drawing
from teachlib.pictures.wrapping import told_apart
from teachlib.words import label, later, say, sentences

PAGE, WIDEST = 17, 640  # the rows, and the width, of the table that can be edited


class Editor:
    """A table whose classes can be changed. A flip moves a row on to the next class."""

    def __init__(self, data: Data) -> None:
        self.data = data
        self.cells: dict[Hashable, list[str]] = {}  # a column's heading, and then its rows
        self.widths: dict[Hashable, float] = {}
        self.class_names = told_apart(data.classes, 120)
        self.target = svg.shortened(label(data.y.name), 120)
        widths = [40 + svg.text_width(name, 15) for [name] in self.class_names.values()]
        self.class_width = max(*widths, 12 + svg.text_width(self.target, 16))
        headings = told_apart(data.X, 130)
        for name in data.ranked():  # as many of the best columns as there is room for
            values = {v: f"{v:.5g}" if isinstance(v, float) else label(v) for v in data.X[name]}
            short = told_apart(set(values.values()), 130, size=SMALL)
            texts = [headings[name][0], *(short[values[v]][0] for v in data.X[name])]
            width = 14 + max(svg.text_width(text, 15) for text in set(texts))
            if sum(self.widths.values()) + width + self.class_width + 46 <= WIDEST:
                self.cells[name], self.widths[name] = texts, width

    def picture(
        self, flips: Sequence[int], rows: range, flip: Callable[[int], marks.Settings], reset: Any
    ) -> Picture:
        data, turns = self.data, np.bincount(np.array(flips, int), minlength=len(self.data.all))
        codes = (data.codes + turns) % len(data.classes)
        decision = data.decide(codes=codes)
        verdict = say("No column gains anything.")
        if (best := decision.winner) and best.gain > 0:
            name = data.short[best.column]
            verdict = say(
                "The best first question is {name}, with a gain of {gain:.3f}.",
                name=name,
                gain=best.gain,
            )
            verdict = sentences(verdict, panels.tied(data, decision))
        before = entropy_of_counts(decision.node.counts.values())
        caption = say(
            "The class has entropy {entropy:.3f}. {verdict}", entropy=before, verdict=verdict
        )
        ranked = sorted(decision.entrants, key=lambda entrant: -round(entrant.gain, 9))
        lines = panels.entries(data, decision, ranked[: panels.MOST_COLUMNS])
        lines = [line._replace(wins=line.wins and line.score > 0) for line in lines]
        side = panels.contest_panel(data, say("gain (bits)"), lines, len(ranked), longest=1)
        button = marks.button(say("Put them back"), reset if (codes != data.codes).any() else None)
        return figure(caption, self._table(rows, codes, flip), side, buttons=button)

    def _table(self, rows: range, codes: np.ndarray, flip: Callable[[int], Any]) -> Drawing:
        data, names = self.data, [name for name in self.data.X if name in self.cells]
        needed = 46 + sum(self.widths.values()) + self.class_width
        width, n_lines = max(WIDTH, needed), min(PAGE, len(data.all))
        spare, height = (width - needed) / (len(names) + 1), max(24, min(38, 300 // n_lines))
        *lefts, at = np.cumsum([46 + spare, *(self.widths[n] + spare for n in names)]).tolist()
        if needed > WIDTH:  # a phone will scroll it, so the class goes first, where it is seen
            lefts, at = [x + self.class_width + 4 for x in lefts], 50

        def line(row: int, y: float, number: Any, words: str, **style: Any) -> str:
            texts = [number, words, *(self.cells[name][row + 1] for name in names)]
            pairs = zip([6, at + 2, *lefts], texts, strict=True)
            return "".join(svg.text(x, y, text, "start", **style) for x, text in pairs)

        parts = [line(-1, 18, say("row"), self.target, font_weight=600, font_size=SMALL)]
        classes = [data.classes[codes[row]] for row in rows]
        for place, (row, name) in enumerate(zip(rows, classes, strict=True)):
            top, number, [words] = 26 + height * place, data.numbers[row], self.class_names[name]
            y, colour = top + height / 2 + 4, data.colours[name]
            shapes = svg.rect(0, top, width, height - 2, svg.GREY, rx=5, opacity=0.12)
            shapes += svg.rect(
                at - 4, top, self.class_width, height - 2, colour, rx=5, opacity=0.45
            )
            shapes += line(row, y, number, words)
            if codes[row] != data.codes[row]:
                shapes += svg.text(at + self.class_width - 16, y, "↺")
            action = say("flip row {row}: {name}", row=number, name=words)
            mark = marks.clickable(shapes, action, flip(row))
            parts.append(marks.named(f"row {row}", mark))
        alt = say("The rows. Their classes are {classes}.", classes=", ".join(map(label, classes)))
        return Drawing(width, max(HEIGHT, 28 + height * n_lines), parts, alt)


def _edit_own() -> Explorer:
    """Its eight rows have a switch each, so that the site can draw every case beforehand."""
    editor, switches = Editor(Data.own("matchmaking")), [f"flip_{row}" for row in range(8)]

    def picture(**state: bool) -> Picture:
        flips = [row for row, name in enumerate(switches) if state[name]]
        reset = dict.fromkeys(switches, False)
        return editor.picture(flips, range(8), lambda row: {switches[row]: row not in flips}, reset)

    controls = {name: Switch(f"flip row {row}", hidden=True) for row, name in enumerate(switches)}
    return Explorer(picture, controls, later("Click a row to flip its result."))


@on_table(_edit_own)
def edit_rows(data: Data) -> Explorer:
    """Change the classes of some rows, and watch the ranking of the columns."""
    editor, n_pages = cache_by_language(Editor), math.ceil(len(data.all) / PAGE)

    def picture(flips: list[int], page: int) -> Picture:
        rows = range(len(data.all))[PAGE * (page - 1) : PAGE * page]
        reset: marks.Settings = {"flips": []}
        return editor(data).picture(flips, rows, lambda row: {"flips": [*flips, row]}, reset)

    page = Slider(later("page of rows"), range(1, n_pages + 1), 1, hidden=n_pages == 1)
    hint = later("Click a row to give it the next class.")
    return Explorer(picture, {"flips": Free("flips", []), "page": page}, hint)
