"""The explorer of pruning on a validation set, on the watermelons of 周志华's section 4.3."""

from collections.abc import Collection
from functools import cache
from typing import Any

import numpy as np

from teachlib.course.explorers.controls import Menu, Slider
from teachlib.course.explorers.registry import explorer
from teachlib.learning.algorithms import ID3Algorithm
from teachlib.learning.fitting import Model, fit
from teachlib.nodes import Node
from teachlib.pictures import marks, svg
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREEN, GREY, INK, PAPER, PURPLE, SMALL, WIDTH, Drawing
from teachlib.reading.bundled import bundled
from teachlib.tables.cells import Cells, take_rows
from teachlib.words import later, say

VALIDATION = [4, 5, 8, 9, 11, 12, 13]  # the book numbers its melons from 1
# The book gives its ties to 脐部 and to 是, so those come first.
FEATURES = {
    "脐部": later("脐部 navel"),
    "色泽": later("色泽 colour"),
    "根蒂": later("根蒂 stem"),
    "纹理": later("纹理 texture"),
}
CLASSES = {"是": later("是 good"), "否": later("否 bad")}
COLOURS = {name: svg.class_colour(code) for code, name in enumerate(CLASSES)}
METHODS = {"before": later("pre-pruning"), "after": later("post-pruning")}
TRIAL = later(
    "{node}: the tree gets {asked} of 7 right with this question, and {closed} with a "
    "leaf in its place. {verdict}"
)
VERDICTS = {
    ("before", True): later("The question is better, so we ask it."),
    ("before", False): later("The question is not better, so we stop here."),
    ("after", True): later("The leaf is not better, so the question stays."),
    ("after", False): later("The leaf is better, so we prune."),
}
TOP, LEVEL, BOX, HEIGHT = 60, 70, 26, 426


@cache
def _melons() -> tuple[Model, dict[int, dict[Any, Any]], dict[str, dict[Node, bool]]]:
    """The full tree, the validation rows, and whether each method keeps each node that it tries."""
    table = bundled("watermelon")
    X = {name: table[name] for name in dict.fromkeys(["脐部", *table]) if name != "好瓜"}
    places = np.array([list(CLASSES).index(name) for name in table["好瓜"]])
    y = Cells.of_categories("好瓜", np.array(list(CLASSES)), places)
    held = np.isin(np.arange(1, len(y) + 1), VALIDATION)
    model = fit(take_rows(X, ~held), y.take(~held), ID3Algorithm())
    rows = {n: {name: cells.tolist()[n - 1] for name, cells in table.items()} for n in VALIDATION}
    records = [model.pruned_on(take_rows(X, held), y.take(held), w).validation for w in METHODS]
    kept = [{node: trial.kept for node, trial in r.trials.items()} for r in records if r]
    return model, rows, dict(zip(METHODS, kept, strict=True))


@explorer(
    later(
        "Each circle is a validation melon, in the colour of its true class. ✗ marks a wrong "
        "answer."
    ),
    when=Menu(later("method"), list(METHODS), "before", lambda when: METHODS[when]),
    step=Slider(
        later("step"),
        lambda when: range(1, len(_melons()[2][when]) + 2),
        lambda when: 1,
        given="when",
    ),
)
def validation_pruning(when: str, step: int) -> Picture:
    """Pre-pruning and post-pruning, one decision at a time, on seven validation melons."""
    model, _, decisions = _melons()
    kept = decisions[when]
    nodes = list(kept)
    # `closed` holds the questions that are leaves for now. Pre-pruning starts with all of them.
    closed = set(model.nodes) if when == "before" else set()
    for done in nodes[: step - 1]:
        closed = closed - {done} if kept[done] else closed | {done}
    if step > len(nodes):
        sides = {say("Not pruned"): set(), say("Pruned"): closed}
        node, winner = None, say("Pruned")
        full, pruned = map(_n_right, sides.values())
        caption = say(
            "The full tree gets {full} of 7 right, and the pruned tree gets {pruned}.",
            full=full,
            pruned=pruned,
        )
    else:
        node = nodes[step - 1]
        sides = {say("With the question"): closed - {node}, say("With a leaf"): closed | {node}}
        winner = list(sides)[not kept[node]]
        asked, as_leaf = map(_n_right, sides.values())
        verdict = VERDICTS[when, kept[node]]
        caption = TRIAL.with_values(node=_name(node), asked=asked, closed=as_leaf, verdict=verdict)
    panels = [_tree(title, sides[title], node, title == winner, nodes) for title in sides]
    buttons = marks.button(say("Back"), {"step": step - 1} if step > 1 else None)
    buttons += marks.button(say("Next"), {"step": step + 1} if node else None)
    return figure(caption, *panels, buttons=buttons)


def _name(node: Node) -> str:
    return str(FEATURES[str(node.column)])


def _ends(closed: Collection[Node]) -> dict[int, tuple[Node, Any]]:
    """The leaf that each validation melon reaches, and the melon's true class."""
    model, rows, _ = _melons()
    ends = {}
    for number, row in rows.items():
        node = model.root
        while node.children and node not in closed:
            [node] = [c for c in node.children if c.path()[-1].holds(row[node.column])]
        ends[number] = node, row["好瓜"]
    return ends


def _n_right(closed: Collection[Node]) -> int:
    return sum(leaf.prediction == actual for leaf, actual in _ends(closed).values())


def _tree(
    title: str, closed: Collection[Node], tried: Node | None, wins: bool, steps: list[Node]
) -> Drawing:
    """Each node keeps its place in the full tree, so that only the pruned part changes."""
    root, ends = _melons()[0].root, _ends(closed)
    x = {leaf: 32 + 48 * place for place, leaf in enumerate(root.leaves())}
    heading = say("{title}: {n} of 7 right", title=title, n=_n_right(closed))
    frame = {"stroke": GREEN if wins else GREY, "stroke_width": 3 if wins else 0.5, "rx": 10}
    key = [(CLASSES[name], colour) for name, colour in COLOURS.items()]
    parts = [
        svg.rect(2, 2, WIDTH - 4, HEIGHT - 4, "none", **frame),
        svg.text(WIDTH / 2, 28, "✓ " * wins + heading, font_size=17, font_weight=600),
        svg.tag("g", svg.legend(key, 14, WIDTH)[0], transform=f"translate(0 {HEIGHT - 34})"),
    ]
    to_draw = [root]
    for node in to_draw:
        middle, top = _middle(node, x), TOP + LEVEL * len(node.path())
        asks = bool(node.children) and node not in closed
        for child in node.children * asks:
            bend, below = top + BOX + 10, _middle(child, x)
            points = [(middle, top + BOX), (middle, bend), (below, bend), (below, bend + 12)]
            parts.append(svg.line(points, GREY, 1.5))
            answer = child.path()[-1].answer()
            parts.append(svg.text(below, top + LEVEL - 7, answer, font_size=SMALL))
            to_draw.append(child)
        box = _box(node, middle, top, asks, node is tried)
        if node in steps:
            box = marks.clickable(box, _name(node), {"step": steps.index(node) + 1})
        parts.append(box)
    for number, (leaf, actual) in ends.items():
        here = [other for other in ends if ends[other][0] is leaf]
        across = _middle(leaf, x) + 25 * (here.index(number) - (len(here) - 1) / 2)
        down = TOP + LEVEL * len(leaf.path()) + BOX + 16
        melon = svg.dot(across, down, COLOURS[actual], 11.5, fill_opacity=0.5)
        melon += svg.text(across, down + 5, number, font_size=SMALL)
        if leaf.prediction != actual:
            melon += svg.text(across, down + 29, "✗", font_size=17, font_weight=600)
        parts.append(marks.named(f"{title} {number}", melon))
    wrong = [str(number) for number, (leaf, actual) in ends.items() if leaf.prediction != actual]
    alt = say("{heading}. The wrong melons are {wrong}.", heading=heading, wrong=", ".join(wrong))
    return Drawing(WIDTH, HEIGHT, parts, alt)


def _middle(node: Node, x: dict[Node, int]) -> float:
    return (x[node.leaves()[0]] + x[node.leaves()[-1]]) / 2


def _box(node: Node, x: float, top: float, asks: bool, is_tried: bool) -> str:
    width = 96 if asks else 32
    border = {"stroke": PURPLE if is_tried else GREY, "stroke_width": 4 if is_tried else 1.5}
    fill = {"fill_opacity": 1 if asks else 0.5}
    colour = PAPER if asks else COLOURS[node.prediction]
    box = svg.rect(x - width / 2, top, width, BOX, colour, rx=7, **border, **fill)
    words = f"{_name(node)}?" if asks else node.prediction
    return box + svg.text(x, top + 18, words, font_size=SMALL, fill=INK)
