"""The explorer that follows ID3's recursion, one call at a time."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from teachlib.course.explorers.controls import Slider
from teachlib.course.explorers.registry import explorer
from teachlib.course.explorers.shared.data import ID3, Data
from teachlib.course.explorers.shared.panels import back_and_next
from teachlib.nodes import Node
from teachlib.pictures import marks, svg
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, GREY, HEIGHT, SMALL, WIDTH, Drawing, class_colour
from teachlib.words import later, say

Step = tuple[Node, bool]  # a call, and whether it returns now
LAST_STEP, CALL_HEIGHT, MARGIN = 7, 50, 7


@cache
def _root() -> Node:
    return Data.own("matchmaking").fit(ID3).root


def _steps(node: Node) -> Iterator[Step]:
    if not node.is_leaf:
        yield node, False
    for child in node.children:
        yield from _steps(child)
    yield node, True


@explorer(
    later("Press Next, or drag the slider."), step=Slider(later("step"), range(1, LAST_STEP + 1), 1)
)
def calls(step: int) -> Picture:
    """ID3 on the matchmaking table. Each call is a box, inside the call that made it."""
    done = list(_steps(_root()))[:step]
    node, returns = done[-1]
    call, rows = _number(node), round(node.weight)
    if node.is_leaf:
        caption = say(
            "Call {call} gets {rows} rows of one class, so it returns {prediction!r}.",
            call=call,
            rows=rows,
            prediction=node.prediction,
        )
    elif returns:
        caption = say(
            "Call {call} now has all its branches, so it returns {tree}.",
            call=call,
            tree=node.to_dict(),
        )
    else:
        caption = say(
            "Call {call} gets {rows} mixed rows. The highest gain is {column}'s, so it makes "
            "one call for each answer, and waits.",
            call=call,
            rows=rows,
            column=node.column,
        )
    key = [(name, class_colour(code)) for code, name in enumerate(_root().counts)]
    parts = [svg.legend(key, 4, WIDTH)[0], *_boxes(_root(), done, 2, 32)]
    buttons = back_and_next(step, LAST_STEP)
    return figure(caption, Drawing(WIDTH, HEIGHT, parts, caption), buttons=buttons)


def _number(node: Node) -> int:
    return list(_root().walk()).index(node) + 1


def _height(node: Node) -> int:
    return CALL_HEIGHT + sum(_height(child) + MARGIN for child in node.children)


def _boxes(node: Node, done: list[Step], left: int, top: int) -> list[str]:
    if (node, node.is_leaf) not in done:
        return []
    colour, thickness = (GREEN, 3) if node is done[-1][0] else (GREY, 1.5)
    right, rows = WIDTH - left, node.condition or say("all the rows")
    title = say("call {call}: {rows}", call=_number(node), rows=rows)
    frame: dict[str, Any] = {"rx": 8, "stroke": colour, "stroke_width": thickness}
    box = svg.rect(left, top, right - left, _height(node), GREY, fill_opacity=0.08, **frame)
    box += svg.text(left + 8, top + 20, title, "start", font_weight=600)
    box += svg.text(left + 8, top + 41, _so_far(node, done), "start", font_size=SMALL)
    counts = [round(node.counts.get(name, 0)) for name in _root().counts]
    codes = [code for code, count in enumerate(counts) for _ in range(count)]
    for place, code in enumerate(codes):
        box += svg.dot(right - 15 * (len(codes) - place), top + 15, class_colour(code), 6)
    parts, top = [marks.named(title, box)], top + CALL_HEIGHT
    for child in node.children:
        parts += _boxes(child, done, left + 12, top)
        top += _height(child) + MARGIN
    return parts


def _so_far(node: Node, done: list[Step]) -> str:
    """What a call has returned, or the dict that it is filling in."""
    if node.is_leaf:
        return say("returns {result}", result=repr(node.prediction))
    branches = []
    for value, child in zip(node.to_dict()[node.column], node.children, strict=True):
        result = repr(child.prediction) if child.is_leaf else "{…}"
        branches.append(f"{value!r}: {result if (child, True) in done else '?'}")
    tree = "{" + repr(node.column) + ": {" + ", ".join(branches) + "}}"
    return say("returns {result}", result=tree) if (node, True) in done else tree
