"""Each class has one colour, wherever it is drawn."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from teachlib.nodes import Node
from teachlib.pictures import svg
from teachlib.pictures.wrapping import told_apart, wrapped
from teachlib.words import label, plural

Colours = Mapping[Any, str]  # of the classes, in their order


def colours_of(classes: Iterable[Any]) -> dict[Any, str]:
    return {name: svg.class_colour(code) for code, name in enumerate(classes)}


def class_colours(root: Node) -> dict[Any, str]:
    """A tree that a reader wrote has no counts, so its classes are those of its leaves."""
    return colours_of(root.counts or sorted({leaf.prediction for leaf in root.leaves()}, key=label))


def class_key(
    colours: Colours, target: Hashable = None, most: int = 40, room: float = 260
) -> list[tuple[str, str]]:
    """Entries for a legend: the name of the class column, and then up to `most` classes."""
    shown = list(colours)[: most if len(colours) <= most else most - 1]
    key = [] if target is None else [(f"{wrapped(label(target), room, 1, svg.SMALL)[0]}:", "")]
    names = told_apart(shown, room, size=svg.SMALL)
    key += [(names[name][0], colours[name]) for name in shown]
    more = len(colours) - len(shown)
    return key + [(plural(more, "{n} more class", "{n} more classes"), "")] * (more > 0)


def class_bar(
    counts: Mapping[Any, float], colours: Colours, x: float, y: float, width: float, height: float
) -> str:
    """A bar that the classes share in proportion to their rows."""
    bars, scale = [], width / (sum(counts.values()) or 1)
    for name, count in counts.items():
        if count * scale > 0.05:
            bars.append(svg.rect(x, y, count * scale, height, colours[name]))
        x += count * scale
    return "".join(bars)
