"""Explorers of a tree that predicts an amount, and of many trees that vote."""

import random
from functools import cache

import numpy as np

from teachlib.course.explorers.controls import Slider, steps
from teachlib.course.explorers.recipes import explorer
from teachlib.course.explorers.two_way import noisy_penguins
from teachlib.learning.algorithms import CARTAlgorithm
from teachlib.learning.fitting import fit
from teachlib.measures import squared_error
from teachlib.pictures import svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import (
    GREEN,
    GREY,
    HEIGHT,
    INK,
    ORANGE,
    PURPLE,
    WIDTH,
    Drawing,
    class_colour,
)
from teachlib.tables.cells import take_rows
from teachlib.words import later, plural, say

AMOUNTS = [4.50, 4.75, 4.91, 5.34, 5.80, 7.05, 7.90, 8.23, 8.70, 9.00]  # at x = 1 to 10
CUTS = steps(1.5, 9.5, 1)
SPECIES = ["Adelie", "Chinstrap", "Gentoo"]
N_TREES = range(1, 51)
TILES_ACROSS = 17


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


@cache
def _votes() -> np.ndarray:
    """votes[tree, test row, species] is true where that tree predicts that species."""
    X, y, X_test, _ = noisy_penguins()
    dice = random.Random(0)
    samples = [dice.choices(range(len(y)), k=len(y)) for _ in N_TREES]
    trees = [fit(take_rows(X, rows), y.take(rows), CARTAlgorithm()) for rows in samples]
    return np.array([tree.predict(X_test)[:, None] == SPECIES for tree in trees])


def _tiles(votes: np.ndarray, truth: np.ndarray) -> Drawing:
    """A tile for each test penguin, shared among the species as its votes are."""
    parts, top = [], 0
    for code, name in enumerate(SPECIES):
        parts.append(svg.dot(11, top + 13, class_colour(code)))
        parts.append(svg.text(24, top + 18, say("really {name}", name=name), "start"))
        for seat, counts in enumerate(votes[truth == code]):
            x, y = 4 + 23 * (seat % TILES_ACROSS), top + 25 + 31 * (seat // TILES_ACROSS)
            heights = 27 * counts / counts.sum()
            for vote in np.flatnonzero(counts):
                start = y + heights[:vote].sum()
                parts.append(svg.rect(x, start, 20, heights[vote], class_colour(vote)))
            if counts.argmax() != code:
                parts.append(svg.halo_text(x + 10, y + 19, "✗", font_weight=600))
        top = y + 29
    n_wrong = (votes.argmax(axis=1) != truth).sum()
    alt = say("Of {n} votes, {n_wrong} are wrong.", n=len(truth), n_wrong=n_wrong)
    return Drawing(WIDTH, HEIGHT, parts, alt)


@explorer(
    later(
        "Drag the point to add trees. Each tile is a test penguin, coloured by its votes. A ✗ "
        "means that the wrong species wins."
    ),
    trees=Slider(later("trees"), N_TREES, 1),
)
def forest(trees: int) -> Picture:
    """Trees of the noisy penguins, each grown on its own bootstrap sample, and their vote."""
    votes, truth = _votes()[:trees], np.array([SPECIES.index(s) for s in noisy_penguins()[-1]])
    alone = (votes.argmax(axis=2) == truth).mean(axis=1)
    together = (votes.cumsum(axis=0).argmax(axis=2) == truth).mean(axis=1)
    accuracy = Axis(say("test accuracy"), steps(0.5, 1, 0.1), style="{:.0%}")
    key = {say("each tree alone"): GREY, say("their vote"): GREEN}
    plot = Plot(Axis(say("trees"), [1, 10, 20, 30, 40, 50], (0, 51)), accuracy, key)
    plot.scatter(N_TREES[:trees], alone, GREY)
    plot.curve(N_TREES[:trees], together, GREEN)
    plot.drag(say("trees"), plot.track("trees", N_TREES))
    plot.handle(trees, together[-1], GREEN)
    caption = say(
        "On the test set, the vote of {trees} scores {together:.1%}. A tree alone scores "
        "{alone:.1%} on average.",
        trees=plural(trees, "{n} tree", "{n} trees"),
        together=together[-1],
        alone=alone.mean(),
    )
    return figure(caption, plot.drawn(caption), _tiles(votes.sum(axis=0), truth))
