"""The questions on entropy, gain and ID3."""

import re

from teachlib.course.exercises import slips
from teachlib.course.practice import questions as q
from teachlib.course.practice.deals import Rows
from teachlib.course.practice.questions import Paper, Question, require
from teachlib.learning.algorithms import ID3Algorithm
from teachlib.nodes import Node
from teachlib.pictures.working.arithmetic import Working
from teachlib.words import say


def on_id3(rows: Rows) -> Paper:
    model, (root, second, *deeper) = q.grown(rows, ID3Algorithm())
    require(_is_first_mixed_branch(second.node, model.root))
    workings = {entrant.column: q.working_of(model, root, entrant) for entrant in root.entrants}
    first, *others = workings.values()
    next_column = say("Which column does ID3 ask next, in the root's first mixed branch (A to Z)?")
    rest = "".join(q.contest(model, decision) for decision in deeper)
    questions = [
        q.class_entropy(model),
        _conditional_entropy(first),
        q.column_gain(first)._replace(working=q.lines(first.drop())),  # the rest is just above
        *map(q.column_gain, others),
        q.best_column(say("Which column does ID3 ask at the root?"), root),
        q.best_column(next_column, second, q.contest(model, second)),
        q.whole_tree(say("Finish the ID3 tree."), model, rest),
        q.ratio_of(
            say("What is the gain ratio of the root's column?"), workings[model.root.column]
        ),
    ]
    return Paper(questions)


def _is_first_mixed_branch(node: Node, root: Node) -> bool:
    """Where several are mixed, "A to Z" must leave no doubt about which is meant."""
    mixed = [child for child in root.children if child.errors]
    names = [child.condition.answer().lower() for child in mixed if child.condition]
    is_a_to_z = bool(re.fullmatch("[a-z]+", "".join(names))) and names == sorted(names)
    return node is mixed[0] and (len(mixed) == 1 or is_a_to_z)


def _conditional_entropy(working: Working) -> Question:
    return q.in_bits(
        say(
            "What is the conditional entropy of “{target}” given “{column}”?",
            target=working.target,
            column=working.column,
        ),
        working.after,
        {q.unweighted(working.branches): slips.UNWEIGHTED},
        say("Find each branch's entropy, then weight it by its share of the rows."),
        q.written_out(working),
    )
