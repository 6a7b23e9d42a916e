"""What pruning did to a tree, in terms of its Nodes."""

from typing import NamedTuple

from teachlib.learning import pruning, weakest_link
from teachlib.learning.algorithms import CARTAlgorithm
from teachlib.learning.counting import NONE
from teachlib.learning.fitting import Model
from teachlib.learning.outline import n_leaves
from teachlib.nodes import Node


class Charges(NamedTuple):
    """One step of C4.5's pruning, at a node of the tree as it grew."""

    node: Node
    weight: float
    errors: float
    as_subtree: float
    as_leaf: float
    as_raised: float
    replaced: bool
    raised: bool


def charges(model: Model) -> list[Charges]:
    """In the order in which the steps were taken."""
    nodes = model.grown_nodes
    return [
        Charges(nodes[origin], *rest)
        for batch in model.steps
        for origin, *rest in zip(*(array.tolist() for array in batch), strict=True)
    ]


def n_leaves_collapsed(model: Model) -> int:
    return n_leaves(pruning.collapse(model.grown))


def links(model: Model, algorithm: CARTAlgorithm) -> dict[Node, weakest_link.Link]:
    """CART's whole sequence of cuts, down to the root, whatever its ccp_alpha."""
    sequence = weakest_link.weakest_links(model.grown, algorithm.criterion)
    return {model.grown_nodes[link.node]: link for link in sequence}


def places(pruned: Model, full: Model) -> dict[Node, Node]:
    """Where each node of a pruned tree was in a fuller one. Both are from the same fit."""
    grown_as = dict(zip(full.tree.origin.tolist(), full.nodes, strict=True))
    place = {pruned.root: grown_as[pruned.tree.origin.item(0)]}
    for node in pruned.root.walk():
        for child, same_branch in zip(node.children, place[node].children, strict=False):
            origin = NONE if child.number is None else pruned.tree.origin.item(child.number)
            place[child] = same_branch if origin == NONE else grown_as[origin]
    return place
