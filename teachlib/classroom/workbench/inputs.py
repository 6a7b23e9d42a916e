"""The workbench's inputs, as HTML. Each tells Python its name and value when it changes."""

from collections.abc import Hashable, Iterable
from typing import Any

from teachlib.course.explorers.controls import Menu, Slider
from teachlib.pictures.svg import escape, tag
from teachlib.pictures.wrapping import told_apart
from teachlib.words import Text, label, later

ENCODINGS = ["utf-8", "utf-16", "gbk", "big5", "cp1252", "cp1250", "cp1251", "cp932", "cp949"]
IN_WORDS: dict[Any, later] = {
    ",": later("comma"),
    ";": later("semicolon"),
    "\t": later("tab"),
    " ": later("spaces"),
    "|": later("bar"),
    ":": later("colon"),
    False: later("none"),
    "merge": later("merge"),
    "keep": later("keep"),
    "gain": later("gain"),
    "gain_ratio": later("gain ratio"),
    "gini": later("gini"),
    "entropy": later("entropy"),
}


def _or(otherwise: Text) -> Any:
    """A control's style, with these words for None."""
    return lambda value: otherwise if value is None else IN_WORDS.get(value, label(value))


AUTOMATIC = _or(later("automatic"))
READING = {
    "encoding": Menu(later("encoding"), [None, *ENCODINGS], None, AUTOMATIC),
    "separator": Menu(later("separator"), [None, *",;\t |:，"], None, AUTOMATIC),
    "header": Menu(later("header line"), [None, False, *range(1, 51)], None, AUTOMATIC),
    "case": Menu(
        later("case, as in Yes and yes"), [None, "merge", "keep"], None, _or(later("ask"))
    ),
}
DEPTH = Slider(later("depth allowed"), [*range(1, 11), None], None, _or(later("any")))
CASES = [1, 2, 3, 5, 10, 20, 50, 100]
CONFIDENCES = [0.01, 0.05, 0.1, 0.25, 0.35, 0.5, None]
PRICES = [0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1]
OPTIONS: dict[str, dict[str, Any]] = {
    "C4.5": {
        "max_depth": DEPTH,
        "min_cases": Slider(later("minimum cases"), CASES, 2),
        "confidence": Slider(later("pruning confidence"), CONFIDENCES, 0.25, _or(later("off"))),
    },
    "ID3": {
        "criterion": Menu(later("choose by"), ["gain", "gain_ratio"], "gain", IN_WORDS.__getitem__),
        "max_depth": DEPTH,
    },
    "CART": {
        "criterion": Menu(later("choose by"), ["gini", "entropy"], "gini", IN_WORDS.__getitem__),
        "max_depth": DEPTH,
        "min_cases": Slider(later("minimum cases"), CASES, 1),
        "ccp_alpha": Slider(later("price of a leaf"), PRICES, 0),
    },
}


def field(name: str, kind: str, **attributes: Any) -> str:
    return tag("input", name=name, type=kind, **attributes).removesuffix("</input>")


def labelled(words: Any, markup: str) -> str:
    return tag("label", tag("span", escape(words)) + markup)


def menu(name: str, words: Any, choices: dict[Any, str], chosen: Any) -> str:
    """`choices` are the words for each value."""
    options = (
        tag("option", escape(text), value=value, **({"selected": ""} if value == chosen else {}))
        for value, text in choices.items()
    )
    return labelled(words, tag("select", "".join(options), name=name))


def column_choices(names: Iterable[Hashable]) -> dict[Any, str]:
    """For a menu: each column's place, and its name in a line that tells it from the others."""
    return {place: line for place, (line,) in enumerate(told_apart(names, 560).values())}


def control(name: str, control: Any, value: Any) -> str:
    """A menu or a slider, which sends the place of its value."""
    texts, place = [text for text, _ in control.options()], control.values.index(value)
    if isinstance(control, Menu):
        return menu(name, control.label, dict(enumerate(texts)), place)
    slider = field(name, "range", max=len(texts) - 1, value=place, aria_valuetext=texts[place])
    return labelled(control.label, slider + tag("output", escape(texts[place])))


def tick(name: str, is_on: bool, **attributes: Any) -> str:
    return field(name, "checkbox", **attributes, **({"checked": ""} if is_on else {}))


def button(name: str, words: Text, **attributes: Any) -> str:
    return tag("button", escape(words), name=name, **attributes)


def box(kind: str, *parts: str, **attributes: Any) -> str:
    """Parts that workbench.css lays out together."""
    return tag("div", "".join(parts), **{"class": f"bench-{kind}"}, **attributes)
