"""chord, error_rate and three_measures: a split as a chord under a curve."""

import numpy as np

from teachlib.course.explorers.controls import Slider, steps
from teachlib.course.explorers.registry import explorer
from teachlib.course.explorers.shared.charts import QUARTERS, P
from teachlib.measures import ENTROPY, GINI, Impurity
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, GREY, INK, PURPLE, Drawing
from teachlib.words import Text, later, say, sentences

SHARES = steps(0, 1, 0.05)
MOVED = range(0, 101, 5)
ENTROPY_AXIS = Axis(later("entropy (bits)"), QUARTERS, (0, 1.16))
PARENT = 0.3
BRANCH_SHARES = {"left": steps(0, 0.28, 0.02), "right": steps(0.32, 1, 0.02)}
BRANCHES = {"left": later("left branch"), "right": later("right branch")}
ERROR_RATE = Impurity("error rate", "E", lambda counts: 1 - max(counts) / sum(counts))
MEASURES = {
    later("entropy"): ENTROPY,
    later("Gini impurity"): GINI,
    later("error rate"): ERROR_RATE,
}


def _height(measure: Impurity, share: float) -> float:
    return measure.of_counts([share, 1 - share])


def _draw_chord(
    plot: Plot, measure: Impurity, ends: list[float], left_weight: float
) -> tuple[float, float, float]:
    """Gives the parent's share, its height on the curve, and the chord's height under it."""
    weights, heights = [left_weight, 1 - left_weight], [_height(measure, end) for end in ends]
    share, after = np.dot(weights, ends), np.dot(weights, heights)
    before = _height(measure, share)
    plot.curve(P, [_height(measure, p) for p in P.tolist()], PURPLE, 4)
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
    share, before, after = _draw_chord(plot, ENTROPY, [left, right], weight)
    branches = {"left": say("the left branch"), "right": say("the right branch")}
    for side, end in {"left": left, "right": right}.items():
        plot.handle(end, _height(ENTROPY, end), GREY, branches[side], plot.track(side, SHARES))
    plot.note(share, before, "H(Y)")
    plot.note(share, after, "H(Y | X)", below=True)
    gap = say("The chord is {gap:.3f} lower than the arch.", gap=before - after)
    if left == right:
        gap = say("Both branches have the parent's mix, so there is no gap.")
    caption = say(
        "The parent has a share of {share:.3f}, so H(Y) = {before:.3f}. The branches average H(Y "
        "| X) = {after:.3f}. {gap}",
        share=share,
        before=before,
        after=after,
        gap=gap,
    )
    alt = say("An arch, with a chord under it.")
    return figure(caption, plot.drawn(sentences(alt, caption)))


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
    for measure, axis in [(ERROR_RATE, errors), (ENTROPY, ENTROPY_AXIS)]:
        plot = Plot(Axis(say("share of yes"), QUARTERS), axis)
        share, before, after = _draw_chord(plot, measure, ends, sum(branches[0]) / 800)
        right_ends = [(300 - rows) / (400 - 2 * rows) for rows in MOVED]
        plot.drag(say("the right branch"), plot.track("moved", MOVED, at=right_ends))
        plot.dot(ends[0], _height(measure, ends[0]), GREY)
        plot.handle(ends[1], _height(measure, ends[1]), GREY)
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
    later("Drag either branch along any of the three curves. Each green bar is a gain."),
    left=Slider(BRANCHES["left"], BRANCH_SHARES["left"], 0.06, "{:.0%} yes"),
    right=Slider(BRANCHES["right"], BRANCH_SHARES["right"], 0.8, "{:.0%} yes"),
)
def three_measures(left: float, right: float) -> Picture:
    """One split, scored by entropy, by Gini impurity and by the error rate."""
    on_left = (right - PARENT) / (right - left)  # so that the branches add up to the parent
    shares = {"left": left, "right": right}
    panels = [_arch(name, measure, shares, on_left) for name, measure in MEASURES.items()]
    caption = say(
        "The parent is {parent:.0%} yes. The left branch takes {left:.0%} of its rows, and "
        "the right branch {right:.0%}.",
        parent=PARENT,
        left=on_left,
        right=1 - on_left,
    )
    return figure(caption, *panels)


def _arch(name: Text, measure: Impurity, shares: dict[str, float], on_left: float) -> Drawing:
    top = _height(measure, 0.5)
    y_axis = Axis(name, [0, top / 2, top], (-0.06 * top, 1.1 * top))
    x_axis = Axis(say("share of yes"), [0, PARENT, 0.5, 1], (-0.06, 1.03))
    plot = Plot(x_axis, y_axis, None, 280, 290)
    _, before, after = _draw_chord(plot, measure, [*shares.values()], on_left)
    for side, share in shares.items():
        track = plot.track(side, BRANCH_SHARES[side])
        plot.handle(share, _height(measure, share), GREY, BRANCHES[side], track)
    gain = say("gain {gain:.3f}", gain=abs(before - after))
    plot.heading(gain)
    alt = say(
        "The curve of {name}, with a chord between the two branches: {gain}.", name=name, gain=gain
    )
    return plot.drawn(alt)
