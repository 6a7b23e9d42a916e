"""Working, as a teacher writes it on the board. It can be shown as a page, as text or as LaTeX."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from teachlib.pictures import latex
from teachlib.pictures.page import Part, Picture, paragraph, scrolling
from teachlib.pictures.svg import escape, tag
from teachlib.pictures.tables import cell_text, html_table
from teachlib.words import Text


class Item(NamedTuple):
    """One thing on the board, written all three ways."""

    parts: list[Part]
    text: str
    latex: str


Lines = Iterable[Item | str]  # a string is a sentence


def joined(lines: Lines) -> Item:
    """One under another."""
    items = [Item([paragraph(x)], x, latex.escape(x)) if isinstance(x, str) else x for x in lines]
    parts = [part for item in items for part in item.parts]
    return Item(parts, "\n".join(i.text for i in items), "\n\n".join(i.latex for i in items))


def fraction(top: str, bottom: str) -> Item:
    above = tag("span", escape(top), style="display:block;border-bottom:1px solid")
    style = "display:inline-block;vertical-align:middle;text-align:center;line-height:1.2"
    html = tag("span", above + escape(bottom), style=f"{style};margin:0 2px")
    return Item([html], f"({top}/{bottom})", rf"\dfrac{{{top}}}{{{bottom}}}")


def squared(item: Item) -> Item:
    return Item(["(", *item.parts, ")²"], f"{item.text}²", rf"\left({item.latex}\right)^2")


def words(text: str) -> Item:
    """Inside an equation, such as the name of a column."""
    return Item([escape(text)], text, rf"\text{{{latex.escape(text)}}}")


def equation(*pieces: Item | str) -> Item:
    """A string here is maths. A long line breaks between its terms, or before a remark."""
    items = [Item([escape(p)], p, latex.maths(p)) if isinstance(p, str) else p for p in pieces]
    terms = [""]
    for item in items:
        if item.text.startswith((" − ", " + ", " = ", "  ")):
            terms.append("")
        terms[-1] += "".join(map(str, item.parts))
    spans = [tag("span", terms[0], style="margin-left:-24px")]
    spans += [tag("span", term.lstrip(), style="white-space:pre") for term in terms[1:]]
    html = tag("div", " ".join(spans), style="margin:3px 0 3px 44px;white-space:pre-wrap")
    maths = "".join(item.latex for item in items)
    return Item([html], "".join(item.text for item in items), rf"\hangindent=3em \quad ${maths}$")


def grid(header: Sequence[Any], rows: Sequence[Sequence[Any]]) -> Item:
    texts = [[cell_text(cell) for cell in row] for row in [header, *rows]]
    html = scrolling(html_table(header, rows))
    return Item([html], "\n".join(map(" | ".join, texts)), latex.table(texts))


def step(heading: Text, lines: Lines, is_major: bool = False, folded: bool = False) -> Item:
    """Some lines under a heading. On a page, a folded one shows only its heading until opened."""
    heading, inside = str(heading), joined(lines)
    style = "font-weight:600;margin-top:" + ("22px;font-size:1.2em" if is_major else "10px")
    opening, closing = '<div class="tl-step">' + tag("div", escape(heading), style=style), "</div>"
    if folded:
        summary = tag("summary", escape(heading), style=f"{style};cursor:pointer")
        opening, closing = f"<details>{summary}", "</details>"
    text = "\n  ".join([heading, *inside.text.splitlines()])
    command = r"\subsection*" if is_major else r"\smallskip\textbf"
    title = rf"{command}{{{latex.escape(heading)}}}\nopagebreak"
    return Item([opening, *inside.parts, closing], text, f"{title}\n\n{inside.latex}")


class Board(Picture):
    def __init__(self, lines: Lines) -> None:
        parts, text, self._latex = joined(lines)
        super().__init__(parts, text)

    def to_latex(self, document: bool = True) -> str:
        """A file for XeLaTeX. With document=False, only the part to paste into your own."""
        return latex.source(self._latex, document)
