"""Explorers of one split: its rows in their branches, and its entropy as an area."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import combinations

import numpy as np

from teachlib.course.explorers.controls import Menu, Slider
from teachlib.course.explorers.registry import Explorer, explorer
from teachlib.course.explorers.shared.data import Data, on_table
from teachlib.course.explorers.shared.panels import dealt
from teachlib.measures import ENTROPY, entropy_of_counts
from teachlib.nodes import PRINTED
from teachlib.pictures import marks, svg
from teachlib.pictures.charts.plots import entropy_blocks
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREY, HEIGHT, PAPER, WIDTH, Drawing, class_colour
from teachlib.pictures.trees.stage import brief
from teachlib.words import later, plural, say

RESULTS = {"agree": 3, "refuse": 5}
SIDES = {"left": 8, "right": 204}  # where each tray starts
HEADINGS = {"left": later("left: {rows}"), "right": later("right: {rows}")}
MOVES = {
    "left": later("move {result} row {row} to the left"),
    "right": later("move {result} row {row} to the right"),
}
TRAY_TOP, TRAY_WIDTH = 130, 188


def _shaded_area(counts: Mapping[str, Sequence[float]]) -> tuple[str, Drawing]:
    """A split's conditional entropy, as a sentence and as blocks. Each branch has its counts."""
    piles = list(counts.values())
    n_rows = sum(map(sum, piles))
    terms = [f"{sum(pile)}/{n_rows} × {entropy_of_counts(pile):.3f}" for pile in piles]
    caption = say(
        "The shaded area is {terms} = {after:.3f} bits. Before asking, it was {before:.3f}.",
        terms=" + ".join(terms if len(terms) <= 5 else [*terms[:3], "…", terms[-1]]),
        after=ENTROPY.after(piles),
        before=entropy_of_counts(np.sum(piles, axis=0)),
    )
    return caption, entropy_blocks(counts).drawn(caption)


def _which(result: str) -> Menu:
    """Which rows are on the left. A slider says only how many, but a dragged row must stay put."""
    return Menu(
        later("which {result} rows", result=result),
        lambda count: list(combinations(range(RESULTS[result]), count)),
        lambda count: tuple(range(count)),
        hidden=True,
        given=result,
    )


@explorer(
    later("Drag a row to the other branch, or click it."),
    agree=Slider(later("agree rows on the left"), range(4), 1),
    refuse=Slider(later("refuse rows on the left"), range(6), 2),
    which_agree=_which("agree"),
    which_refuse=_which("refuse"),
)
def deal(
    agree: int, refuse: int, which_agree: Collection[int], which_refuse: Collection[int]
) -> Picture:
    """Invent a question of your own by dealing the eight rows into two branches."""
    counts = {"left": [agree, refuse], "right": [3 - agree, 5 - refuse]}
    names = dict(zip(SIDES, say("left / right").split(" / "), strict=True))  # not right and wrong
    caption, blocks = _shaded_area(
        {names[side]: pile for side, pile in counts.items() if sum(pile)}
    )
    trays = _trays({"agree": set(which_agree), "refuse": set(which_refuse)}, counts)
    return figure(caption, trays, blocks)


def _trays(on_left: dict[str, set[int]], counts: dict[str, list[int]]) -> Drawing:
    key = [(result, class_colour(code)) for code, result in enumerate(RESULTS)]
    parts = [svg.legend(key, 8, WIDTH)[0]]
    for side, x in SIDES.items():
        middle = x + TRAY_WIDTH / 2
        parts.append(svg.line([(200, 76), (200, 90), (middle, 90), (middle, 104)], GREY, 1.5))
        rows = plural(sum(counts[side]), "{n} row", "{n} rows")
        parts.append(svg.text(middle, 122, HEADINGS[side].with_values(rows=rows)))
        tray = svg.rect(x, TRAY_TOP, TRAY_WIDTH, 190, GREY, rx=12, opacity=0.15)
        parts.append(marks.place(side, tray))
    parts.append(svg.rect(125, 40, 150, 36, PAPER, rx=8, stroke=GREY, stroke_width=1.5))
    parts.append(svg.text(200, 63, say("your question?"), font_weight=600))
    for code, (result, size) in enumerate(RESULTS.items()):
        for row in range(size):
            side, other = ("left", "right") if row in on_left[result] else ("right", "left")
            x = SIDES[side] + 36 + 58 * (row % 3) + 29 * (row // 3)
            y = TRAY_TOP + 37 + 62 * code + 52 * (row // 3)
            token = svg.dot(x, y, class_colour(code), 24)
            token += svg.text(x, y + 7, "✓✗"[code], font_size=20, fill=PAPER)
            moved = sorted(on_left[result] ^ {row})
            settings = {result: len(moved), f"which_{result}": moved}
            words = MOVES[other].with_values(result=result, row=row + 1)
            parts.append(
                marks.named(f"{result} {row}", marks.movable(token, words, {other: settings}))
            )
    alt = "; ".join(
        HEADINGS[side].with_values(rows=f"{a} agree, {r} refuse") for side, (a, r) in counts.items()
    )
    return Drawing(WIDTH, HEIGHT, parts, alt)


@on_table("matchmaking", start="house")
def mosaic(data: Data, start: Hashable = None) -> Explorer:
    """Conditional entropy as an area. A numeric column is cut where it gains the most."""
    cuts = {entrant.column: entrant.threshold for entrant in data.decide().entrants}

    def by_class(rows: np.ndarray) -> list[int]:
        return np.bincount(data.codes[rows], minlength=len(data.classes)).tolist()

    def picture(column: Hashable) -> Picture:
        branches = data.branches(column, data.all, cuts[column])
        counts = {brief(test).answer(PRINTED): by_class(rows) for test, rows in branches.items()}
        caption, blocks = _shaded_area(counts)
        return figure(caption, dealt(data, branches), blocks)

    menu = data.menu(later("ask about"), list(data.X), start or data.ranked()[0])
    hint = later("Choose a column, and watch the rows go to its branches.")
    return Explorer(picture, {"column": menu}, hint)
