"""Explorers in which the reader chooses the questions: all of them, or only the first.

A node is named by its way: the place of each branch that leads to it. A move is a node's way, the
place of a column in the table, and the place of a cut among that node's cuts, or None.
"""

import math
from functools import cache
from typing import Any

from teachlib.course.explorers.controls import Free
from teachlib.course.explorers.registry import Explorer
from teachlib.course.explorers.shared import panels
from teachlib.course.explorers.shared.charts import strips
from teachlib.course.explorers.shared.data import ID3, Data, on_table
from teachlib.learning.reasons import Decision, Entrant
from teachlib.measures import ENTROPY
from teachlib.nodes import Condition, Node
from teachlib.pictures import marks, svg
from teachlib.pictures.charts import contests
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.svg import GREY, SMALL, Drawing
from teachlib.tables.cells import Cells, Columns
from teachlib.words import later, plural, say, sentences, value_error

PER_PAGE, SCORES_HEIGHT, SIDE_HEIGHT = 6, 118, 430
AFRESH: dict[str, Any] = {"node": None, "cut": None, "page": 0}
START: dict[str, Any] = AFRESH | {"moves": []}
PURE = later("The outlined leaf, {place}, is pure. It has {rows} and needs no question.")
STUCK = later("No question can part the {rows} at {place}: they agree in every column.")
CHOOSE = later("The outlined node is {place}, with {rows}. What will you ask there?")


@on_table("weather")
def build(data: Data) -> Explorer:
    """Grow a tree by hand, and see how it compares with ID3's."""
    controls = {name: Free(name, start) for name, start in START.items()}
    hint = later("Click a leaf, and then the column to ask there. To change a question, click it.")
    return Explorer(Builder(data).picture, controls, hint)


class Builder:
    def __init__(self, data: Data) -> None:
        self.data, self.names, self.id3 = data, list(data.X), data.fit(ID3)
        self.decision = cache(lambda path: data.decide(data.rows_on(path)))

    def picture(self, moves: list, node: list[int] | None, cut: list | None, page: int) -> Picture:
        """`node` was clicked. `cut` is a numeric column and a cut, while one is being chosen."""
        data, root = self.data, self._tree(moves)
        mixed = [leaf for leaf in root.leaves() if leaf.errors]
        can_split = (leaf for leaf in mixed if panels.divides(self._contest(leaf)))
        focus = next(can_split, None) if node is None else _follow(root, node)
        buttons = marks.button(say("Undo"), {"moves": moves[:-1], **AFRESH} if moves else None)
        buttons += marks.button(say("Start again"), START if moves else None)
        lower = ""
        if focus is None:
            caption = self._ending(root)
        elif cut:
            caption, lower, buttons = self._cutting(focus, moves, *cut)
        else:
            caption, lower = self._choosing(focus, moves, page)
        stage = data.stage(root, lambda node: AFRESH | {"node": _way(node)}, focus)
        scores, alt = self._scores(root)
        lower = svg.tag("g", lower, transform=f"translate(0 {SCORES_HEIGHT})")
        side = Drawing(contests.WIDTH, SIDE_HEIGHT, [scores, lower], alt)
        return figure(caption, stage.fitted((svg.WIDTH, 0)), side, buttons=buttons)

    def _ending(self, root: Node) -> str:
        is_mixed = any(leaf.errors for leaf in root.leaves())
        why = say("No mixed leaf can be split.") if is_mixed else say("Every leaf is pure.")
        leaves = plural(len(root.leaves()), "{n} leaf", "{n} leaves")
        sizes = say(
            "Your tree has {leaves}, and ID3's has {n}.", leaves=leaves, n=self.id3.n_leaves
        )
        return sentences(why, sizes)

    def _tree(self, moves: list) -> Node:
        root = self.data.leaf(self.data.all)
        for way, column, place in moves:
            node = _follow(root, way)
            cut = None if place is None else self._cuts(node, column)[place]
            node.children = []
            branches = self.data.branches(self.names[column], self.data.rows_at(node), cut)
            for condition, rows in branches.items():
                node.add(condition, self.data.leaf(rows))
        return root

    def _contest(self, node: Node) -> Decision:
        return self.decision(tuple(node.path()))

    def _cuts(self, node: Node, column: int) -> list[Any]:
        best = self._contest(node).entrants[column].threshold
        return self.data.cuts(self.names[column], self.data.rows_at(node), best)

    def _choosing(self, node: Node, moves: list, page: int) -> tuple[str, str]:
        decision = self._contest(node)
        place, rows = panels.where(self.data, node), plural(node.weight, "{n} row", "{n} rows")
        if not node.errors:
            return PURE.with_values(place=place, rows=rows), ""
        if not (entrants := panels.divides(decision)):
            return STUCK.with_values(place=place, rows=rows), ""

        def touch(entrant: Entrant) -> marks.Settings:
            column = self.names.index(entrant.column)
            if entrant.threshold is None:
                return {"moves": [*moves, [_way(node), column, None]], **AFRESH}
            best = self._cuts(node, column).index(entrant.threshold)
            return {"node": _way(node), "cut": [column, best]}

        shown = entrants[PER_PAGE * page :][:PER_PAGE]
        lines = panels.entries(self.data, decision, shown, touch=touch)
        lines = [line._replace(wins=False) for line in lines]  # the reader is to find the best
        longest = max(entrant.gain for entrant in entrants) or 1
        title = say("click a column: gain (bits)")
        shapes = contests.contest(title, lines, longest, self.data.colours)
        if (n_pages := math.ceil(len(entrants) / PER_PAGE)) > 1:
            shapes += _more_columns(page, n_pages)
        return CHOOSE.with_values(place=place, rows=rows), shapes

    def _cutting(self, node: Node, moves: list, column: int, place: int) -> tuple[str, str, str]:
        data, name, rows = self.data, self.names[column], self.data.rows_at(node)
        cuts = self._cuts(node, column)
        plot = strips(data, name, rows, contests.WIDTH, SIDE_HEIGHT - SCORES_HEIGHT)
        plot.upright(cuts[place])
        stops = [[column, i] for i in range(len(cuts))]
        plot.drag(say("the cut"), plot.track("cut", stops, at=cuts))
        plot.handle(cuts[place], plot.y_axis.high, svg.INK)
        test = panels.said(data, Condition(name, "<=", cuts[place]))
        gain = data.gain(name, rows, cuts[place])
        caption = say("Drag the cut. {test} gains {gain:.3f} bits.", test=test, gain=gain)
        lower = {"cut": stops[place - 1]} if place else None
        higher = {"cut": stops[place + 1]} if place + 1 < len(cuts) else None
        made = {"moves": [*moves, [_way(node), column, place]], **AFRESH}
        buttons = marks.button(say("Lower"), lower) + marks.button(say("Higher"), higher)
        buttons += marks.button(say("Cut here"), made) + marks.button(say("Back"), {"cut": None})
        return caption, "".join(plot.drawn(caption).parts), buttons

    def _scores(self, root: Node) -> tuple[str, str]:
        """The reader's tree, ID3's after as many splits, and ID3's when it has finished."""
        n_splits = sum(not node.is_leaf for node in root.walk())
        splits = [node for node in self.id3.nodes if not node.is_leaf][:n_splits]
        reached = [self.id3.root, *(child for node in splits for child in node.children)]
        trees: dict[tuple[str, ...], list[Node]] = {  # by the lines of their headings
            (say("yours"),): root.leaves(),
            ("ID3", say("so far")): [node for node in reached if node not in splits],
            ("ID3", say("in full")): self.id3.root.leaves(),
        }
        names = [say("entropy left"), say("leaves"), say("accuracy")]
        parts = [svg.text(8, 60 + 21 * i, name, "start") for i, name in enumerate(names)]
        parts.append(svg.line([(8, 42), (contests.WIDTH - 8, 42)], GREY, 1))
        alt = []
        for place, (heading, leaves) in enumerate(trees.items()):
            x, weight = 170 + 76 * place, 400 if place else 600
            left = ENTROPY.after([leaf.counts.values() for leaf in leaves])
            right = 1 - sum(leaf.errors for leaf in leaves) / root.weight
            figures = [f"{left:.3f}", f"{len(leaves)}", f"{right:.1%}"]
            for i, line in enumerate(reversed(heading)):
                parts.append(svg.text(x, 35 - 17 * i, line, "end", font_size=SMALL))
            for i, line in enumerate(figures):
                parts.append(svg.text(x, 60 + 21 * i, line, "end", font_weight=weight))
            said = ", ".join(f"{name} {f}" for name, f in zip(names, figures, strict=True))
            alt.append(f"{' '.join(heading)}: {said}")
        return "".join(parts), "; ".join(alt)


def _more_columns(page: int, n_pages: int) -> str:
    y = contests.TOP + contests.LINE * PER_PAGE
    words = say("more columns ({page} of {n})", page=page + 1, n=n_pages)
    link = svg.rect(2, y, contests.WIDTH - 4, 34, svg.PAPER, rx=6, stroke=GREY)
    link += svg.text(contests.WIDTH / 2, y + 22, words)
    return marks.clickable(link, say("more columns"), {"page": (page + 1) % n_pages})


def _follow(root: Node, way: list[int]) -> Node:
    for place in way:
        root = root.children[place]
    return root


def _way(node: Node) -> list[int]:
    return [*_way(node.parent), node.parent.children.index(node)] if node.parent else []


def _pick_root(data: Data, start: Any = None) -> Explorer:
    decision, greedy = data.decide(), data.fit(ID3)
    entrants = {entrant.column: entrant for entrant in panels.divides(decision)}
    if len(entrants) < 2:
        raise value_error("There is no first question to choose: that needs two columns that vary.")

    @cache
    def tree(root: Any) -> Node:
        yours = data.leaf(data.all)
        for condition, rows in data.branches(root, data.all, entrants[root].threshold).items():
            is_mixed = len(data.counts(rows)) > 1
            yours.add(condition, data.fit(ID3, rows).root if is_mixed else data.leaf(rows))
        return yours

    def picture(root: Any) -> Picture:
        yours = tree(root)
        caption = say(
            "Asking {root} first gains {gain:.3f} bits and leads to {yours} leaves. By itself, "
            "ID3 starts with {best} and needs {its}.",
            root=data.short[root],
            gain=entrants[root].gain,
            yours=len(yours.leaves()),
            best=data.short[greedy.root.column],
            its=greedy.n_leaves,
        )
        shown = panels.best_few(decision, [*entrants.values()])
        lines = panels.entries(data, decision, shown, touch=lambda e: {"root": e.column})
        lines = [line._replace(wins=e.column == root) for line, e in zip(lines, shown, strict=True)]
        side = panels.contest_panel(data, say("gain at the root (bits)"), lines, len(entrants))
        return figure(caption, data.stage(yours).fitted((svg.WIDTH, svg.HEIGHT)), side)

    menu = data.menu(later("your first question"), [*entrants], start or greedy.root.column)
    return Explorer(picture, {"root": menu}, later("Click a column to ask it first."))


def _xor() -> Explorer:
    table = {"a": "00001111", "b": "00110011", "c": "00111001", "class": "00111100"}
    X: Columns = {name: Cells.of(name, digits) for name, digits in table.items()}
    y = X.pop("class")
    return _pick_root(Data(X, y, first=0), "c")


@on_table(_xor)
def pick_root(data: Data) -> Explorer:
    """Overrule ID3 at the root, and let it do the rest. In its own table, the class is a XOR b."""
    return _pick_root(data)
