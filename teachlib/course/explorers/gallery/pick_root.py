"""The explorer in which the reader overrules ID3's first question."""

from functools import cache
from typing import Any

from teachlib.course.explorers.registry import Explorer, Unsuitable
from teachlib.course.explorers.shared import panels
from teachlib.course.explorers.shared.data import ID3, Data, on_table
from teachlib.nodes import Node
from teachlib.pictures import svg
from teachlib.pictures.page import Picture, figure
from teachlib.tables.cells import Cells, Columns
from teachlib.words import later, say


def _pick_root(data: Data, start: Any = None) -> Explorer:
    decision, greedy = data.decide(), data.fit(ID3)
    entrants = {entrant.column: entrant for entrant in panels.divides(decision)}
    if len(entrants) < 2:
        raise Unsuitable(
            say("There is no first question to choose: that needs two columns that vary.")
        )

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
