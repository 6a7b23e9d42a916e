"""Practice sheets: a small new table, questions on it, and their worked answers."""

import random
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from teachlib.course.exercises.kinds import Feedback
from teachlib.course.practice import topics, two_way
from teachlib.course.practice.deals import Deal, Rows, Shape, held_out
from teachlib.course.practice.own_table import OwnTable
from teachlib.course.practice.questions import Question, Unfair
from teachlib.course.practice.stories import from_a_story
from teachlib.pictures.page import Picture, embedded, paragraph
from teachlib.pictures.svg import Drawing, escape, tag
from teachlib.pictures.tables import as_html, as_text
from teachlib.words import Text, amount, later, say, sentences, value_error

MOST_DEALS = 5000  # from a teacher's table, which may have no fair rows at all
IN_A_ROW = "display:flex;flex-wrap:wrap;align-content:start;gap:4px 1.5em"
NAME = re.compile(r"sheet-(?:([a-z]+)-)?([0-9]{1,60})-([1-9])")  # of a question, in a hand-in


class Topic(NamedTuple):
    title: later
    shape: Shape
    ask: Callable[[Rows], list[Question]]
    rules: Text = ""  # where books differ, the way that the key takes
    change: Callable[[Rows], Rows] = dict  # what is done to the rows that are dealt


TOPICS = {
    "id3": Topic(later("Sheet {seed}"), Shape(3), topics.on_id3),
    "thresholds": Topic(
        later("Sheet {seed} on thresholds"),
        Shape(1, n_amounts=1),
        two_way.on_thresholds,
        later(
            "A threshold lies midway between two neighbouring values. Choose tests by their gain."
        ),
    ),
    "gaps": Topic(
        later("Sheet {seed} on gaps"),
        Shape(2),
        topics.on_gaps,
        later("A ? is a gap. Treat gaps as C4.5 does: share such a row among the branches."),
        topics.with_gaps,
    ),
    "pruning": Topic(
        later("Sheet {seed} on pruning"),
        Shape(3, n_held_out=topics.N_HELD_OUT),
        topics.on_pruning,
        later(
            "ID3 grew this tree from the training rows. Prune from the leaves up: a subtree goes "
            "only if one leaf gets more validation rows right."
        ),
    ),
    "gini": Topic(
        later("Sheet {seed} on Gini"),
        Shape(3),
        two_way.on_gini,
        later(
            "CART tests one value of a column against the rest, and takes the test that leaves "
            "the least Gini impurity."
        ),
    ),
}


def new_sheet(seed: int, topic: str = "id3", own: OwnTable | None = None) -> "Sheet":
    """Deal rows until they make a small tree with a clear winner at every node."""
    dice, kind = random.Random(seed), TOPICS[topic]
    deals = own.deals(dice, kind.shape) if own else from_a_story(dice, kind.shape)
    for deal in islice(deals, MOST_DEALS if own else None):
        with suppress(Unfair):
            return Sheet(seed, topic, deal._replace(rows=kind.change(deal.rows)), bool(own))
    raise value_error(
        "No few rows of this table make a sheet on this topic: one needs a tree of two or three "
        "tests, with no ties. Try more rows, more columns or another topic. tl.solve(table) works "
        "out a whole table."
    )


class Sheet(Picture):
    """A worksheet. It has a `table`, `questions`, `check(number, answer)` and a worked `key`."""

    def __init__(self, seed: int, topic: str, deal: Deal, is_own: bool) -> None:
        self.seed, self.topic, self.rows, self.is_own = seed, topic, deal.rows, is_own
        kind = TOPICS[topic]
        self.questions = kind.ask(deal.rows)
        self.label = kind.title.with_values(seed=seed)
        self.title = say("{sheet}: {story}", sheet=self.label, story=deal.title)
        self.key_title = say("Key to {title}", title=self.title)
        # tl.practice puts DataFrames in the place of these two.
        self.table: Any = deal.rows
        self.validation: Any = None
        tables = {"": deal.rows}
        if kind.shape.n_held_out:
            self.table, self.validation = held_out(deal.rows, kind.shape.n_held_out)
            tables = {say("Training rows"): self.table, say("Validation rows"): self.validation}
        text = sentences(deal.text, kind.rules, say("Give numbers to three decimals."))
        shown, in_words = _set_out(tables, self.questions[0].given)
        self.opening = paragraph(text) + shown
        listed = "".join(tag("li", escape(question.text)) for question in self.questions)
        numbered = [f"{n}. {question.text}" for n, question in enumerate(self.questions, 1)]
        words = "\n".join([self.title, text, *in_words, *numbered])
        super().__init__(_heading(self.title) + self.opening + tag("ol", listed), words)

    def name(self, number: int) -> str:
        """What a question is called in a hand-in, from a notebook or from the site."""
        topic = "" if self.topic == "id3" else f"{self.topic}-"
        return f"sheet-{topic}{self.seed}-{number}"

    def check(self, number: int, answer: Any = ...) -> Feedback:
        if number not in range(1, len(self.questions) + 1):
            raise value_error(
                "The questions are numbered 1 to {last}, not {number!r}.",
                last=len(self.questions),
                number=number,
            )
        feedback = self.questions[number - 1].exercise.feedback(answer, self.name(number))
        if self.is_own:  # as pairs, since a saved notebook sorts the keys of a dict
            feedback.record["rows"] = [[name, cells] for name, cells in self.rows.items()]
        return feedback

    @property
    def answers(self) -> dict[int, Any]:
        return {n: question.exercise.answer for n, question in enumerate(self.questions, 1)}

    def worked(self, numbers: range) -> str:
        """The key to some of the questions."""
        asked = [self.questions[number - 1] for number in numbers]
        items = [
            tag("li", tag("b", escape(q.text)) + q.working + q.exercise.worked()) for q in asked
        ]
        return tag("ol", "".join(items), start=numbers.start)

    @property
    def key(self) -> Picture:
        words = "\n".join(f"{n}. {q.exercise.solution}" for n, q in enumerate(self.questions, 1))
        worked = self.worked(range(1, len(self.questions) + 1))
        return Picture(_heading(self.key_title) + self.opening + worked, words)


def _heading(title: str) -> str:
    style = "font-size:1.3em;font-weight:600"
    return tag("div", escape(title), style=style, role="heading", aria_level=2)


def _set_out(tables: dict[str, Rows], tree: Drawing | None) -> tuple[str, list[str]]:
    """As HTML, and as text. A tree stands beside the tables if there is room, or else below."""
    printed = {name: _printed(rows) for name, rows in tables.items()}
    panels = [tag("div", tag("b", name) + as_html(rows)) for name, rows in printed.items()]
    html = tag("div", "".join(panels), style=f"{IN_A_ROW};flex:1 1 min-content")
    words = [f"{name}\n{as_text(rows)}".lstrip("\n") for name, rows in printed.items()]
    if tree:
        html += embedded(tree)
        words.append(tree.alt)
    return tag("div", html, style=IN_A_ROW), words


def _printed(rows: Rows) -> Rows:
    return {name: ["?" if c is None else amount(c) for c in cells] for name, cells in rows.items()}
