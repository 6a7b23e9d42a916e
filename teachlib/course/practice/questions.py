"""What the questions of every topic are made with. Each has its check and its working."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from statistics import fmean
from typing import Any, NamedTuple

from teachlib.course.exercises import kinds, numbers, slips
from teachlib.course.practice.deals import Rows, width
from teachlib.learning.algorithms import Algorithm
from teachlib.learning.counting import TOLERANCE
from teachlib.learning.fitting import Model, fit
from teachlib.learning.reasons import Decision, Entrant, decision_at
from teachlib.learning.split_rules import Verdict
from teachlib.measures import ENTROPY, Impurity, entropy_of_counts
from teachlib.nodes import PRINTED, Node
from teachlib.pictures.page import embedded, paragraph
from teachlib.pictures.svg import Drawing, escape, tag
from teachlib.pictures.trees.boxes import draw_whole
from teachlib.pictures.working.arithmetic import Working, impurity_sum
from teachlib.pictures.working.board import Item
from teachlib.pictures.working.why import where
from teachlib.tables.cells import Cells, Columns
from teachlib.tables.inputs import features_and_class
from teachlib.words import Text, later, number, say

CLEAR_LEAD = 0.02  # by which the best test must win, so that rounding cannot change the tree
GAPS_ARE_A_BRANCH = later("In the split information, the rows with gaps count as one more branch.")
Mistakes = Mapping[float, Text]  # {wrong number: what went wrong}


class Question(NamedTuple):
    text: str
    exercise: kinds.Exercise
    working: str  # HTML, for the key
    given: Drawing | None = None  # a tree that the sheet shows, for this and the later questions


class Unfair(ValueError):
    """These rows do not make a good sheet, so others are dealt."""


def require(condition: Any) -> None:
    if not condition:
        raise Unfair


def require_a_clear_winner(scores: Iterable[float]) -> None:
    *_, second, best = [-1.0, *sorted(scores)]
    require(best - second >= CLEAR_LEAD)


def as_columns(rows: Rows) -> Columns:
    return {name: Cells.of(name, cells) for name, cells in rows.items()}


def small_tree(rows: Rows, algorithm: Algorithm, most_tests: int = 3) -> tuple[Model, list[Node]]:
    """The tree and its tests, level by level."""
    require(rows)
    *_, classes = rows.values()
    n_errors = len(classes) - max(Counter(classes).values())  # of a tree that is one leaf
    require(n_errors >= min(3, (len(classes) + 1) // 3))
    model = fit(*features_and_class(as_columns(rows)), algorithm)
    tests = [node for node in model.nodes if not node.is_leaf]
    require(2 <= len(tests) <= most_tests)
    # The key must fit its pages, so long names leave room for only a small tree.
    names = [cell for cells in rows.values() for cell in cells if isinstance(cell, str)]
    require(model.n_leaves * max(10, *map(width, names)) <= 60)
    require(all(map(has_a_majority, model.root.leaves())))
    return model, tests


def has_a_majority(node: Node) -> bool:
    *_, second, most = [0.0, *sorted(node.counts.values())]
    return most - second > TOLERANCE


def grown(rows: Rows, algorithm: Algorithm, most_tests: int = 3) -> tuple[Model, list[Decision]]:
    """A small tree for the student to grow, so it has a clear winner at every node."""
    model, tests = small_tree(rows, algorithm, most_tests)
    decisions = [decision_at(model, node) for node in tests]
    for decision in decisions:
        require_a_clear_winner(entrant.gain for entrant in decision.entrants)
    return model, decisions


def lines(*items: Item) -> str:
    """Sums with their fractions on one line, which saves paper."""
    return "".join(tag("div", escape(item.text), style="margin-left:20px") for item in items)


def working_of(model: Model, decision: Decision, entrant: Entrant) -> Working:
    return Working(decision.split(entrant), entrant.column, str(model.target), model.impurity)


def census(node: Node) -> str:
    """Such as "3 no, 5 yes"."""
    return ", ".join(f"{number(n, 3)} {name}" for name, n in node.counts.items())


def written_out(working: Working, *ending: Item) -> str:
    """A line for each branch, and then their weighted sum."""
    each = []
    for branch in working.branches:
        assert branch.condition
        own = impurity_sum(working.impurity, census(branch), branch.counts.values())
        each.append(own._replace(text=f"{branch.condition.text(PRINTED)}: {own.text}"))
    return lines(*each, working.weighted(), *ending)


def drawn(model: Model) -> Drawing:
    return draw_whole(model.root, model.target, model.impurity)


def _distinct(mistakes: Mistakes, answer: float) -> Mistakes:
    """On some tables a slip makes no difference."""
    return {slip: why for slip, why in mistakes.items() if abs(slip - answer) > 1e-9}


def in_bits(text: str, answer: float, mistakes: Mistakes, hint: str, working: str) -> Question:
    solution = say("Answer: {answer:.3f} bits.", answer=answer)
    exercise = numbers.bits(answer, _distinct(mistakes, answer), hint=hint, solution=solution)
    return Question(text, exercise, working)


def a_number(text: str, answer: float, mistakes: Mistakes, hint: str, working: str) -> Question:
    shown = answer if isinstance(answer, int) else f"{answer:.3f}"
    solution = say("Answer: {answer}.", answer=shown)
    exercise = numbers.Number(answer, _distinct(mistakes, answer), hint=hint, solution=solution)
    return Question(text, exercise, working)


def entropy_of(text: str, name: Any, counts: Collection[float], mistakes: Mistakes) -> Question:
    hint = say("Count each class, and turn the counts into shares.")
    working = lines(impurity_sum(ENTROPY, str(name), counts))
    return in_bits(text, entropy_of_counts(counts), mistakes, hint, working)


def class_entropy(model: Model) -> Question:
    text = say("What is the entropy of “{target}”?", target=model.target)
    return entropy_of(text, model.target, model.root.counts.values(), {})


def unweighted(branches: list[Node], impurity: Impurity = ENTROPY) -> float:
    """The plain average of the branches, which is a common slip."""
    return fmean(impurity.of_counts(branch.counts.values()) for branch in branches)


def gain_of(text: str, working: Working, mistakes: Mistakes | None = None) -> Question:
    usual = {
        working.before - unweighted(working.branches): slips.UNWEIGHTED,
        working.after: slips.LEFT_NOT_GAINED,
        -working.gain: slips.WRONG_WAY_ROUND,
    }
    hint = say("The entropy before, minus the weighted entropy after.")
    shown = written_out(working, working.drop())
    return in_bits(text, working.gain, {**usual, **(mistakes or {})}, hint, shown)


def column_gain(working: Working, mistakes: Mistakes | None = None) -> Question:
    return gain_of(say("What is the gain of “{column}”?", column=working.column), working, mistakes)


def ratio_of(text: str, working: Working) -> Question:
    bits = entropy_of_counts(working.sizes)
    mistakes = {
        working.gain / entropy_of_counts(working.sizes[:-1]): GAPS_ARE_A_BRANCH,
        working.gain / working.before: slips.CLASS_ENTROPY,
        working.gain: slips.GAIN_NOT_RATIO,
    }
    hint = say("Divide the gain by the entropy of the column itself.")
    shown = lines(working.split_information(), working.ratio(working.gain))
    return a_number(text, working.gain / bits, mistakes, hint, shown)


def contest(model: Model, decision: Decision) -> str:
    """The working at a node under the root."""
    node = decision.node
    before = impurity_sum(ENTROPY, census(node), node.counts.values())
    html = paragraph(say("At {here}: {working}", here=where(node), working=before.text))
    for entrant in decision.entrants:
        if entrant.verdict is not Verdict.ONE_VALUE and entrant.split_information:
            working = working_of(model, decision, entrant)
            html += paragraph(say("Try “{column}”.", column=entrant.column))
            html += written_out(working, working.drop())
    return html


def best_column(text: str, decision: Decision, working: str = "") -> Question:
    best = str(decision.node.column)
    ranking = ", ".join(f"{entrant.column} {entrant.gain:.3f}" for entrant in decision.entrants)
    others = [str(entrant.column) for entrant in decision.entrants if entrant.column != best]
    exercise = kinds.Choice(
        best,
        dict.fromkeys(others, say("Another column gains more on these rows.")),
        hint=say("Compare the gains, using only the rows that reach this node."),
        solution=say("The gains are {ranking}. So ask: {best}.", ranking=ranking, best=best),
    )
    return Question(text, exercise, working)


def whole_tree(text: str, model: Model, working: str) -> Question:
    exercise = kinds.TreeAsDict(
        model.root.to_dict(),
        hint=say("Write it as {{column: {{value: class or subtree}}}}, and stop at pure nodes."),
        solution=say("Answer: {answer}", answer=model.root.to_dict()),
    )
    return Question(text, exercise, working + embedded(drawn(model)))
