"""Explorers of overfitting and pruning."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

import numpy as np

from teachlib.course.explorers.controls import Menu, Slider
from teachlib.course.explorers.registry import Explorer, Unsuitable
from teachlib.course.explorers.shared.accuracy import (
    NOISES,
    Trial,
    Trials,
    accuracy_chart,
    noise_slider,
    typical,
)
from teachlib.course.explorers.shared.data import ID3, Data, on_table
from teachlib.course.explorers.shared.maps import numeric_columns, tree_map
from teachlib.learning import pruning_steps
from teachlib.learning.algorithms import Algorithm, C45Algorithm
from teachlib.learning.fitting import Model
from teachlib.pictures import marks, svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import DASHED
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, HEIGHT, WIDTH, Drawing
from teachlib.pictures.trees.silhouette import Silhouette
from teachlib.words import later, plural, say

DEEPEST = 16
CONFIDENCES = [0.001, 0.01, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5, "off"]


def _written(value: object) -> str:
    return {"all": say("all"), "off": say("off")}.get(str(value), str(value))


@on_table("votes")
def overfitting(data: Data) -> Explorer:
    """ID3's accuracy on its training rows and on held-out rows, as it grows deeper."""
    whole = Trials(data)
    choices = {"all": whole}
    if len(data.X) > 2 and len(data.numeric) >= 2:  # the best two can be shown as a map
        pair = numeric_columns(data, 2)[:2]
        known = data.X[pair[0]].known & data.X[pair[1]].known
        with suppress(Unsuitable):
            fewer = Data({name: data.X[name].take(known) for name in pair}, data.y.take(known))
            choices[", ".join(data.short[name] for name in pair)] = Trials(fewer)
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
    id3, id3_scores = _race(trials, ID3)
    c45, c45_scores = _race(trials, C45Algorithm())

    def picture(noise: float) -> Picture:
        place = NOISES.index(noise)
        pairs = list(zip(id3[place], c45[place], strict=True))
        sizes = np.array([[model.n_leaves for model in pair] for pair in pairs])
        caption = say(
            "With {noise:.0%} of the training labels wrong, on average ID3 has {id3_leaves:.1f} "
            "leaves and scores {id3:.1%}; C4.5 has {c45_leaves:.1f} leaves and scores {c45:.1%}.",
            noise=noise,
            id3_leaves=sizes[:, 0].mean(),
            id3=id3_scores[place],
            c45_leaves=sizes[:, 1].mean(),
            c45=c45_scores[place],
        )
        curves = {say("ID3, held out"): id3_scores, say("C4.5, held out"): c45_scores}
        x_axis = Axis(say("wrong training labels"), {i: f"{n:.0%}" for i, n in enumerate(NOISES)})
        chart = accuracy_chart(x_axis, curves, "noise", NOISES, noise)
        return figure(caption, chart, _side_by_side(pairs[typical(sizes)], trials.n))

    return trials.explorer(picture, later("Drag along the curves."), noise=noise_slider(0))


def _race(trials: Trials, algorithm: Algorithm) -> tuple[list[list[Model]], np.ndarray]:
    """For each amount of noise, every trial's tree, and their average held-out accuracy."""
    models, scores = [], []
    for level in map(trials.at, NOISES):
        models.append([trial.fit(algorithm) for trial in level])
        pairs = zip(models[-1], level, strict=True)
        scores.append([model.accuracy(*trial.rows(trial.held_out)) for model, trial in pairs])
    return models, np.mean(scores, axis=1)


def _side_by_side(pair: Sequence[Model], n_trials: int) -> Drawing:
    parts = [svg.text(WIDTH / 2, 16, say("one pair of trees, out of {n}", n=n_trials))]
    titles = [f"{m.algorithm.name}: {plural(m.n_leaves, '{n} leaf', '{n} leaves')}" for m in pair]
    for model, title, left, width in zip(pair, titles, [0, 240], [240, 160], strict=True):
        shape = Silhouette(model.root, max(each.depth for each in pair), width, HEIGHT - 22)
        tree = "".join(shape.drawn(title).parts)
        parts.append(svg.tag("g", tree, transform=f"translate({left} 22)"))
    alt = say("The shapes of two trees. {sizes}", sizes="; ".join(titles))
    return Drawing(WIDTH, HEIGHT, parts, alt)
