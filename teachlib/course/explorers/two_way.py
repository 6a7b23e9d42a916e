"""Explorers of CART: its measure of impurity, and the price that it puts on a leaf."""

import random
from collections.abc import Hashable
from functools import cache

import numpy as np

from teachlib.course.explorers.controls import Slider, steps
from teachlib.course.explorers.recipes import explorer
from teachlib.learning import reasons
from teachlib.learning.algorithms import CARTAlgorithm
from teachlib.learning.fitting import Model, fit
from teachlib.measures import ENTROPY, GINI, Impurity
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import DASHED, Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, GREY, INK, PURPLE, Drawing
from teachlib.pictures.trees.silhouette import Silhouette
from teachlib.reading.bundled import bundled
from teachlib.tables.cells import Cells, Columns, take_rows
from teachlib.words import Text, later, plural, say

PARENT = 0.3
SHARES = {"left": steps(0, 0.28, 0.02), "right": steps(0.32, 1, 0.02)}
BRANCHES = {"left": later("left branch"), "right": later("right branch")}
ERROR_RATE = Impurity("error rate", "E", lambda counts: 1 - max(counts) / sum(counts))
MEASURES = {
    later("entropy"): ENTROPY,
    later("Gini impurity"): GINI,
    later("error rate"): ERROR_RATE,
}
MEASUREMENTS: list[Hashable] = [
    "bill_length_mm",
    "bill_depth_mm",
    "flipper_length_mm",
    "body_mass_g",
]
ALPHAS = [0, *steps(0.001, 0.01, 0.001), 0.012, 0.015, 0.02, 0.03, 0.05, 0.08, 0.12, 0.2, 0.3]
N_FOLDS = 5


@explorer(
    later("Drag either branch along any of the three curves. Each green bar is a gain."),
    left=Slider(BRANCHES["left"], SHARES["left"], 0.06, "{:.0%} yes"),
    right=Slider(BRANCHES["right"], SHARES["right"], 0.8, "{:.0%} yes"),
)
def three_measures(left: float, right: float) -> Picture:
    """One split, scored by entropy, by Gini impurity and by the error rate."""
    on_left = (right - PARENT) / (right - left)  # so that the branches add up to the parent
    counts = [
        [weight * p, weight * (1 - p)] for weight, p in [(on_left, left), (1 - on_left, right)]
    ]
    panels = [
        _arch(name, measure, {"left": left, "right": right}, measure.after(counts))
        for name, measure in MEASURES.items()
    ]
    caption = say(
        "The parent is {parent:.0%} yes. The left branch takes {left:.0%} of its rows, and "
        "the right branch {right:.0%}.",
        parent=PARENT,
        left=on_left,
        right=1 - on_left,
    )
    return figure(caption, *panels)


def _arch(name: Text, measure: Impurity, shares: dict[str, float], after: float) -> Drawing:
    def height(p: float) -> float:
        return measure.of_counts([p, 1 - p])

    top, before, ps = height(0.5), height(PARENT), steps(0, 1, 0.01)
    gain = say("gain {gain:.3f}", gain=abs(before - after))
    y_axis = Axis(name, [0, top / 2, top], (-0.06 * top, 1.1 * top))
    x_axis = Axis(say("share of yes"), [0, PARENT, 0.5, 1], (-0.06, 1.03))
    plot = Plot(x_axis, y_axis, {gain: GREEN}, 280, 290)
    plot.curve(ps, [height(p) for p in ps], PURPLE)
    plot.curve([*shares.values()], [height(p) for p in shares.values()], INK, 1.5, **DASHED)
    plot.curve([PARENT, PARENT], [after, before], GREEN, 8)
    plot.dot(PARENT, before, INK, 5)
    for side, p in shares.items():
        plot.handle(p, height(p), PURPLE, BRANCHES[side], plot.track(side, SHARES[side]))
    alt = say(
        "The curve of {name}, with a chord between the two branches: {gain}.", name=name, gain=gain
    )
    return plot.drawn(alt)


@cache
def noisy_penguins() -> tuple[Columns, Cells, Columns, Cells]:
    """X and y to train on, with 30% of the labels redrawn. Then every third row, to test on."""
    table = bundled("penguins")
    rows = np.flatnonzero(table["bill_length_mm"].known)
    train, test = take_rows(table, np.delete(rows, np.s_[::3])), take_rows(table, rows[::3])
    dice, names = random.Random(0), sorted(set(table["species"]))
    noisy = [dice.choice(names) if dice.random() < 0.3 else name for name in train["species"]]
    X, X_test = ({name: part[name] for name in MEASUREMENTS} for part in (train, test))
    return X, Cells.of("species", noisy), X_test, test["species"]


def _pruned_at_each_alpha(rows: np.ndarray) -> list[Model]:
    X, y, *_ = noisy_penguins()
    grown = fit(take_rows(X, rows), y.take(rows), CARTAlgorithm())
    return [grown.repruned(ccp_alpha=alpha) for alpha in ALPHAS]


@cache
def _trees_and_scores() -> tuple[list[Model], list[float], np.ndarray]:
    """For each alpha: its tree, and its accuracy in training and in cross-validation."""
    X, y, *_ = noisy_penguins()
    folds, n_right = np.arange(len(y)) % N_FOLDS, np.zeros(len(ALPHAS))
    for fold in range(N_FOLDS):
        held_out = take_rows(X, folds == fold), y.take(folds == fold)
        n_right += [tree.is_right(*held_out).sum() for tree in _pruned_at_each_alpha(folds != fold)]
    trees = _pruned_at_each_alpha(np.arange(len(y)))
    return trees, [tree.accuracy(X, y) for tree in trees], n_right / len(y)


@explorer(
    later("Drag the point along the green curve. The pruned branches are faint."),
    alpha=Slider("alpha", ALPHAS, 0),
)
def cost_complexity(alpha: float) -> Picture:
    """CART's tree of the noisy penguins, as the price of a leaf rises."""
    trees, training, validation = _trees_and_scores()
    place, places = ALPHAS.index(alpha), range(len(ALPHAS))
    ticks = {ALPHAS.index(tick): f"{tick:g}" for tick in (0, 0.005, 0.01, 0.03, 0.3)}
    accuracy = Axis(say("accuracy"), steps(0.4, 1, 0.2), (0.3, 1.05), "{:.0%}")
    key = {say("training"): GREY, say("cross-validation"): GREEN}
    plot = Plot(Axis(say("alpha (in unequal steps)"), ticks), accuracy, key)
    plot.curve(places, training, GREY, 2.5, **DASHED)
    plot.curve(places, validation, GREEN)
    plot.dot(place, training[place], GREY, 5)
    plot.drag("alpha", plot.track("alpha", ALPHAS, at=places))
    plot.handle(place, validation[place], GREEN)
    plot.note(place, validation[place], f"{validation[place]:.1%}", below=True)
    leaves = plural(trees[place].n_leaves, "{n} leaf", "{n} leaves")
    caption = say(
        "At alpha = {alpha:g} the tree has {leaves}. It scores {training:.1%} on its training "
        "rows, and {validation:.1%} in cross-validation.",
        alpha=alpha,
        leaves=leaves,
        training=training[place],
        validation=validation[place],
    )
    full = trees[0]
    shape = Silhouette(full.root, full.depth).drawn(leaves, kept=reasons.places(trees[place], full))
    return figure(caption, plot.drawn(caption), shape)
