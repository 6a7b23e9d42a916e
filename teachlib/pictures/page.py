"""A picture as a notebook shows it: drawings, sentences and tables in one piece of HTML."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from teachlib.pictures.svg import FONT, ORANGE, WIDTH, Drawing, escape, tag
from teachlib.words import Text, say

Part = str | Drawing  # a string is HTML
PHONE = 310  # the pixels that a small phone has for a picture


@dataclass(repr=False)
class Picture:
    content: Part | Sequence[Part]  # one under another
    words: str  # the same in plain text, for terminals

    def __repr__(self) -> str:
        return self.words

    @property
    def parts(self) -> Sequence[Part]:
        return [self.content] if isinstance(self.content, Part) else self.content

    @property
    def body(self) -> str:
        """As HTML to put inside another picture."""
        return self._inside(Drawing.inline)

    @property
    def html(self) -> str:
        """With its drawings inline."""
        return self._page(Drawing.inline)

    @property
    def still(self) -> str:
        """With its drawings as images, since an untrusted notebook hides inline SVG."""
        return self._page(Drawing.image)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": self.words, "text/html": self.still}

    def _page(self, write: Callable[[Drawing], str]) -> str:
        style = f"font-family:{FONT};font-size:16px;line-height:1.45"
        # The two ignore classes stop a reader's dollar signs from being typeset as maths.
        classes = "tl-picture mathjax_ignore tex2jax_ignore"
        return f'<div class="{classes}" style="{style}">{self._inside(write)}</div>'

    def _inside(self, write: Callable[[Drawing], str]) -> str:
        return "".join(p if isinstance(p, str) else embedded(p, write) for p in self.parts)


@dataclass(repr=False)
class Figure(Picture):
    """A sentence over panels that sit side by side, or one under another on a narrow page."""

    buttons: str = ""

    def _inside(self, write: Callable[[Drawing], str]) -> str:
        can_move = self.buttons and write is Drawing.inline
        buttons = tag("div", self.buttons, **{"class": "tl-buttons"}) if can_move else ""
        caption = tag("div", buttons + paragraph(self.words), **{"class": "tl-caption"})
        panels = "".join(_panel(part, write) for part in self.parts)
        widths = [part.width if isinstance(part, Drawing) else None for part in self.parts]
        classes = "tl-panels tl-lone" if widths == [WIDTH] else "tl-panels"
        style = "display:flex;flex-wrap:wrap;column-gap:12px"
        return caption + tag("div", panels, style=style, **{"class": classes})


def _panel(part: Part, write: Callable[[Drawing], str]) -> str:
    """Panels share a row in proportion to their widths. One that is too wide scrolls sideways."""
    inside = part if isinstance(part, str) else scroll_cue(part) + write(part)
    share, least = (260, 200) if isinstance(part, str) else (part.width, part.least_width)
    style = f"flex:{share:.0f} 1 0;min-width:min({min(least, PHONE)}px,100%);overflow-x:auto"
    return tag("div", inside, style=style)


def embedded(drawing: Drawing, write: Callable[[Drawing], str] = Drawing.inline) -> str:
    """As HTML, which scrolls sideways if the page is too narrow."""
    return scrolling(scroll_cue(drawing) + write(drawing))


def scroll_cue(drawing: Drawing) -> str:
    """Words over a drawing, which take up no room unless it is too wide for the page."""
    needed = drawing.least_width - 8  # losing its margin is no loss
    if needed <= PHONE:
        return ""
    # A padding's 100% is the page's width, so this is 22px on a narrower page, and else 0.
    room = f"clamp(0px,({needed}px - 100%)*22,22px)"
    style = f"height:0;padding-bottom:{room};overflow:hidden;font-size:14px;text-align:right"
    words = say("Scroll sideways for the rest →")
    return tag("div", escape(words), style=style, aria_hidden="true")


def figure(caption: str, *panels: Part, buttons: str = "") -> Picture:
    return Figure(panels, caption, buttons)


def paragraph(words: Text) -> str:
    return tag("div", escape(words), style="margin:6px 0;max-width:56em;white-space:pre-wrap")


def notice(words: Text, role: str = "alert") -> str:
    style = f"border-left:5px solid {ORANGE};padding:1px 12px;margin:4px 0"
    return tag("div", paragraph(words), role=role, style=style)


def listing(lines: str) -> str:
    style = "font-size:14px;line-height:1.4;margin:8px 0;white-space:pre;overflow-x:auto"
    return tag("pre", escape(lines), style=style)


def scrolling(markup: str) -> str:
    return tag("div", markup, style="max-width:100%;overflow-x:auto")
