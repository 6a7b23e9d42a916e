"""The explorer of a tree as it grows."""

from dataclasses import replace
from itertools import accumulate
from typing import Any

from teachlib.course.explorers.controls import Control, Free, Menu, Slider, Switch
from teachlib.course.explorers.registry import Explorer, cache_by_language
from teachlib.course.explorers.shared import panels
from teachlib.course.explorers.shared.data import ID3, Data, on_table
from teachlib.learning import reasons
from teachlib.learning.algorithms import Algorithm, C45Algorithm, CARTAlgorithm
from teachlib.nodes import Node
from teachlib.pictures import marks, svg
from teachlib.pictures.page import Part, Picture, figure
from teachlib.pictures.trees.stage import Stage
from teachlib.pictures.working import why
from teachlib.words import later, plural, say, sentences

MODELS: dict[str, Algorithm] = {
    "ID3": ID3,
    "ID3, gain ratio": replace(ID3, criterion="gain_ratio"),
    "ID3, gaps shared": replace(ID3, missing="fractional"),
    "C4.5": C45Algorithm(prune=False),
    "CART": CARTAlgorithm(),
}
MODEL_NAMES = {
    "ID3, gain ratio": later("ID3, gain ratio"),
    "ID3, gaps shared": later("ID3, gaps shared"),
}
# For each way of scoring: the figure to show, a title for the contest, and how it is won.
SCORES = {
    "gain": (
        "gain",
        later("gain at that node (bits)"),
        later("It has {rows}, and {column} gains the most: {score:.3f} bits."),
    ),
    "gain_ratio": (
        "gain_ratio",
        later("gain ratio at that node"),
        later("It has {rows}, and {column} wins, with a gain ratio of {score:.3f}."),
    ),
    "gini": (
        "impurity_after",
        later("Gini after the test: lowest wins"),
        later("It has {rows}, and {column} leaves the least Gini: {score:.3f}."),
    ),
}
MOST_SPLITS, MOST_LISTED = 60, 50
CLICK = later("Click a node to see its contest. The dots are rows.")
STOPS = {
    False: later("After {splits} every leaf is pure, so {who} stops."),
    True: later("After {splits} no mixed leaf can be split, so {who} stops."),
}
PRUNES = later("This is its tree before pruning.")


class Growth:
    """One model's tree on one table, a split at a time."""

    def __init__(self, data: Data, name: str) -> None:
        self.data = data
        self.model = data.fit(MODELS[name]).unpruned()
        self.order = [node for node in self.model.nodes if not node.is_leaf]
        sizes = (sum(child.number is not None for child in node.children) for node in self.order)
        self.n_nodes = list(accumulate(sizes, initial=1))  # after each number of splits
        self.sheet = cache_by_language(self._sheet)

    def picture(self, splits: int, node: Any, rows: bool) -> Picture:
        """`node` is one that the reader clicked, with the number of splits at the time."""
        made = min(splits, len(self.order))
        upcoming = self.order[made] if made < len(self.order) else None
        clicked = None
        if node and node[0] == splits and node[1] < self.n_nodes[made]:
            clicked = self.model.nodes[node[1]]
        focus = clicked or upcoming or self.model.root
        side, result = self._side(focus, rows)
        place = panels.where(self.data, focus)
        if focus is upcoming:
            caption = say(
                "Next is the outlined node, {place}. {result}", place=place, result=result
            )
        elif clicked:
            caption = say("The outlined node is {place}. {result}", place=place, result=result)
        else:
            caption = self._ending()
        can_go_on = upcoming and splits < MOST_SPLITS
        button = marks.button(say("Next split"), {"splits": splits + 1} if can_go_on else None)
        tree = self._stage(made, focus, splits).fitted(self.sheet())
        return figure(caption, tree, side, buttons=button)

    def _ending(self) -> str:
        is_mixed = any(leaf.errors > 1e-9 for leaf in self.model.root.leaves())
        algorithm, splits = self.model.algorithm, plural(len(self.order), "{n} split", "{n} splits")
        stops = STOPS[is_mixed].with_values(splits=splits, who=algorithm.name)
        return sentences(stops, PRUNES) if isinstance(algorithm, C45Algorithm) else stops

    def _sheet(self) -> tuple[float, float]:
        """Room for the finished tree, so that the scale stays still. A phone limits the width."""
        last = self._stage(min(len(self.order), MOST_SPLITS), self.model.root, 0).fitted((0, 0))
        return min(max(svg.WIDTH, last.width), 440), max(svg.HEIGHT, last.height)

    def _stage(self, made: int, focus: Node, splits: int) -> Stage:
        copy = {self.model.root: replace(self.model.root, children=[])}
        for node in self.order[:made]:
            copy |= {c: replace(c, parent=copy[node], children=[]) for c in node.children}
            copy[node].children = [copy[child] for child in node.children]
        return Stage(
            copy[self.model.root],
            self.data.y.name,
            self.data.colours,
            self.data.dots(),
            lambda node: reasons.rows_at(self.model, node),
            lambda node: None if node.number is None else {"node": [splits, node.number]},
            copy[focus],
            {copy[node] for node in self.order[made:] if node in copy},
        )

    def _side(self, node: Node, rows: bool) -> tuple[Part, str]:
        """The panel beside the tree, and the result of the node's contest as a sentence."""
        decision = reasons.decision_at(self.model, node)
        is_cart = isinstance(self.model.algorithm, CARTAlgorithm)
        score, title, won = SCORES["gini" if is_cart else self.model.algorithm.rule().criterion]
        result = why.outcome(self.model, decision)
        if winner := decision.winner:
            name, size = self.data.short[winner.column], plural(node.weight, "{n} row", "{n} rows")
            result = won.with_values(rows=size, column=name, score=getattr(winner, score))
            result = sentences(result, panels.tied(self.data, decision))
        if rows or not node.errors:
            return panels.rows_panel(self.data, reasons.rows_at(self.model, node)), result
        entrants = panels.divides(decision)
        shown = panels.best_few(decision, entrants, score)
        lines = panels.entries(self.data, decision, shown, score)
        return panels.contest_panel(self.data, title, lines, len(entrants)), result


def _steps(growths: list[Growth], n_splits: int) -> dict[str, Control]:
    """The slider, and the node that was clicked. Moving the slider forgets that node."""

    def nodes(splits: int) -> list[tuple[int, int] | None]:
        most = max(growth.n_nodes[: splits + 1][-1] for growth in growths)
        return [None, *((splits, number) for number in range(most))]

    node: Control = Menu("node", nodes, lambda _: None, hidden=True, given="splits")
    if len(nodes(n_splits)) > MOST_LISTED:
        node = Free("node", None)
    splits = Slider(later("splits made"), range(n_splits + 1), 0, clamp=True)
    return {"splits": splits, "node": node, "rows": Switch(later("list its rows"))}


def _grow_own() -> Explorer:
    names = ["matchmaking", "weather", "watermelon", "contact_lenses"]
    growths = {name: Growth(Data.own(name), "ID3") for name in names}
    controls = {"table": Menu(later("table"), names, "weather"), **_steps([*growths.values()], 6)}
    return Explorer(lambda table, **state: growths[table].picture(**state), controls, CLICK)


@on_table(_grow_own)
def grow(data: Data) -> Explorer:
    """A tree, one split at a time. On your own table, model= may also be "C4.5" or "CART"."""
    has_gaps = any(not cells.known.all() for cells in data.X.values())
    names = [name for name in MODELS if has_gaps or name != "ID3, gaps shared"]
    growths = {name: Growth(data, name) for name in names}
    n_splits = max(len(growth.order) for growth in growths.values())
    steps = _steps([*growths.values()], min(n_splits, MOST_SPLITS))
    stops = later("{hint} The slider stops at {n} splits.", hint=CLICK, n=MOST_SPLITS)
    hint = stops if n_splits > MOST_SPLITS else CLICK
    controls = {
        "model": Menu(later("model"), names, "ID3", lambda name: MODEL_NAMES.get(name, name)),
        **steps,
    }
    return Explorer(lambda model, **s: growths[model].picture(**s), controls, hint)
