"""The explorer in which the reader invents a question, by dealing rows into two branches."""

from collections.abc import Collection
from itertools import combinations

from teachlib.course.explorers.controls import Menu, Slider
from teachlib.course.explorers.registry import explorer
from teachlib.course.explorers.shared.charts import shaded_area
from teachlib.pictures import marks, svg
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREY, HEIGHT, PAPER, WIDTH, Drawing, class_colour
from teachlib.words import later, plural, say

RESULTS = {"agree": 3, "refuse": 5}
SIDES = {"left": 8, "right": 204}  # where each tray starts
HEADINGS = {"left": later("left: {rows}"), "right": later("right: {rows}")}
MOVES = {
    "left": later("move {result} row {row} to the left"),
    "right": later("move {result} row {row} to the right"),
}
TRAY_TOP, TRAY_WIDTH = 130, 188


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
    caption, blocks = shaded_area({names[side]: pile for side, pile in counts.items() if sum(pile)})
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
