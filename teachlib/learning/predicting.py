"""Sending new rows down a finished tree."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from teachlib.learning.counting import NONE, TOLERANCE, count, first_best
from teachlib.learning.rows import MANY_BRANCHES
from teachlib.learning.thresholds import with_noise
from teachlib.learning.tree import Branching, Tree
from teachlib.reading.columns import typed_columns
from teachlib.tables.cells import Cells
from teachlib.tables.float32 import snapped
from teachlib.tables.matching import recode

BATCH_SIZE = 10_000_000  # the most paths, or proportions, to hold at once


class Visits(NamedTuple):
    """Row row[i] is at node[i] with weight[i], and may stop there."""

    row: np.ndarray
    node: np.ndarray
    weight: np.ndarray
    stops: np.ndarray


def cells_for(tree: Tree, columns: list[Cells]) -> np.ndarray:
    """cells[column, row], filled in for the columns that the tree tests."""
    table = tree.table
    cells = np.zeros((len(table.columns), len(columns[0])))
    for index in set(tree.column.tolist()) - {NONE}:
        new, trained = columns[index], table.columns[index]
        if trained.holds_numbers:  # which may now come as text, such as "1,5"
            new = typed_columns({new.name: new})[new.name]
        if new.were_float32 and (tree.branching is Branching.ALL or not trained.numeric):
            # The values that the tree names: its categories, or C4.5's thresholds.
            named = tree.threshold[tree.column == index] if trained.numeric else trained.values
            new = replace(new, values=snapped(new.values, named.tolist()))
        cells[index] = recode(new, trained, table.missing_is_value)
    return cells


def follow(tree: Tree, cells: np.ndarray, row: np.ndarray) -> Iterator[Visits]:
    """Walk some rows down, a depth at a time. A row stops at a leaf, or where it has no branch."""
    is_empty, gap_branch = tree.weight <= TOLERANCE, _gap_branches(tree)
    is_cut = (tree.column != NONE) & tree.table.numeric[tree.column]
    limit = with_noise(np.where(is_cut, tree.threshold, np.inf))
    node, weight = np.zeros(len(row), dtype=int), np.ones(len(row))
    while len(row):
        column = tree.column.take(node)
        stops = column == NONE
        answer = cell = cells.take(column * cells.shape[1] + row)  # at a leaf, any cell will do
        if tree.branching is Branching.TWO:
            answer = (cell != tree.cut.take(node)).astype(float)
        if is_cut.any():
            answer = answer * (~is_cut).take(node) + (cell > limit.take(node))  # quicker than where
        gaps = (np.isnan(cell) & ~stops).nonzero()[0]
        answer[gaps] = gap_branch[node[gaps]]
        unknown = gaps[answer[gaps] == NONE]
        has_answer = ~stops
        has_answer[unknown] = False
        asked = has_answer.nonzero()[0]
        child = tree.child(node.take(asked), answer.take(asked).astype(int))
        if (lost := (child == NONE) | is_empty.take(child)).any():
            stops[asked[lost]] = True
            asked, child = asked[~lost], child[~lost]
        yield Visits(row, node, weight, stops)

        children, parent = tree.children(node[unknown])
        shared = unknown[parent]
        shares = weight[shared] * tree.weight[children] / tree.weight[node[shared]]
        rows_shared = row[shared]
        row, node, weight = row.take(asked), child, weight.take(asked)
        if len(shared):
            row, node = np.append(row, rows_shared), np.append(node, children)
            weight = np.append(weight, shares)


def _gap_branches(tree: Tree) -> np.ndarray:
    """A two-way test that met no gap in training sends one down its heavier branch."""
    if tree.branching is not Branching.TWO or tree.size == 1:
        return tree.gap_branch
    heavier = tree.weight[tree.first_child + 1] >= tree.weight[tree.first_child]
    return np.where(tree.gap_branch == NONE, heavier, tree.gap_branch)


def _proportions(tree: Tree, cells: np.ndarray) -> Iterator[np.ndarray]:
    """proportions[class, row], in batches: those of the nodes where a row stops, mixed."""
    n_rows, n_classes = cells.shape[1], tree.table.n_classes
    most_counts = tree.n_counted if np.isnan(cells).any() else n_classes
    batch = max(1, BATCH_SIZE // max(most_counts, n_classes))
    for start in range(0, n_rows, batch):
        rows, ends = np.arange(start, min(start + batch, n_rows)), []
        for visits in follow(tree, cells, rows):
            stopped = visits.stops.nonzero()[0]
            ends.append([array.take(stopped) for array in (visits.row, visits.node, visits.weight)])
        row, node, weight = map(np.concatenate, zip(*ends, strict=True))
        end, code, amount = tree.counts(node)
        amount *= (weight / tree.weight.take(node)).take(end)
        mixed = count(code * len(rows) + (row - start).take(end), n_classes * len(rows), amount)
        yield mixed.reshape(n_classes, -1)


def _distinct_rows(tree: Tree, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray | slice]:
    """Where a gap leads down very many branches, rows that are alike need go only once."""
    if tree.n_children.max() <= MANY_BRANCHES or not np.isnan(cells).any():
        return cells, slice(None)
    whole_rows = np.ascontiguousarray(cells.T).view(f"V{cells.itemsize * len(cells)}").ravel()
    _, example, place = np.unique(whole_rows, return_index=True, return_inverse=True)
    return cells.take(example, axis=1), place


def class_proportions(tree: Tree, cells: np.ndarray, order: np.ndarray | slice) -> np.ndarray:
    """proportions[row, class], with the classes in this order of their codes."""
    cells, place = _distinct_rows(tree, cells)
    proportions, start = np.empty((cells.shape[1], len(tree.table.target.values[order]))), 0
    for mixed in _proportions(tree, cells):
        proportions[start : start + mixed.shape[1]] = (mixed / mixed.sum(axis=0))[order].T
        start += mixed.shape[1]
    return proportions[place]


def predict_codes(tree: Tree, cells: np.ndarray) -> np.ndarray:
    """The code of each row's likeliest class."""
    cells, place = _distinct_rows(tree, cells)
    return np.concatenate([first_best(mixed) for mixed in _proportions(tree, cells)])[place]


def codes_by_depth(tree: Tree, cells: np.ndarray) -> Iterator[np.ndarray]:
    """predict_codes for the tree cut off at depth 0, at depth 1 and so on, from one walk."""
    n_rows, size = cells.shape[1], tree.table.n_classes * cells.shape[1]
    stopped = np.zeros(size)
    for row, node, weight, stops in follow(tree, cells, np.arange(n_rows)):
        visit, code, amount = tree.counts(node)
        amount, place = amount * (weight / tree.weight[node])[visit], code * n_rows + row[visit]
        yield first_best((stopped + count(place, size, amount)).reshape(-1, n_rows))
        stopped += count(place, size, amount * stops[visit])
