"""A whole tree in Graphviz's language."""

import re

from teachlib.nodes import PRINTED, Node
from teachlib.pictures.classes import class_colours
from teachlib.words import label, plural


def to_dot(root: Node) -> str:
    colours = class_colours(root)
    numbers = {node: number for number, node in enumerate(root.walk())}
    lines = ['node [shape=box, style="rounded,filled", fillcolor=white, fontname="sans-serif"]']
    lines.append('edge [fontname="sans-serif"]')
    for node, number in numbers.items():
        title = label(node.prediction) if node.is_leaf else f"{node.column}?"
        fill = f', fillcolor="{colours[node.prediction]}40"' if node.is_leaf else ""
        rows = plural(node.weight, "{n} row", "{n} rows")
        lines.append(f"{number} [label={_quoted(title, rows)}{fill}]")
        if node.parent and node.condition:
            answer = _quoted(node.condition.answer(PRINTED))
            lines.append(f"{numbers[node.parent]} -> {number} [label={answer}]")
    return "digraph tree {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _quoted(*lines: str) -> str:
    words = "\n".join(lines).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return '"' + re.sub(r"[\x00-\x1f]", " ", words.replace("\n", "\\n")) + '"'
