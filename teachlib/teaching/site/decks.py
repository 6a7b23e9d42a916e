"""A lesson's slides, from each cell's `metadata.slideshow`. docs/slides.md has the convention.

A slide holds its own words. For code, outputs and notes it names a cell, and slides.js fetches
them from the page.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from teachlib.teaching.site import prose
from teachlib.words import value_error

Cell = dict[str, Any]
WRITTEN = {"headline", "text", "show"}  # what we add to Jupyter's convention
PAUSE = ". . ."
HEADING = re.compile(r"#{1,3} +(.*)")
BORROWED = re.compile(r"!\[\]\(#([\w-]+)(?:/(output|code|both|solution|\d+(?:-\d+)?))?\)")
FOLD = re.compile(r"</?details>|<summary>.*?</summary>")
IMPORTS = re.compile(r"(?:(?:import |from |%|#).*(?:\n|\Z)|\n)*")
LINES, LETTERS, PICTURE_LINES = 11, 65, 8  # the room on a slide, when we must divide a lesson


@dataclass
class Part:
    step: int  # how many key presses it waits for
    html: str = ""
    cell: int | None = None
    show: str = ""


@dataclass
class Slide:
    headline: str
    cell: int
    parts: list[Part] = field(default_factory=list)
    notes: list[int] = field(default_factory=list)
    step: int = 0
    lines: int = 0


class Deck:
    def __init__(self, cells: list[Cell]) -> None:
        self.cells = cells
        self.slides: list[Slide] = []
        self.places = {cell.get("id"): place for place, cell in enumerate(cells)}
        for place, cell in enumerate(cells):
            plan = cell["metadata"].get("slideshow", {})
            if plan.get("slide_type") or plan.keys() & WRITTEN:
                self._follow(place, plan)
            elif cell["cell_type"] != "code":
                self._improvise(place)
            elif "setup" not in tags_of(cell):
                self._improvise_code(place)
        self.slides = [slide for slide in self.slides if slide.headline or slide.parts]

    def _follow(self, place: int, plan: dict[str, str]) -> None:
        """Do as the cell's metadata says."""
        cell, kind = self.cells[place], plan.get("slide_type")
        if kind == "notes" and self.slides:
            self.slides[-1].notes.append(place)
        if kind in ("notes", "skip"):
            return
        is_code, text = cell["cell_type"] == "code", plan.get("text", "")
        show = plan.get("show", "output" if cell.get("outputs") else "code")
        is_noted = not is_code and (bool(text) or show == "none")
        blocks = prose.blocks(text if is_code or is_noted else FOLD.sub("", cell["source"]))
        headline = plan.get("headline")
        if blocks and (heading := HEADING.fullmatch(blocks[0])):
            headline, blocks = headline or heading[1], blocks[1:]
        if headline or kind in ("slide", "subslide") or not self.slides:
            self._start(place, headline or ("" if kind == "slide" else None))
        elif kind == "fragment":
            self.slides[-1].step += 1
        first = len(self.slides) - 1
        for block in blocks:
            self._add(place, block)
        is_placed = cell.get("id") in dict(BORROWED.findall(text))  # by its own text
        if is_code and show != "none" and not is_placed:
            self._borrow(place, show)
        if plan.keys() & WRITTEN:  # a cell that a teacher puts after this gets a slide of its own
            self.slides[-1].lines = LINES
        if is_noted:
            for slide in self.slides[first:]:
                slide.notes.append(place)

    def _improvise(self, place: int) -> None:
        """A heading starts a slide, and so does a full one. An answer waits for a key press."""
        cell = self.cells[place]
        blocks = prose.blocks(FOLD.sub("", cell["source"]))
        for number, group in enumerate(_groups(blocks)):
            if not HEADING.fullmatch(group[0]):
                self._make_room(place, sum(map(_lines, group)))
            if number == 0 and "reveal" in tags_of(cell) and self.slides[-1].parts:
                self.slides[-1].step += 1
            for block in group:
                self._add(place, block)

    def _improvise_code(self, place: int) -> None:
        cell = self.cells[place]
        outputs = cell.get("outputs", [])
        pages = "".join("".join(o.get("data", {}).get("text/html", "")) for o in outputs)
        is_answer_box = "exercise" in tags_of(cell)
        if not is_answer_box and (steps := pages.split('class="tl-step"')[1:]):
            self._spread(place, steps)
            return
        if not outputs and IMPORTS.fullmatch(cell["source"]):
            return
        printed = "".join("".join(output.get("text", "")) for output in outputs)
        lines = len((cell["source"] + "\n" + printed).splitlines()) * 2 // 3
        has_picture = pages or any("image/png" in output.get("data", ()) for output in outputs)
        self._make_room(place, 0 if is_answer_box else PICTURE_LINES if has_picture else lines + 1)
        if not has_picture and not is_answer_box:
            self._borrow(place, "code")
        if place and "predict" in tags_of(self.cells[place - 1]) and self.slides[-1].parts:
            self.slides[-1].step += bool(outputs)
        if outputs or is_answer_box:
            self._borrow(place, "output")

    def _spread(self, place: int, steps: list[str]) -> None:
        """A worked calculation goes over as many slides as its steps need. Each step is HTML."""
        for number, step in enumerate(steps, 1):
            rows = step.count("<tr") + step.count("<div") + LINES * step.count("<img")
            if step.count("<div") > step.count("</div") and self.slides:  # others are inside it
                self.slides[-1].lines = LINES
            self._make_room(place, rows)
            self._borrow(place, str(number))

    def _make_room(self, place: int, lines: int) -> None:
        if not self.slides or (self.slides[-1].parts and lines > LINES - self.slides[-1].lines):
            self._start(place, None)
        self.slides[-1].lines += lines

    def _start(self, place: int, headline: str | None) -> None:
        """With None, the slide keeps the headline of the one before."""
        before = self.slides[-1].headline if self.slides else ""
        self.slides.append(Slide(before if headline is None else prose.line(headline), place))

    def _add(self, place: int, block: str) -> None:
        if heading := HEADING.fullmatch(block):
            self._start(place, heading[1])
        elif block == PAUSE:
            self.slides[-1].step += 1
        elif borrowed := BORROWED.fullmatch(block):
            if borrowed[1] not in self.places:
                raise value_error("A slide shows the cell {id}, but there is none.", id=borrowed[1])
            self._borrow(self.places[borrowed[1]], borrowed[2] or "output")
        else:
            self.slides[-1].parts.append(Part(self.slides[-1].step, prose.markdown(block)))

    def _borrow(self, place: int, show: str) -> None:
        for piece in ["code", "output"] if show == "both" else [show]:
            self.slides[-1].parts.append(Part(self.slides[-1].step, cell=place, show=piece))


def tags_of(cell: Cell) -> list[str]:
    return cell["metadata"].get("tags", [])


def _groups(blocks: list[str]) -> list[list[str]]:
    """A formula, list or table stays with the sentence that leads into it."""
    groups: list[list[str]] = []
    for block in blocks:
        if groups and re.match(r"\$\$|[-*|] |\d+\. |```", block):
            groups[-1].append(block)
        else:
            groups.append([block])
    return groups


def _lines(block: str) -> int:
    """Roughly how many lines of a slide some Markdown takes."""
    if block.startswith(("![", "<img")):
        return PICTURE_LINES
    if block.startswith("$$"):
        return 3
    return sum(len(line.encode()) // LETTERS + 1 for line in block.splitlines())
