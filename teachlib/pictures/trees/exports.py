"""A tree for other programs to draw: Graphviz, and LaTeX's package forest."""

import re

from teachlib.nodes import Node
from teachlib.pictures import latex
from teachlib.pictures.classes import class_colours
from teachlib.pictures.trees.layout import Box, answer_of, boxes_to_draw, rows_of, title_of

MAX_LEAVES = 14
FOREST_STYLE = (
    "for tree={draw, rounded corners, align=center, l sep=9mm, s sep=3mm,\n"
    "  parent anchor=south, child anchor=north}"
)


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
