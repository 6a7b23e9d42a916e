"""The explorer that follows a row with gaps down a tree."""

from collections.abc import Hashable
from typing import Any

from teachlib.course.explorers.controls import Menu
from teachlib.course.explorers.registry import Explorer
from teachlib.course.explorers.shared.data import Data, on_table
from teachlib.learning.algorithms import C45Algorithm
from teachlib.learning.fitting import Model
from teachlib.nodes import Node
from teachlib.pictures import marks, svg
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREY, HEIGHT, PAPER, WIDTH, Drawing
from teachlib.pictures.trees.stage import Flow, Touch
from teachlib.pictures.wrapping import told_apart
from teachlib.tables.cells import Cells, Columns
from teachlib.words import amount, label, later, plural, say, sentences, value_error

MOST_MENUS, MOST_LEAVES = 4, 10
THE_DAY, THE_ROW = later("The day reaches {leaves}."), later("The row reaches {leaves}.")


def _small_tree(data: Data) -> Model:
    """C4.5's tree, stopped early if its questions would not fit a page."""
    models = [data.fit(C45Algorithm(max_depth=depth)) for depth in (None, 4, 3, 2, 1)]
    if not (models := [model for model in models if not model.root.is_leaf]):
        raise value_error("C4.5's tree for this table is one leaf, so no gap can matter.")
    fits = (m for m in models if len(_asked(m)) <= MOST_MENUS and m.n_leaves <= MOST_LEAVES)
    return next((model for model in fits if model.depth <= 4), models[-1])


def _asked(model: Model) -> list[Hashable]:
    return [name for name in model.columns if any(node.column == name for node in model.nodes)]


def _options(data: Data, model: Model, name: Hashable) -> list[Any]:
    """The answers to offer for a column: its values, or a number for each interval."""
    tests = (node.condition for node in model.nodes if node.condition)
    cuts = {test.value for test in tests if test.column == name and test.is_cut}
    known = [value for value in data.values(name) if value is not None]
    return sorted(cuts | {known[-1]}) if cuts else known


@on_table("weather", start={"humidity": "high", "windy": "FALSE"}, reaches=THE_DAY)
def missing_row(data: Data, start: dict | None = None, reaches: later = THE_ROW) -> Explorer:
    """Follow the weight of a row that has gaps, down C4.5's tree."""
    model = _small_tree(data)
    options = {name: _options(data, model, name) for name in _asked(model)}
    unknown = "(unknown)" if any("unknown" in known for known in options.values()) else "unknown"

    def touch(node: Node) -> marks.Settings:
        """The answers that lead to a node, where the next one is unknown."""
        settings = {} if node.is_leaf else {label(node.column): unknown}
        for name in dict.fromkeys(condition.column for condition in node.path()):
            tests = [condition for condition in node.path() if condition.column == name]
            fits = (value for value in options[name] if all(test.holds(value) for test in tests))
            settings[label(name)] = next(fits, unknown)
        return settings

    def picture(**answers: Any) -> Picture:
        given = {name: answers.get(label(name), unknown) for name in data.X}
        row = {name: Cells.of(name, [None if v == unknown else v]) for name, v in given.items()}
        return _follow(data, model, row, touch, reaches)

    def written(answer: Any) -> str:
        if answer != unknown:
            return svg.shortened(amount(answer), 200)
        return say("unknown") if unknown == "unknown" else say("(unknown)")

    controls = {}
    for name, known in options.items():
        usual = unknown if name == model.root.column else known[0]
        first = (start or {}).get(label(name), usual)
        controls[label(name)] = Menu(data.short[name], [unknown, *known], first, written)
    hint = later("Click a leaf to give its answers, or a question to forget its answer.")
    if depth := model.algorithm.max_depth:
        hint = later("{hint} To fit the page, the tree has max_depth={n}.", hint=hint, n=depth)
    return Explorer(picture, controls, hint)


def _follow(data: Data, model: Model, row: Columns, touch: Touch, reaches: later) -> Picture:
    weight_at, ends = model.trail(row)
    votes: dict[Any, list[float]] = {name: [] for name in data.classes}
    for end in ends:
        for name, count in end.counts.items():
            votes[name].append(weight_at[end] * count / end.weight)
    prediction = model.predict(row).item()
    verdict = say(
        "P({name}) = {terms}. Predicted {name}, with probability {p:.3f}.",
        name=label(prediction),
        terms=" + ".join(f"{vote:.3f}" for vote in votes[prediction]),
        p=sum(votes[prediction]),
    )
    leaves = reaches.with_values(leaves=plural(len(ends), "{n} leaf", "{n} leaves"))
    flow = Flow(model.root, data.y.name, data.colours, weight_at, touch)
    return figure(sentences(leaves, verdict), flow.fitted((WIDTH, HEIGHT)), _votes(data, votes))


def _votes(data: Data, votes: dict[Any, list[float]]) -> Drawing:
    """A bar for each likely class, made of a piece from each leaf."""
    likely = sorted(votes, key=lambda name: -sum(votes[name]))[:5]
    names = told_apart(votes, 220)
    parts = [svg.text(8, 18, say("the leaves' votes, added up"), "start", font_weight=600)]
    for place, name in enumerate(name for name in votes if name in likely):
        x, y = 8.0, 52 + 58 * place
        parts.append(svg.text(8, y, names[name][0], "start"))
        parts.append(svg.text(292, y, f"{sum(votes[name]):.3f}", "end", font_weight=600))
        parts.append(svg.rect(8, y + 7, 284, 26, GREY, opacity=0.15))
        for vote in votes[name]:
            parts.append(svg.rect(x, y + 7, 284 * vote, 26, data.colours[name], stroke=PAPER))
            x += 284 * vote
    alt = ", ".join(f"P({label(name)}) = {sum(votes[name]):.3f}" for name in likely)
    return Drawing(300, HEIGHT, parts, alt)
