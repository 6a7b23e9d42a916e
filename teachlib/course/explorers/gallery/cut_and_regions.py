"""Explorers of numeric columns: one cut, and the rectangles that a tree's cuts make."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from teachlib.course.explorers.controls import Control, Menu, Slider, steps
from teachlib.course.explorers.registry import Explorer, cache_by_language
from teachlib.course.explorers.shared import panels
from teachlib.course.explorers.shared.charts import numeric_columns, strips, tree_map
from teachlib.course.explorers.shared.data import Data, on_table
from teachlib.learning.algorithms import C45Algorithm
from teachlib.nodes import Condition, Node
from teachlib.pictures import marks, svg
from teachlib.pictures.charts.axes import from_zero
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.classes import Colours, class_bar
from teachlib.pictures.page import Picture, figure, notice
from teachlib.pictures.svg import GREEN, GREY, INK
from teachlib.pictures.trees.stage import brief
from teachlib.reading.bundled import bundled
from teachlib.tables.cells import Columns
from teachlib.words import amount, label, later, plural, say, sentences

DRAG = later("Drag the cut. The two bars at the top show the mix of classes on each side.")
CLICK = later("Click a region to see the questions that lead to it.")


def _penguins(flipper: str, bill: str) -> Data:
    birds = bundled("penguins")
    known = birds["flipper_length_mm"].known & birds["bill_length_mm"].known
    names = {flipper: "flipper_length_mm", bill: "bill_length_mm"}
    X: Columns = {new: replace(birds[old].take(known), name=new) for new, old in names.items()}
    return Data(X, birds["species"].take(known))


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
        return _cut_picture(_penguins(str(flipper), str(bill)), lambda _: at.values)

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


def _regions_picture(data: Data, counted: Callable[[int], str]) -> Callable[..., Picture]:
    @cache
    def fitted(names: tuple[Hashable, ...], depth: int) -> Node:
        rows = data.rows_with(*names)
        return data.fit(C45Algorithm(prune=False, max_depth=depth), rows, names=names).root

    def picture(across: Hashable, up: Hashable, depth: int, region: Any) -> Picture:
        if not len(rows := data.rows_with(across, up)):
            words = say("No row has a value in both of these columns.")
            return Picture(notice(words), words)
        root = fitted((across, up), depth)
        leaves = root.leaves()
        chosen = leaves[region[1]] if region and region[1] < len(leaves) else None

        def dress(leaf: Node, shape: str) -> str:
            if leaf is chosen:
                shape = svg.tag("g", shape * 2, stroke_width=4)
            setting = None if leaf is chosen else [depth, leaves.index(leaf)]
            return marks.clickable(shape, panels.where(data, leaf), {"region": setting})

        plot = tree_map(data, [across, up], leaves, rows, dress=dress)
        right = 1 - sum(leaf.errors for leaf in leaves) / len(rows)
        caption = say(
            "With at most {questions} on a path, the tree has {regions} and gets {right:.1%} of "
            "the {rows} right.",
            questions=plural(depth, "{n} question", "{n} questions"),
            regions=plural(len(leaves), "{n} region", "{n} regions"),
            right=right,
            rows=counted(len(rows)),
        )
        return figure(caption, plot.drawn(caption), _listing(data, root, chosen))

    return picture


def _listing(data: Data, root: Node, chosen: Node | None) -> str:
    """The tree as text, with the way to the chosen leaf marked."""
    lines = []
    for node in list(root.walk())[1:] or [root]:
        line = node.to_text() if node.is_leaf else ""
        if test := node.condition:
            short = brief(test)._replace(column=data.short[test.column])
            line = "|   " * (len(node.path()) - 1) + short.text() + line
        edge = data.colours[node.prediction] if node.is_leaf else "transparent"
        marked = f";font-weight:700;background:{GREY}44" * (chosen in node.leaves())
        style = f"border-left:8px solid {edge};padding-left:6px{marked}"
        lines.append(svg.tag("div", svg.escape(line), style=style))
    style = "font:clamp(11px,3.4cqw,12px)/1.6 monospace;white-space:pre;"
    style += "max-height:410px;overflow:auto"
    return svg.tag("div", "".join(lines), style=style, tabindex=0)


def _depth_and_region(deepest: int) -> dict[str, Control]:
    def regions(depth: int) -> list[tuple[int, int] | None]:
        return [None, *((depth, place) for place in range(2**depth))]

    return {
        "depth": Slider(later("questions allowed"), range(deepest + 1), 1),
        "region": Menu("region", regions, lambda _: None, hidden=True, given="depth"),
    }


def _regions_own() -> Explorer:
    birds = _penguins("flipper", "bill")
    picture = _regions_picture(birds, lambda n: plural(n, "{n} penguin", "{n} penguins"))
    return Explorer(
        lambda **state: picture("flipper", "bill", **state), _depth_and_region(4), CLICK
    )


@on_table(_regions_own)
def regions(data: Data) -> Explorer:
    """The rectangles that C4.5's cuts make in two numeric columns."""
    names = numeric_columns(data, 2)

    def others(across: Hashable) -> list[Hashable]:
        return [name for name in names if name != across]

    controls: dict[str, Control] = {
        "across": data.menu(later("across"), names, names[0]),
        "up": data.menu(later("up"), others, lambda across: others(across)[0], given="across"),
    }
    picture = _regions_picture(data, lambda n: plural(n, "{n} row", "{n} rows"))
    return Explorer(picture, controls | _depth_and_region(6), CLICK)
