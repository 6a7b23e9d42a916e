"""Drawing a tree, box by box."""

from collections.abc import Hashable, Mapping
from itertools import groupby
from typing import Any

from teachlib.measures import ENTROPY, Impurity
from teachlib.nodes import Node
from teachlib.pictures import svg
from teachlib.pictures.classes import class_bar, class_colours, class_key
from teachlib.pictures.svg import GREEN, GREY, PAPER, SMALL, Drawing
from teachlib.pictures.trees.layout import Box, answer_of, boxes_to_draw, place, rows_of, title_of
from teachlib.pictures.trees.outline import draw_outline
from teachlib.pictures.wrapping import footnote, told_apart
from teachlib.words import later, plural, say

READABLE_WIDTH, WIDEST = 1020, 1500  # the first fits a laptop; past the second, nobody scrolls
LINE, MARGIN = 18, 8
SEE_ALL = later("This is part of the tree. To see all {n} leaves, use tree.draw(max_leaves={n}).")


def draw_tree(
    root: Node,
    *,
    target: Hashable = None,
    max_leaves: int | None = None,
    max_depth: int | None = None,
    impurity: Impurity = ENTROPY,
    trail: Mapping[Node, float] | None = None,
    see_all: later = SEE_ALL,
) -> Drawing:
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
    is_whole = not any(box.left_out for box in tree.boxes)
    footer = "" if is_whole else see_all.with_values(n=len(root.leaves()))
    if max_leaves is not None and tree.width > WIDEST:
        return draw_outline(tree.boxes[0], tree.colours, target, footer, tree.alt())
    return tree.drawn(footer)


def draw_whole(root: Node, target: Hashable = None, impurity: Impurity = ENTROPY) -> Drawing:
    """For a tree that has no draw() of its own: all of it, within reason."""
    see_all = later("This is part of the tree, which has {n} leaves.")
    return draw_tree(root, target=target, max_leaves=100, impurity=impurity, see_all=see_all)


class TreeDrawing:
    """First `lay_out` some boxes, and then have them `drawn`. stage.py changes some steps."""

    name_width, name_lines = 170, 4
    drop = 26  # from a level's boxes to the words on the next level's branches
    classes_in_key = 40
    detail_size: float = 13

    def __init__(
        self, root: Node, target: Hashable, impurity: Impurity, trail: Mapping[Node, float]
    ) -> None:
        self.root, self.target, self.impurity, self.trail = root, target, impurity, trail
        self.colours = class_colours(root)

    def lay_out(self, boxes: list[Box]) -> None:
        """Find each box's words, size and place, and the width and height of them all."""
        self.boxes = boxes
        self.write(boxes)
        for box in boxes:
            box.width, box.height = self.size(box)
        self.width, self.height = place(boxes), 0.0
        for depth, group in groupby(boxes, key=lambda box: box.depth):
            level = list(group)
            answers = LINE * max(len(box.answer) for box in level)
            top = self.height + answers + (self.drop if depth else 4)
            for box in level:
                box.top, box.level_above = top, self.height
            self.height = top + max(box.height for box in level)

    def write(self, boxes: list[Box]) -> None:
        """Give each box its lines of text."""
        names = {box: self.names(box.node) for box in boxes if not box.more_branches}
        all_names = (name for pair in names.values() for name in pair)
        lines = told_apart(all_names, self.name_width, self.name_lines)
        for box in boxes:
            if box.more_branches:
                box.title, box.details = ["…"], [box.left_out]
            else:
                answer, title = names[box]
                box.answer = lines[answer] if answer else []
                box.title, box.details = lines[title], self.details(box)

    def names(self, node: Node) -> tuple[str, str]:
        return answer_of(node), title_of(node)

    def details(self, box: Box) -> list[str]:
        node, details = box.node, [say("no rows")] if self.root.counts else []
        if node.counts:
            impurity = self.impurity.of_counts(node.counts.values())
            figure = f"{impurity:.3f}" if impurity else "0"  # which keeps a pure leaf narrow
            details = [rows_of(node), f"{self.impurity.symbol} = {figure}"]
        if box.left_out:
            details.append(box.left_out)
        if self.trail.get(node, 1) < 1:
            details.append(say("weight {weight:.3f}", weight=self.trail[node]))
        return details

    def size(self, box: Box) -> tuple[float, float]:
        widths = [svg.text_width(line, 15.5) for line in box.answer + box.title]
        widths += [svg.text_width(line, self.detail_size) for line in box.details]
        padding = 24 if self.root.counts else 12  # the larger has room for the bar
        return 14 + max(widths), padding + LINE * len(box.title + box.details)

    def drawn(self, footer: str = "", least: tuple[float, float] = (0, 0)) -> Drawing:
        """With a key above and the footer below, on a sheet of at least this width and height."""
        key = class_key(self.colours, self.target, self.classes_in_key, 2 * self.name_width)
        key_in_a_line = sum(32 + svg.text_width(name, SMALL) for name, _ in key)
        key_width = min(key_in_a_line, max(380, key_in_a_line / 6))
        width = max(2 * MARGIN + max(self.width, key_width, 380 if footer else 0), least[0])
        legend, top = svg.legend(key, MARGIN, width - MARGIN)
        shift = f"translate({(width - self.width) / 2:.1f} {top})"
        notes, bottom = footnote(footer, top + self.height + MARGIN, width)
        parts = [legend, svg.tag("g", self.shapes(), transform=shift), notes]
        return Drawing(width, max(bottom, least[1]), parts, self.alt(), smallest=self.detail_size)

    def alt(self) -> str:
        steps = [" ".join(self.boxes[0].title)] + [
            say("if {test}, {then}", test=box.node.condition, then=" ".join(box.title))
            for box in self.boxes[1:25]
            if not box.more_branches
        ]
        size = plural(len(self.root.leaves()), "{n} leaf", "{n} leaves")
        alt = later("A decision tree with {leaves}, level by level: {steps}")
        return alt.with_values(leaves=size, steps="; ".join(steps))

    def shapes(self) -> str:
        trail_on_top = sorted(self.boxes[1:], key=lambda box: box.node in self.trail)
        return "".join([*map(self.branch, trail_on_top), *map(self.box, self.boxes)])

    def ends(self, box: Box) -> tuple[float, float, float, float]:
        """Where the branch to a box starts and ends."""
        above = box.parent or box
        return above.x, above.top + above.height, box.x, box.top - 4 - LINE * len(box.answer)

    def branch(self, box: Box) -> str:
        (x, y, end_x, end_y), bend = self.ends(box), box.level_above + 12
        colour, width = (GREEN, 4) if box.node in self.trail else (GREY, 1.5)
        return svg.line([(x, y), (x, bend), (end_x, bend), (end_x, end_y)], colour, width)

    def box(self, box: Box) -> str:
        return self.frame(box) + self.bar(box) + self.text(box)

    def frame(self, box: Box) -> str:
        outline = box.x - box.width / 2, box.top, box.width, box.height
        border: dict[str, Any] = {"stroke": GREY, "stroke_width": 1.5, "rx": 8}
        if not (box.children or self.is_coloured(box)):
            border["stroke_dasharray"] = "5 3"
        if box.node in self.trail:
            border |= {"stroke": GREEN, "stroke_width": 4}
        shapes = svg.rect(*outline, PAPER, **border)
        if self.is_coloured(box):
            shapes += svg.rect(*outline, self.colours[box.node.prediction], rx=8, opacity=0.2)
        if "…" in "".join(box.title) and not box.more_branches:  # pointing at it shows it all
            return svg.tag("g", svg.tag("title", svg.escape(title_of(box.node))) + shapes)
        return shapes

    def is_coloured(self, box: Box) -> bool:
        """A leaf takes the colour of its class, unless no row came to it."""
        is_empty = self.root.counts and not box.node.counts
        return box.node.is_leaf and not (is_empty or box.more_branches)

    def bar(self, box: Box) -> str:
        left, top = box.x - box.width / 2 + 7, box.top + box.height - 15
        return class_bar(box.node.counts, self.colours, left, top, box.width - 14, 8)

    def text(self, box: Box) -> str:
        x, y = box.x, box.top
        parts = [svg.text(x, y - 6 - LINE * i, line) for i, line in enumerate(box.answer[::-1])]
        for i, line in enumerate(box.title):
            parts.append(svg.text(x, y + 20 + LINE * i, line, font_weight=600))
        for i, line in enumerate(box.details, len(box.title)):
            parts.append(svg.text(x, y + 20 + LINE * i, line, font_size=self.detail_size))
        return "".join(parts)
