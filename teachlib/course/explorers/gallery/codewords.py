"""The explorer in which the reader makes a prefix code."""

import numpy as np

from teachlib.course.explorers.controls import Slider
from teachlib.course.explorers.registry import explorer
from teachlib.measures import entropy_of_counts
from teachlib.pictures import svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.classes import colours_of
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREY, HEIGHT, SMALL, WIDTH, Drawing
from teachlib.words import later, say

JOURNEYS = {"bus": 1 / 2, "bike": 1 / 4, "foot": 1 / 8, "taxi": 1 / 8}
COLOURS = colours_of(sorted(JOURNEYS))  # as in a drawn tree
LENGTHS = range(1, 5)
TOP, ROW, COLUMN = 34, 18, 96  # of the chart of all codewords


def prefix_code(lengths: dict[str, int]) -> dict[str, str]:
    """Codewords of these lengths, the shortest first. An outcome with no room gets none."""
    code, used = {}, 0.0
    for name in sorted(lengths, key=lengths.__getitem__):
        if used < 1:
            code[name] = f"{int(used * 2 ** lengths[name]):0{lengths[name]}b}"
        used += 2 ** -lengths[name]
    return code


def _all_codewords(code: dict[str, str]) -> Drawing:
    """Each codeword stands beside the two that start with it. Taking one rules those out."""
    parts = []
    for length in LENGTHS:
        x, height = 8 + COLUMN * (length - 1), ROW * 2 ** (LENGTHS[-1] - length)
        parts.append(
            svg.text(x + COLUMN / 2, 22, say("length {length}", length=length), font_size=SMALL)
        )
        for place in range(2**length):
            word, y = f"{place:0{length}b}", TOP + place * height
            owner = next((name for name in code if word.startswith(code[name])), "")
            is_taken = code.get(owner) == word
            colour, opacity = COLOURS.get(owner, GREY), 0.6 if is_taken else 0.17
            parts.append(svg.rect(x, y, COLUMN - 2, height - 1, colour, opacity=opacity))
            if is_taken or not owner:
                words, weight = (f"{word} {owner}", 600) if is_taken else (word, 400)
                middle = x + COLUMN / 2, y + height / 2 + 4.5
                parts.append(svg.text(*middle, words, font_size=SMALL, font_weight=weight))
    listed = ", ".join(f"{name} {word}" for name, word in code.items())
    alt = say("The codewords: {listed}", listed=listed)
    return Drawing(WIDTH, HEIGHT, parts, alt)


@explorer(
    later("Drag the top of a block up or down."),
    **{name: Slider(later("bits for {name}", name=name), LENGTHS, 2) for name in JOURNEYS},
)
def codewords(**lengths: int) -> Picture:
    """Choose the length of each codeword. A short one leaves less room for the others."""
    chances, heights = list(JOURNEYS.values()), [lengths[name] for name in JOURNEYS]
    code, average = prefix_code(lengths), np.dot(chances, heights)
    middles = np.cumsum(chances) - np.divide(chances, 2)
    x_axis = Axis(say("width = probability"), dict(zip(middles, JOURNEYS, strict=True)), (0, 1))
    plot = Plot(x_axis, Axis(say("height = length (bits)"), range(5), (0, 4.6)))
    for (name, chance), middle in zip(JOURNEYS.items(), middles, strict=True):
        edges = middle - chance / 2 + 0.003, middle + chance / 2 - 0.003
        plot.box(edges, (0, lengths[name]), COLOURS[name], 0.6 if name in code else 0.12)
        track = plot.track(name, LENGTHS, axis="y")
        plot.handle(middle, lengths[name], COLOURS[name], say("bits for {name}", name=name), track)
    if len(code) < len(JOURNEYS):
        left_out = ", ".join(name for name in JOURNEYS if name not in code)
        caption = say(
            "No prefix code has these lengths. There is no codeword left for: {left_out}.",
            left_out=left_out,
        )
    else:
        plot.heading(say("- - -  average length: {average:g}", average=average))
        plot.level(average)
        entropy = entropy_of_counts(chances)
        caption = say(
            "The average length is {average:g} bits. The entropy is {entropy:g} bits.",
            average=average,
            entropy=entropy,
        )
    return figure(caption, plot.drawn(caption), _all_codewords(code))
