"""overfitting, pruning and id3_vs_c45: trees with noisy labels, scored on rows held out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from teachlib.course.explorers.controls import Control, Menu, Slider, steps
from teachlib.course.explorers.registry import Explorer
from teachlib.course.explorers.shared.charts import accuracy_chart, numeric_columns, tree_map
from teachlib.course.explorers.shared.data import ID3, Data, on_table
from teachlib.learning import pruning_steps
from teachlib.learning.algorithms import Algorithm, C45Algorithm
from teachlib.learning.fitting import Model
from teachlib.pictures import marks, svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import DASHED
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, HEIGHT, WIDTH, Drawing
from teachlib.pictures.trees.silhouette import Silhouette
from teachlib.tables.cells import Cells, Columns, take_rows
from teachlib.words import Text, later, plural, say, value_error

NOISES = steps(0, 0.3, 0.05)
DEEPEST = 16
CONFIDENCES = [0.001, 0.01, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5, "off"]


class Trial:
    """A random two thirds of the rows are for training, and some of those get a wrong class."""

    def __init__(self, data: Data, seed: int, noise: float) -> None:
        random, n_classes = np.random.default_rng(seed), len(data.classes)
        order, n_training = random.permutation(len(data.all)), round(2 * len(data.all) / 3)
        self.data, self.training, self.held_out = data, order[:n_training], order[n_training:]
        wrong, self.codes = self.training[: round(noise * n_training)], data.codes.astype(int)
        self.codes[wrong] += random.integers(1, n_classes, n_training)[: len(wrong)]
        self.codes %= n_classes

    def fit(self, algorithm: Algorithm) -> Model:
        return self.data.fit(algorithm, self.training, self.codes)

    def rows(self, which: Any = slice(None)) -> tuple[Columns, Cells]:
        return take_rows(self.data.X, which), self.data.labelled(self.codes[which])

    def accuracies(self, is_right: np.ndarray) -> np.ndarray:
        """On the training rows, and on the held-out rows."""
        return np.array([is_right[..., rows].mean(-1) for rows in (self.training, self.held_out)])


class Trials:
    """Ten splits of a table, or fewer of a large one, whose figures vary less and cost more."""

    def __init__(self, data: Data) -> None:
        self.data, n_rows = data, len(data.all)
        if n_rows < 6:
            raise value_error("This needs six rows or more, so that some can be held out.")
        self.n = 10 if n_rows <= 500 else 3 if n_rows <= 3000 else 2

    def at(self, noise: float) -> list[Trial]:
        return [Trial(self.data, seed, noise) for seed in range(self.n)]

    def explorer(self, picture: Any, touch: Text, **controls: Control) -> Explorer:
        hint = later(
            "{hint} Figures are averages of {n} random splits, with a third held out.",
            hint=touch,
            n=self.n,
        )
        return Explorer(picture, controls, hint)

    def title(self, n_leaves: int) -> str:
        leaves = plural(n_leaves, "{n} leaf", "{n} leaves")
        return say("one of the {n} trees: {leaves}", n=self.n, leaves=leaves)


def noise_slider(start: float) -> Slider:
    return Slider(later("wrong training labels"), NOISES, start, "{:.0%}")


def typical(n_leaves: np.ndarray) -> int:
    """The trial whose trees are nearest the average in size. n_leaves[trial, setting]"""
    return int(np.abs(n_leaves - n_leaves.mean(axis=0)).sum(axis=1).argmin())


@on_table("votes")
def overfitting(data: Data) -> Explorer:
    """ID3's accuracy on its training rows and on held-out rows, as it grows deeper."""
    whole = Trials(data)
    choices = {"all": whole} | _best_two(data)
    depths = range(1 + min(DEEPEST, len(data.all) // 2 if data.numeric else len(data.X)))
    x_axis = Axis(later("depth allowed"), depths[:: 1 + len(depths) // 10], (0, depths[-1]))

    @cache
    def study(trials: Trials, noise: float) -> tuple[np.ndarray, Trial, Silhouette]:
        """accuracy[training or held out, depth], and the last trial with its tree."""
        scores = []
        for trial in trials.at(noise):
            model = trial.fit(replace(ID3, max_depth=depths[-1]))
            by_depth = trial.accuracies(model.is_right_by_depth(*trial.rows()))
            scores.append(by_depth.take(depths, axis=1, mode="clip"))
        return np.mean(scores, axis=0), trial, Silhouette(model.root, depths[-1], WIDTH - 30)

    def picture(depth: int, noise: float, columns: str) -> Picture:
        (training, held_out), trial, shape = study(choices[columns], noise)
        kept = {node: node for node, level in shape.depth.items() if level <= depth}
        leaves = [node for node in kept if node.is_leaf or shape.depth[node] == depth]
        title, used = choices[columns].title(len(leaves)), trial.data
        if len(used.numeric) == len(used.X) == 2:
            plot = tree_map(used, used.numeric, leaves, trial.training, trial.codes, title=title)
            tree = plot.drawn(say("The training rows, on the regions of {tree}.", tree=title))
        else:
            tree = replace(shape.drawn(title, kept, _depth_line(shape, depths, depth)), width=WIDTH)
        curves = {say("training rows"): training, say("held-out rows"): held_out}
        caption = say(
            "At depth {depth}, with {noise:.0%} of the training labels wrong: {training:.1%} on "
            "the training rows, {held_out:.1%} on held-out rows.",
            depth=depth,
            noise=noise,
            training=training[depth],
            held_out=held_out[depth],
        )
        return figure(caption, accuracy_chart(x_axis, curves, "depth", depths, depth), tree)

    return whole.explorer(
        picture,
        later("Drag along the curves."),
        depth=Slider(later("depth allowed"), depths, 1, clamp=True),
        noise=noise_slider(0.2),
        columns=Menu(later("columns"), list(choices), "all", _written, hidden=len(choices) == 1),
    )


def _best_two(data: Data) -> dict[str, Trials]:
    """Two numeric columns alone, which can be shown as a map, if the table allows."""
    if len(data.X) <= 2 or len(data.numeric) < 2:
        return {}
    pair = numeric_columns(data, 2)[:2]
    rows = data.rows_with(*pair)
    try:
        trials = Trials(Data({name: data.X[name].take(rows) for name in pair}, data.y.take(rows)))
    except ValueError:
        return {}
    return {", ".join(data.short[name] for name in pair): trials}


def _written(value: object) -> str:
    return {"all": say("all"), "off": say("off")}.get(str(value), str(value))


def _depth_line(shape: Silhouette, depths: range, depth: int) -> str:
    """The level at which the tree is cut off, with a handle to pull it down."""
    y = shape.y(depth)
    handle = svg.dot(WIDTH - 17, y, "none", 26, pointer_events="all")
    handle += svg.dot(WIDTH - 17, y, GREEN, 16, opacity=0.22) + svg.dot(WIDTH - 17, y, GREEN, 9)
    track = marks.Track("depth", "y", [(shape.y(level), level) for level in depths])
    line = svg.line([(4, y), (WIDTH - 17, y)], GREEN, 1.5, **DASHED)
    return line + marks.draggable(handle, say("depth allowed"), track)


@on_table("votes")
def pruning(data: Data) -> Explorer:
    """C4.5, with some of the training labels wrong, pruned more or less hard."""
    trials = Trials(data)

    @cache
    def study(noise: float) -> tuple[np.ndarray, np.ndarray, list[Model], Silhouette]:
        """The average accuracies and sizes, and a typical trial's trees."""
        models, scores = [], []
        for trial in trials.at(noise):
            grown, rows = trial.fit(C45Algorithm(prune=False)), trial.rows()
            pruned = [*(grown.repruned(prune=True, confidence=c) for c in CONFIDENCES[:-1]), grown]
            scores.append(trial.accuracies(np.array([model.is_right(*rows) for model in pruned])))
            models.append(pruned)
        sizes = np.array([[model.n_leaves for model in pruned] for pruned in models])
        shown = models[typical(sizes)]
        return np.mean(scores, axis=0), sizes.mean(axis=0), shown, Silhouette(shown[-1].root, 1)

    def picture(confidence: float | str, noise: float) -> Picture:
        (training, held_out), sizes, models, shape = study(noise)
        place = CONFIDENCES.index(confidence)
        setting = say("pruning off") if confidence == "off" else f"CF = {confidence}"
        caption = say(
            "With {setting}, the {n} trees have {leaves:.1f} leaves on average, and score "
            "{training:.1%} on the training rows and {held_out:.1%} on held-out rows.",
            setting=setting,
            n=trials.n,
            leaves=sizes[place],
            training=training[place],
            held_out=held_out[place],
        )
        curves = {say("training rows"): training, say("held-out rows"): held_out}
        kept = pruning_steps.places(models[place], models[-1])
        tree = shape.drawn(trials.title(models[place].n_leaves), kept)
        x_axis = Axis(say("confidence, CF"), {i: _written(CONFIDENCES[i]) for i in (0, 2, 5, 8)})
        chart = accuracy_chart(x_axis, curves, "confidence", CONFIDENCES, confidence)
        return figure(caption, chart, tree)

    confidence = Slider(later("confidence, CF"), CONFIDENCES, "off", _written)
    touch = later("Drag left to prune harder.")
    return trials.explorer(picture, touch, confidence=confidence, noise=noise_slider(0.2))


@on_table("votes")
def id3_vs_c45(data: Data) -> Explorer:
    """Both algorithms on the same rows, as more of the training labels go wrong."""
    trials = Trials(data)

    @cache
    def study(noise: float) -> tuple[np.ndarray, np.ndarray, list[Model]]:
        """For ID3 and for C4.5: the average held-out accuracy and size, and a typical tree."""
        pairs, scores = [], []
        for trial in trials.at(noise):
            pair, held_out = [trial.fit(ID3), trial.fit(C45Algorithm())], trial.rows(trial.held_out)
            scores.append([model.accuracy(*held_out) for model in pair])
            pairs.append(pair)
        sizes = np.array([[model.n_leaves for model in pair] for pair in pairs])
        return np.mean(scores, axis=0), sizes.mean(axis=0), pairs[typical(sizes)]

    def picture(noise: float) -> Picture:
        scores, sizes, pair = study(noise)
        caption = say(
            "With {noise:.0%} of the training labels wrong, on average ID3 has {id3_leaves:.1f} "
            "leaves and scores {id3:.1%}; C4.5 has {c45_leaves:.1f} leaves and scores {c45:.1%}.",
            noise=noise,
            id3_leaves=sizes[0],
            id3=scores[0],
            c45_leaves=sizes[1],
            c45=scores[1],
        )
        # The curves end at this noise, so the first picture does not wait for every fit.
        id3, c45 = np.transpose([study(level)[0] for level in NOISES if level <= noise])
        curves = {say("ID3, held out"): id3, say("C4.5, held out"): c45}
        x_axis = Axis(say("wrong training labels"), {i: f"{n:.0%}" for i, n in enumerate(NOISES)})
        chart = accuracy_chart(x_axis, curves, "noise", NOISES, noise)
        return figure(caption, chart, _side_by_side(pair, trials.n))

    return trials.explorer(picture, later("Drag right to add noise."), noise=noise_slider(0))


def _side_by_side(pair: Sequence[Model], n_trials: int) -> Drawing:
    parts = [svg.text(WIDTH / 2, 16, say("one pair of trees, out of {n}", n=n_trials))]
    titles = [f"{m.algorithm.name}: {plural(m.n_leaves, '{n} leaf', '{n} leaves')}" for m in pair]
    for model, title, left, width in zip(pair, titles, [0, 240], [240, 160], strict=True):
        shape = Silhouette(model.root, max(each.depth for each in pair), width, HEIGHT - 22)
        tree = "".join(shape.drawn(title).parts)
        parts.append(svg.tag("g", tree, transform=f"translate({left} 22)"))
    alt = say("The shapes of two trees. {sizes}", sizes="; ".join(titles))
    return Drawing(WIDTH, HEIGHT, parts, alt)
