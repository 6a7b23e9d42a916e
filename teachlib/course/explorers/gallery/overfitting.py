"""The explorer of a tree that learns its training rows too well."""

from dataclasses import replace
from functools import cache

import numpy as np

from teachlib.course.explorers.controls import Menu, Slider
from teachlib.course.explorers.registry import Explorer, Unsuitable
from teachlib.course.explorers.shared.charts import accuracy_chart
from teachlib.course.explorers.shared.data import ID3, Data, on_table
from teachlib.course.explorers.shared.held_out import (
    Trial,
    Trials,
    noise_slider,
)
from teachlib.course.explorers.shared.maps import numeric_columns, tree_map
from teachlib.pictures import marks, svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import DASHED
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, WIDTH
from teachlib.pictures.trees.silhouette import Silhouette
from teachlib.words import later, say

DEEPEST = 16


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
    except Unsuitable:
        return {}
    return {", ".join(data.short[name] for name in pair): trials}


def _written(columns: str) -> str:
    return say("all") if columns == "all" else columns


def _depth_line(shape: Silhouette, depths: range, depth: int) -> str:
    """The level at which the tree is cut off, with a handle to pull it down."""
    y = shape.y(depth)
    handle = svg.dot(WIDTH - 17, y, "none", 26, pointer_events="all")
    handle += svg.dot(WIDTH - 17, y, GREEN, 16, opacity=0.22) + svg.dot(WIDTH - 17, y, GREEN, 9)
    track = marks.Track("depth", "y", [(shape.y(level), level) for level in depths])
    line = svg.line([(4, y), (WIDTH - 17, y)], GREEN, 1.5, **DASHED)
    return line + marks.draggable(handle, say("depth allowed"), track)
