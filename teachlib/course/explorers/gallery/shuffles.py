"""The explorer of what a column can gain by luck alone."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np

from teachlib.course.explorers.controls import Control, Slider
from teachlib.course.explorers.registry import Explorer
from teachlib.course.explorers.shared.data import Data, on_table
from teachlib.course.explorers.shared.panels import dealt
from teachlib.learning.gains import Candidates
from teachlib.pictures.charts.axes import Axis, from_zero, round_values
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, GREY, INK, Drawing
from teachlib.words import later, say

MOST_SHUFFLES = 100


def _deals(data: Data) -> tuple[np.ndarray, bool]:
    """Ways to deal the classes to the rows, and whether they are all the ways that there are."""
    n, n_first = len(data.all), int((data.codes == 0).sum())
    if len(data.classes) == 2 and math.comb(n, n_first) <= MOST_SHUFFLES:
        deals = [~np.isin(data.all, rows) for rows in combinations(range(n), n_first)]
        return np.array(deals, int), True
    return np.random.default_rng(0).permuted(np.tile(data.codes, (MOST_SHUFFLES, 1)), axis=1), False


@on_table("matchmaking", start="character")
def shuffles(data: Data, start: Hashable = None) -> Explorer:
    """What a column gains when the classes are dealt to the rows at random."""
    deals, are_all = _deals(data)
    real = {entrant.column: round(entrant.gain, 9) for entrant in data.decide().entrants}

    @cache
    def by_gain(name: Hashable) -> list[tuple[float, int]]:
        """The gain and the place of each deal, the lowest gain first."""
        table = replace(data.table, columns=[data.columns[name]], codes=data.ranks[name][None])
        scores = (Candidates.of_table(replace(table, classes=deal)).scores for deal in deals)
        return sorted((abs(round(s.gain.item(), 9)), deal) for deal, s in enumerate(scores))

    def picture(column: Hashable, shuffle: int) -> Picture:
        gains, order = zip(*by_gain(column), strict=True)
        caption = say(
            "In shuffle {shuffle}, {name} gains {gain:.3f} bits by luck alone. {n} of the {total} "
            "shuffles match or beat the real table.",
            shuffle=shuffle,
            name=data.short[column],
            gain=gains[shuffle - 1],
            n=sum(gain >= real[column] for gain in gains),
            total=len(gains),
        )
        trays = _trays(data, column, deals[order[shuffle - 1]])
        return figure(caption, trays, _bars(gains, real[column], shuffle).drawn(caption))

    controls: dict[str, Control] = {
        "column": data.menu(later("ask about"), list(data.X), start or data.ranked()[0]),
        "shuffle": Slider(later("shuffle number"), range(1, len(deals) + 1), 1),
    }
    hint = later("Drag along the bars. The shuffles are drawn at random.")
    if are_all:
        hint = later("Drag along the bars. These are all the shuffles that there are.")
    return Explorer(picture, controls, hint)


def _trays(data: Data, column: Hashable, codes: np.ndarray) -> Drawing:
    cut = data.decide(codes=codes, names=[column]).entrants[0].threshold
    cards = np.argsort(np.argsort(codes, kind="stable")).tolist()  # it is the classes that move
    return dealt(data, data.branches(column, data.all, cut), codes, numbers=None, names=cards)


def _bars(gains: Sequence[float], to_beat: float, chosen: int) -> Plot:
    n = len(gains)
    ticks = [1, *round_values(5, n, whole=True)]
    x_axis = Axis(say("the {n} shuffles, by gain", n=n), ticks, (0, n + 1))
    plot = Plot(x_axis, from_zero(say("gain (bits)"), max(to_beat, *gains)))
    for number, gain in enumerate(gains, 1):
        height = max(gain, plot.y_axis.high / 150)
        plot.box((number - 0.4, number + 0.4), (0, height), GREEN if gain >= to_beat else GREY)
    plot.level(to_beat)
    plot.note(n / 3, to_beat, say("the real table: {gain:.3f}", gain=to_beat))
    plot.drag(say("the shuffle"), plot.track("shuffle", range(1, n + 1)))
    plot.handle(chosen, gains[chosen - 1], INK)
    return plot
