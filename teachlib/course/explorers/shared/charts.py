"""Charts that several explorers show: accuracies, and rows plotted by their numbers."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from teachlib.course.explorers.shared.data import Data
from teachlib.nodes import Node
from teachlib.pictures import svg
from teachlib.pictures.charts.axes import Axis, positions, round_values
from teachlib.pictures.charts.plots import DASHED, Plot
from teachlib.pictures.classes import class_key
from teachlib.pictures.svg import GREEN, GREY, HEIGHT, INK, WIDTH, Drawing
from teachlib.words import say, value_error

QUARTERS = [0, 0.25, 0.5, 0.75, 1]
P = (1 - np.cos(np.linspace(0, np.pi, 61))) / 2  # closer together where the curves bend most
MOST_POINTS = 1500


def accuracy_chart(
    x_axis: Axis, curves: dict[str, Any], control: str, values: Sequence[Any], value: Any
) -> Drawing:
    """Two curves of accuracy, over the first values or all. The second is the one to watch."""
    first, second = curves.values()
    low = next(low for low in (0.5, 0.4, 0.2, 0) if low <= min(*first, *second))
    y_axis = Axis(say("accuracy"), round_values(low - 1e-9, 1.001), (low, 1.03), "{:.0%}")
    plot = Plot(x_axis, y_axis, dict(zip(curves, [GREY, GREEN], strict=True)))
    places, place = range(len(values)), list(values).index(value)
    for curve, colour, style in [(first, GREY, DASHED), (second, GREEN, {})]:
        plot.curve(range(len(curve)), curve, colour, **style)
        plot.handle(place, curve[place], colour)
    plot.drag(x_axis.title, plot.track(control, values, at=places))
    one, two = (f"{name} {curve[place]:.1%}" for name, curve in curves.items())
    alt = say("Accuracy against {x}. Here: {one} and {two}.", x=x_axis.title, one=one, two=two)
    return plot.drawn(alt)


def _axis(data: Data, name: Hashable, rows: np.ndarray) -> Axis:
    ranks, values = np.unique(data.ranks[name][rows]), data.values(name)
    ranks = ranks[ranks >= 0]
    return Axis.covering(data.short[name], [values[rank] for rank in (*ranks[:5], ranks[-1])])


def _scatter(plot: Plot, data: Data, xs: Any, ys: Any, rows: np.ndarray, codes: Any = None) -> None:
    rows = rows[~np.isnan(xs[rows] + ys[rows])][:: 1 + len(rows) // MOST_POINTS]
    for code, colour in enumerate(data.colours.values()):
        own = rows[(data.codes if codes is None else codes)[rows] == code]
        if len(rows) > 40:
            plot.scatter(xs[own], ys[own], colour, shape=code)
        else:
            for row in own:
                plot.dot(xs[row], ys[row], colour, 6, pointer_events="none")


def _key(data: Data) -> dict[str, str]:
    return dict(class_key(data.colours, most=4, room=150))


def strips(
    data: Data, name: Hashable, rows: np.ndarray, width: float = WIDTH, height: float = HEIGHT
) -> Plot:
    """Some rows along one numeric column, with a strip for each class."""
    xs, x_axis = data.spots(name), _axis(data, name, rows)
    y_axis = Axis(say("a strip for each class"), {}, (-0.5, len(data.classes) - 0.3))
    plot = Plot(x_axis, y_axis, _key(data), width, height)
    ys = data.codes + np.random.default_rng(0).uniform(-0.3, 0.3, len(xs))
    _scatter(plot, data, xs, ys, rows)
    return plot


def tree_map(
    data: Data,
    names: Sequence[Hashable],
    leaves: Sequence[Node],
    rows: np.ndarray,
    codes: Any = None,
    dress: Callable[[Node, str], str] = lambda _, shape: shape,
    title: str = "",
) -> Plot:
    """The rectangle of each leaf of a tree on two numeric columns, under some of the rows."""
    across, up = (_axis(data, name, data.all) for name in names)
    plot = Plot(across, up, _key(data) | ({title: ""} if title else {}))
    for leaf in leaves:
        if any(condition.relation == "=" for condition in leaf.path()):
            continue  # it holds only rows with a gap, which have no place on the map
        sides = [[axis.low, axis.high] for axis in (plot.x_axis, plot.y_axis)]
        for column, relation, value, _ in (c for c in leaf.path() if c.is_cut):
            sides[names.index(column)][relation == "<="] = float(positions([value])[0])
        (left, right), (bottom, top) = map(plot.x, sides[0]), map(plot.y, sides[1])
        frame = (left, top, right - left, bottom - top, data.colours[leaf.prediction])
        shape = svg.rect(*frame, fill_opacity=0.22, stroke=INK, stroke_opacity=0.5)
        plot.parts.append(dress(leaf, shape))
    _scatter(plot, data, data.spots(names[0]), data.spots(names[1]), rows, codes)
    return plot


def numeric_columns(data: Data, least: int) -> list[Hashable]:
    """The numeric columns, the highest gain first."""
    if not data.numeric:
        raise value_error('This table has no numeric column to cut. Try the table "penguins".')
    if len(data.numeric) < least:
        raise value_error("A map needs two numeric columns, and this table has one.")
    return [name for name in data.ranked() if name in data.numeric]
