"""The explorer of what each of C4.5's improvements does when it is the only change."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from teachlib.course.explorers.controls import Menu
from teachlib.course.explorers.registry import explorer
from teachlib.learning import pruning
from teachlib.learning.algorithms import ID3Algorithm
from teachlib.learning.fitting import Model
from teachlib.learning.growing import grow
from teachlib.learning.scoring import Scores
from teachlib.learning.split_rules import C45Rule, Contest
from teachlib.pictures import marks, svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREY, PAPER, PURPLE, SMALL, Drawing
from teachlib.reading.bundled import bundled
from teachlib.tables.cells import Cells, Columns, take_rows
from teachlib.tables.codes import Table
from teachlib.tables.inputs import features_and_class
from teachlib.words import later, say

IMPROVEMENTS = {
    "gain ratio": later("gain ratio"),
    "safeguards": later("safeguards"),
    "thresholds": later("thresholds"),
    "fractional rows": later("fractional rows"),
    "pruning": later("pruning"),
}
ID3, C45 = frozenset[str](), frozenset(IMPROVEMENTS)
N_FOLDS = 8


class SafeguardsOnly(C45Rule):
    """All of C4.5's hurdles, but then the highest gain wins."""

    def contest(self, table: Table, scores: Scores) -> Contest:
        contest = super().contest(table, scores)
        return replace(contest, merit=contest.gain)


def fit_with(using: frozenset[str], X: Columns, y: Cells) -> Model:
    """ID3 with some of the improvements. With all five, it is C4.5."""
    algorithm = ID3Algorithm(
        criterion="gain_ratio" if "gain ratio" in using else "gain",
        thresholds="thresholds" in using,
        missing="fractional" if "fractional rows" in using else "value",
    )
    careful = C45Rule() if "gain ratio" in using else SafeguardsOnly()
    rule = careful if "safeguards" in using else algorithm.rule()
    grown = grow(algorithm.encoded(X, y), rule, None)
    if "pruning" in using:
        return Model(algorithm, pruning.prune(grown, 0.25, raising=True)[0], grown)
    return Model(algorithm, pruning.collapse(grown) if "safeguards" in using else grown, grown)


def stratified_folds(y: Cells, n_folds: int) -> np.ndarray:
    """Each row's fold, as in scikit-learn's StratifiedKFold(shuffle=True, random_state=0)."""
    dice, folds, n_dealt = np.random.RandomState(0), np.empty(len(y), dtype=int), 0
    classes = y.tolist()
    for name in dict.fromkeys(classes):
        rows = [row for row, other in enumerate(classes) if other == name]
        folds[rows] = dice.permutation(np.sort((n_dealt + np.arange(len(rows))) % n_folds))
        n_dealt += len(rows)
    return folds


class Result(NamedTuple):
    scores: np.ndarray  # each fold's accuracy, in percent
    leaves: float  # on average

    def described(self) -> str:
        return say("{score:.1f}% with {n:.0f} leaves", score=self.scores.mean(), n=self.leaves)


@cache
def cross_validated(data: str, using: frozenset[str]) -> Result:
    X, y = features_and_class(bundled(data))
    folds, scores, leaves = stratified_folds(y, N_FOLDS), [], []
    for fold in range(N_FOLDS):
        held = folds == fold
        model = fit_with(using, take_rows(X, ~held), y.take(~held))
        scores.append(100 * model.accuracy(take_rows(X, held), y.take(held)))
        leaves.append(model.n_leaves)
    return Result(np.array(scores), float(np.mean(leaves)))


@explorer(
    later("Click an improvement. A small dot is one fold, and the large dot is their mean."),
    data=Menu(later("table"), ["penguins", "votes", "soybean"], "penguins"),
    improvement=Menu(
        later("improvement"), list(IMPROVEMENTS), "thresholds", IMPROVEMENTS.__getitem__
    ),
)
def improvements(data: str, improvement: str) -> Picture:
    """Each of C4.5's improvements, added alone to ID3 and taken alone from C4.5."""
    # `base ^ {name}` adds the name if the base lacks it, and takes it away if the base has it.
    changes = {
        base: {
            name: cross_validated(data, base ^ {name}).scores - cross_validated(data, base).scores
            for name in IMPROVEMENTS
        }
        for base in (ID3, C45)
    }
    everything = np.ravel([list(side.values()) for side in changes.values()])
    axis = Axis.covering(say("change in accuracy, in points"), [0, *everything.tolist()])
    trees = [ID3, ID3 ^ {improvement}, C45, C45 ^ {improvement}]
    id3, added, c45, taken = (cross_validated(data, using).described() for using in trees)
    caption = say(
        "ID3 scores {id3}. Add {name} alone: {added}. C4.5 scores {c45}. Take away {name} alone: "
        "{taken}.",
        name=IMPROVEMENTS[improvement],
        id3=id3,
        added=added,
        c45=c45,
        taken=taken,
    )
    return figure(
        caption,
        _strips(say("Added alone to ID3"), changes[ID3], axis, improvement),
        _strips(say("Taken alone from C4.5"), changes[C45], axis, improvement),
    )


def _strips(title: str, changes: dict[str, np.ndarray], axis: Axis, chosen: str) -> Drawing:
    plot = Plot(axis, Axis("", {}, (len(changes), 0)), height=360)
    plot.parts.append(svg.text(plot.width / 2, 20, title, font_size=17, font_weight=600))
    plot.upright(0, GREY)
    means = {name: f"{round(folds.mean(), 1) + 0:+.1f}" for name, folds in changes.items()}
    for place, (name, folds) in enumerate(changes.items()):
        top, height = plot.y(place), plot.y(1) - plot.y(0)
        shade = 0.16 if name == chosen else 0.0
        strip = svg.rect(plot.left, top, plot.right - plot.left, height, PURPLE, opacity=shade)
        strip += svg.halo_text(
            plot.left + 6, top + 18, IMPROVEMENTS[name], "start", font_size=SMALL
        )
        strip += svg.text(plot.right - 4, top + 18, means[name], "end", font_weight=600)
        for fold, change in enumerate(folds.tolist()):  # in a slope, so that equal folds all show
            strip += svg.dot(plot.x(change), top + 28 + 2.8 * fold, GREY, 3.5)
        strip += svg.dot(plot.x(float(folds.mean())), top + 38, PURPLE, 7, stroke=PAPER)
        plot.parts.append(marks.clickable(strip, IMPROVEMENTS[name], {"improvement": name}))
    listed = ", ".join(f"{IMPROVEMENTS[name]} {mean}" for name, mean in means.items())
    return plot.drawn(f"{title}: {listed}")
