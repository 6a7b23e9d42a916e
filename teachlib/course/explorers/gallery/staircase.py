"""The explorer of a tree that predicts an amount."""

import numpy as np

from teachlib.course.explorers.controls import Slider, steps
from teachlib.course.explorers.registry import explorer
from teachlib.measures import squared_error
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import (
    GREY,
    INK,
    ORANGE,
    PURPLE,
)
from teachlib.words import later, say

AMOUNTS = [4.50, 4.75, 4.91, 5.34, 5.80, 7.05, 7.90, 8.23, 8.70, 9.00]  # at x = 1 to 10
CUTS = steps(1.5, 9.5, 1)


def _leaves(amounts: list[float], levels: int) -> list[list[float]]:
    """The amounts in each leaf, from left to right, after up to so many levels of best cuts."""
    if levels == 0 or len(amounts) == 1:
        return [amounts]
    splits = [(amounts[:size], amounts[size:]) for size in range(1, len(amounts))]
    left, right = min(splits, key=lambda sides: sum(map(squared_error, sides)))
    return _leaves(left, levels - 1) + _leaves(right, levels - 1)


def _staircase(cut: float, depth: int) -> tuple[list[list[float]], float]:
    """The leaves of the tree whose root has this cut, and their squared error."""
    leaves = _leaves(AMOUNTS[: int(cut)], depth - 1) + _leaves(AMOUNTS[int(cut) :], depth - 1)
    return leaves, sum(map(squared_error, leaves))


@explorer(
    later("Drag the cut, in either picture. At a greater depth, the tree chooses the other cuts."),
    cut=Slider(later("first cut"), CUTS, 2.5),
    depth=Slider(later("depth"), range(1, 5), 1),
)
def staircase(cut: float, depth: int) -> Picture:
    """A regression tree on ten points. Each leaf predicts the mean of its rows."""
    leaves, error = _staircase(cut, depth)
    xs, means = range(1, 11), [np.mean(leaf) for leaf in leaves for _ in leaf]
    names = say("rows / prediction / errors")  # as one, since alone they would mean counts
    key = dict(zip(names.split(" / "), [INK, PURPLE, ORANGE], strict=True))
    points = Plot(Axis("x", xs, (0.5, 10.5)), Axis("y", range(4, 10), (3.4, 9.5)), key)
    points.upright(cut, GREY)
    points.curve([x + side for x in xs for side in (-0.5, 0.5)], np.repeat(means, 2), PURPLE)
    for x, y, mean in zip(xs, AMOUNTS, means, strict=True):
        points.curve([x, x], [y, mean], ORANGE, 4)
        points.dot(x, y, INK, 4.5)
    errors = [_staircase(other, depth)[1] for other in CUTS]
    heights = Axis.covering(say("squared error"), [0, *errors])
    curve = Plot(Axis(say("first cut"), CUTS[::2], (0.5, 10.5)), heights)
    curve.curve(CUTS, errors, ORANGE)
    curve.note(cut, error, f"{error:.4f}")
    for plot, height, colour in [(points, 3.8, PURPLE), (curve, error, ORANGE)]:
        plot.drag(say("first cut"), plot.track("cut", CUTS))
        plot.handle(cut, height, colour)
    caption = say(
        "With the first cut at {cut:g} and depth {depth}, the tree has {n_leaves} leaves. Its "
        "squared error is {error:.4f}.",
        cut=cut,
        depth=depth,
        n_leaves=len(leaves),
        error=error,
    )
    return figure(caption, points.drawn(caption), curve.drawn(say("The error of each first cut.")))
