"""The explorer of how gain favours a column with many values."""

from dataclasses import replace

import numpy as np

from teachlib.course.explorers.controls import Slider
from teachlib.course.explorers.registry import Explorer, Unsuitable
from teachlib.course.explorers.shared.data import Data, on_table
from teachlib.learning.gains import Candidates
from teachlib.learning.scoring import Scores
from teachlib.pictures.charts.axes import Axis, from_zero
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, Drawing
from teachlib.tables.codes import Column
from teachlib.words import later, plural, say

VERDICTS = {
    (False, False): later("It beats {name} on neither."),
    (True, False): later("It beats {name} on gain."),
    (False, True): later("It beats {name} on gain ratio."),
    (True, True): later("It beats {name} on gain and on gain ratio."),
}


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
        raise Unsuitable(
            say("No column of this table varies, so junk has nothing to compete with.")
        )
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
