"""The engine's reasons, put into sentences and tables."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from teachlib.learning import pruning_steps, reasons
from teachlib.learning.algorithms import C45Algorithm, CARTAlgorithm
from teachlib.learning.fitting import Model, Validation
from teachlib.learning.reasons import Decision, Outcome
from teachlib.learning.split_rules import Verdict
from teachlib.learning.weakest_link import is_cut
from teachlib.nodes import Node
from teachlib.pictures.page import Picture, paragraph
from teachlib.pictures.svg import Drawing
from teachlib.pictures.tables import Figures, as_html, as_text
from teachlib.pictures.trees.boxes import draw_tree
from teachlib.tables.cells import Columns
from teachlib.words import amount, label, later, number, plural, say, sentences

VERDICTS = {
    Verdict.CHOSEN: later("chosen"),
    Verdict.TIE: later("a tie, which goes to the first column"),
    Verdict.NOT_NEEDED: later("no test is needed"),
    Verdict.ONE_VALUE: later("has only one value here"),
    Verdict.BELOW_MIN_GAIN: later("gain below min_gain"),
    Verdict.TOO_FEW_CASES: later("too few cases in its branches"),
    Verdict.CUTS_COST_MORE: later("gain does not pay for the cuts tried"),
    Verdict.NO_RIVAL: later("too many values, and no rival"),
    Verdict.BELOW_AVERAGE: later("below the average gain"),
    Verdict.NO_GAIN: later("no gain"),
}
LOWER = {"gain": later("a lower gain"), "gain_ratio": later("a lower gain ratio")}
OUTCOMES = {
    Outcome.ASKS: later("The best test is {column}."),
    Outcome.PURE: later("A leaf: every row here has the same class."),
    Outcome.TOO_LIGHT: later("A leaf: a split needs at least {least} rows, twice min_cases."),
    Outcome.NONE_QUALIFIES: later("A leaf: no column qualifies."),
    Outcome.MAX_DEPTH: later("The best test is {column}, but max_depth makes this a leaf."),
    Outcome.PRUNED: later(
        "The best test is {column}, but its subtree did too little better than one leaf, "
        "and was removed."
    ),
    Outcome.RAISED_INTO: later(
        "This leaf got its rows when a subtree was raised, so no test was sought."
    ),
}
HEADINGS = {  # programs know a column by one name in every language, and readers by these
    "column": later("column"),
    "test": later("test"),
    "distinct": later("distinct"),
    "entropy": later("entropy"),
    "conditional_entropy": later("conditional entropy"),
    "gini_after": later("gini after"),
    "entropy_after": later("entropy after"),
    "gain": later("gain"),
    "split_information": later("split information"),
    "gain_ratio": later("gain ratio"),
    "cuts_tried": later("cuts tried"),
    "threshold": later("threshold"),
    "verdict": later("verdict"),
    "node": later("node"),
    "rows": later("rows"),
    "errors": later("errors"),
    "as_subtree": later("as subtree"),
    "as_leaf": later("as leaf"),
    "as_raised": later("as raised"),
    "right_with_test": later("right with test"),
    "right_as_leaf": later("right as leaf"),
    "path": later("path"),
    "weight": later("weight"),
    "leaves": later("leaves"),
    "impurity": later("impurity"),
    "decision": later("decision"),
}


def headed(figures: Figures) -> Figures:
    """The same table, for a reader: headings in their language, and thresholds in full."""
    if "threshold" in figures:
        cuts = ["" if cut is math.nan else amount(cut) for cut in figures["threshold"]]
        figures = {**figures, "threshold": cuts}
    return {str(HEADINGS.get(name, name)): column for name, column in figures.items()}


class Reason(Picture):
    """An answer to "why?": a `summary` in words, and the `figures` behind it."""

    def __init__(self, summary: str, figures: Figures, drawing: Drawing | None = None) -> None:
        self.summary, self.figures = summary, figures
        table, words = "", summary
        if any(figures.values()):
            table, words = as_html(headed(figures)), f"{summary}\n{as_text(headed(figures))}"
        super().__init__([paragraph(summary), drawing or "", table], words)


def where(node: Node) -> str:
    return ", ".join(map(str, node.path())) or say("the root")


def why_node(model: Model, node: Node) -> Reason:
    """What happened at a node, and how each column fared there."""
    decision = reasons.decision_at(model, node)
    about = {"here": where(node), "rows": plural(decision.grown_at.weight, "{n} row", "{n} rows")}
    opening = say("At {here}, with {rows}.", **about)
    if node.path() != decision.grown_at.path():
        opening = say(
            "Pruning moved this node to {here}. It grew at {there}, with {rows}, and these are "
            "its scores there.",
            there=where(decision.grown_at),
            **about,
        )
    return Reason(sentences(opening, outcome(model, decision)), scoreboard(model, decision))


def outcome(model: Model, decision: Decision) -> str:
    winner, least = decision.winner, number(model.algorithm.rule().min_weight)
    said = OUTCOMES[decision.outcome].with_values(column=winner and winner.column, least=least)
    if winner and Verdict.BELOW_AVERAGE in decision.heights:
        gain = decision.heights[Verdict.BELOW_AVERAGE]
        average = say("The average gain of the candidate columns is {gain:.3f}.", gain=gain)
        return sentences(said, average)
    return said


def scoreboard(model: Model, decision: Decision) -> Figures:
    entrants, rule = decision.entrants, model.algorithm.rule()
    board: dict[str, list[Any]] = {"column": [entrant.column for entrant in entrants]}
    if rule.search.two_way:
        first_sides = [decision.split(entrant).stump.children[:-1] for entrant in entrants]
        board["test"] = [str(side[0].condition) if side else "" for side in first_sides]
        board[f"{rule.search.impurity.name}_after"] = [e.impurity_after for e in entrants]
    board["gain"] = [entrant.gain for entrant in entrants]
    if not rule.search.two_way:
        board["split_information"] = [entrant.split_information for entrant in entrants]
        board["gain_ratio"] = [entrant.gain_ratio for entrant in entrants]
        if any(entrant.numeric for entrant in entrants):
            board["cuts_tried"] = [e.n_cuts_tried if e.numeric else math.nan for e in entrants]
            board["threshold"] = [
                math.nan if e.threshold is None else e.threshold for e in entrants
            ]
    verdicts = VERDICTS | {Verdict.LOWER: LOWER[rule.criterion]}
    return board | {"verdict": [str(verdicts[entrant.verdict]) for entrant in entrants]}


def why_row(model: Model, row: Columns) -> Reason:
    """The path or paths that one row takes, and its weight on each."""
    weight_at, ends = model.trail(row)
    table: Figures = {"path": [*map(_ending, ends)], "weight": [weight_at[end] for end in ends]}
    shares = {
        f"P({label(name)})": [end.counts.get(name, 0) / end.weight for end in ends]
        for name in model.labels
    }
    name, p = label(model.predict(row).item()), model.proportions(row).max()
    summary = say("Predicted {name}, with probability {p:.3f}.", name=name, p=p)
    drawing = draw_tree(model.root, target=model.target, trail=weight_at, impurity=model.impurity)
    return Reason(summary, {**table, **shares}, drawing)


def _ending(node: Node) -> str:
    if node.is_leaf:
        return where(node)
    return say("{path} (no branch for its {column})", path=where(node), column=node.column)


def why_pruned(model: Model) -> Reason:
    """Each step of the last pruning that this tree had."""
    if model.validation:
        return _by_validation(model, model.validation)
    if isinstance(model.algorithm, C45Algorithm):
        return _by_charges(model)
    if isinstance(model.algorithm, CARTAlgorithm):
        return _by_weakest_link(model, model.algorithm)
    advice = say("ID3 does not prune. To prune it on a validation set, use pruned_on(X, y).")
    return Reason(advice, {})


def _decision(replaced: bool, raised: bool = False) -> str:
    if replaced:
        return say("replace by a leaf")
    return say("raise a branch") if raised else say("keep")


def _by_charges(model: Model) -> Reason:
    steps = pruning_steps.charges(model)
    summary = say(
        "Grown with {leaves}; {collapsed:,} after collapsing; {pruned:,} after {steps}.",
        leaves=_leaves(model.unpruned().n_leaves),
        collapsed=pruning_steps.n_leaves_collapsed(model),
        pruned=model.n_leaves,
        steps=plural(len(steps), "{n} pruning step", "{n} pruning steps"),
    )
    rows = ((*figures, _decision(replaced, raised)) for _, *figures, replaced, raised in steps)
    header = ["rows", "errors", "as_subtree", "as_leaf", "as_raised", "decision"]
    return Reason(summary, _at_nodes([step.node for step in steps], header, rows))


def _by_weakest_link(model: Model, algorithm: CARTAlgorithm) -> Reason:
    links = pruning_steps.links(model, algorithm)
    summary = say(
        "Grown with {leaves}; {pruned:,} at ccp_alpha = {alpha:g}. Each row is the next subtree "
        "to go as alpha rises, and what would be left.",
        leaves=_leaves(model.unpruned().n_leaves),
        pruned=model.n_leaves,
        alpha=algorithm.ccp_alpha,
    )
    rows = ((*link[1:], _decision(is_cut(link, algorithm.ccp_alpha))) for link in links.values())
    header = ["alpha", "leaves", "impurity", "decision"]
    return Reason(summary, _at_nodes(list(links), header, rows))


def _by_validation(model: Model, validation: Validation) -> Reason:
    summary = say(
        "Pruned from {leaves} to {pruned:,}, on {rows}.",
        leaves=_leaves(len(validation.root.leaves())),
        pruned=model.n_leaves,
        rows=plural(validation.n_rows, "{n} validation row", "{n} validation rows"),
    )
    rule = say("From the leaves up, a subtree goes only if one leaf gets more rows right.")
    if validation.when == "before":
        rule = say(
            "From the root down, a test stays only if it gets more rows right than one leaf."
        )
    rows = ((*figures, _decision(not kept)) for _, *figures, kept in validation.trials.values())
    header = ["rows", "right_with_test", "right_as_leaf", "decision"]
    return Reason(sentences(summary, rule), _at_nodes(list(validation.trials), header, rows))


def _at_nodes(nodes: list[Node], header: list[str], rows: Iterable[Sequence[Any]]) -> Figures:
    """A table with a row for each node, which starts by naming it."""
    named = [(where(node), node.column, *row) for node, row in zip(nodes, rows, strict=True)]
    return {name: [row[i] for row in named] for i, name in enumerate(["node", "test", *header])}


def _leaves(count: int) -> str:
    return plural(count, "{n} leaf", "{n} leaves")
