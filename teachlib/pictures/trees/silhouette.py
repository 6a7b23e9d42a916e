"""A tree as a bare silhouette, which shows only its size and shape."""

from collections.abc import Mapping

from teachlib.nodes import Node
from teachlib.pictures import svg
from teachlib.pictures.classes import class_colours
from teachlib.pictures.svg import GREY, HEIGHT, INK, WIDTH, Drawing
from teachlib.words import say

TOP = 44


class Silhouette:
    """A place for every node of a full tree, on a scale that has room for `levels`."""

    def __init__(
        self, root: Node, levels: int, width: float = WIDTH, height: float = HEIGHT
    ) -> None:
        self.width, nodes, leaves = width, list(root.walk()), root.leaves()
        self.colours = class_colours(root)
        step = min(40, (width - 24) / len(leaves))
        x = {leaf: width / 2 + (i + 0.5 - len(leaves) / 2) * step for i, leaf in enumerate(leaves)}
        for node in reversed(nodes):
            if node.children:
                x[node] = (x[node.children[0]] + x[node.children[-1]]) / 2
        self.depth = {root: 0}
        for node in nodes:
            self.depth |= dict.fromkeys(node.children, self.depth[node] + 1)
        self.height = height
        self.drop = (height - TOP - 16) / max(levels, *self.depth.values(), 1)
        self.at = {node: f"{x[node]:.0f} {self.y(self.depth[node]):.0f}" for node in nodes}

    def y(self, depth: float) -> float:
        return TOP + depth * self.drop

    def drawn(
        self, title: str, kept: Mapping[Node, Node] | None = None, extra: str = ""
    ) -> Drawing:
        """`kept` gives each node of a smaller tree its place in the full one. The rest is faint."""
        faint = "".join(f"M{self.at[n.parent]}L{self.at[n]}" for n in self.at if n.parent)
        at = {node: self.at[place] for node, place in kept.items()} if kept else self.at
        firm = "".join(f"M{at[node.parent]}L{at[node]}" for node in at if node.parent)
        leaves = [node for node in at if node.is_leaf or node.children[0] not in at]
        size = min(14.0, max(5.0, 0.6 * self.width / len(leaves)))
        parts = [
            svg.text(self.width / 2, 18, title, font_weight=600),
            svg.tag(
                "path", d=faint * (len(at) < len(self.at)), stroke=GREY, opacity=0.3, fill="none"
            ),
            svg.tag("path", d=firm, stroke=INK, stroke_width=size / 6, opacity=0.7, fill="none"),
        ]
        for name, colour in self.colours.items():
            dots = "".join(f"M{at[leaf]}h0" for leaf in leaves if leaf.prediction == name)
            parts.append(
                svg.tag("path", d=dots, stroke=colour, stroke_width=size, stroke_linecap="round")
            )
        alt = say("The shape of a tree. {title}", title=title)
        return Drawing(self.width, self.height, [*parts, extra], alt)
