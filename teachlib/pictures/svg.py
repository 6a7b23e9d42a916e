"""The colours and shapes that every picture is made of."""

import base64
import colorsys
import html
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from teachlib.words import Text

# Okabe and Ito's colour-blind-safe palette, its blue lightened to show on dark pages.
CLASS_COLOURS = ["#1f83c9", "#e69f00", "#cc79a7", "#009e73", "#56b4e9", "#d55e00", "#c9bd2e"]
BLUE, ORANGE = CLASS_COLOURS[:2]
GREEN, PURPLE, GREY = "#009e73", "#8f6fdc", "#8a939c"  # for quantities, as opposed to classes
INK, PAPER = "currentColor", "white"  # a page's theme replaces these two
FONT = "system-ui,Noto Sans CJK SC,sans-serif"  # or Linux may draw Chinese in a brush script
WIDTH, HEIGHT = 400, 330  # a panel: two fill a laptop's width, and one a phone's
SMALL, LEAST_PIXELS = 14.25, 11  # small text as it is drawn, and the least it may shrink to
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def class_colour(code: int | np.integer) -> str:
    if code < len(CLASS_COLOURS):
        return CLASS_COLOURS[code]
    shares = colorsys.hls_to_rgb(code * 137 % 360 / 360, 0.4 + code % 3 / 10, 0.45)
    return "#" + bytes(round(255 * share) for share in shares).hex()


def escape(value: Any) -> str:
    """Any value as text that is never read as markup."""
    return NOT_IN_XML.sub("\ufffd", html.escape(str(value)))


def text_width(words: str, size: float) -> float:
    """A generous guess, since the browser chooses the font."""

    def ems(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF" or letter in "mwMW@%…—":
            return 1.0
        return 0.38 if letter in " ijlft.,:;'|-()" else 0.76 if letter.isupper() else 0.64

    return size * sum(map(ems, words))


def shortened(words: Text, room: float, size: float = 15) -> str:
    """One line that fits the room, ending in … if some had to go."""
    words = " ".join(str(words).split())
    if text_width(words, size) <= room:
        return words
    kept = words[: int(3 * room / size)]
    while kept and text_width(kept + "…", size) > room:
        kept = kept[:-1]
    return kept.rstrip() + "…"


def tag(name: str, inside: str = "", /, **attributes: Any) -> str:
    """An element. `inside` is markup already; stroke_width=2 becomes stroke-width="2"."""
    written = "".join(
        f' {key.replace("_", "-")}="{_short(value)}"' for key, value in attributes.items()
    )
    return f"<{name}{written}>{inside}</{name}>"


def _short(value: Any) -> str:
    return f"{round(value + 1e-9, 2) + 0:g}" if isinstance(value, float) else escape(value)


def text(x: float, y: float, words: Any, anchor: str = "middle", **style: Any) -> str:
    return tag("text", escape(words), x=x, y=y, text_anchor=anchor, **style)


def halo_text(x: float, y: float, words: Any, anchor: str = "middle", **style: Any) -> str:
    """Text that stays readable where it crosses a line."""
    halo = {"stroke_width": 5, "stroke_linejoin": "round", "paint_order": "stroke"}
    return text(x, y, words, anchor, stroke=PAPER, **halo, **style)


def line(points: Iterable[tuple[float, float]], colour: str, width: float = 2, **style: Any) -> str:
    path = " ".join(f"{x + 1e-9:.1f},{y + 1e-9:.1f}" for x, y in points)
    return tag("polyline", points=path, fill="none", stroke=colour, stroke_width=width, **style)


def rect(x: float, y: float, width: float, height: float, colour: str, **style: Any) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, fill=colour, **style)


def dot(x: float, y: float, colour: str, radius: float = 7, **style: Any) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=colour, **style)


def legend(entries: Iterable[tuple[Text, str]], x: float, right: float) -> tuple[str, float]:
    """Named colours along the top, wrapped at `right`. Also gives the height used."""
    parts, left, y = [], x, 18
    for name, colour in entries:
        name = shortened(name, right - left - 18, SMALL)
        indent = 17 if colour else 0  # an entry with no colour is a heading
        width = indent + 15 + text_width(name, SMALL)
        if x + width - 14 > right and x > left:
            x, y = left, y + 20
        parts += [rect(x, y - 11, 12, 12, colour, rx=3)] if colour else []
        parts.append(text(x + indent, y, name, "start", font_size=SMALL))
        x += width
    return "".join(parts), y + 10


def _theme(ink: str, paper: str) -> str:
    return (
        f".tl-drawing{{color:{ink}}}.tl-drawing [fill={PAPER}]{{fill:{paper}}}"
        f".tl-drawing [stroke={PAPER}]{{stroke:{paper}}}"
    )


# JupyterLab and the site set these variables. An <img> cannot see them, but knows if it is dark.
PAGE_THEME = _theme("var(--jp-content-font-color1,#1d2329)", "var(--jp-layout-color0,#fff)")
IMAGE_THEME = f"@media (prefers-color-scheme:dark){{{_theme('#e6e9ec', '#111')}}}"


@dataclass
class Drawing:
    """Shapes on a sheet. It can be written into a page, as an image, or as a file."""

    width: float
    height: float
    parts: Sequence[str]
    alt: str
    smallest: float = SMALL  # the size of its smallest text

    @property
    def least_width(self) -> int:
        """Any narrower and its text could not be read, so a page scrolls it sideways instead."""
        return int(self.width * LEAST_PIXELS / self.smallest) + 2

    def file(self) -> str:
        """In plain colours, for slides and drawing programs."""
        return self._svg("")

    def inline(self) -> str:
        """As part of a page, whose script can then reach its marks."""
        sizes = f"--width:{self.width:.0f};--height:{self.height:.0f}"
        return self._svg(tag("style", PAGE_THEME), style=f"{self._sizing()};{sizes}")

    def image(self) -> str:
        """As an <img>, which even an untrusted notebook shows."""
        data = base64.b64encode(self._svg(tag("style", IMAGE_THEME)).encode()).decode()
        return (
            f'<img alt="{escape(self.alt)}" width="{self.width:.0f}" style="{self._sizing()}" '
            f'src="data:image/svg+xml;base64,{data}">'
        )

    def _sizing(self) -> str:
        return f"max-width:100%;min-width:{self.least_width}px;height:auto"

    def _svg(self, theme: str, **style: str) -> str:
        width, height = round(self.width), round(self.height)
        return tag(
            "svg",
            theme + rect(0, 0, width, height, PAPER) + "".join(self.parts),
            xmlns="http://www.w3.org/2000/svg",
            role="img",
            aria_label=self.alt,
            viewBox=f"0 0 {width} {height}",
            width=width,
            height=height,
            font_family=FONT,
            font_size=15,
            color="#1d2329",
            fill=INK,
            **{"class": "tl-drawing"},
            **style,
        )
