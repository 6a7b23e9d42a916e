"""The few kinds of chart that several explorers share."""

from collections.abc import Mapping, Sequence

import numpy as np

from teachlib.measures import entropy_of_counts, shares
from teachlib.pictures import svg
from teachlib.pictures.charts.axes import Axis, round_values
from teachlib.pictures.charts.plots import TICK_GAP, Plot
from teachlib.pictures.svg import PURPLE, SMALL, WIDTH
from teachlib.words import say


def area_plot(
    widths: Sequence[float],
    heights: Sequence[float],
    names: Sequence[str],
    colours: Sequence[str],
    x_title: str,
    y_axis: Axis,
) -> Plot:
    """Blocks side by side, of total width 1. Their area is then their weighted average height."""
    edges = np.append(0, np.cumsum(widths))
    middles = (edges[:-1] + edges[1:]) / 2
    ticks = {
        middle: name
        for middle, name, width in zip(middles, names, widths, strict=True)
        if width * 0.8 * WIDTH > svg.text_width(name, SMALL) + TICK_GAP
    }
    plot = Plot(Axis(x_title, ticks, (0, 1)), y_axis)
    for start, width, height, colour in zip(edges, widths, heights, colours, strict=False):
        if width > 0:
            gap = min(0.003, width / 4)
            plot.box((start + gap, start + width - gap), (0, max(height, 0.012)), colour)
    return plot


def entropy_blocks(counts: Mapping[str, Sequence[float]]) -> Plot:
    """A block for each branch, from its counts by class. Their area is the conditional entropy."""
    before = entropy_of_counts(np.sum(list(counts.values()), axis=0))
    widths = shares([sum(pile) for pile in counts.values()])
    heights = [entropy_of_counts(pile) for pile in counts.values()]
    top = max(1, before, *heights)
    y_axis = Axis(say("entropy of the branch (bits)"), round_values(0, top), (0, 1.14 * top))
    colours = [PURPLE] * len(counts)
    plot = area_plot(
        widths, heights, list(counts), colours, say("width = share of the rows"), y_axis
    )
    plot.level(before)
    plot.heading(say("- - -  entropy before asking: {entropy:.3f}", entropy=before))
    for end, width, height in zip(np.cumsum(widths), widths, heights, strict=True):
        if width > 0.1:
            plot.note(end - width / 2, height, f"{height:.3f}", below=height > 0.3 * top)
    return plot
