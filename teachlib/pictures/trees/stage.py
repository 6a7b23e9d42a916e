"""A tree to touch. Its rows lie in its leaves, and a branch is as thick as its share of them."""

import math
from collections.abc import Callable, Collection, Hashable
from functools import cache

from teachlib.measures import ENTROPY
from teachlib.nodes import PRINTED, Condition, Node
from teachlib.pictures import marks, svg
from teachlib.pictures.charts.dots import Dots, Weights
from teachlib.pictures.classes import Colours
from teachlib.pictures.svg import GREEN, GREY, SMALL, Drawing
from teachlib.pictures.trees.boxes import LINE, TreeDrawing
from teachlib.pictures.trees.layout import Box, boxes_to_draw, title_of
from teachlib.words import plural, say

WIDEST, TALLEST = 730, 460  # any more, and a laptop would have to scroll
CALM, MOST_DROP = 350, 44
# (leaves, levels) to draw, each tried in turn
SIZES = [(24, 5), (24, 4), (12, 4), (8, 4), (8, 3), (6, 3), (4, 3), (4, 2), (2, 1)]

Touch = Callable[[Node], marks.Settings | None]


def brief(condition: Condition) -> Condition:
    """With a threshold short enough to read. It is for showing, and not for testing rows."""
    if not (condition.is_cut and isinstance(condition.value, float)):
        return condition
    value = condition.value
    return condition._replace(value=round(value, 2) if abs(value) > 1e3 else float(f"{value:.5g}"))


class Stage(TreeDrawing):
    """`focus` is outlined, and always drawn. `touch` says what a click on a node does."""

    name_width, name_lines = 150, 2
    drop, classes_in_key, detail_size = 20, 5, SMALL

    def __init__(
        self,
        root: Node,
        target: Hashable,
        colours: Colours,
        dots: Dots,
        rows_at: Callable[[Node], Weights],
        touch: Touch = lambda _: None,
        focus: Node | None = None,
        undecided: Collection[Node] = (),
    ) -> None:
        super().__init__(root, target, ENTROPY, {focus: 1} if focus else {})
        self.colours, self.dots, self.rows_at = dict(colours), dots, cache(rows_at)
        self.touch, self.focus, self.undecided = touch, focus or root, undecided

    def fitted(self, least: tuple[float, float]) -> Drawing:
        """As much of the tree round the focus as fits, on a sheet of at least this size."""
        way = [self.focus]
        while parent := way[-1].parent:
            way.append(parent)
        for n_leaves, levels in SIZES:
            top = way[: levels + self.focus.is_leaf][-1]
            self.lay_out(boxes_to_draw(top, n_leaves, levels, way))
            if self.width <= WIDEST and self.height <= TALLEST:
                break
        if levels := self.boxes[-1].depth:  # longer branches, if there is room
            self.drop = min(MOST_DROP, self.drop + max(0, int(CALM - self.height) // levels))
            self.lay_out(self.boxes)
        return self.drawn(self.dots.note, least)

    def write(self, boxes: list[Box]) -> None:
        super().write(boxes)
        if n_above := len(boxes[0].node.path()):  # the tree goes on above the picture
            boxes[0].answer = [plural(n_above, "↑ {n} question above", "↑ {n} questions above")]

    def names(self, node: Node) -> tuple[str, str]:
        answer = brief(node.condition).answer(PRINTED) if node.condition else ""
        return answer, "?" if node in self.undecided else title_of(node)

    def details(self, box: Box) -> list[str]:
        node = box.node
        if box.children:
            return []
        if not node.is_leaf:
            return ["+ " + plural(len(node.leaves()), "{n} leaf", "{n} leaves")]
        if self.dots.numbers is None or not node.counts:  # there are no numbered dots to count
            return [plural(round(node.weight), "{n} row", "{n} rows")]
        return []

    def size(self, box: Box) -> tuple[float, float]:
        width, height = self.dots.size(*self._tray(box))
        widths = [svg.text_width(line, 15.5) for line in box.answer + box.title + box.details]
        words, dots_or_bar = LINE * len(box.title + box.details), height + 3 if height else 13
        return 14 + max(width - 4, 20, *widths), 10 + words + dots_or_bar

    def shapes(self) -> str:
        return super().shapes() + "".join(map(self._dots, self.boxes))

    def branch(self, box: Box) -> str:
        x, y, end_x, end_y = map(round, self.ends(box))
        turn = round(box.level_above)
        curve = f"M{x} {y}V{turn}C{x} {end_y} {end_x} {turn} {end_x} {end_y}"
        share, colour = self.flow(box.node)
        edge = svg.tag(
            "path", d=curve, fill="none", stroke=colour, stroke_width=1.5 + 9.0 * share, opacity=0.6
        )
        return marks.named(curve, edge)  # a branch that has moved fades in, as its boxes glide

    def flow(self, node: Node) -> tuple[float, str]:
        """The share of the rows that go down the branch to a node, and its colour."""
        return node.weight / self.boxes[0].node.weight, GREY

    def box(self, box: Box) -> str:
        node = self._next_hidden(box) if box.more_branches else box.node
        place = ", ".join(map(str, node.path())) or say("the root")
        shapes = super().box(box)
        if settings := self.touch(node):
            shapes = marks.clickable(shapes, place, settings)
        return marks.named(f"more of {node.path()[:-1]}" if box.more_branches else place, shapes)

    def is_coloured(self, box: Box) -> bool:
        return super().is_coloured(box) and box.node not in self.undecided

    def bar(self, box: Box) -> str:
        rows, _ = self._tray(box)
        return "" if self.dots.among(rows) else super().bar(box)

    def _tray(self, box: Box) -> tuple[Weights, int]:
        """The rows that lie in a box, and how many of their dots go on a line."""
        rows = {} if box.children or box.more_branches else self.rows_at(box.node)
        return rows, max(5, math.ceil(math.sqrt(3 * len(self.dots.among(rows)))))

    def _dots(self, box: Box) -> str:
        rows, per_line = self._tray(box)
        width, height = self.dots.size(rows, per_line)
        left, top = box.x - width / 2, box.top + box.height - height - 5
        return self.dots.drawn(rows, left, top, per_line) if rows else ""

    def _next_hidden(self, box: Box) -> Node:
        """Each click on "12 more branches" brings out another of them."""
        siblings, drawn = (box.parent or box).node.children, {other.node for other in self.boxes}
        last = max(place for place, sibling in enumerate(siblings) if sibling in drawn)
        return next(node for node in siblings[last:] + siblings if node not in drawn)


class Flow(Stage):
    """One row's weight, on its way down. `trail` has its weight at each node that it reaches."""

    def __init__(
        self, root: Node, target: Hashable, colours: Colours, trail: dict[Node, float], touch: Touch
    ) -> None:
        def its_share(node: Node) -> Weights:
            return {0: trail[node]} if node in trail else {}

        super().__init__(root, target, colours, Dots([svg.INK], None, 32), its_share, touch)
        self.trail = trail

    def details(self, box: Box) -> list[str]:
        weight = f"{self.trail[box.node]:.3f}" if box.node in self.trail else ""
        return [] if box.children else [weight]

    def size(self, box: Box) -> tuple[float, float]:
        """A leaf always has room for the row, so that the tree stays still."""
        width, height = super().size(box)
        if box.children:
            return width, height
        return max(width, 60), 13 + LINE * (len(box.title) + 1) + self.dots.pitch

    def flow(self, node: Node) -> tuple[float, str]:
        return (self.trail[node], GREEN) if node in self.trail else (0, GREY)
