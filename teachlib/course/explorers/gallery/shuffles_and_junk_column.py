"""Explorers of what a column can gain by luck alone."""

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
from teachlib.learning.scoring import Scores
from teachlib.pictures.charts.axes import Axis, from_zero, round_values
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, GREY, INK, Drawing
from teachlib.tables.codes import Column
from teachlib.words import later, plural, say, value_error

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


def _junk_scores(data: Data, n_values: int) -> Scores:
    """Of many columns that deal the rows evenly and at random: 500, or fewer on a large table."""
    n_deals = min(500, max(10, 20_000 // len(data.all)))
    even = np.tile(data.all % n_values, (n_deals, 1))
    codes = np.random.default_rng(n_values).permuted(even, axis=1)
    junk = Column("junk", np.arange(n_values), numeric=False, has_unknowns=False)
    return Candidates.of_table(replace(data.table, columns=[junk] * n_deals, codes=codes)).scores


@on_table("weather")
def junk_column(data: Data) -> Explorer:
    """A column of random codes, against the real column that gains the most."""
    if not (rival := data.decide().winner):
        raise value_error("No column of this table varies, so junk has nothing to compete with.")
    name, n = data.short[rival.column], len(data.all)
    sizes = list(range(1, n + 1)) if n <= 24 else sorted({round(s) for s in np.geomspace(1, n, 26)})
    scores = [_junk_scores(data, size) for size in sizes]
    gains, ratios = [abs(s.gain.mean()) for s in scores], [abs(s.gain_ratio.mean()) for s in scores]

    def picture(values: int) -> Picture:
        place = sizes.index(values)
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
        gain = _chart(say("gain (bits)"), sizes, gains, place, name, rival.gain)
        ratio = _chart(say("gain ratio"), sizes, ratios, place, name, rival.gain_ratio)
        return figure(caption, gain, ratio)

    slider = Slider(later("junk values"), sizes, 2)
    return Explorer(picture, {"values": slider}, later("Drag the point along either curve."))


def _chart(
    title: str, sizes: list[int], junk: list[float], place: int, rival: str, to_beat: float
) -> Drawing:
    """Junk's score at each of its sizes, against the rival column's."""
    places = range(len(sizes))
    ticks = {i: f"{sizes[i]:,}" for i in places[::-3]}
    x_axis = Axis(say("values in the junk column"), ticks, (0, places[-1]))
    plot = Plot(x_axis, from_zero(title, max(to_beat, *junk)), {say("junk, on average"): GREEN})
    plot.level(to_beat, f"{rival} {to_beat:.3f}", below=True)
    plot.curve(places, junk, GREEN)
    plot.drag(x_axis.title, plot.track("values", sizes, at=places))
    plot.handle(place, junk[place], GREEN)
    plot.note(place, junk[place], f"{junk[place]:.3f}")
    return plot.drawn(say("Junk's {score} against its number of values.", score=title))
