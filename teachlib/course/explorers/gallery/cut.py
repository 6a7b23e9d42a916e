"""The explorer in which a cut is dragged along a numeric column."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import Any

import numpy as np

from teachlib.course.explorers.controls import Control, Slider, steps
from teachlib.course.explorers.registry import Explorer, cache_by_language
from teachlib.course.explorers.shared.data import Data, on_table
from teachlib.course.explorers.shared.maps import numeric_columns, penguins, strips, tree_map
from teachlib.nodes import Condition
from teachlib.pictures import svg
from teachlib.pictures.charts.axes import from_zero
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.classes import Colours, class_bar
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, INK
from teachlib.pictures.trees.stage import brief
from teachlib.words import amount, label, later, plural, say, sentences

DRAG = later("Drag the cut. The two bars at the top show the mix of classes on each side.")


def _cut_picture(data: Data, cuts: Callable[[Hashable], list]) -> Callable[..., Picture]:
    numeric = numeric_columns(data, 1)

    @cache
    def curve(name: Hashable) -> tuple[np.ndarray, list[float], list[Hashable]]:
        """The rows that have a value, the gain of each cut, and a column to plot them against."""
        rows = data.rows_with(name)
        others = [n for n in numeric if n != name and data.X[n].known[rows].all()]
        return rows, [data.gain(name, rows, cut) for cut in cuts(name)], others[:1]

    def picture(column: Hashable, at: Any) -> Picture:
        (rows, gains, other), stops = curve(column), cuts(column)
        below, above = map(data.counts, data.branches(column, rows, at).values())
        gain = gains[stops.index(at)]
        points = tree_map(data, [column, *other], [], rows) if other else strips(data, column, rows)
        _mark_the_sides(points, at, below, above, data.colours)
        y_axis = from_zero(say("gain of the cut (bits)"), max(gains))
        chart = Plot(points.x_axis, y_axis, {say("gain"): GREEN})
        chart.curve(stops, gains, GREEN)
        chart.note(at, gain, f"{gain:.3f}")
        chart.handle(at, gain, GREEN)
        for plot in (points, chart):
            plot.upright(at)
            plot.drag(say("the cut"), plot.track("at", stops))
        caption = say(
            "Up to {cut}: {below}. Above it: {above}. The gain is {gain:.3f} bits.",
            cut=_written(at),
            below=_census(below),
            above=_census(above),
            gain=gain,
        )
        if n := len(data.all) - len(rows):
            caption = sentences(caption, say("Rows with a gap are left out: {n:,}.", n=n))
        alt = say("The rows along {column}, and the cut.", column=label(column))
        return figure(caption, points.drawn(alt), chart.drawn(caption))

    return picture


def _mark_the_sides(plot: Plot, at: Any, below: dict, above: dict, colours: Colours) -> None:
    """A handle at the cut, and on each side of it a bar that shows the mix of classes."""
    x = float(plot.x(at))
    for counts, left, right in [(below, plot.left, x - 2), (above, x + 2, plot.right)]:
        plot.parts.append(class_bar(counts, colours, left, plot.top - 4, right - left, 9))
    plot.handle(at, 0.93 * plot.y_axis.low + 0.07 * plot.y_axis.high, INK)


def _written(cut: Any) -> str:
    return amount(brief(Condition(None, "<=", cut)).value)


def _census(counts: dict[Any, float]) -> str:
    most = sorted(counts, key=lambda name: -counts[name])[: 3 if len(counts) <= 3 else 2]
    said = [f"{counts[name]} {svg.shortened(label(name), 150)}" for name in counts if name in most]
    others = sum(counts.values()) - sum(counts[name] for name in most)
    return ", ".join(said + [plural(others, "{n} other", "{n} others")] * (others > 0))


def _cut_own() -> Explorer:
    flipper, bill = later("flipper length (mm)"), later("bill length (mm)")
    at = Slider(later("cut at (mm)"), steps(172.5, 230.5, 1), 190.5)

    @cache_by_language
    def picture_of_penguins() -> Callable[..., Picture]:
        return _cut_picture(penguins(str(flipper), str(bill)), lambda _: at.values)

    return Explorer(lambda at: picture_of_penguins()(str(flipper), at), {"at": at}, DRAG)


@on_table(_cut_own)
def cut(data: Data) -> Explorer:
    """Drag a cut along a numeric column, and watch its gain."""
    names = numeric_columns(data, 1)

    @cache
    def cuts(name: Hashable) -> list[Any]:
        rows = data.rows_with(name)
        return data.cuts(name, rows, data.decide(rows, names=[name]).entrants[0].threshold)

    at = Slider(
        later("cut at"),
        cuts,
        lambda name: cuts(name)[len(cuts(name)) // 4],
        _written,
        given="column",
    )
    controls: dict[str, Control] = {"column": data.menu(later("column"), names, names[0]), "at": at}
    return Explorer(_cut_picture(data, cuts), controls, DRAG)
