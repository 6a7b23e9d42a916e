"""A cut as an amount: where it lies, which side a value is on, and how it is printed."""

import numpy as np

from teachlib.learning.counting import NONE
from teachlib.learning.cuts import ABOVE_ALL
from teachlib.learning.scoring import Scores
from teachlib.learning.tree import Branching, Tree
from teachlib.tables.amounts import NOISE


def with_noise(threshold: np.ndarray) -> np.ndarray:
    """The most that is not above it. A midpoint is half a gap from a value, so half is allowed."""
    return threshold + NOISE / 2 * np.abs(threshold)


def write_tests(tree: Tree, nodes: np.ndarray, columns: np.ndarray, scores: Scores) -> None:
    """Give each node its column's best test. The nodes are those of `scores`, in order."""
    asks = (columns != NONE).nonzero()[0]
    nodes, best = nodes[asks], (columns[asks], asks)
    tree.column[nodes], tree.cut[nodes] = best[0], scores.cut[best]
    tree.gap_branch[nodes] = scores.gap_branch[best]
    for index in set(best[0][tree.table.numeric[best[0]]].tolist()):
        values, cutting = tree.table.columns[index].values, best[0] == index
        tree.threshold[nodes[cutting]] = np.inf
        cutting &= tree.cut[nodes] != ABOVE_ALL
        above = scores.above[best][cutting]
        threshold = values[tree.cut[nodes[cutting]]] / 2 + values[above] / 2
        rank = np.minimum(np.searchsorted(values, threshold), above - 1)
        rank -= values[rank] > with_noise(threshold)  # the last value not above the middle
        tree.cut[nodes[cutting]] = rank
        # C4.5 names that value itself, so that its threshold is a number from the table.
        is_c45 = tree.branching is Branching.ALL
        tree.threshold[nodes[cutting]] = values[rank] if is_c45 else threshold


def printed_thresholds(tree: Tree) -> np.ndarray:
    """Each threshold, rounded no further than leaves every training row on its own side."""
    printed = np.where(np.isnan(tree.printed), tree.threshold, tree.printed)
    is_cut = (tree.column != NONE) & tree.table.numeric[tree.column] & (tree.cut != ABOVE_ALL)
    for node in np.flatnonzero(is_cut & np.isnan(tree.printed)):
        values, rank = tree.table.columns[tree.column[node]].values, tree.cut[node]
        printed[node] = _rounded(printed.item(node), *values[rank : rank + 2].tolist())
    return printed


def _rounded(threshold: float, below: float, above: float) -> float:
    """To six decimals, as J48 prints, or to six figures if it is small. Then more as needed."""
    first_figure = -int(f"{threshold:e}".partition("e")[2])
    for places in range(6 if first_figure < 2 else first_figure + 5, first_figure + 17):
        if below <= round(threshold, places) < above:
            return round(threshold, places)
    return max(threshold, below)
