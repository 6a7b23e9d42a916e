"""A tree in other notations: from a reader's dict, and to Graphviz and LaTeX's package forest."""

import re
from collections.abc import Hashable
from typing import Any

from teachlib.nodes import Condition, Node
from teachlib.pictures import latex
from teachlib.pictures.classes import class_colours
from teachlib.pictures.trees.layout import Box, answer_of, boxes_to_draw, rows_of, title_of
from teachlib.words import value_error

MAX_LEAVES = 14
FOREST_STYLE = (
    "for tree={draw, rounded corners, align=center, l sep=9mm, s sep=3mm,\n"
    "  parent anchor=south, child anchor=north}"
)


def from_dict(tree: Any) -> Node:
    """The opposite of Node.to_dict. The nodes have no counts."""
    if not isinstance(tree, dict):
        if not isinstance(tree, Hashable) or isinstance(tree, tuple) or callable(tree):
            kind = type(tree).__name__
            raise value_error("A leaf must be one class, but one is a {kind}.", kind=kind)
        return Node({}, tree)
    if len(tree) != 1:
        raise value_error("A question is a dict with one key, but one has {keys}.", keys=list(tree))
    [(column, branches)] = tree.items()
    if not isinstance(branches, dict) or not branches:
        raise value_error("Under {column!r} there must be a dict of answers.", column=column)
    node = Node({}, None)
    for value, subtree in branches.items():
        node.add(Condition(column, "=", value), from_dict(subtree))
    return node


def to_dot(root: Node) -> str:
    colours = class_colours(root)
    numbers = {node: number for number, node in enumerate(root.walk())}
    lines = ['node [shape=box, style="rounded,filled", fillcolor=white, fontname="sans-serif"]']
    lines.append('edge [fontname="sans-serif"]')
    for node, number in numbers.items():
        fill = f', fillcolor="{colours[node.prediction]}40"' if node.is_leaf else ""
        lines.append(f"{number} [label={_quoted(title_of(node), rows_of(node))}{fill}]")
        if node.parent:
            lines.append(f"{numbers[node.parent]} -> {number} [label={_quoted(answer_of(node))}]")
    return "digraph tree {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _quoted(*lines: str) -> str:
    words = "\n".join(lines).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return '"' + re.sub(r"[\x00-\x1f]", " ", words.replace("\n", "\\n")) + '"'


def to_forest(root: Node, max_leaves: int | None = None) -> str:
    top = boxes_to_draw(root, max_leaves or MAX_LEAVES)[0]
    return latex.fitted(f"\\begin{{forest}} {FOREST_STYLE}\n{_bracketed(top)}\n\\end{{forest}}")


def _bracketed(box: Box) -> str:
    """[a box [its first subtree] [its second] ...]"""
    node, indent = box.node, "  " * box.depth
    if box.more_branches:
        return f"{indent}[{{{box.left_out}}}, dashed]"
    details = [rows_of(node) if node.counts else "", box.left_out]
    lines = [rf"\textbf{{{latex.escape(title_of(node))}}}"]
    lines += [rf"\footnotesize {detail}" for detail in details if detail]
    content = r"\\ ".join(lines)
    own = f"[{{{content}}}{', fill=black!8' * node.is_leaf}"
    children = "".join(f"\n{_bracketed(child)}" for child in box.children)
    if not node.condition:
        return f"{own}{children}]"
    # The answer is a node of its own, so that forest leaves room for it.
    answer = f"{{{latex.escape(answer_of(node))}}}, draw=none, inner sep=2pt, l sep=2mm"
    return f"{indent}[{answer}, for children={{l=0}} {own}{children}]]"
