"""A large tree as an outline: a line for each branch, so that it grows down the page."""

from collections.abc import Hashable

from teachlib.nodes import PRINTED
from teachlib.pictures import svg
from teachlib.pictures.classes import Colours, class_bar, class_key
from teachlib.pictures.svg import GREY, SMALL, Drawing
from teachlib.pictures.trees.layout import Box, rows_of, title_of
from teachlib.pictures.wrapping import footnote, wrapped
from teachlib.words import say

LINE, INDENT, BAR, ROOM = 22, 22, 36, 560


def draw_outline(top: Box, colours: Colours, target: Hashable, footer: str, alt: str) -> Drawing:
    parts, y_of, y, width = [], {top: 0}, 0, 640.0
    to_draw = [top]
    while to_draw:
        box = to_draw.pop()
        to_draw += reversed(box.children)
        x, y_of[box] = 8 + INDENT * box.depth, y
        if box.parent:
            corner = [(x - 14, y_of[box.parent] + 17), (x - 14, y + 11), (x - 2, y + 11)]
            parts.append(svg.line(corner, GREY, 1.5))
        if top.node.counts:
            parts.append(svg.rect(x, y + 5, BAR, 12, GREY, opacity=0.2))
        parts.append(class_bar(box.node.counts, colours, x, y + 5, BAR, 12))
        left = x + (BAR + 8 if top.node.counts else 2)
        *above, last = wrapped(_branch(box), ROOM)
        for line in above:
            parts.append(svg.text(left, y + 16, line, "start"))
            y, width = y + LINE, max(width, left + ROOM)
        verdict, size = _verdict(box), _size(box) if top.node.counts else ""
        words = svg.escape(last) + svg.tag("tspan", svg.escape(verdict), font_weight=600)
        words += svg.tag("tspan", size, dx=10, font_size=SMALL, opacity=0.75)
        parts.append(svg.tag("text", words, x=left, y=y + 16))
        y, width = y + LINE, max(width, left + 20 + svg.text_width(last + verdict + size, 15))
    legend, start = svg.legend(class_key(colours, target), 8, width)
    notes, bottom = footnote(footer, start + y + 4, width)
    lines = svg.tag("g", "".join(parts), transform=f"translate(0 {start})")
    return Drawing(width, bottom, [legend, lines, notes], alt)


def _branch(box: Box) -> str:
    if box.more_branches:
        return box.left_out
    return box.node.condition.text(PRINTED) if box.node.condition else say("the root")


def _verdict(box: Box) -> str:
    is_leaf = box.node.is_leaf and not box.more_branches
    return f" → {wrapped(title_of(box.node), 300, 1)[0]}" if is_leaf else ""


def _size(box: Box) -> str:
    if box.more_branches:
        return ""
    rows = rows_of(box.node) if box.node.counts else say("no rows")
    return f"{rows}, {box.left_out}" if box.left_out else rows
