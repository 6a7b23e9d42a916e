"""The explorer of pruning on a validation set, on the watermelons of 周志华's section 4.3."""

from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from teachlib.course.explorers.controls import Menu, Slider
from teachlib.course.explorers.registry import explorer
from teachlib.course.explorers.shared.panels import back_and_next, candidate
from teachlib.learning.algorithms import ID3Algorithm
from teachlib.learning.fitting import fit
from teachlib.nodes import Node
from teachlib.pictures import marks, svg
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREY, INK, PAPER, PURPLE, SMALL, WIDTH, Drawing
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


class Melons(NamedTuple):
    root: Node  # of the full tree
    rows: dict[int, dict[Any, Any]]  # the validation melons, by their numbers
    kept: dict[str, dict[Node, bool]]  # for each method, whether each node that it tries is kept


@cache
def _melons() -> Melons:
    table = bundled("watermelon")
    X = {name: table[name] for name in dict.fromkeys(["脐部", *table]) if name != "好瓜"}
    places = np.array([list(CLASSES).index(name) for name in table["好瓜"]])
    y = Cells.of_categories("好瓜", np.array(list(CLASSES)), places)
    held = np.isin(np.arange(1, len(y) + 1), VALIDATION)
    model = fit(take_rows(X, ~held), y.take(~held), ID3Algorithm())
    rows = {n: {name: cells.tolist()[n - 1] for name, cells in table.items()} for n in VALIDATION}
    records = [model.pruned_on(take_rows(X, held), y.take(held), w).validation for w in METHODS]
    kept = [{node: trial.kept for node, trial in r.trials.items()} for r in records if r]
    return Melons(model.root, rows, dict(zip(METHODS, kept, strict=True)))


@explorer(
    later(
        "Each circle is a validation melon, in the colour of its true class. ✗ marks a wrong "
        "answer."
    ),
    when=Menu(later("method"), list(METHODS), "before", lambda when: METHODS[when]),
    step=Slider(
        later("step"),
        lambda when: range(1, len(_melons().kept[when]) + 2),
        lambda when: 1,
        given="when",
    ),
)
def validation_pruning(when: str, step: int) -> Picture:
    """Pre-pruning and post-pruning, one decision at a time, on seven validation melons."""
    kept = _melons().kept[when]
    nodes = list(kept)
    # `closed` holds the questions that are leaves for now. Pre-pruning starts with all of them.
    closed = set(_melons().root.walk()) if when == "before" else set()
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
    return figure(caption, *panels, buttons=back_and_next(step, len(nodes) + 1))


def _name(node: Node) -> str:
    return str(FEATURES[str(node.column)])


def _ends(closed: Collection[Node]) -> dict[int, tuple[Node, Any]]:
    """The leaf that each validation melon reaches, and the melon's true class."""
    ends = {}
    for number, row in _melons().rows.items():
        node = _melons().root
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
    heading = say("{title}: {n} of 7 right", title=title, n=_n_right(closed))
    key = {CLASSES[name]: colour for name, colour in COLOURS.items()}
    parts, to_draw = candidate(heading, wins, key, WIDTH, HEIGHT), [_melons().root]
    for node in to_draw:
        children = [] if node in closed else node.children
        to_draw += children
        box = _box(node, bool(children), node is tried)
        if node in steps:
            box = marks.clickable(box, _name(node), {"step": steps.index(node) + 1})
        parts += [*(_branch(node, child) for child in children), box]
    ends = _ends(closed)
    parts += [marks.named(f"{title} {number}", _melon(number, ends)) for number in ends]
    wrong = [str(number) for number, (leaf, actual) in ends.items() if leaf.prediction != actual]
    alt = say("{heading}. The wrong melons are {wrong}.", heading=heading, wrong=", ".join(wrong))
    return Drawing(WIDTH, HEIGHT, parts, alt)


@cache
def _place(node: Node) -> tuple[float, float]:
    """The middle of the top of its box."""
    first, n_leaves = _melons().root.leaves().index(node.leaves()[0]), len(node.leaves())
    return 32 + 48 * (first + (n_leaves - 1) / 2), TOP + LEVEL * len(node.path())


def _branch(parent: Node, child: Node) -> str:
    (x, top), (end_x, end_y) = _place(parent), _place(child)
    bend = top + BOX + 10
    line = svg.line([(x, top + BOX), (x, bend), (end_x, bend), (end_x, bend + 12)], GREY, 1.5)
    return line + svg.text(end_x, end_y - 7, child.path()[-1].answer(), font_size=SMALL)


def _melon(number: int, ends: dict[int, tuple[Node, Any]]) -> str:
    """Under the leaf that it reaches, beside any others that do."""
    leaf, actual = ends[number]
    here = [other for other in ends if ends[other][0] is leaf]
    middle, top = _place(leaf)
    x, y = middle + 25 * (here.index(number) - (len(here) - 1) / 2), top + BOX + 16
    melon = svg.dot(x, y, COLOURS[actual], 11.5, fill_opacity=0.5)
    melon += svg.text(x, y + 5, number, font_size=SMALL)
    if leaf.prediction != actual:
        melon += svg.text(x, y + 29, "✗", font_size=17, font_weight=600)
    return melon


def _box(node: Node, asks: bool, is_tried: bool) -> str:
    x, top = _place(node)
    width = 102 if asks else 32
    border = {"stroke": PURPLE if is_tried else GREY, "stroke_width": 4 if is_tried else 1.5}
    fill = {"fill_opacity": 1 if asks else 0.5}
    colour = PAPER if asks else COLOURS[node.prediction]
    box = svg.rect(x - width / 2, top, width, BOX, colour, rx=7, **border, **fill)
    words = f"{_name(node)}?" if asks else node.prediction
    return box + svg.text(x, top + 18, words, font_size=SMALL, fill=INK)
