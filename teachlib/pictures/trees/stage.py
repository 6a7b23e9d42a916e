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
from teachlib.pictures.trees.boxes import LINE, TreeDrawing, Words
from teachlib.pictures.trees.layout import Box, boxes_to_draw
from teachlib.words import plural, say

WIDEST, TALLEST = 730, 460  # any more, and a laptop would have to scroll
CALM, MOST_DROP = 350, 44
# (leaves, levels) to draw, each tried in turn
SIZES = [(24, 5), (24, 4), (12, 4), (8, 4), (8, 3), (6, 3), (4, 3), (4, 2), (2, 1)]


def brief(condition: Condition) -> Condition:
    """With a threshold short enough to read. It is for showing, and not for testing rows."""
    if not (condition.is_cut and isinstance(condition.value, float)):
        return condition
    value = condition.value
    return condition._replace(value=round(value, 2) if abs(value) > 1e3 else float(f"{value:.5g}"))


class Stage(TreeDrawing):
    """`focus` is outlined, and always drawn. `touch` says what a click on a node does."""

    room, n_lines, drop, n_in_key, smallest = 150, 2, 20, 5, SMALL

    def __init__(
        self,
        root: Node,
        target: Hashable,
        colours: Colours,
        dots: Dots,
        rows_at: Callable[[Node], Weights],
        touch: Callable[[Node], marks.Settings | None] = lambda _: None,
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

    def _shapes(self) -> str:
        trays = [box for box in self.boxes if self._rows(box)]
        return super()._shapes() + "".join(map(self._dots, trays))

    def _rows(self, box: Box) -> Weights:
        return {} if box.children or box.more_branches else self.rows_at(box.node)

    def _per_line(self, box: Box) -> int:
        return max(5, math.ceil(math.sqrt(3 * len(self.dots.among(self._rows(box))))))

    def _dots(self, box: Box) -> str:
        rows, per_line = self._rows(box), self._per_line(box)
        width, height = self.dots.size(rows, per_line)
        return self.dots.drawn(rows, box.x - width / 2, box.top + box.height - height - 5, per_line)

    def _names(self, node: Node) -> tuple[str, str]:
        answer = brief(node.condition).answer(PRINTED) if node.condition else ""
        return answer, "?" if node in self.undecided else super()._names(node)[1]

    def _words(self, box: Box) -> Words:
        words = super()._words(box)
        if box.node.parent and not box.parent:  # the tree goes on above the picture
            above = plural(len(box.node.path()), "↑ {n} question above", "↑ {n} questions above")
            return words._replace(answer=[above])
        return words

    def _details(self, box: Box) -> list[str]:
        if box.is_cut_off:
            return [f"+ {plural(len(box.node.leaves()), '{n} leaf', '{n} leaves')}"]
        is_counted = box.node.is_leaf and (self.dots.numbers is None or not box.node.counts)
        return [plural(round(box.node.weight), "{n} row", "{n} rows")] * is_counted

    def _size(self, box: Box) -> tuple[float, float]:
        answer, title, details = self.words[box]
        width, height = self.dots.size(self._rows(box), self._per_line(box))
        widths = [width - 4, 20, *(svg.text_width(s, 15.5) for s in answer + title + details)]
        return 14 + max(widths), 10 + LINE * len(title + details) + (height + 3 if height else 13)

    def _is_settled(self, box: Box) -> bool:
        return super()._is_settled(box) and box.node not in self.undecided

    def _flow(self, box: Box) -> tuple[float, str]:
        """The share of the rows that go down the branch to a box, and its colour."""
        return 0 if box.more_branches else box.node.weight / self.boxes[0].node.weight, GREY

    def _edge(self, box: Box) -> str:
        x, y, end_x, end_y = (round(amount) for amount in self._ends(box))
        turn = round(box.bend) - 12  # under every box of the level above
        curve = f"M{x} {y}V{turn}C{x} {end_y} {end_x} {turn} {end_x} {end_y}"
        share, colour = self._flow(box)
        edge = svg.tag(
            "path", d=curve, fill="none", stroke=colour, stroke_width=1.5 + 9.0 * share, opacity=0.6
        )
        return marks.named(curve, edge)  # a branch that has moved fades in, as its boxes glide

    def _bar(self, box: Box) -> str:
        return "" if self.dots.among(self._rows(box)) else super()._bar(box)

    def _box(self, box: Box) -> str:
        node = self._next_hidden(box) if box.more_branches else box.node
        place = ", ".join(map(str, node.path())) or say("the root")
        shapes = super()._box(box)
        if settings := self.touch(node):
            shapes = marks.clickable(shapes, place, settings)
        return marks.named(f"more of {box.node.path()}" if box.more_branches else place, shapes)

    def _next_hidden(self, box: Box) -> Node:
        """Each click on "12 more branches" brings out another of them."""
        siblings, drawn = box.node.children, {other.node for other in self.boxes}
        last = max(place for place, sibling in enumerate(siblings) if sibling in drawn)
        return next(node for node in siblings[last:] + siblings if node not in drawn)


class Flow(Stage):
    """One row's weight, on its way down. `trail` has its weight at each node that it reaches."""

    def _details(self, box: Box) -> list[str]:
        if box.children:
            return []
        return [f"{self.trail[box.node]:.3f}" if box.node in self.trail else ""]

    def _size(self, box: Box) -> tuple[float, float]:
        width, height = super()._size(box)
        if box.children:
            return width, height
        return max(width, 60), 13 + LINE * (len(self.words[box].title) + 1) + self.dots.pitch

    def _flow(self, box: Box) -> tuple[float, str]:
        return (self.trail[box.node], GREEN) if self._on_trail(box) else (0, GREY)
