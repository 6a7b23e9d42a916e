"""Working, as a teacher writes it on the board. It can be shown as a page, as text or as LaTeX."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from teachlib.measures import Impurity
from teachlib.nodes import Node
from teachlib.pictures import latex
from teachlib.pictures.page import Part, Picture, paragraph, scrolling
from teachlib.pictures.svg import escape, tag
from teachlib.pictures.tables import cell_text, html_table
from teachlib.pictures.trees.boxes import draw_whole
from teachlib.pictures.trees.exports import to_forest
from teachlib.words import Text

TERM_STARTS = (" − ", " + ", " = ", "  ")  # the last comes before a remark


class Item:
    """One thing on the board."""

    def parts(self) -> list[Part]:
        raise NotImplementedError

    def text(self) -> str:
        raise NotImplementedError

    def latex(self) -> str:
        raise NotImplementedError


Lines = Iterable[Item | str]  # a string is a sentence


@dataclass
class Sentence(Item):
    words: str

    def parts(self) -> list[Part]:
        return [paragraph(self.words)]

    def text(self) -> str:
        return self.words

    def latex(self) -> str:
        return latex.escape(self.words)


class Fraction(NamedTuple):
    top: str
    bottom: str
    squared: bool = False

    def html(self) -> str:
        top = tag("span", escape(self.top), style="display:block;border-bottom:1px solid")
        style = "display:inline-block;vertical-align:middle;text-align:center;line-height:1.2"
        stacked = tag("span", top + escape(self.bottom), style=f"{style};margin:0 2px")
        return f"({stacked})²" if self.squared else stacked

    def text(self) -> str:
        return f"({self.top}/{self.bottom})" + "²" * self.squared

    def latex(self) -> str:
        stacked = rf"\dfrac{{{self.top}}}{{{self.bottom}}}"
        return rf"\left({stacked}\right)^2" if self.squared else stacked


class Words(str):
    """Words inside a sum, such as the name of a column. Its other pieces are maths."""


class Sum(Item):
    def __init__(self, *pieces: str | Fraction) -> None:
        self.pieces = pieces

    def parts(self) -> list[Part]:
        """A long sum breaks between its terms, and its later lines are indented."""
        terms = [""]
        for piece in self.pieces:
            if isinstance(piece, str) and piece.startswith(TERM_STARTS):
                terms.append("")
            terms[-1] += piece.html() if isinstance(piece, Fraction) else escape(piece)
        spans = [tag("span", terms[0], style="margin-left:-24px")]
        spans += [tag("span", term.lstrip(), style="white-space:pre") for term in terms[1:]]
        return [tag("div", " ".join(spans), style="margin:3px 0 3px 44px;white-space:pre-wrap")]

    def text(self) -> str:
        return "".join(p.text() if isinstance(p, Fraction) else p for p in self.pieces)

    def latex(self) -> str:
        def written(piece: str | Fraction) -> str:
            if isinstance(piece, Fraction):
                return piece.latex()
            is_words = isinstance(piece, Words)
            return rf"\text{{{latex.escape(piece)}}}" if is_words else latex.maths(piece)

        return rf"\hangindent=3em \quad ${''.join(map(written, self.pieces))}$"


@dataclass
class Grid(Item):
    header: Sequence[Any]
    rows: Sequence[Sequence[Any]]

    def parts(self) -> list[Part]:
        return [scrolling(html_table(self.header, self.rows))]

    def _texts(self) -> list[list[str]]:
        return [[cell_text(cell) for cell in row] for row in [self.header, *self.rows]]

    def text(self) -> str:
        return "\n".join(" | ".join(row) for row in self._texts())

    def latex(self) -> str:
        return latex.table(self._texts())


@dataclass
class TreePicture(Item):
    root: Node
    impurity: Impurity
    target: Any

    def parts(self) -> list[Part]:
        return [draw_whole(self.root, self.target, self.impurity)]

    def text(self) -> str:
        lines = self.root.to_text().splitlines()
        return "\n".join(lines if len(lines) <= 200 else [*lines[:200], "…"])

    def latex(self) -> str:
        return to_forest(self.root)


class Step(Item):
    """Some items under a heading. On a page, a folded one shows only its heading until opened."""

    def __init__(
        self, heading: Text, lines: Lines, is_major: bool = False, folded: bool = False
    ) -> None:
        self.heading, self.items = str(heading), _as_items(lines)
        self.is_major, self.folded = is_major, folded

    def parts(self) -> list[Part]:
        inside = [part for item in self.items for part in item.parts()]
        size = "margin-top:22px;font-size:1.2em" if self.is_major else "margin-top:10px"
        style = f"font-weight:600;{size}"
        if self.folded:
            heading = tag("summary", escape(self.heading), style=f"{style};cursor:pointer")
            return [f"<details>{heading}", *inside, "</details>"]
        heading = tag("div", escape(self.heading), style=style)
        return [f'<div class="tl-step">{heading}', *inside, "</div>"]

    def text(self) -> str:
        lines = [line for item in self.items for line in item.text().splitlines()]
        return "\n  ".join([self.heading, *lines])

    def latex(self) -> str:
        command = r"\subsection*" if self.is_major else r"\smallskip\textbf"
        heading = rf"{command}{{{latex.escape(self.heading)}}}\nopagebreak"
        return "\n\n".join([heading, *(item.latex() for item in self.items)])


def _as_items(lines: Lines) -> list[Item]:
    return [Sentence(line) if isinstance(line, str) else line for line in lines]


class Board(Picture):
    def __init__(self, lines: Lines) -> None:
        self.items = items = _as_items(lines)
        parts = [part for item in items for part in item.parts()]
        super().__init__(parts, "\n".join(item.text() for item in items))

    def to_latex(self, document: bool = True) -> str:
        """A file for XeLaTeX. With document=False, only the part to paste into your own."""
        return latex.source("\n\n".join(item.latex() for item in self.items), document)
