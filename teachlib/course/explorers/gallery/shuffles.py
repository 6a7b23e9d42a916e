"""The explorer of what a column can gain by luck alone."""

import math
from collections.abc import Hashable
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
from teachlib.pictures.svg import GREEN, GREY, INK
from teachlib.words import later, say

MOST_SHUFFLES = 100


def _deals(data: Data) -> tuple[np.ndarray, bool]:
    """Ways to deal the classes to the rows, and whether they are all the ways that there are."""
    n, n_first = len(data.all), int((data.codes == 0).sum())
    if len(data.classes) == 2 and math.comb(n, n_first) <= MOST_SHUFFLES:
        return np.array(
            [~np.isin(data.all, rows) for rows in combinations(range(n), n_first)], int
        ), True
    return np.random.default_rng(0).permuted(np.tile(data.codes, (MOST_SHUFFLES, 1)), axis=1), False


def _shuffles(data: Data, start: Hashable) -> Explorer:
    (deals, are_all), real = _deals(data), {e.column: e.gain for e in data.decide().entrants}

    @cache
    def by_gain(name: Hashable) -> list[tuple[float, int]]:
        table = replace(data.table, columns=[data.columns[name]], codes=data.ranks[name][None])
        scores = (Candidates.of_table(replace(table, classes=deal)).scores for deal in deals)
        return sorted((abs(round(s.gain.item(), 9)), deal) for deal, s in enumerate(scores))

    def picture(column: Hashable, shuffle: int) -> Picture:
        gains, name = [gain for gain, _ in by_gain(column)], data.short[column]
        numbers, to_beat = range(1, len(gains) + 1), round(real[column], 9)
        title = say("the {n} shuffles, by gain", n=len(gains))
        ticks = [1, *round_values(5, len(gains), whole=True)]
        plot = Plot(
            Axis(title, ticks, (0, len(gains) + 1)),
            from_zero(say("gain (bits)"), max(to_beat, *gains)),
        )
        for number, gain in zip(numbers, gains, strict=True):
            height = max(gain, plot.y_axis.high / 150)
            plot.box((number - 0.4, number + 0.4), (0, height), GREEN if gain >= to_beat else GREY)
        plot.level(to_beat)
        plot.note(len(gains) / 3, to_beat, say("the real table: {gain:.3f}", gain=to_beat))
        plot.drag(say("the shuffle"), plot.track("shuffle", numbers))
        plot.handle(shuffle, gains[shuffle - 1], INK)
        n_as_good = sum(gain >= to_beat for gain in gains)
        caption = say(
            "In shuffle {shuffle}, {name} gains {gain:.3f} bits by luck alone. {n} of the {total} "
            "shuffles match or beat the real table.",
            shuffle=shuffle,
            name=name,
            gain=gains[shuffle - 1],
            n=n_as_good,
            total=len(gains),
        )
        codes = deals[by_gain(column)[shuffle - 1][1]]
        cut = data.decide(codes=codes, names=[column]).entrants[0].threshold
        cards = np.argsort(np.argsort(codes, kind="stable")).tolist()  # it is the classes that move
        trays = dealt(data, data.branches(column, data.all, cut), codes, numbers=None, names=cards)
        return figure(caption, trays, plot.drawn(caption))

    controls: dict[str, Control] = {
        "column": data.menu(later("ask about"), list(data.X), start),
        "shuffle": Slider(later("shuffle number"), range(1, len(deals) + 1), 1),
    }
    hint = later("Drag along the bars. The shuffles are drawn at random.")
    if are_all:
        hint = later("Drag along the bars. These are all the shuffles that there are.")
    return Explorer(picture, controls, hint)


@on_table(lambda: _shuffles(Data.own("matchmaking"), "character"))
def shuffles(data: Data) -> Explorer:
    """What a column gains when the classes are dealt to the rows at random."""
    return _shuffles(data, data.ranked()[0])
