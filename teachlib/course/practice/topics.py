"""The questions on ID3, on gaps and on pruning."""

import re

from teachlib.course.exercises import kinds, slips
from teachlib.course.practice import questions as q
from teachlib.course.practice.deals import Rows, held_out
from teachlib.course.practice.questions import Question, require
from teachlib.learning.algorithms import ID3Algorithm
from teachlib.learning.fitting import Model
from teachlib.measures import entropy_of_counts, pessimistic_errors
from teachlib.nodes import Node
from teachlib.pictures.page import embedded, paragraph
from teachlib.pictures.tables import as_html
from teachlib.pictures.working import why
from teachlib.pictures.working.arithmetic import Working, four_places
from teachlib.tables.cells import Cells, Columns, take_rows
from teachlib.tables.inputs import features_and_class
from teachlib.words import say

N_HELD_OUT, CONFIDENCE = 5, 0.25


def on_id3(rows: Rows) -> list[Question]:
    model, (root, second, *deeper) = q.grown(rows, ID3Algorithm())
    require(_is_first_mixed_branch(second.node, model.root))
    workings = {entrant.column: q.working_of(model, root, entrant) for entrant in root.entrants}
    (first, *others), chosen = workings.values(), workings[model.root.column]
    next_column = say("Which column does ID3 ask next, in the root's first mixed branch (A to Z)?")
    rest = "".join(q.contest(model, decision) for decision in deeper)
    return [
        q.class_entropy(model),
        _conditional_entropy(first),
        q.column_gain(first)._replace(working=q.lines(first.drop())),  # the rest is just above
        *map(q.column_gain, others),
        q.best_column(say("Which column does ID3 ask at the root?"), root),
        q.best_column(next_column, second, q.contest(model, second)),
        q.whole_tree(say("Finish the ID3 tree."), model, rest),
        q.ratio_of(say("What is the gain ratio of the root's column?"), chosen),
    ]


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


def with_gaps(rows: Rows) -> Rows:
    """The first column loses two of its values."""
    require(rows)
    name, cells = next(iter(rows.items()))
    return rows | {name: [None if row in (1, 4) else cell for row, cell in enumerate(cells)]}


def on_gaps(rows: Rows) -> list[Question]:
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
    return [
        q.entropy_of(
            on_known, model.target, working.known.counts.values(), {rival.before: all_rows}
        ),
        q.column_gain(working, {working.before - working.after: unscaled}),
        q.ratio_of(say("What is the gain ratio of “{column}”?", column=gappy), working),
        other_gain._replace(working=q.lines(rival.before_asking()) + other_gain.working),
        *_on_a_branch(second.node, working),
        _on_a_new_row(model, rows[other][0]),
    ]


def _on_a_branch(branch: Node, working: Working) -> list[Question]:
    """The weight with which a row with a gap joins the branch, and then the branch's entropy."""
    [known] = [each for each in working.branches if each.condition == branch.condition]
    n_known, n_rows = int(working.known.weight), working.n_rows
    share = say("{n:g} of the {known} known rows take this branch.", n=known.weight, known=n_known)
    weight = q.a_number(
        say(
            "The root asks “{column}”. With what weight does a row that has a gap go down the "
            "branch {branch}?",
            column=working.column,
            branch=branch.condition,
        ),
        known.weight / n_known,
        {
            known.weight / n_rows: say("Divide by the known rows, and not by all the rows."),
            1 / len(working.branches): say("The branches do not share a row equally."),
        },
        say("It is the share of the known rows that take the branch."),
        paragraph(share),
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
        + as_html(why.headed(why.why_row(model, row).figures))
        + paragraph(f"{terms} = {four_places(chance)}"),
    )


def on_pruning(rows: Rows) -> list[Question]:
    training, validation = held_out(rows, N_HELD_OUT)
    model, (*_, node) = q.small_tree(training, ID3Algorithm())
    X, y = features_and_class(q.as_columns(validation))
    pruned = model.pruned_on(X, y)
    require(1 < pruned.n_leaves < model.n_leaves and not any(c.errors for c in node.children))
    require(all(map(q.has_a_majority, [node, *pruned.root.leaves()])))
    for row in range(N_HELD_OUT):  # each has a branch for every one of its values
        _, [end] = model.trail(take_rows(X, [row]))
        require(end.is_leaf)
    before = _accuracy(say("What is this tree's accuracy on the validation rows?"), model, X, y)
    steps = as_html(why.headed(why.why_pruned(pruned).figures))
    return [
        before._replace(given=q.drawn(model)),
        _as_a_leaf(node, pruned),
        q.whole_tree(say("Prune the tree on the validation rows."), pruned, steps),
        _accuracy(say("What is the pruned tree's accuracy on the validation rows?"), pruned, X, y),
        *_on_charges(node),
    ]


def _accuracy(text: str, tree: Model, X: Columns, y: Cells) -> Question:
    right = int(tree.is_right(X, y).sum())
    said = say(
        "It predicts {predictions}. So {right} of {total} are right.",
        predictions=", ".join(tree.predict(X)),
        right=right,
        total=len(y),
    )
    mistakes = {1 - right / len(y): say("That is the share of rows that it gets wrong.")}
    hint = say("Follow each validation row down the tree. Give a share between 0 and 1.")
    return q.a_number(text, right / len(y), mistakes, hint, paragraph(said))


def _as_a_leaf(node: Node, pruned: Model) -> Question:
    assert pruned.validation
    trial = pruned.validation.trials[node]
    require(trial.n_rows)
    said = say(
        "As a leaf it predicts {prediction}. Validation rows that reach it: {n_rows}. Right with "
        "its test: {right}.",
        prediction=node.prediction,
        n_rows=trial.n_rows,
        right=trial.right_with_test,
    )
    with_test = say("That is with its test. A leaf gives every row the same class.")
    return q.a_number(
        say(
            "Suppose that the node at {here} became a leaf. How many of the validation rows that "
            "reach it would be right?",
            here=why.where(node),
        ),
        trial.right_as_leaf,
        {trial.right_with_test: with_test},
        say("A leaf predicts the commonest class of its training rows."),
        paragraph(said),
    )


def _on_charges(node: Node) -> list[Question]:
    sizes = [leaf.weight for leaf in node.children]
    subtree = float(sum(pessimistic_errors(size, 0, CONFIDENCE) for size in sizes))
    leaf = float(pessimistic_errors(node.weight, node.errors, CONFIDENCE))
    require(abs(leaf - subtree) > 0.15)  # C4.5 leans to the leaf, by 0.1 of an error
    terms = " + ".join(f"{n:g} × (1 − {CONFIDENCE}^(1/{n:g}))" for n in sizes)
    rates = sum(1 - CONFIDENCE ** (1 / n) for n in sizes)
    total = q.a_number(
        say(
            "C4.5 needs no validation rows. It charges a leaf of n rows, none of them wrong, n × "
            "(1 − {confidence}^(1/n)) errors. What does it charge in all for the leaves under "
            "{here}?",
            confidence=CONFIDENCE,
            here=why.where(node),
        ),
        subtree,
        {rates: say("Multiply each leaf's rate by its rows.")},
        say("Work out each leaf's charge from its training rows, and add them."),
        paragraph(f"{terms} = {four_places(subtree)}"),
    )
    right, wrong = ("replace", "keep") if leaf < subtree else ("keep", "replace")
    choice = kinds.Choice(
        right,
        {wrong: say("C4.5 takes whichever is charged fewer errors.")},
        hint=say("Compare the two charges."),
        solution=say(
            "The subtree is charged {subtree:.3f}, and the leaf {leaf:.3f}. So: {right}.",
            subtree=subtree,
            leaf=leaf,
            right=right,
        ),
    )
    text = say(
        "As one leaf, that node is charged {leaf:.3f}. Does C4.5 “keep” it or “replace” it?",
        leaf=leaf,
    )
    return [total, Question(text, choice, "")]
