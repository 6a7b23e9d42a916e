"""A tree that a reader wrote as a dict, turned into Nodes so that it can be drawn."""

from collections.abc import Hashable
from typing import Any

from teachlib.nodes import Condition, Node
from teachlib.words import value_error


def from_dict(tree: Any) -> Node:
    """The opposite of Node.to_dict. The nodes have no counts."""
    if not isinstance(tree, dict):
        if not isinstance(tree, Hashable):
            kind = type(tree).__name__
            raise value_error("A leaf must be one class, but one is a {kind}.", kind=kind)
        return Node({}, tree)
    if len(tree) != 1:
        raise value_error("A question is a dict with one key, but one has {keys}.", keys=list(tree))
    [(column, branches)] = tree.items()
    if not isinstance(branches, dict) or not branches:
        raise value_error("Under {column!r} there must be a dict of answers.", column=column)
    node = Node({}, None)
    for value, subtree in branches.items():
        node.add(Condition(column, "=", value), from_dict(subtree))
    return node
