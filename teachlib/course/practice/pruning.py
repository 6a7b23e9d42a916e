"""The questions on pruning: by validation rows, and by C4.5's charges."""

from teachlib.course.exercises import kinds
from teachlib.course.practice import questions as q
from teachlib.course.practice.deals import Rows, held_out
from teachlib.course.practice.questions import Paper, Question, require
from teachlib.learning.algorithms import ID3Algorithm
from teachlib.learning.fitting import Model
from teachlib.measures import pessimistic_errors
from teachlib.nodes import Node
from teachlib.pictures.page import paragraph
from teachlib.pictures.working import why
from teachlib.pictures.working.arithmetic import four_places
from teachlib.tables.cells import Cells, Columns, take_rows
from teachlib.tables.inputs import features_and_class
from teachlib.words import say

N_HELD_OUT, CONFIDENCE = 5, 0.25


def on_pruning(rows: Rows) -> Paper:
    training, validation = held_out(rows, N_HELD_OUT)
    model, (*_, node) = q.small_tree(training, ID3Algorithm())
    X, y = features_and_class(q.as_columns(validation))
    pruned = model.pruned_on(X, y)
    require(1 < pruned.n_leaves < model.n_leaves and not any(c.errors for c in node.children))
    require(all(map(q.has_a_majority, [node, *pruned.root.leaves()])))
    for row in range(N_HELD_OUT):  # each has a branch for every one of its values
        _, [end] = model.trail(take_rows(X, [row]))
        require(end.is_leaf)
    steps = q.as_table(why.why_pruned(pruned))
    questions = [
        _accuracy(say("What is this tree's accuracy on the validation rows?"), model, X, y),
        _as_a_leaf(node, pruned),
        q.whole_tree(say("Prune the tree on the validation rows."), pruned, steps),
        _accuracy(say("What is the pruned tree's accuracy on the validation rows?"), pruned, X, y),
        *_on_charges(node),
    ]
    return Paper(questions, q.drawn(model))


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
