"""The explorer of C4.5's cautious estimate of a leaf's errors."""

import math

import numpy as np

from teachlib.course.explorers.controls import Slider
from teachlib.course.explorers.registry import explorer
from teachlib.course.explorers.shared.charts import QUARTERS
from teachlib.measures import pessimistic_errors
from teachlib.pictures import marks, svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import DASHED, Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREY, HEIGHT, ORANGE, PAPER, PURPLE, WIDTH, Drawing
from teachlib.words import later, plural, say

SIZES = [1, 2, 3, 4, 6, 9, 14, 16, 25, 50, 100]
MOST_ERRORS = 10


@explorer(
    later(
        "Click one of the first rows to set the errors. Drag the point to change the size of the "
        "leaf."
    ),
    rows=Slider(later("rows in the leaf, N"), SIZES, 6),
    errors=Slider(
        later("errors, E"), lambda rows: range(min(rows, MOST_ERRORS) + 1), 0, given="rows"
    ),
    confidence=Slider(later("confidence, CF"), [0.01, 0.05, 0.1, 0.25, 0.5], 0.25),
)
def error_bound(rows: int, errors: int, confidence: float) -> Picture:
    """The error rate that a leaf showed, and the one that C4.5 charges it for."""
    charged = float(pessimistic_errors(rows, errors, confidence))
    x_axis = Axis(say("rows in the leaf, N"), {math.log(n): str(n) for n in (1, 3, 10, 30, 100)})
    y_axis = Axis(say("error rate"), QUARTERS, (0, 1.05), "{:.0%}")
    plot = Plot(x_axis, y_axis, {say("seen"): ORANGE, say("charged"): PURPLE})
    sizes = np.geomspace(max(errors, 1), 100, 50)
    plot.curve(np.log(sizes), errors / sizes, ORANGE, **DASHED)
    plot.curve(np.log(sizes), pessimistic_errors(sizes, errors, confidence) / sizes, PURPLE)
    here, large_enough = math.log(rows), [size for size in SIZES if size >= errors]
    plot.curve([here, here], [errors / rows, charged / rows], PURPLE, 9, opacity=0.3)
    plot.dot(here, errors / rows, ORANGE)
    plot.drag(say("rows in the leaf"), plot.track("rows", large_enough, at=np.log(large_enough)))
    plot.handle(here, charged / rows, PURPLE)
    plot.note(here, charged / rows, f"{charged / rows:.1%}")
    caption = say(
        "A leaf with {errors} in {rows} was wrong {seen:.1%} of the time. It is charged "
        "for a rate of {rate:.1%}, which is {charged:.4f} errors.",
        errors=plural(errors, "{n} error", "{n} errors"),
        rows=plural(rows, "{n} row", "{n} rows"),
        seen=errors / rows,
        rate=charged / rows,
        charged=charged,
    )
    return figure(caption, _leaf(rows, errors, charged), plot.drawn(caption))


def _leaf(rows: int, errors: int, charged: float) -> Drawing:
    """A tile for each row: first the wrong ones, then as many more as the leaf is charged for."""
    key = {say("wrong"): ORANGE, say("charged as well"): PURPLE, say("right"): GREY}
    parts = [svg.legend(key.items(), 30, WIDTH)[0]]
    abreast = math.ceil(math.sqrt(rows))
    size = min(280 / abreast, 96)
    left = (WIDTH - size * abreast) / 2
    top = (HEIGHT + 26 - size * math.ceil(rows / abreast)) / 2
    for row in range(rows):
        x, y, side = left + size * (row % abreast), top + size * (row // abreast), size * 0.9
        tile = svg.rect(x, y, side, side, GREY, opacity=0.3)
        if row < errors:
            tile = svg.rect(x, y, side, side, ORANGE)
            cross = f"M{x + side / 3:.1f} {y + side / 3:.1f}l{side / 3:.1f} {side / 3:.1f}"
            cross += f"m0 {-side / 3:.1f}l{-side / 3:.1f} {side / 3:.1f}"
            tile += svg.tag("path", d=cross, stroke=PAPER, stroke_width=side / 12)
        elif row < charged:
            tile += svg.rect(x, y, side * min(charged - row, 1), side, PURPLE)
        if row < MOST_ERRORS:
            wanted = row if row < errors else row + 1
            words = plural(wanted, "make it {n} error", "make it {n} errors")
            tile = marks.clickable(tile, words, {"errors": wanted})
        parts.append(marks.named(f"row {row}", tile) if row < MOST_ERRORS else tile)
    alt = say(
        "A leaf of {rows}, with {errors} wrong and {charged:.2f} charged for.",
        rows=plural(rows, "{n} row", "{n} rows"),
        errors=errors,
        charged=charged,
    )
    return Drawing(WIDTH, HEIGHT, parts, alt)
