"""information, binary_entropy, loaded_die, wrong_coin and sample_size: the bits in a toss."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from teachlib import measures
from teachlib.course.explorers.controls import Slider, steps
from teachlib.course.explorers.registry import explorer
from teachlib.course.explorers.shared.charts import QUARTERS, P
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import DASHED, Plot, area_plot
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    Drawing,
)
from teachlib.words import later, plural, say, sentences

CHANCES = steps(0, 1, 0.01)
HEADS, TAILS = later("heads"), later("tails")
COIN = {HEADS: BLUE, TAILS: ORANGE}
LOADS = sorted([*steps(0, 1, 0.05), 1 / 3, 1 / 6, 1 / 8])
BIASES = steps(0.05, 0.95, 0.05)
SAMPLE_SIZES = [1, 2, 3, 4, 6, 8, 10, 14, 20, 30, 50, 100, 200, 500]


@explorer(
    later("Drag either point along the curve."),
    p=Slider(later("chance of heads, p"), CHANCES, 0.25, "{:.2f}"),
)
def information(p: float) -> Picture:
    """The surprise of each side of a coin."""
    surprise = Axis(say("surprise (bits)"), range(8), (0, 7.4))
    plot = Plot(Axis(say("probability of the outcome"), QUARTERS), surprise, COIN)
    xs = np.geomspace(2**-7.4, 1, 60)
    plot.curve(xs, measures.information(xs), INK)
    tracks = {
        TAILS: plot.track("p", CHANCES, at=1 - np.array(CHANCES)),
        HEADS: plot.track("p", CHANCES),
    }
    plot.drag(say("chance of heads"), tracks[HEADS])
    said = {}
    for side, chance in sorted([(HEADS, p), (TAILS, 1 - p)], key=lambda pair: pair[1]):
        bits, colour = measures.information(chance), COIN[side]
        if chance == 0:
            plot.curve([0, 0, -0.02, 0.02, 0], [0, 7.4, 7, 7, 7.4], colour, 4)
            plot.note(0.02, 7, say("{side}: no upper limit", side=side), below=True)
            said[side] = say(
                "As {side} becomes impossible, its surprise grows without limit.", side=side
            )
        else:
            plot.curve([chance, chance, 0], [0, bits, bits], colour, 2, **DASHED)
            plot.handle(chance, bits, colour, say("chance of {side}", side=side), tracks[side])
            plot.note(chance, bits, f"{side} {bits:.2f}")
            said[side] = say(
                "{side} has probability {chance:.2f} and surprise {bits:.2f} bits.",
                side=str(side).title(),
                chance=chance,
                bits=bits,
            )
    caption = sentences(said[HEADS], said[TAILS])
    alt = say("The curve of -log2 p, falling to 0 at p = 1.")
    return figure(caption, plot.drawn(sentences(alt, caption)))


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
    return figure(caption, plot.drawn(sentences(alt, caption)), blocks)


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


def _divergence(p: float, q: float) -> float:
    return measures.kl_divergence([p, 1 - p], [q, 1 - q])


@explorer(
    later("Drag the point to change q, or the edge between the blocks to change p."),
    p=Slider(later("real coin, p"), BIASES, 0.5, "{:.2f}"),
    q=Slider(later("expected coin, q"), BIASES, 0.9, "{:.2f}"),
)
def wrong_coin(p: float, q: float) -> Picture:
    """The tosses of one coin, sent in the code that was made for another."""
    real, expected = [p, 1 - p], [q, 1 - q]
    entropy, cost = measures.entropy_of_counts(real), measures.cross_entropy(real, expected)
    y_axis = Axis(say("height = length, from q (bits)"), range(5), (0, 4.8))
    lengths = measures.information(np.array(expected)).tolist()
    across = say("width = chance, from p")
    blocks = area_plot(real, lengths, [*map(str, COIN)], [*COIN.values()], across, y_axis)
    blocks.heading(say("- - -  cross-entropy: {cost:.3f}", cost=cost))
    blocks.level(cost)
    blocks.drag(say("real chance of heads"), blocks.track("p", BIASES))
    blocks.handle(p, max(lengths), INK)

    key = {"D(p ‖ q)": GREEN, say("D(q ‖ p), swapped"): PURPLE}
    top = max(1.5, _divergence(p, BIASES[0]), _divergence(p, BIASES[-1]))
    extra = Axis(say("extra bits"), range(int(top) + 1), (0, 1.08 * top))
    curves = Plot(Axis(say("expected chance of heads, q"), QUARTERS), extra, key)
    curves.curve(BIASES, [_divergence(other, p) for other in BIASES], PURPLE, 2, **DASHED)
    curves.curve(BIASES, [_divergence(p, other) for other in BIASES], GREEN)
    curves.dot(q, _divergence(q, p), PURPLE, 5)
    curves.drag(say("expected chance of heads"), curves.track("q", BIASES))
    curves.handle(q, _divergence(p, q), GREEN)
    caption = say(
        "The wrong code costs {cost:.3f} bits a toss, and the right code {entropy:.3f}. So "
        "D(p ‖ q) = {divergence:.3f}. With the coins swapped, D(q ‖ p) = {swapped:.3f}.",
        cost=cost,
        entropy=entropy,
        divergence=_divergence(p, q),
        swapped=_divergence(q, p),
    )
    caption = caption.replace(" ‖ ", "\u00a0‖\u00a0")  # so that no line ends inside a D( )
    alt = say("Both divergences, as q changes.")
    return figure(caption, blocks.drawn(caption), curves.drawn(alt))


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
