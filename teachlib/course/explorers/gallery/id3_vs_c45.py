"""The explorer of ID3 against C4.5, on labels that are partly wrong."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from teachlib.course.explorers.registry import Explorer
from teachlib.course.explorers.shared.charts import accuracy_chart
from teachlib.course.explorers.shared.data import ID3, Data, on_table
from teachlib.course.explorers.shared.held_out import (
    NOISES,
    Trials,
    noise_slider,
    typical,
)
from teachlib.learning.algorithms import C45Algorithm
from teachlib.learning.fitting import Model
from teachlib.pictures import svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import HEIGHT, WIDTH, Drawing
from teachlib.pictures.trees.silhouette import Silhouette
from teachlib.words import later, plural, say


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
