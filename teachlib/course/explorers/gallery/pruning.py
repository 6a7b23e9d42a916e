"""The explorer of how hard C4.5 prunes."""

from functools import cache

import numpy as np

from teachlib.course.explorers.controls import Slider
from teachlib.course.explorers.registry import Explorer
from teachlib.course.explorers.shared.charts import accuracy_chart
from teachlib.course.explorers.shared.data import Data, on_table
from teachlib.course.explorers.shared.held_out import (
    Trials,
    noise_slider,
    typical,
)
from teachlib.learning import pruning_steps
from teachlib.learning.algorithms import C45Algorithm
from teachlib.learning.fitting import Model
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.trees.silhouette import Silhouette
from teachlib.words import later, say

CONFIDENCES = [0.001, 0.01, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5, "off"]


def _written(confidence: object) -> str:
    return say("off") if confidence == "off" else str(confidence)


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
