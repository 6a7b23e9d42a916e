"""Trees and tables as LaTeX. A reader's text always stays text."""

import re
from collections.abc import Sequence

from teachlib.nodes import Node
from teachlib.pictures.trees.layout import Box, boxes_to_draw
from teachlib.words import label, plural, say

MATHS = {"−": "-", "×": r"\times ", "log₂": r"\log_2", "|": r"\mid ", "…": r"\dots "}
TEXT = {letter: "\\" + letter for letter in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<=": r"$\le$",
    "≤": r"$\le$",
    "!=": r"$\ne$",
    "≠": r"$\ne$",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # or it may be taken for an option
    "]": "{]}",
    "*": "{*}",
    "--": "-{}-{}",
    '"': r"\textquotedbl{}",
}
CHINESE = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")
MAX_LEAVES = 14


def _replaced(words: str, by: dict[str, str]) -> str:
    return re.sub("|".join(map(re.escape, by)), lambda found: by[found[0]], words)


def escape(words: str) -> str:
    return _replaced(re.sub(r"[\x00-\x1f\x7f]", " ", words), TEXT)


def maths(ours: str) -> str:
    """Only for formulas that we wrote."""
    return _replaced(ours, MATHS)


def source(body: str, document: bool) -> str:
    packages = ["amsmath", "adjustbox", "forest", *["ctex"] * bool(CHINESE.search(body))]
    if not document:
        return f"% This needs the packages {', '.join(packages)}.\n{body}\n"
    lines = [
        "% Compile with xelatex.",
        r"\documentclass{article}",
        r"\usepackage[margin=2cm]{geometry}",
        *(rf"\usepackage{{{package}}}" for package in packages),
        r"\setlength{\parindent}{0pt}\setlength{\parskip}{5pt}\setlength{\lineskip}{4pt}",
        r"\raggedright",
        r"\begin{document}",
        body,
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


def _fitted(content: str) -> str:
    """Shrunk, if it is too large for the page."""
    size = r"max width=\linewidth, max totalheight=0.9\textheight"
    return f"\\begin{{adjustbox}}{{{size}}}\n{content}\n\\end{{adjustbox}}"


def table(rows: Sequence[Sequence[str]]) -> str:
    header, *body = (" & ".join(map(escape, row)) + r" \\" for row in rows)
    columns = "l" + "r" * (len(rows[0]) - 1)
    lines = [rf"\begin{{tabular}}{{{columns}}}", header, r"\hline", *body, r"\end{tabular}"]
    return _fitted("\n".join(lines))


def tree(root: Node, max_leaves: int | None = None) -> str:
    """For the forest package. A branch's answer stands above its box."""
    style = (
        "for tree={draw, rounded corners, align=center, l sep=9mm, s sep=3mm,\n"
        "  parent anchor=south, child anchor=north}"
    )
    boxes = boxes_to_draw(root, max_leaves or MAX_LEAVES, None, ())
    return _fitted(f"\\begin{{forest}} {style}\n{_bracketed(boxes[0])}\n\\end{{forest}}")


def _bracketed(box: Box) -> str:
    node, indent = box.node, "  " * box.depth
    if box.more_branches:
        more = plural(box.more_branches, "{n} more branch", "{n} more branches")
        return f"{indent}[{{{more}}}, dashed]"
    title = label(node.prediction) if node.is_leaf else f"{node.column}?"
    lines = [rf"\textbf{{{escape(title)}}}"]
    if box.node.counts:
        lines.append(r"\footnotesize " + plural(node.weight, "{n} row", "{n} rows"))
    if node.children and not box.children:
        leaves = plural(len(node.leaves()), "{n} leaf", "{n} leaves")
        lines.append(r"\footnotesize " + say("{leaves} not drawn", leaves=leaves))
    content = r"\\ ".join(lines)
    own = f"[{{{content}}}{', fill=black!8' * node.is_leaf}"
    children = "".join(f"\n{_bracketed(child)}" for child in box.children)
    if not node.condition:
        return f"{own}{children}]"
    # The answer is a node of its own, so that forest leaves room for it.
    answer = f"{{{escape(node.condition.answer())}}}, draw=none, inner sep=2pt, l sep=2mm"
    return f"{indent}[{answer}, for children={{l=0}} {own}{children}]]"
