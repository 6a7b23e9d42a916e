"""cost_complexity and forest: CART on penguins, some of which have a wrong label."""

import random
from functools import cache

import numpy as np

from teachlib.course.explorers.controls import Slider, steps
from teachlib.course.explorers.registry import explorer
from teachlib.course.explorers.shared.charts import accuracy_chart
from teachlib.learning import pruning_steps
from teachlib.learning.algorithms import CARTAlgorithm
from teachlib.learning.fitting import Model, fit
from teachlib.pictures import svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import (
    GREEN,
    GREY,
    HEIGHT,
    WIDTH,
    Drawing,
    class_colour,
)
from teachlib.pictures.trees.silhouette import Silhouette
from teachlib.reading.bundled import bundled
from teachlib.tables.cells import Cells, take_rows
from teachlib.words import later, plural, say

MEASUREMENTS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
ALPHAS = [0, *steps(0.001, 0.01, 0.001), 0.012, 0.015, 0.02, 0.03, 0.05, 0.08, 0.12, 0.2, 0.3]
N_FOLDS = 5
SPECIES = ["Adelie", "Chinstrap", "Gentoo"]
N_TREES = range(1, 51)
TILES_ACROSS = 17


@cache
def noisy_penguins() -> tuple[dict, Cells, dict, Cells]:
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
    place = ALPHAS.index(alpha)
    ticks = {ALPHAS.index(tick): f"{tick:g}" for tick in (0, 0.005, 0.01, 0.03, 0.3)}
    curves = {say("training"): training, say("cross-validation"): validation}
    x_axis = Axis(say("alpha (in unequal steps)"), ticks)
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
    shape = Silhouette(full.root, full.depth).drawn(
        leaves, kept=pruning_steps.places(trees[place], full)
    )
    return figure(caption, accuracy_chart(x_axis, curves, "alpha", ALPHAS, alpha), shape)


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
    # One path for each colour, and one for the crosses: a browser is slow with hundreds of shapes.
    parts, pieces, crosses, top = [], [""] * len(SPECIES), "", 0
    for code, name in enumerate(SPECIES):
        parts.append(svg.dot(11, top + 13, class_colour(code)))
        parts.append(svg.text(24, top + 18, say("really {name}", name=name), "start"))
        for seat, counts in enumerate(votes[truth == code]):
            x, y = 4 + 23 * (seat % TILES_ACROSS), top + 25 + 31 * (seat // TILES_ACROSS)
            edges = y + 27 * np.cumsum([0, *counts]) / counts.sum()
            for vote in np.flatnonzero(counts):
                pieces[vote] += f"M{x} {edges[vote]:.1f}h20V{edges[vote + 1]:.1f}h-20z"
            if counts.argmax() != code:
                crosses += f"M{x + 6} {y + 9}l8 9m0 -9l-8 9"
        top = y + 29
    parts += [svg.tag("path", d=path, fill=class_colour(code)) for code, path in enumerate(pieces)]
    for colour, width in [(svg.PAPER, 6), (svg.INK, 2)]:
        parts.append(
            svg.tag("path", d=crosses, stroke=colour, stroke_width=width, stroke_linecap="round")
        )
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
