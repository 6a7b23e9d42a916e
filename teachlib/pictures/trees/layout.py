"""How much of a tree to draw, what each box says, and where it goes."""

from collections.abc import Collection
from dataclasses import dataclass, field
from numbers import Integral

from teachlib.nodes import PRINTED, Node
from teachlib.words import label, plural, say, value_error

MAX_LEVELS = 10
GAP = 12


def title_of(node: Node) -> str:
    """Its question, or a leaf's class."""
    if node.is_leaf:
        return label(node.prediction)
    question = label(node.column)
    return question if question.endswith(("?", "？")) else f"{question}?"


def answer_of(node: Node) -> str:
    """The words on the branch that leads to it."""
    return node.condition.answer(PRINTED) if node.condition else ""


def condition_of(node: Node) -> str:
    return node.condition.text(PRINTED) if node.condition else say("the root")


def rows_of(node: Node) -> str:
    return plural(node.weight, "{n} row", "{n} rows")


@dataclass(eq=False)
class Box:
    node: Node
    depth: int = 0
    parent: "Box | None" = None
    more_branches: int = 0  # if not 0, its node is a blank that stands for this many branches
    children: list["Box"] = field(default_factory=list)
    # Lines of text: on its branch, in bold, and under that.
    answer: list[str] = field(default_factory=list)
    title: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    width: float = 0
    height: float = 0
    x: float = 0  # of its middle
    top: float = 0
    level_above: float = 0  # the height at which that level ends

    @property
    def left_out(self) -> str:
        """Words for what is not drawn here, if anything."""
        if self.more_branches:
            return plural(self.more_branches, "{n} more branch", "{n} more branches")
        if self.children or self.node.is_leaf:
            return ""
        leaves = plural(len(self.node.leaves()), "{n} leaf", "{n} leaves")
        return say("{leaves} not drawn", leaves=leaves)


def boxes_to_draw(
    root: Node, max_leaves: int, max_depth: int | None = None, always: Collection[Node] = ()
) -> list[Box]:
    """Open nodes level by level while they fit. Those in `always` are opened regardless."""
    if not isinstance(max_leaves, Integral) or max_leaves < 2:
        raise value_error("max_leaves must be a whole number, 2 or more, not {n!r}.", n=max_leaves)
    deepest = max(MAX_LEVELS, max_leaves // 2) if max_depth is None else max_depth
    boxes, n_ends = [Box(root)], 1
    for n_seen, box in enumerate(boxes, 1):  # the list grows as we go
        children = _children(box, max_leaves, always)
        fits = box.depth < deepest and n_ends + len(children) - 1 <= max_leaves
        is_needed = box.node in always and n_seen < 8 * max_leaves
        if children and (fits or is_needed):
            box.children = children
            boxes += children
            n_ends += len(children) - 1
    return boxes


def _children(box: Box, most: int, always: Collection[Node]) -> list[Box]:
    """A box for each branch. If they are too many, one box stands for most of them."""
    nodes, depth = box.node.children, box.depth + 1
    if len(nodes) <= most:
        return [Box(node, depth, box) for node in nodes]
    kept = sorted(nodes, key=lambda node: node not in always)[: most // 2]
    rest = Box(Node({}, None, parent=box.node), depth, box, len(nodes) - len(kept))
    return [*(Box(node, depth, box) for node in sorted(kept, key=nodes.index)), rest]


def place(boxes: list[Box]) -> float:
    """Set each x: subtrees as close as their outlines allow, parents centred. Gives the width."""
    outlines: dict[Box, list[tuple[float, float]]] = {}  # a subtree's left and right at each depth
    for box in reversed(boxes):
        merged: list[tuple[float, float]] = []
        for child in box.children:
            own = outlines[child]
            overlaps = [
                right + GAP - left for (_, right), (left, _) in zip(merged, own, strict=False)
            ]
            child.x = max(overlaps, default=0)
            own = [(left + child.x, right + child.x) for left, right in own]
            shared = [(left, right) for (left, _), (_, right) in zip(merged, own, strict=False)]
            merged = shared + merged[len(shared) :] + own[len(shared) :]
        centre = box.children[-1].x / 2 if box.children else 0
        for child in box.children:
            child.x -= centre
        below = [(left - centre, right - centre) for left, right in merged]
        outlines[box] = [(-box.width / 2, box.width / 2), *below]
    lefts, rights = zip(*outlines[boxes[0]], strict=True)
    boxes[0].x = -min(lefts)
    for box in boxes:
        for child in box.children:
            child.x += box.x
    return max(rights) - min(lefts)
