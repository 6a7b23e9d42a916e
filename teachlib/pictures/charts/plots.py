"""A pair of axes to draw on, and blocks on them whose area is an average."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from teachlib.measures import entropy_of_counts, shares
from teachlib.pictures import marks, svg
from teachlib.pictures.charts.axes import Axis, round_values
from teachlib.pictures.charts.room import Area, Room, spaced
from teachlib.pictures.svg import GREY, HEIGHT, INK, PAPER, PURPLE, SMALL, WIDTH, Drawing
from teachlib.words import Text, say

DASHED: dict[str, Any] = {"stroke_dasharray": "6 4"}
SHAPES = ["m-2.5 -2.5h5v5h-5z", "m0 -4l4 7h-8z", "m0 -4l4 4l-4 4l-4 -4z"]
TICK_GAP, LINE = 6, 20


class Plot:
    """Axes with marks on them. Positions are given in the units of the data.

    `key` names the colours. `parts` is the SVG so far, to which any shape may be added.
    """

    def __init__(
        self,
        x_axis: Axis,
        y_axis: Axis,
        key: Mapping[Any, str] | None = None,
        width: float = WIDTH,
        height: float = HEIGHT,
    ) -> None:
        self.x_axis, self.y_axis, self.width, self.height = x_axis, y_axis, width, height
        widest = max((svg.text_width(name, SMALL) for name in y_axis.ticks.values()), default=0)
        self.left, self.right = 32 + min(widest, width / 3), width - 18
        legend, self.top = svg.legend((key or {}).items(), 30, width)
        self.top, self.bottom = self.top + 6, height - 48
        self.parts = [legend, *self._y_ticks(), *self._x_ticks(), *self._frame()]
        self._room = Room(Area(self.left + 2, self.top - 10, width - 2, self.bottom - 1))
        self._notes: list[tuple[float, float, str, float, bool, bool]] = []
        self._handles: list[str] = []

    def x(self, value: Any) -> Any:
        """Where a value, or each of many, lies in the drawing."""
        return self.x_axis.scale(value, self.left, self.right)

    def y(self, value: Any) -> Any:
        return self.y_axis.scale(value, self.bottom, self.top)

    def curve(self, xs: Any, ys: Any, colour: str = INK, width: float = 3, **style: Any) -> None:
        xs, ys = self.x(xs), self.y(ys)
        self._room.add_line(xs, ys)
        points = zip(xs.tolist(), ys.tolist(), strict=True)
        self.parts.append(svg.line(points, colour, width, stroke_linejoin="round", **style))

    def level(self, y: float, words: str = "", colour: str = INK, below: bool = False) -> None:
        """A dashed line across the plot."""
        self.curve([self.x_axis.low, self.x_axis.high], [y, y], colour, 1.5, **DASHED)
        if words:
            middle = self.right - svg.text_width(words, SMALL) / 2
            self._notes.append((middle, self.y(y), words, 2, below, False))

    def upright(self, x: Any, colour: str = INK) -> None:
        """A dashed line up the plot."""
        self.curve([x, x], [self.y_axis.low, self.y_axis.high], colour, 1.5, **DASHED)

    def dot(self, x: Any, y: Any, colour: str = INK, radius: float = 7, **style: Any) -> None:
        self._room.add_dot(self.x(x), self.y(y), radius)
        self.parts.append(svg.dot(self.x(x), self.y(y), colour, radius, **style))

    def scatter(self, xs: Any, ys: Any, colour: str, shape: int = 0) -> None:
        """Many small marks. Their shape tells the groups apart where colour cannot."""
        points = zip(self.x(xs).tolist(), self.y(ys).tolist(), strict=True)
        path = "".join(f"M{x:.0f} {y:.0f}{SHAPES[shape % len(SHAPES)]}" for x, y in points)
        self.parts.append(svg.tag("path", d=path, fill=colour, opacity=0.9, pointer_events="none"))

    def box(self, xs: Sequence[Any], ys: Sequence[Any], colour: str, opacity: float = 0.8) -> None:
        left, right = sorted([self.x(xs[0]), self.x(xs[1])])
        top, bottom = sorted([self.y(ys[0]), self.y(ys[1])])
        self.parts.append(svg.rect(left, top, right - left, bottom - top, colour, opacity=opacity))

    def heading(self, words: str) -> None:
        """Words along the top, for a plot that has no key."""
        words = svg.shortened(words, self.width - self.left, SMALL)
        self.parts.append(svg.text(self.left, 18, words, "start", font_size=SMALL))

    def note(self, x: Any, y: Any, words: str, below: bool = False) -> None:
        """Words near a point, clear of all other words, and of lines and dots where possible."""
        self._notes.append((self.x(x), self.y(y), words, 9, below, True))

    def track(
        self, control: str, values: Iterable[Any], at: Any = None, axis: str = "x"
    ) -> marks.Track:
        """A control's values along an axis. Each lies at its own value, unless `at` says where."""
        values = list(values)
        spots = (self.x if axis == "x" else self.y)(values if at is None else at)
        return marks.Track(control, axis, list(zip(spots.tolist(), values, strict=True)))

    def drag(self, words: Text, *tracks: marks.Track) -> None:
        """Let a press anywhere on the plot move these controls."""
        size = self.right - self.left + 24, self.bottom - self.top + 20
        sheet = svg.rect(self.left - 12, self.top - 10, *size, "none", pointer_events="all")
        self.parts.append(marks.draggable(sheet, words, *tracks))

    def handle(self, x: Any, y: Any, colour: str, words: Text = "", *tracks: marks.Track) -> None:
        """A dot that asks to be dragged. With no tracks of its own, it leaves that to `drag`."""
        x, y = self.x(x), self.y(y)
        self._room.add_dot(x, y, 11)
        knob = svg.dot(x, y, colour, 16, opacity=0.22)
        knob += svg.dot(x, y, colour, 9, stroke=PAPER, stroke_width=2)
        if tracks:
            reach = svg.dot(x, y, "none", 24, pointer_events="all")
            self._handles.append(marks.draggable(reach + knob, words, *tracks))
        else:
            self._handles.append(svg.tag("g", knob, pointer_events="none"))

    def drawn(self, alt: str) -> Drawing:
        """The finished drawing. `alt` describes it to someone who cannot see it."""
        self._room.labels.clear()
        notes = [self._placed(*note) for note in self._notes]
        return Drawing(self.width, self.height, [*self.parts, *self._handles, *notes], alt)

    def _placed(self, x: float, y: float, words: str, gap: float, below: bool, bold: bool) -> str:
        size = 17.5 if bold else SMALL  # bold letters are wider
        words = svg.shortened(words, self.width - self.left - 4, size)
        spot = self._room.find(x, y, svg.text_width(words, size), LINE, gap, below)
        style: dict[str, Any] = {"font_weight": 600} if bold else {"font_size": SMALL}
        return svg.halo_text(spot[0], spot[1] + 5, words, **style) if spot else ""

    def _y_ticks(self) -> list[str]:
        ys, names = [self.y(value) for value in self.y_axis.ticks], [*self.y_axis.ticks.values()]
        parts = []
        for i in spaced(ys, [LINE - 2] * len(ys)):
            name = svg.shortened(names[i], self.left - 31, SMALL)
            parts.append(svg.line([(self.left, ys[i]), (self.right, ys[i])], GREY, 1, opacity=0.25))
            parts.append(svg.text(self.left - 7, ys[i] + 5, name, "end", font_size=SMALL))
        return parts

    def _x_ticks(self) -> list[str]:
        names = [svg.shortened(name, self.width / 2, SMALL) for name in self.x_axis.ticks.values()]
        widths = [svg.text_width(name, SMALL) + TICK_GAP for name in names]
        xs = [self.x(value) for value in self.x_axis.ticks]
        middles = [min(max(x, w / 2), self.width - w / 2) for x, w in zip(xs, widths, strict=True)]
        return [
            svg.line([(xs[i], self.bottom), (xs[i], self.bottom + 4)], GREY, 1.5)
            + svg.text(middles[i], self.bottom + 20, names[i], font_size=SMALL)
            for i in spaced(middles, widths)
        ]

    def _frame(self) -> list[str]:
        corners = [(self.left, self.top), (self.left, self.bottom), (self.right, self.bottom)]
        across = svg.shortened(self.x_axis.title, self.right - self.left + 30)
        up = svg.shortened(self.y_axis.title, self.bottom - self.top + 16)
        return [
            svg.line(corners, GREY, 1.5),
            svg.text((self.left + self.right) / 2, self.height - 7, across),
            svg.text(-(self.top + self.bottom) / 2, 16, up, transform="rotate(-90)"),
        ]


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
