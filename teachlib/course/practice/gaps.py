"""The questions on a table with gaps."""

from teachlib.course.exercises import slips
from teachlib.course.practice import questions as q
from teachlib.course.practice.deals import Rows
from teachlib.course.practice.questions import Paper, Question, require
from teachlib.learning.algorithms import ID3Algorithm
from teachlib.learning.fitting import Model
from teachlib.measures import entropy_of_counts
from teachlib.nodes import Node
from teachlib.pictures.page import embedded, paragraph
from teachlib.pictures.working import why
from teachlib.pictures.working.arithmetic import Working, four_places
from teachlib.words import say


def with_gaps(rows: Rows) -> Rows:
    """The first column loses two of its values."""
    require(rows)
    name, cells = next(iter(rows.items()))
    return rows | {name: [None if row in (1, 4) else cell for row, cell in enumerate(cells)]}


def on_gaps(rows: Rows) -> Paper:
    model, (root, second, *_) = q.grown(rows, ID3Algorithm(missing="fractional"))
    gappy, other = model.columns
    require(model.root.column == gappy and len(set(rows[other])) > 1)
    working, rival = (q.working_of(model, root, entrant) for entrant in root.entrants)
    other_gain = q.column_gain(rival)
    on_known = say(
        "What is the entropy of “{target}” on the rows whose “{column}” is known?",
        target=model.target,
        column=gappy,
    )
    all_rows = say("That is on all the rows. Leave out those that have a gap.")
    unscaled = say("Now multiply by the share of rows that are known.")
    questions = [
        q.entropy_of(
            on_known, model.target, working.known.counts.values(), {rival.before: all_rows}
        ),
        q.column_gain(working, {working.before - working.after: unscaled}),
        q.ratio_of(say("What is the gain ratio of “{column}”?", column=gappy), working),
        other_gain._replace(working=q.lines(rival.before_asking()) + other_gain.working),
        *_on_a_branch(second.node, working),
        _on_a_new_row(model, rows[other][0]),
    ]
    return Paper(questions)


def _on_a_branch(branch: Node, working: Working) -> list[Question]:
    """The weight with which a row with a gap joins the branch, and then the branch's entropy."""
    [known] = [each for each in working.branches if each.condition == branch.condition]
    n_known = int(working.known.weight)
    weight = q.a_number(
        say(
            "The root asks “{column}”. With what weight does a row that has a gap go down the "
            "branch {branch}?",
            column=working.column,
            branch=branch.condition,
        ),
        known.weight / n_known,
        {
            known.weight / working.n_rows: say(
                "Divide by the known rows, and not by all the rows."
            ),
            1 / len(working.branches): say("The branches do not share a row equally."),
        },
        say("It is the share of the known rows that take the branch."),
        paragraph(
            say("{n:g} of the {known} known rows take this branch.", n=known.weight, known=n_known)
        ),
    )
    entropy = q.entropy_of(
        say(
            "What is the entropy of “{target}” in that branch, counting each row by its weight?",
            target=working.target,
        ),
        f"{working.target} | {branch.condition}",
        branch.counts.values(),
        {entropy_of_counts(known.counts.values()): say("Add the shares of the rows with gaps.")},
    )
    return [weight, entropy]


def _on_a_new_row(model: Model, value: str) -> Question:
    (gappy, other), wanted = model.columns, model.labels[-1]
    row = q.as_columns({gappy: [None], other: [value]})
    weight_at, ends = model.trail(row)
    shares = {end: end.counts.get(wanted, 0) / end.weight for end in ends}
    chance = sum(weight_at[end] * share for end, share in shares.items())
    require(all(end.is_leaf for end in ends) and 0.01 < chance < 0.99)
    terms = " + ".join(
        f"{four_places(weight_at[end])} × {four_places(p)}" for end, p in shares.items()
    )
    return q.a_number(
        say(
            "Every mixed branch now asks “{other}”, if that divides its rows. A new row has a gap "
            "in “{column}”, and {other} = {value}. What is its probability of {target} = {wanted}?",
            other=other,
            column=gappy,
            value=value,
            target=model.target,
            wanted=wanted,
        ),
        chance,
        {sum(shares.values()) / len(ends): slips.UNWEIGHTED},
        say(
            "Send the row down every branch. Weight the class's share of each leaf that it reaches."
        ),
        embedded(q.drawn(model))
        + q.as_table(why.why_row(model, row))
        + paragraph(f"{terms} = {four_places(chance)}"),
    )
