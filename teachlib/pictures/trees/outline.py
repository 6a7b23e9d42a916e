"""A large tree as an outline: a line for each branch, so that it grows down the page."""

from collections.abc import Hashable

from teachlib.pictures import svg
from teachlib.pictures.classes import Colours, class_bar, class_key
from teachlib.pictures.svg import GREY, SMALL, Drawing
from teachlib.pictures.trees.layout import Box, condition_of, rows_of, title_of
from teachlib.pictures.wrapping import footnote, wrapped
from teachlib.words import say

LINE, INDENT, BAR, ROOM = 22, 22, 36, 560


def draw_outline(top: Box, colours: Colours, target: Hashable, footer: str, alt: str) -> Drawing:
    has_counts = bool(top.node.counts)  # a reader's own tree has none
    parts, y_of, y, width = [], {top: 0}, 0, 640.0
    to_draw = [top]
    while to_draw:
        box = to_draw.pop()
        to_draw += reversed(box.children)
        x, y_of[box] = 8 + INDENT * box.depth, y
        if box.parent:
            corner = [(x - 14, y_of[box.parent] + 17), (x - 14, y + 11), (x - 2, y + 11)]
            parts.append(svg.line(corner, GREY, 1.5))
        if has_counts:
            parts.append(svg.rect(x, y + 5, BAR, 12, GREY, opacity=0.2))
            parts.append(class_bar(box.node.counts, colours, x, y + 5, BAR, 12))
        lines, right = _words(box, x + (BAR + 8 if has_counts else 2), y + 16, has_counts)
        parts += lines
        y, width = y + LINE * len(lines), max(width, right)
    legend, start = svg.legend(class_key(colours, target), 8, width)
    notes, bottom = footnote(footer, start + y + 4, width)
    outline = svg.tag("g", "".join(parts), transform=f"translate(0 {start})")
    return Drawing(width, bottom, [legend, outline, notes], alt)


def _words(box: Box, x: float, y: float, has_counts: bool) -> tuple[list[str], float]:
    """Lines such as "outlook = overcast → yes  4 rows", and how far right they reach."""
    *above, last = wrapped(box.left_out if box.more_branches else condition_of(box.node), ROOM)
    verdict, size = _verdict(box), _size(box) if has_counts else ""
    ending = svg.escape(last) + svg.tag("tspan", svg.escape(verdict), font_weight=600)
    ending += svg.tag("tspan", size, dx=10, font_size=SMALL, opacity=0.75)
    lines = [svg.text(x, y + LINE * i, line, "start") for i, line in enumerate(above)]
    lines.append(svg.tag("text", ending, x=x, y=y + LINE * len(above)))
    return lines, x + max(ROOM if above else 0, 20 + svg.text_width(last + verdict + size, 15))


def _verdict(box: Box) -> str:
    is_leaf = box.node.is_leaf and not box.more_branches
    return f" → {wrapped(title_of(box.node), 300, 1)[0]}" if is_leaf else ""


def _size(box: Box) -> str:
    if box.more_branches:
        return ""
    rows = rows_of(box.node) if box.node.counts else say("no rows")
    return f"{rows}, {box.left_out}" if box.left_out else rows
