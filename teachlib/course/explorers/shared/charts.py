"""Charts, and parts of charts, that several explorers show."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from teachlib.measures import ENTROPY, entropy_of_counts
from teachlib.pictures.charts.axes import Axis, round_values
from teachlib.pictures.charts.blocks import entropy_blocks
from teachlib.pictures.charts.plots import DASHED, Plot
from teachlib.pictures.svg import GREEN, GREY, Drawing
from teachlib.words import say

QUARTERS = [0, 0.25, 0.5, 0.75, 1]
P = (1 - np.cos(np.linspace(0, np.pi, 61))) / 2  # closer together where the curves bend most


def shaded_area(counts: Mapping[str, Sequence[float]]) -> tuple[str, Drawing]:
    """A split's conditional entropy, as a sentence and as blocks. Each branch has its counts."""
    piles = list(counts.values())
    n_rows = sum(map(sum, piles))
    terms = [f"{sum(pile)}/{n_rows} × {entropy_of_counts(pile):.3f}" for pile in piles]
    caption = say(
        "The shaded area is {terms} = {after:.3f} bits. Before asking, it was {before:.3f}.",
        terms=" + ".join(terms if len(terms) <= 5 else [*terms[:3], "…", terms[-1]]),
        after=ENTROPY.after(piles),
        before=entropy_of_counts(np.sum(piles, axis=0)),
    )
    return caption, entropy_blocks(counts).drawn(caption)


def accuracy_chart(
    x_axis: Axis, curves: dict[str, Any], control: str, values: Sequence[Any], value: Any
) -> Drawing:
    """Two curves of accuracy, with a point for each value, as far as they go. The second is the
    one to watch.
    """
    first, second = curves.values()
    low = next(low for low in (0.5, 0.4, 0.2, 0) if low <= min(*first, *second))
    y_axis = Axis(say("accuracy"), round_values(low - 1e-9, 1.001), (low, 1.06), "{:.0%}")
    plot = Plot(x_axis, y_axis, dict(zip(curves, [GREY, GREEN], strict=True)))
    places, place = range(len(values)), list(values).index(value)
    for curve, other, colour, style in [(first, second, GREY, DASHED), (second, first, GREEN, {})]:
        plot.curve(range(len(curve)), curve, colour, **style)
        plot.handle(place, curve[place], colour)
        plot.note(place, curve[place], f"{curve[place]:.1%}", below=curve[place] < other[place])
    plot.drag(x_axis.title, plot.track(control, values, at=places))
    one, two = (f"{name} {curve[place]:.1%}" for name, curve in curves.items())
    alt = say("Accuracy against {x}. Here: {one} and {two}.", x=x_axis.title, one=one, two=two)
    return plot.drawn(alt)
