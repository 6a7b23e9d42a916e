"""Explorers in which the picture is the argument: chords under a curve, and the chain rule."""

from collections.abc import Callable
from typing import Any

import numpy as np

from teachlib import measures
from teachlib.course.explorers.bits import QUARTERS
from teachlib.course.explorers.coins import P
from teachlib.course.explorers.controls import Menu, Slider, steps
from teachlib.course.explorers.recipes import explorer
from teachlib.pictures import svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, GREY, HEIGHT, INK, PURPLE, WIDTH, Drawing
from teachlib.reading.bundled import bundled
from teachlib.words import later, say

SHARES = steps(0, 1, 0.05)
MOVED = range(0, 101, 5)
ENTROPY_AXIS = Axis(later("entropy (bits)"), QUARTERS, (0, 1.16))


def _draw_chord(
    plot: Plot, curve: Callable[[Any], Any], ends: list[float], left_weight: float
) -> tuple[float, float, float]:
    """Gives the parent's share, its height on the curve, and the chord's height under it."""
    weights, heights = [left_weight, 1 - left_weight], curve(np.array(ends))
    share, after = np.dot(weights, ends), np.dot(weights, heights)
    before = curve(share)
    plot.curve(P, curve(P), PURPLE, 4)
    plot.curve(ends, heights, INK, 2)
    plot.curve([share, share], [after, before], GREEN, 7)
    plot.dot(share, before, PURPLE, 6)
    plot.dot(share, after, INK, 5)
    return share, before, after


@explorer(
    later("Drag either end of the chord along the arch."),
    left=Slider(later("share of agree on the left"), SHARES, 0.0, "{:.2f}"),
    right=Slider(later("share of agree on the right"), SHARES, 0.5, "{:.2f}"),
    weight=Slider(later("rows that go left"), [0.25, 0.5, 0.75], 0.25, "{:.0%}"),
)
def chord(left: float, right: float, weight: float) -> Picture:
    """Why a question cannot add uncertainty on average: a chord lies under the arch."""
    plot = Plot(
        Axis(say("share of agree"), QUARTERS),
        ENTROPY_AXIS,
        {say("arch"): PURPLE, say("gap"): GREEN},
    )
    share, before, after = _draw_chord(plot, measures.binary_entropy, [left, right], weight)
    branches = {"left": say("the left branch"), "right": say("the right branch")}
    for side, end in {"left": left, "right": right}.items():
        height = measures.binary_entropy(end)
        plot.handle(end, height, GREY, branches[side], plot.track(side, SHARES))
    plot.note(share, before, "H(Y)")
    plot.note(share, after, "H(Y | X)", below=True)
    gap = say("The chord is {gap:.3f} lower than the arch.", gap=before - after)
    caption = say(
        "The parent has a share of {share:.3f}, so H(Y) = {before:.3f}. The branches average H(Y "
        "| X) = {after:.3f}. {gap}",
        share=share,
        before=before,
        after=after,
        gap=gap
        if left != right
        else say("Both branches have the parent's mix, so there is no gap."),
    )
    alt = say("An arch, with a chord under it.")
    return figure(caption, plot.drawn(f"{alt} {caption}"))


def _error_rate(share: Any) -> Any:
    return np.minimum(share, 1 - share)


@explorer(
    later("Drag the right end of a chord. Split A is at 0, and split B is at 100."),
    moved=Slider(later("yes and no rows moved left"), MOVED, 0),
)
def error_rate(moved: int) -> Picture:
    """Splits of 400 yes and 400 no that the error rate cannot tell apart, and entropy can."""
    branches = [(100 + moved, 300 + moved), (300 - moved, 100 - moved)]
    ends = [yes / (yes + no) for yes, no in branches]
    errors = Axis(say("error rate"), [0, 0.25, 0.5], (0, 0.58))
    panels, gaps = [], []
    for curve, axis in [(_error_rate, errors), (measures.binary_entropy, ENTROPY_AXIS)]:
        plot = Plot(Axis(say("share of yes"), QUARTERS), axis)
        share, before, after = _draw_chord(plot, curve, ends, sum(branches[0]) / 800)
        right_ends = [(300 - rows) / (400 - 2 * rows) for rows in MOVED]
        plot.drag(say("the right branch"), plot.track("moved", MOVED, at=right_ends))
        plot.dot(ends[0], curve(ends[0]), GREY)
        plot.handle(ends[1], curve(ends[1]), GREY)
        gaps.append(gap := before - after)
        plot.note(share, before, say("gap {gap:.3f}", gap=gap))
        alt = say("{title}: the chord is {gap:.3f} under the curve.", title=axis.title, gap=gap)
        panels.append(plot.drawn(alt))
    left, right = (f"{yes} yes, {no} no" for yes, no in branches)
    caption = say(
        "Left: {left}. Right: {right}. The error rate falls by {errors:.3f}, and the entropy by "
        "{bits:.3f} bits.",
        left=left,
        right=right,
        errors=gaps[0],
        bits=gaps[1],
    )
    return figure(caption, *panels)


@explorer(
    later("Y is the result. Choose the column X."),
    column=Menu(later("X is"), ["height", "house", "character"], "character"),
)
def chain_rule(column: str) -> Picture:
    """The joint entropy of two columns as one bar, which can be read from either end."""
    dates = bundled("matchmaking")
    x, y = dates[column].tolist(), dates["result"].tolist()
    of_x, of_y, joint = map(measures.entropy, [x, y, zip(x, y, strict=True)])

    def at(bits: float) -> float:
        return 10 + 198 * bits  # the same scale for every column

    def brace(start: float, end: float, name: str, tips: float, back: float) -> str:
        left, right = at(start) + 2, at(end) - 2
        corners = [(left, tips), (left, back), (right, back), (right, tips)]
        top = back - 28 if back < tips else back + 20
        return (
            svg.line(corners, INK, 1.5)
            + svg.text((left + right) / 2, top, name, font_weight=600)
            + svg.text((left + right) / 2, top + 19, f"{end - start:.3f}")
        )

    key = [(say("only X"), GREY), (say("shared"), GREEN), (say("only Y"), PURPLE)]
    edges = [0, joint - of_y, of_x, joint]
    parts = [svg.legend(key, 10, WIDTH)[0]]
    for (_, colour), start, end in zip(key, edges, edges[1:], strict=False):
        parts.append(svg.rect(at(start), 120, at(end) - at(start), 64, colour))
    parts += [
        brace(0, of_x, "H(X)", 114, 104),
        brace(of_x, joint, "H(Y | X)", 114, 104),
        brace(0, joint - of_y, "H(X | Y)", 190, 200),
        brace(joint - of_y, joint, "H(Y)", 190, 200),
        brace(0, joint, "H(X, Y)", 256, 266),
    ]
    caption = say(
        "H({column}, result) = {of_x:.3f} + {rest:.3f} ≈ {joint:.3f} bits. The two columns "
        "share {shared:.3f} bits.",
        column=column,
        of_x=of_x,
        rest=joint - of_x,
        joint=joint,
        shared=of_x + of_y - joint,
    )
    return figure(caption, Drawing(WIDTH, HEIGHT, parts, caption))
