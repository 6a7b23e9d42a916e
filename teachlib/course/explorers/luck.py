"""Explorers of what a column can gain by luck alone."""

import math
from collections.abc import Hashable
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np

from teachlib.course.explorers.controls import Control, Slider
from teachlib.course.explorers.data import Data, on_table
from teachlib.course.explorers.recipes import Explorer, Unsuitable
from teachlib.course.explorers.splits import dealt
from teachlib.learning.gains import Candidates
from teachlib.learning.scoring import Scores
from teachlib.pictures.charts.axes import Axis, from_zero, round_values
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, GREY, INK
from teachlib.tables.codes import Column
from teachlib.words import later, plural, say

MOST_SHUFFLES = 100
VERDICTS = {
    (False, False): later("It beats {name} on neither."),
    (True, False): later("It beats {name} on gain."),
    (False, True): later("It beats {name} on gain ratio."),
    (True, True): later("It beats {name} on gain and on gain ratio."),
}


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


def _junk_scores(data: Data, n_values: int) -> Scores:
    """Of many columns that deal the rows evenly and at random: 500, or fewer on a large table."""
    n_deals = min(500, max(10, 20_000 // len(data.all)))
    codes = np.random.default_rng(n_values).permuted(
        np.tile(data.all % n_values, (n_deals, 1)), axis=1
    )
    junk = Column("junk", np.arange(n_values), numeric=False, has_unknowns=False)
    return Candidates.of_table(replace(data.table, columns=[junk] * n_deals, codes=codes)).scores


@on_table("weather")
def junk_column(data: Data) -> Explorer:
    """A column of random codes, against the real column that gains the most."""
    if not (rival := data.decide().winner):
        raise Unsuitable(
            say("No column of this table varies, so junk has nothing to compete with.")
        )
    name, n = data.short[rival.column], len(data.all)
    sizes = list(range(1, n + 1)) if n <= 24 else sorted({round(s) for s in np.geomspace(1, n, 26)})
    scores = [_junk_scores(data, size) for size in sizes]
    gains, ratios = [abs(s.gain.mean()) for s in scores], [abs(s.gain_ratio.mean()) for s in scores]
    places = range(len(sizes))
    x_axis = Axis(
        later("values in the junk column"),
        {i: f"{sizes[i]:,}" for i in places[::-1][::3]},
        (0, places[-1]),
    )

    def picture(values: int) -> Picture:
        place, charts = sizes.index(values), []
        for title, curve, real in [
            (say("gain (bits)"), gains, rival.gain),
            (say("gain ratio"), ratios, rival.gain_ratio),
        ]:
            y_axis = from_zero(title, max(real, *curve))
            plot = Plot(x_axis, y_axis, {say("junk, on average"): GREEN})
            plot.level(real, f"{name} {real:.3f}", below=True)
            plot.curve(places, curve, GREEN)
            plot.drag(x_axis.title, plot.track("values", sizes, at=places))
            plot.handle(place, curve[place], GREEN)
            plot.note(place, curve[place], f"{curve[place]:.3f}")
            alt = say("Junk's {score} against its number of values.", score=title)
            charts.append(plot.drawn(alt))
        on_gain = bool(gains[place] > rival.gain + 1e-9)
        on_ratio = bool(ratios[place] > rival.gain_ratio + 1e-9)
        caption = say(
            "With {values}, junk gains {gain:.3f} bits on average. Its split information is "
            "{split:.3f}, so its ratio is {ratio:.3f}. {verdict}",
            values=plural(values, "{n} value", "{n} values"),
            gain=gains[place],
            split=abs(scores[place].split_information.mean()),
            ratio=ratios[place],
            verdict=VERDICTS[on_gain, on_ratio].with_values(name=name),
        )
        return figure(caption, *charts)

    slider = Slider(later("junk values"), sizes, 2)
    return Explorer(picture, {"values": slider}, later("Drag the point along either curve."))
