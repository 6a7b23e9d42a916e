"""The three functions of `tl` for working by hand: a sheet to do, its solution, and your tree."""

from collections.abc import Hashable
from numbers import Integral
from typing import Any

import numpy as np

from teachlib import frames
from teachlib.course import solving
from teachlib.course.practice.own_table import OwnTable
from teachlib.course.practice.questions import as_columns
from teachlib.course.practice.sheets import TOPICS, Sheet, new_sheet
from teachlib.learning.algorithms import ALGORITHMS, Algorithm
from teachlib.pictures.page import Picture
from teachlib.pictures.trees.boxes import draw_whole
from teachlib.pictures.trees.notations import from_dict
from teachlib.pictures.working.board import Board
from teachlib.tables.inputs import features_and_class
from teachlib.words import value_error


def solve(table: Any, target: Hashable = None, model: Any = None) -> Board:
    """The whole worked solution, node by node. It has `to_latex()`.

    table: a DataFrame, a path, or the name of a bundled table.
    target: the class column; by default, the last.
    model: a tree such as tl.C45(min_cases=1), or "ID3", "C4.5" or "CART"; by default, ID3.
    """
    if isinstance(model, str | None):
        model = ALGORITHMS.get((model or "ID3").upper().replace("C45", "C4.5"), model)
    if isinstance(model, type) and issubclass(model, Algorithm):
        model = model()
    if not isinstance(model, Algorithm):
        raise value_error(
            "model must be tl.ID3(), tl.C45() or tl.CART(), not {model!r}.", model=model
        )
    return solving.solve(*features_and_class(frames.table_from(table), target), model)


def draw(tree: Any) -> Picture:
    """A tree written as {column: {answer: subtree or class}}, drawn as ours are."""
    if tree is None or tree is ...:
        raise value_error("There is no tree to draw yet. Does your function return one?")
    if isinstance(tree, Algorithm) and hasattr(tree, "draw"):
        return tree.draw()
    if not (isinstance(tree, dict) or np.isscalar(tree)):
        raise value_error(
            "A tree to draw is a dict, such as {example}, and not a {kind}.",
            example={"outlook": {"sunny": "no", "rainy": "yes"}},
            kind=type(tree).__name__,
        )
    try:
        root = from_dict(tree)
    except RecursionError:
        raise value_error("This tree holds itself, or is too deep to draw.") from None
    return Picture(draw_whole(root), "\n".join(leaf.rule() for leaf in root.leaves()[:50]))


def practice(seed: int, topic: str = "id3", table: Any = None, target: Hashable = None) -> Sheet:
    """A fresh worksheet. A seed always gives the same one.

    topic: "id3" (from entropy up to a whole tree), "thresholds", "gaps", "pruning" or "gini".
    table: your own table to take a few rows from, with `target` as in solve.
    """
    if not isinstance(seed, Integral) or seed < 0:
        raise value_error("The seed must be a whole number, 0 or more, not {seed!r}.", seed=seed)
    if not isinstance(topic, str) or topic.lower() not in TOPICS:
        topics = ", ".join(TOPICS)
        raise value_error(
            "The topic must be one of {topics}, not {topic!r}.", topics=topics, topic=topic
        )
    own = None if table is None else OwnTable(frames.table_from(table), target)
    sheet = new_sheet(int(seed), topic.lower(), own)
    sheet.table = frames.to_frame(as_columns(sheet.table))
    sheet.validation = sheet.validation and frames.to_frame(as_columns(sheet.validation))
    return sheet
