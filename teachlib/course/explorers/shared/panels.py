"""Panels that several explorers show: a node's contest, its rows, and a tree on trial."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any

import numpy as np

from teachlib.course.explorers.shared.data import Data
from teachlib.learning.reasons import Decision, Entrant
from teachlib.learning.split_rules import Verdict
from teachlib.nodes import PRINTED, Condition, Node
from teachlib.pictures import svg
from teachlib.pictures.charts import contests
from teachlib.pictures.charts.contests import Entry
from teachlib.pictures.charts.dots import Weights, piles
from teachlib.pictures.marks import Settings, button
from teachlib.pictures.tables import html_table
from teachlib.pictures.trees.stage import brief
from teachlib.pictures.working.why import VERDICTS
from teachlib.pictures.wrapping import footnote, told_apart
from teachlib.words import Text, label, number, say

MOST_COLUMNS, MOST_ROWS = 10, 50
IN_THE_RUNNING = (Verdict.CHOSEN, Verdict.TIE, Verdict.LOWER, Verdict.NOT_NEEDED)


def where(data: Data, node: Node) -> str:
    """The way to a node, or the end of it if it is long."""
    steps = [said(data, condition) for condition in node.path()]
    return ", ".join(["…"] * (len(steps) > 3) + steps[-3:]) or say("the root")


def said(data: Data, condition: Condition) -> str:
    return svg.shortened(
        brief(condition)._replace(column=data.short[condition.column]).text(PRINTED), 330
    )


def divides(decision: Decision) -> list[Entrant]:
    """The columns that have more than one value at the node."""
    entrants = (e for e in decision.entrants if e.verdict is not Verdict.ONE_VALUE)
    return [entrant for entrant in entrants if entrant.split_information > 0]


def tied(data: Data, decision: Decision) -> str:
    """A sentence that names the columns that are level with the winner, if any are."""
    names = [data.short[e.column] for e in decision.entrants if e.verdict is Verdict.TIE]
    listed = ", ".join(names[:3] + ["…"] * (len(names) > 3))
    tie = say("It ties with {names}, and a tie goes to the first column.", names=listed)
    return tie if names else ""


def entries(
    data: Data,
    decision: Decision,
    entrants: Sequence[Entrant],
    score: str = "gain",
    touch: Callable[[Entrant], Settings | None] = lambda _: None,
) -> list[Entry]:
    """A line of the contest for each entrant. `score` names the figure to show."""
    made = []
    for entrant in entrants:
        sides = decision.split(entrant).stump.children
        test = next((side.condition for side in sides if side.condition), None)
        is_two_way = any(side.condition and side.condition.relation != "=" for side in sides)
        name = data.short[entrant.column]
        if test and is_two_way:  # say which test, if there is room
            name = next(n for n in (said(data, test), name) if svg.text_width(n, 15) <= 190)
        out = "" if entrant.verdict in IN_THE_RUNNING else str(VERDICTS[entrant.verdict])
        groups, wins = [side.counts for side in sides if side.counts], entrant is decision.winner
        made.append(Entry(name, getattr(entrant, score), groups, wins, out, touch(entrant)))
    return made


def best_few(decision: Decision, entrants: Sequence[Entrant], score: str = "gain") -> list[Entrant]:
    """As many as a panel holds, in the table's order. The least impurity is the most gain."""
    merit = attrgetter("gain_ratio" if score == "gain_ratio" else "gain")
    ranked = sorted(entrants, key=lambda entrant: (entrant is not decision.winner, -merit(entrant)))
    return [entrant for entrant in entrants if entrant in ranked[:MOST_COLUMNS]]


def contest_panel(
    data: Data, title: Text, lines: Sequence[Entry], n_in_all: int, longest: float = 0.01
) -> svg.Drawing:
    longest = max([longest, *(line.score for line in lines)])
    bottom = contests.TOP + contests.LINE * len(lines)
    words = say("Under each name are the branches that it would make.")
    if n_in_all > len(lines):
        words = say("These are the best {n} of {total} columns.", n=len(lines), total=n_in_all)
    note, _ = footnote(words if lines else "", bottom - 2, contests.WIDTH)
    height = contests.TOP + contests.LINE * min(len(data.X), MOST_COLUMNS) + 42
    alt = f"{title}: " + ", ".join(f"{line.name} {line.score:.3f}" for line in lines)
    shapes = contests.contest(title, lines, longest, data.colours)
    return svg.Drawing(contests.WIDTH, height, [shapes, note], alt)


def rows_panel(data: Data, rows: Weights) -> str:
    shown, columns = list(rows)[:MOST_ROWS], {data.y.name: data.y} | data.X
    table = {say("row"): [str(data.numbers[row]) for row in shown]}
    if min(rows.values(), default=1) < 1:
        table[say("weight")] = [number(rows[row], 3) for row in shown]
    header = [*table, *(lines[0] for lines in told_apart(columns, 150).values())]
    cells = [map(_cell, column.take(shown)) for column in columns.values()]
    inside = html_table(header, zip(*table.values(), *cells, strict=True))
    inside = inside.replace("white-space:pre-wrap", "white-space:pre")
    if len(rows) > len(shown):
        note = say("These are the first {n} of {total:,} rows.", n=len(shown), total=len(rows))
        inside += svg.tag("div", note)
    return svg.tag("div", inside, style="max-height:410px;overflow:auto", tabindex=0)


def _cell(value: object) -> str:
    """A number is never cut short: its exponent is at its end."""
    return label(value) if isinstance(value, int | float) else svg.shortened(label(value), 150)


def dealt(
    data: Data, branches: dict[Condition, np.ndarray], codes: Any = None, **options: Any
) -> svg.Drawing:
    """The rows, in a tray for each branch."""
    trays = {}
    for condition, rows in branches.items():
        weights = dict.fromkeys(rows.tolist(), 1)
        trays[brief(condition).answer(PRINTED)] = weights, data.counts(rows, codes)
    pitch = 41 if len(data.all) <= 10 else 31 if len(data.all) <= 24 else 23
    return piles(trays, data.dots(codes, pitch=pitch, **options), data.colours, data.y.name)


def candidate(
    heading: str, wins: bool, key: Mapping[Any, str], width: float, height: float
) -> list[str]:
    """The frame, heading and key round one of some rival trees. The winner's has a tick."""
    frame = {"stroke": svg.GREEN if wins else svg.GREY, "stroke_width": 3 if wins else 0.5}
    legend, _ = svg.legend(key.items(), 14, width)
    return [
        svg.rect(2, 2, width - 4, height - 4, "none", **frame, rx=10),
        svg.text(width / 2, 28, "✓ " * wins + heading, font_size=17, font_weight=600),
        svg.tag("g", legend, transform=f"translate(0 {height - 34})"),
    ]


def back_and_next(step: int, last: int) -> str:
    """Buttons for a control that is named "step", and starts at 1."""
    back = button(say("Back"), {"step": step - 1} if step > 1 else None)
    return back + button(say("Next"), {"step": step + 1} if step < last else None)
