"""Explorers of the entropy of a coin, a die and a sample."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from teachlib import measures
from teachlib.course.explorers.bits import CHANCES, COIN, QUARTERS
from teachlib.course.explorers.controls import Slider, steps
from teachlib.course.explorers.recipes import explorer
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.blocks import area_plot
from teachlib.pictures.charts.plots import DASHED, Plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import BLUE, GREY, INK, ORANGE, PURPLE, Drawing
from teachlib.words import later, plural, say

P = (1 - np.cos(np.linspace(0, np.pi, 61))) / 2  # closer together where the curves bend most
LOADS = sorted([*steps(0, 1, 0.05), 1 / 3, 1 / 6, 1 / 8])
SAMPLE_SIZES = [1, 2, 3, 4, 6, 8, 10, 14, 20, 30, 50, 100, 200, 500]


@explorer(
    later("Drag the point along the arch, or the corner of the heads block."),
    p=Slider(later("chance of heads, p"), CHANCES, 0.25, "{:.2f}"),
)
def binary_entropy(p: float) -> Picture:
    """A coin's entropy: on its curve, and as the area of two blocks."""
    heads, tails = 0.0 - measures.x_log_x(np.array([p, 1 - p]))
    entropy = measures.binary_entropy(p)
    key = {say("heads' term"): BLUE, say("tails' term"): ORANGE, say("entropy"): PURPLE}
    plot = Plot(
        Axis(say("chance of heads, p"), QUARTERS), Axis(say("bits"), QUARTERS, (0, 1.14)), key
    )
    plot.curve(P, -measures.x_log_x(P), BLUE, 1.5)
    plot.curve(P, -measures.x_log_x(1 - P), ORANGE, 1.5, **DASHED)
    plot.curve(P, measures.binary_entropy(P), PURPLE, 4)
    plot.curve([p, p], [0, heads], BLUE, 9)
    plot.curve([p, p], [heads, entropy], ORANGE, 9)
    plot.drag(say("chance of heads"), plot.track("p", CHANCES))
    plot.handle(p, entropy, PURPLE)
    plot.note(p, entropy, f"{entropy:.3f}")
    caption = say(
        "At p = {p:.2f}, heads contributes {heads:.3f} and tails {tails:.3f}, so the entropy "
        "is {entropy:.3f} bits.",
        p=p,
        heads=heads,
        tails=tails,
        entropy=entropy,
    )
    blocks = _surprise_blocks([p, 1 - p], [*map(str, COIN)], [*COIN.values()], CHANCES)
    alt = say("The entropy curve, an arch.")
    return figure(caption, plot.drawn(f"{alt} {caption}"), blocks)


def _surprise_blocks(
    chances: list[float], names: list[str], colours: list[str], stops: Sequence[float]
) -> Drawing:
    """A block for each outcome. The first one's edge can be dragged to any of the stops."""
    surprise = Axis(say("height = surprise (bits)"), range(8), (0, 7.4))
    heights = np.minimum(measures.information(chances), surprise.high).tolist()
    plot = area_plot(chances, heights, names, colours, say("width = probability"), surprise)
    entropy = measures.entropy_of_counts(chances)
    plot.level(entropy, colour=PURPLE)
    plot.heading(say("- - -  average height: {entropy:.3f}", entropy=entropy))
    plot.drag(say("width of the first block"), plot.track("p", stops))
    if chances[0]:
        plot.handle(chances[0], heights[0], BLUE)
    alt = say("One block per outcome. Their total area is the entropy, {h:.3f}.", h=entropy)
    return plot.drawn(alt)


@explorer(
    later("Drag the point along the curve, or the corner of face 1's block."),
    p=Slider(later("chance of face 1"), LOADS, 1 / 6, "{:.3f}"),
    faces=Slider(later("faces"), [2, 3, 4, 6, 8], 6),
)
def loaded_die(p: float, faces: int) -> Picture:
    """A die with one face loaded. The other faces share the rest equally."""

    def chances(first: float) -> list[float]:
        return [first, *[(1 - first) / (faces - 1)] * (faces - 1)]

    entropy, most = measures.entropy_of_counts(chances(p)), math.log2(faces)
    plot = Plot(
        Axis(say("chance of face 1"), QUARTERS), Axis(say("entropy (bits)"), range(4), (0, 3.5))
    )
    plot.level(most, f"log₂ {faces} = {most:.3f}")
    plot.curve(P, [measures.entropy_of_counts(chances(x)) for x in P.tolist()], PURPLE, 4)
    plot.drag(say("chance of face 1"), plot.track("p", LOADS))
    plot.handle(p, entropy, PURPLE)
    plot.note(p, entropy, f"{entropy:.3f}")
    caption = say(
        "With {faces} faces and a chance of {p:.3f} for face 1, the entropy is {entropy:.3f} "
        "bits. The most it can be is {most:.3f}, when the die is fair.",
        faces=faces,
        p=p,
        entropy=entropy,
        most=most,
    )
    names = [str(face + 1) for face in range(faces)]
    blocks = _surprise_blocks(chances(p), names, [BLUE] + [GREY] * (faces - 1), LOADS)
    return figure(caption, plot.drawn(caption), blocks)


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
