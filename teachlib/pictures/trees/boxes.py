"""Drawing a tree, box by box."""

from collections.abc import Hashable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from teachlib.measures import ENTROPY, Impurity
from teachlib.nodes import PRINTED, Node
from teachlib.pictures import svg
from teachlib.pictures.classes import class_bar, class_colours, class_key
from teachlib.pictures.svg import GREEN, GREY, PAPER, SMALL
from teachlib.pictures.trees.layout import Box, boxes_to_draw, place
from teachlib.pictures.trees.outline import draw_outline
from teachlib.pictures.wrapping import footnote, told_apart
from teachlib.words import label, later, plural, say

READABLE_WIDTH, WIDEST = 1020, 1500  # the first fits a laptop; past the second, nobody scrolls
LINE, MARGIN = 18, 8
SEE_ALL = later("This is part of the tree. To see all {n} leaves, use draw(max_leaves={n}).")


def draw_tree(
    root: Node,
    *,
    target: Hashable = None,
    max_leaves: int | None = None,
    max_depth: int | None = None,
    impurity: Impurity = ENTROPY,
    trail: Mapping[Node, float] | None = None,
    see_all: later = SEE_ALL,
) -> svg.Drawing:
    """As much as fits a page, or else `max_leaves`, with a line for each branch if that is wide.

    target: the name of the class column.
    trail: the nodes that a row reaches, with its weight at each.
    see_all: what to say under a tree that was cut short. {n} is its number of leaves.
    """
    tree = TreeDrawing(root, target, impurity, trail or {})
    for n_leaves in [12, 10, 8, 6] if max_leaves is None else [max_leaves]:
        tree.lay_out(boxes_to_draw(root, n_leaves, max_depth, tree.trail))
        if tree.width <= READABLE_WIDTH:
            break
    is_whole = not any(box.is_cut_off for box in tree.boxes)
    footer = "" if is_whole else see_all.with_values(n=len(root.leaves()))
    if max_leaves is not None and tree.width > WIDEST and not trail:
        return draw_outline(tree.boxes[0], tree.colours, target, footer, tree.alt())
    return tree.drawn(footer)


def draw_whole(root: Node, target: Hashable = None, impurity: Impurity = ENTROPY) -> svg.Drawing:
    """For a tree that has no draw() of its own: all of it, within reason."""
    see_all = later("This is part of the tree, which has {n} leaves.")
    return draw_tree(root, target=target, max_leaves=100, impurity=impurity, see_all=see_all)


class Words(NamedTuple):
    """The lines of text on a box's branch, in its title, and under the title."""

    answer: list[str]
    title: list[str]
    details: list[str]


class TreeDrawing:
    room, n_lines = 170, 4  # for a name
    drop = 26  # from a level's boxes to the words on the next level's branches
    n_in_key = 40
    smallest: float = 13

    def __init__(
        self, root: Node, target: Hashable, impurity: Impurity, trail: Mapping[Node, float]
    ) -> None:
        self.root, self.target, self.impurity, self.trail = root, target, impurity, trail
        self.colours = class_colours(root)

    def lay_out(self, boxes: list[Box]) -> None:
        """Find each box's words, size and place, and the width and height of them all."""
        self.boxes = boxes
        texts = dict.fromkeys(text for box in boxes for text in self._names(box.node))
        self.lines = told_apart(texts, self.room, self.n_lines)
        self.words = {box: self._words(box) for box in boxes}
        for box in boxes:
            box.width, box.height = self._size(box)
        self.width, self.height = place(boxes), 0.0
        for _, group in groupby(boxes, key=lambda box: box.depth):
            level = list(group)
            n_lines = max(len(self.words[box].answer) for box in level)
            top = self.height + LINE * n_lines + (self.drop if level[0].depth else 4)
            for box in level:
                box.top, box.bend = top, self.height + 12
            self.height = top + max(box.height for box in level)

    def drawn(self, footer: str = "", least: tuple[float, float] = (0, 0)) -> svg.Drawing:
        key = class_key(self.colours, self.target, self.n_in_key, 2 * self.room)
        key_width = sum(32 + svg.text_width(name, SMALL) for name, _ in key)
        width = max(self.width, min(key_width, max(380, key_width / 6)), 380 * bool(footer))
        width = max(width + 2 * MARGIN, least[0])
        legend, top = svg.legend(key, MARGIN, width - MARGIN)
        shift = f"translate({(width - self.width) / 2:.1f} {top})"
        notes, bottom = footnote(footer, top + self.height + MARGIN, width)
        parts = [legend, svg.tag("g", self._shapes(), transform=shift), notes]
        return svg.Drawing(width, max(bottom, least[1]), parts, self.alt(), smallest=self.smallest)

    def alt(self) -> str:
        steps = [" ".join(self.words[self.boxes[0]].title)]
        for box in self.boxes[1:25]:
            if not box.more_branches:
                title = " ".join(self.words[box].title)
                steps.append(say("if {test}, {then}", test=box.node.condition, then=title))
        size = plural(len(self.root.leaves()), "{n} leaf", "{n} leaves")
        alt = later("A decision tree with {leaves}, level by level: {steps}")
        return alt.with_values(leaves=size, steps="; ".join(steps))

    def _shapes(self) -> str:
        branches = sorted(self.boxes[1:], key=self._on_trail)  # so the trail is drawn on top
        return "".join([*map(self._edge, branches), *map(self._box, self.boxes)])

    def _names(self, node: Node) -> tuple[str, str]:
        """The words on a node's branch, and its title."""
        answer = node.condition.answer(PRINTED) if node.condition else ""
        if node.is_leaf:
            return answer, label(node.prediction)
        question = label(node.column)
        return answer, question if question.endswith(("?", "？")) else f"{question}?"

    def _words(self, box: Box) -> Words:
        if box.more_branches:
            more = plural(box.more_branches, "{n} more branch", "{n} more branches")
            return Words([], ["…"], [more])
        answer, title = self._names(box.node)
        return Words(self.lines[answer] if answer else [], self.lines[title], self._details(box))

    def _details(self, box: Box) -> list[str]:
        node, details = box.node, [say("no rows")] if self.root.counts else []
        if node.counts:
            impurity = self.impurity.of_counts(node.counts.values())
            details = [
                plural(node.weight, "{n} row", "{n} rows"),
                f"{self.impurity.symbol} = {impurity:.3f}",
            ]
        if details and not node.is_leaf:
            details = [", ".join(details)]
        if box.is_cut_off:
            leaves = plural(len(node.leaves()), "{n} leaf", "{n} leaves")
            details.append(say("{leaves} not drawn", leaves=leaves))
        if self.trail.get(node, 1) < 1:
            details.append(say("weight {weight:.3f}", weight=self.trail[node]))
        return details

    def _size(self, box: Box) -> tuple[float, float]:
        answer, title, details = self.words[box]
        widths = [svg.text_width(line, 15.5) for line in answer + title]
        widths += [svg.text_width(line, self.smallest) for line in details]
        return 14 + max(widths), (24 if self.root.counts else 12) + LINE * len(title + details)

    def _on_trail(self, box: Box) -> bool:
        return box.node in self.trail and not box.more_branches

    def _ends(self, box: Box) -> tuple[float, float, float, float]:
        """Where the branch to a box starts and ends."""
        above = box.parent or box
        end = box.top - 4 - LINE * len(self.words[box].answer)
        return above.x, above.top + above.height, box.x, end

    def _edge(self, box: Box) -> str:
        x, y, end_x, end_y = self._ends(box)
        points = [(x, y), (x, box.bend), (end_x, box.bend), (end_x, end_y)]
        return svg.line(points, GREEN, 4) if self._on_trail(box) else svg.line(points, GREY, 1.5)

    def _box(self, box: Box) -> str:
        return self._frame(box) + self._bar(box) + self._answer(box) + self._text(box)

    def _frame(self, box: Box) -> str:
        node, frame = box.node, (box.x - box.width / 2, box.top, box.width, box.height)
        border: dict[str, Any] = {"stroke": GREY, "stroke_width": 1.5, "rx": 8}
        is_settled = self._is_settled(box)
        if not (box.children or is_settled):
            border["stroke_dasharray"] = "5 3"
        if self._on_trail(box):
            border |= {"stroke": GREEN, "stroke_width": 4}
        shapes = svg.rect(*frame, PAPER, **border)
        if is_settled:
            shapes += svg.rect(*frame, self.colours[node.prediction], rx=8, opacity=0.2)
        title = self._names(node)[1]
        is_cut = "…" in "".join(self.lines[title])
        return svg.tag("g", svg.tag("title", svg.escape(title)) + shapes) if is_cut else shapes

    def _is_settled(self, box: Box) -> bool:
        """Whether it is a leaf that takes the colour of its class."""
        return box.node.is_leaf and bool(box.node.counts or not self.root.counts)

    def _bar(self, box: Box) -> str:
        counts = {} if box.more_branches else box.node.counts
        left, top = box.x - box.width / 2 + 7, box.top + box.height - 15
        return class_bar(counts, self.colours, left, top, box.width - 14, 8)

    def _answer(self, box: Box) -> str:
        lines = reversed(self.words[box].answer)
        return "".join(svg.text(box.x, box.top - 6 - LINE * i, s) for i, s in enumerate(lines))

    def _text(self, box: Box) -> str:
        _, title, details = self.words[box]
        styles: list[dict[str, Any]] = [{"font_weight": 600}] * len(title)
        styles += [{"font_size": self.smallest}] * len(details)
        return "".join(
            svg.text(box.x, box.top + 20 + LINE * row, line, **styles[row])
            for row, line in enumerate(title + details)
        )
