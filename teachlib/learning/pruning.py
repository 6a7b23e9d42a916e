"""C4.5's pruning: collapse what is useless, then cut what is not worth its expected errors."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from teachlib.learning.counting import NONE, TOLERANCE, Runs
from teachlib.learning.rows import Batch, Fork, Rows, branches_taken
from teachlib.learning.tree import Counts, Tree
from teachlib.measures import pessimistic_errors

MARGIN = 0.1  # a smaller tree wins unless it is charged this much more


class Steps(NamedTuple):
    """The pruning decisions at some nodes, and the three charges behind each."""

    origin: np.ndarray
    weight: np.ndarray
    errors: np.ndarray
    as_subtree: np.ndarray
    as_leaf: np.ndarray
    as_raised: np.ndarray
    replaced: np.ndarray
    raised: np.ndarray


def charge(weight: np.ndarray, errors: np.ndarray, confidence: float) -> np.ndarray:
    """A leaf that has no rows is charged nothing."""
    bound = pessimistic_errors(np.maximum(weight, TOLERANCE), errors, confidence)
    return bound * (weight > TOLERANCE)


def collapse(grown: Tree) -> Tree:
    """A copy without the subtrees that make no fewer training errors than one leaf."""
    subtree_errors = grown.subtree_sums(grown.errors * (grown.column == NONE))
    return grown.with_leaves_at(np.flatnonzero(subtree_errors >= grown.errors - 0.001))


def prune(grown: Tree, confidence: float, raising: bool) -> tuple[Tree, list[Steps]]:
    """A pruned copy, and every decision on the way. Children are judged before their parent."""
    tree, steps = collapse(grown), []
    tree.charge = charge(tree.weight, tree.errors, confidence)
    # A batch is waiting for its children to be pruned. Its rows then wait under them, to be judged.
    waiting: list[tuple[Batch | Rows, bool]] = [(partial(Rows.at_root, tree.table), False)]
    while waiting and tree.size > 1:
        task, was_raised = waiting.pop()
        if isinstance(task, Rows):
            steps.append(_judge(tree, task, confidence, raising))
            if steps[-1].raised.any():  # a raised subtree is pruned again
                waiting.append((partial(task.at, steps[-1].raised), True))
            continue
        rows = task()
        fork = Fork(tree, rows)
        children = tree.child(fork.parents, fork.branches)
        if was_raised:
            children = _recounted(tree, fork, children, confidence)
        batches = fork.batches(children, tree.column[children] != NONE)
        waiting += [(rows, was_raised), *((batch, was_raised) for batch in batches)]
    return tree.tidied(), steps


def _recounted(tree: Tree, fork: Fork, old: np.ndarray, confidence: float) -> np.ndarray:
    """New children in place of the old, with the counts of the rows that now reach them."""
    new = tree.add_children(fork.parents, fork.branches, fork.counts())
    tree.origin[new] = NONE
    tree.copy_subtrees(old[old != NONE], new[old != NONE])
    tree.charge[new] = charge(tree.weight[new], tree.errors[new], confidence)
    return new


def _judge(tree: Tree, rows: Rows, confidence: float, raising: bool) -> Steps:
    """Keep each node's subtree, replace it by a leaf, or raise its heaviest child."""
    nodes = rows.nodes
    children, parent = (array[::-1] for array in tree.children(nodes))  # the last wins a tie
    heaviest = children[Runs(parent).leaders(tree.weight[children], TOLERANCE)][::-1]

    weight, errors = tree.weight[nodes], tree.errors[nodes]
    as_leaf = charge(weight, errors, confidence)
    as_subtree = np.bincount(parent, tree.charge[children])
    as_raised = as_leaf.copy() if raising else np.full(len(nodes), np.inf)
    has_test = tree.column[heaviest] != NONE
    if raising and has_test.any():
        trial = rows.at(has_test)
        as_raised[has_test] = _charge_if_raised(tree, trial, heaviest[has_test], confidence)

    replaced = as_leaf <= np.minimum(as_subtree, as_raised) + MARGIN + TOLERANCE
    raised = ~replaced & (as_raised <= as_subtree + MARGIN + TOLERANCE)
    steps = Steps(
        tree.origin[nodes], weight, errors, as_subtree, as_leaf, as_raised, replaced, raised
    )
    tree.charge[nodes] = np.where(replaced, as_leaf, as_subtree)
    tree.make_leaves(nodes[replaced])
    tree.copy_subtrees(heaviest[raised], nodes[raised])
    return steps


def _charge_if_raised(
    tree: Tree, rows: Rows, heaviest: np.ndarray, confidence: float
) -> np.ndarray:
    """The charge of each heaviest child's subtree, were all its parent's rows sent down it."""
    total = np.zeros(len(heaviest))
    # With no unknown values the child's own rows end where they are, so only the others move.
    own_rows_stay = not tree.table.has_unknowns
    if own_rows_stay:
        rows = rows.where(branches_taken(tree, rows) != tree.branch(heaviest).take(rows.place))
        total += tree.charge[heaviest]
    under, nodes, is_end, counts = _send_down(tree, replace(rows, nodes=heaviest))
    extra = np.zeros(len(nodes))
    if own_rows_stay:
        leaves = ((nodes != NONE) & is_end).nonzero()[0]
        own = tree.counts(nodes[leaves])
        counts = counts.plus(
            own._replace(node=leaves[own.node]), (len(nodes), tree.table.n_classes)
        )
        extra[leaves] = -tree.charge[nodes[leaves]]
    extra += charge(*counts.weight_and_errors(len(nodes)), confidence) * is_end
    return total + np.bincount(under, extra, len(total))


def _send_down(tree: Tree, rows: Rows) -> tuple[np.ndarray, np.ndarray, np.ndarray, Counts]:
    """Where some rows would end. The tree is not changed.

    For each branch that is taken: which of `rows.nodes` it is under, its node (NONE if it has been
    empty so far), whether the rows end there, and their counts.
    """
    start = np.empty(tree.size, dtype=int)  # which of them each visited node is under
    start[rows.nodes] = np.arange(len(rows.nodes))
    waiting: list[Batch] = [lambda: rows]
    reached, n_reached = [], 0
    while waiting:
        fork = Fork(tree, waiting.pop()())
        children = tree.child(fork.parents, fork.branches)
        goes_on = (children != NONE) & (tree.column[children] != NONE)
        under = start[fork.parents]
        start[children[goes_on]] = under[goes_on]
        waiting += fork.batches(children, goes_on)
        if not goes_on.all():
            branch, code, amount = fork.counts()
            reached.append((under, children, ~goes_on, branch + n_reached, code, amount))
            n_reached += len(children)
    under, nodes, is_end, *counts = map(np.concatenate, zip(*reached, strict=True))
    return under, nodes, is_end, Counts(*counts)
