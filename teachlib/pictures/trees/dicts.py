"""A tree that a reader wrote as a dict, turned into Nodes so that it can be drawn."""

from collections.abc import Hashable
from typing import Any

from teachlib.nodes import Condition, Node
from teachlib.words import value_error


def from_dict(tree: Any) -> Node:
    """The opposite of Node.to_dict. The nodes have no counts."""
    root = Node({}, None)
    to_do: list[tuple[Node, Any, list[Any]]] = [(root, tree, [])]
    while to_do:
        node, written, above = to_do.pop()
        if not isinstance(written, dict):
            node.prediction = _leaf(written)
            continue
        if any(written is other for other in above):
            raise value_error("This tree holds itself. Make a new dict for each question.")
        column, branches = _question(written)
        for value, subtree in branches.items():
            child = node.add(Condition(column, "=", value), Node({}, None))
            to_do.append((child, subtree, [*above, written]))
    return root


def _leaf(written: Any) -> Hashable:
    if not isinstance(written, Hashable) or isinstance(written, tuple) or callable(written):
        kind = type(written).__name__
        raise value_error("A leaf must be one class, but one is a {kind}.", kind=kind)
    return written


def _question(written: dict[Any, Any]) -> tuple[Hashable, dict[Any, Any]]:
    if len(written) != 1:
        keys = list(written)
        raise value_error("A question is a dict with one key, but one has {keys}.", keys=keys)
    [(column, branches)] = written.items()
    if not isinstance(branches, dict) or not branches:
        raise value_error("Under {column!r} there must be a dict of answers.", column=column)
    return column, branches
