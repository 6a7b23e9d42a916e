"""Text, tables and whole files in LaTeX. A reader's text always stays text."""

import re
from collections.abc import Sequence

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
IN_TEXT, IN_MATHS = (re.compile("|".join(map(re.escape, signs))) for signs in (TEXT, MATHS))


def escape(words: str) -> str:
    return IN_TEXT.sub(lambda found: TEXT[found[0]], re.sub(r"[\x00-\x1f\x7f]", " ", words))


def maths(ours: str) -> str:
    """Only for formulas that we wrote."""
    return IN_MATHS.sub(lambda found: MATHS[found[0]], ours)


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


def fitted(content: str) -> str:
    """Shrunk, if it is too large for the page."""
    size = r"max width=\linewidth, max totalheight=0.9\textheight"
    return f"\\begin{{adjustbox}}{{{size}}}\n{content}\n\\end{{adjustbox}}"


def table(rows: Sequence[Sequence[str]]) -> str:
    header, *body = (" & ".join(map(escape, row)) + r" \\" for row in rows)
    columns = "l" + "r" * (len(rows[0]) - 1)
    lines = [rf"\begin{{tabular}}{{{columns}}}", header, r"\hline", *body, r"\end{tabular}"]
    return fitted("\n".join(lines))
