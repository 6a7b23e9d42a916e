"""Deciding how much of a tree to draw, and where each box goes."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field

from teachlib.nodes import Node
from teachlib.words import value_error

MAX_LEVELS = 10
GAP = 12


@dataclass(eq=False)
class Box:
    node: Node
    depth: int = 0
    parent: "Box | None" = None
    more_branches: int = 0  # if not 0, the box stands for this many of its parent's branches
    children: list["Box"] = field(default_factory=list)
    width: float = 0
    height: float = 0
    x: float = 0  # of its middle
    top: float = 0
    bend: float = 0  # the height at which the branch to it runs sideways

    @property
    def is_cut_off(self) -> bool:
        return not self.children and not self.node.is_leaf


def boxes_to_draw(
    root: Node, max_leaves: int, max_depth: int | None, always: Collection[Node]
) -> list[Box]:
    """Open nodes level by level while they fit. Those in `always` are opened regardless."""
    if max_leaves < 2:
        raise value_error("max_leaves must be 2 or more, not {n}.", n=max_leaves)
    deepest = max(MAX_LEVELS, max_leaves // 2) if max_depth is None else max_depth
    boxes, n_ends = [], 1
    waiting = deque([Box(root)])
    while waiting:
        box = waiting.popleft()
        boxes.append(box)
        needed = box.node in always and len(boxes) < 8 * max_leaves
        if box.more_branches or (not needed and (box.depth >= deepest or n_ends >= max_leaves)):
            continue
        shown = children = box.node.children
        if len(children) > max_leaves:
            wanted = [child for child in children if child in always]
            kept = list(dict.fromkeys(wanted + children[:max_leaves]))[: max_leaves // 2]
            shown = sorted(kept, key=children.index)
        n_added = len(shown) + (shown is not children) - 1
        if not children or (n_ends + n_added > max_leaves and not needed):
            continue
        box.children = [Box(child, box.depth + 1, box) for child in shown]
        if shown is not children:
            box.children.append(Box(box.node, box.depth + 1, box, len(children) - len(shown)))
        n_ends += n_added
        waiting += box.children
    return boxes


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
