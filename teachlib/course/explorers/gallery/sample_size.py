"""The explorer of how a small sample understates entropy."""

import math
from functools import cache

import numpy as np

from teachlib import measures
from teachlib.course.explorers.controls import Slider, steps
from teachlib.course.explorers.registry import explorer
from teachlib.course.explorers.shared.charts import QUARTERS
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREY, INK, PURPLE
from teachlib.words import later, plural, say

SAMPLE_SIZES = [1, 2, 3, 4, 6, 8, 10, 14, 20, 30, 50, 100, 200, 500]


@cache
def _estimates(tosses: int, p: float) -> tuple[np.ndarray, np.ndarray]:
    """The entropy that each possible sample would give, and that sample's exact probability."""
    heads = range(tosses + 1)
    chances = [math.comb(tosses, k) * p**k * (1 - p) ** (tosses - k) for k in heads]
    return measures.binary_entropy(np.array(heads) / tosses), np.array(chances)


@explorer(
    later("Drag the point along the curve to change the size of the sample."),
    tosses=Slider(later("tosses"), SAMPLE_SIZES, 8),
    p=Slider(later("true chance of heads"), steps(0.1, 0.9, 0.1), 0.3, "{:.1f}"),
)
def sample_size(tosses: int, p: float) -> Picture:
    """How far the entropy of a sample strays from the entropy of the coin."""
    truth = measures.binary_entropy(p)
    estimates, chances = _estimates(tosses, p)
    average = estimates @ chances

    shares = Axis(say("share of samples"), QUARTERS, (0, 1.14), "{:.0%}")
    key = {say("samples"): GREY, say("their average"): PURPLE, say("truth"): INK}
    spread = Plot(Axis(say("entropy of the sample (bits)"), QUARTERS, (-0.03, 1.03)), shares, key)
    for place, share in enumerate(np.bincount(np.rint(estimates * 40).astype(int), chances)):
        if share > 0.001:
            spread.box(((place - 0.42) / 40, (place + 0.42) / 40), (0, share), GREY)
    spread.box((average, truth), (0, shares.high), PURPLE, 0.15)
    spread.curve([average, average], [0, shares.high], PURPLE, 2.5)
    spread.upright(truth)
    spread.note((average + truth) / 2, 0.87, say("{bias:.3f} too low", bias=truth - average))

    sizes = Axis(say("tosses"), {math.log(n): str(n) for n in (1, 3, 10, 30, 100, 500)})
    trend = Plot(sizes, Axis(say("average estimate (bits)"), QUARTERS, (0, 1.14)))
    trend.level(truth, say("true entropy {truth:.3f}", truth=truth))
    trend.curve(np.log(SAMPLE_SIZES), [np.dot(*_estimates(n, p)) for n in SAMPLE_SIZES], PURPLE)
    trend.drag(say("tosses"), trend.track("tosses", SAMPLE_SIZES, at=np.log(SAMPLE_SIZES)))
    trend.handle(math.log(tosses), average, PURPLE)
    trend.note(math.log(tosses), average, f"{average:.3f}", below=True)
    caption = say(
        "The coin's entropy is {truth:.3f} bits. Samples of {tosses} give {average:.3f} on "
        "average, which is {bias:.3f} too low.",
        truth=truth,
        tosses=plural(tosses, "{n} toss", "{n} tosses"),
        average=average,
        bias=truth - average,
    )
    alt = say("The average nears the truth from below.")
    return figure(caption, spread.drawn(caption), trend.drawn(alt))
