"""The explorer of the rectangles into which a tree cuts two numeric columns."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from teachlib.course.explorers.controls import Control, Menu, Slider
from teachlib.course.explorers.registry import Explorer, Unsuitable
from teachlib.course.explorers.shared import panels
from teachlib.course.explorers.shared.data import Data, on_table
from teachlib.course.explorers.shared.maps import numeric_columns, penguins, tree_map
from teachlib.learning.algorithms import C45Algorithm
from teachlib.nodes import Node
from teachlib.pictures import marks, svg
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREY
from teachlib.pictures.trees.stage import brief
from teachlib.words import later, plural, say

CLICK = later("Click a region to see the questions that lead to it.")


def _regions_picture(data: Data, counted: Callable[[int], str]) -> Callable[..., Picture]:
    @cache
    def fitted(names: tuple[Hashable, ...], depth: int) -> tuple[Node, np.ndarray]:
        rows = data.rows_with(*names)
        if not len(rows):
            raise Unsuitable(say("No row has a value in both of these columns."))
        return data.fit(C45Algorithm(prune=False, max_depth=depth), rows, names=names).root, rows

    def picture(across: Hashable, up: Hashable, depth: int, region: Any) -> Picture:
        root, rows = fitted((across, up), depth)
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
    copy = {root: replace(root, children=[])}
    for node in root.walk():
        if node.parent and (test := node.condition):
            short = brief(test)._replace(column=data.short[test.column])
            copy[node] = copy[node.parent].add(short, replace(node, children=[]))
    lines = []
    nodes = list(copy)[1:] or [root]
    for node, line in zip(nodes, copy[root].to_text().splitlines(), strict=False):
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
    birds = penguins("flipper", "bill")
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
