"""Finding the best place to cut a numeric column, for many nodes at once."""

from typing import NamedTuple

import numpy as np

from teachlib.learning.counting import TOLERANCE, Runs, stable_order
from teachlib.learning.impurities import FAST_IMPURITIES, Entropy, Gini, Sweep
from teachlib.learning.rows import Rows
from teachlib.measures import ENTROPY, Impurity
from teachlib.tables.cells import UNKNOWN
from teachlib.tables.codes import Table

ABOVE_ALL = 2**31 - 1  # as the rank under a cut: every known value is on the left


class Search(NamedTuple):
    """Which tests are tried, and how they are measured. The defaults try all, as textbooks do."""

    impurity: Impurity = ENTROPY
    min_cases: float = 2 * TOLERANCE  # the weight that makes a branch large enough
    max_needed: float = 0  # a side of a cut needs a tenth of the rows per class, up to this many
    tolerance: float = 1e-10  # scores this close are a tie
    two_way: bool = False


class Cuts(NamedTuple):
    """Each array is indexed [column, node]. Impurities are multiplied by the weight of the rows."""

    below: np.ndarray  # the ranks on the two sides of the best cut
    above: np.ndarray
    n_tried: np.ndarray
    left: np.ndarray  # the known weight on its two sides
    right: np.ndarray
    before: np.ndarray  # the impurity of the known rows
    drop: np.ndarray  # and how much of that the cut removes


class Line(NamedTuple):
    """The known cells, in order of group and then of rank. A group is one column at one node."""

    group: np.ndarray
    rank: np.ndarray
    classes: np.ndarray
    weight: np.ndarray | None


def best_cuts(
    table: Table, ranks: np.ndarray, rows: Rows, classes: np.ndarray, search: Search
) -> Cuts:
    """The cut of highest gain for each column and node. `ranks` is indexed [column, row]."""
    shape = (len(ranks), len(rows.nodes))
    cuts = Cuts(np.full(shape, ABOVE_ALL), *np.zeros((2, *shape), int), *np.zeros((4, *shape)))
    if ranks.max() == UNKNOWN:
        return cuts
    line, impurity = _lined_up(ranks, rows, classes), FAST_IMPURITIES[search.impurity.name]
    groups = Runs(line.group)
    sweep, last = _sweep(line, groups), groups.ends - 1
    place, known = np.divmod(line.group[last], len(rows.nodes)), sweep.left[last]
    cuts.before[place] = impurity.total(
        known, _class_terms(line, sweep, impurity)[line.group[last]]
    )

    needed = _weight_needed(table, known, search)
    allowed = np.minimum(sweep.left, sweep.right) >= groups.spread(needed - TOLERANCE)
    allowed[:-1] &= line.rank[:-1] != line.rank[1:]
    allowed[last] = True  # as a yardstick: a cut after all the rows changes nothing
    tried = allowed.nonzero()[0]  # a cut goes just after each of these cells

    rivals = Runs(line.group.take(tried))
    merit = -impurity.totals_after(sweep, tried, rivals)
    yardstick = merit[rivals.ends - 1]
    merit[rivals.ends - 1] -= rows.node_weights[place[1]]  # so that it wins only if it is alone
    winner = rivals.leaders(merit, search.tolerance * rows.node_weights[place[1]])

    best = tried[winner]
    cuts.below[place] = np.where(best == last, ABOVE_ALL, line.rank[best])
    cuts.above[place] = line.rank[np.minimum(best + 1, last)]
    cuts.left[place], cuts.right[place] = sweep.left[best], sweep.right[best]
    cuts.n_tried[place] = rivals.sizes - 1
    cuts.drop[place] = np.where(best == last, 0, merit[winner] - yardstick)
    return cuts


def _weight_needed(table: Table, known: np.ndarray, search: Search) -> np.ndarray:
    """On each side of a cut, for groups of these weights."""
    tenth = 0.1 * known / (table.n_classes + table.n_unused_classes)
    is_small = (tenth <= search.min_cases + TOLERANCE) | (not search.max_needed)
    return np.where(is_small, search.min_cases, np.minimum(tenth, search.max_needed))


def _sweep(line: Line, groups: Runs) -> Sweep:
    by_class = stable_order(line.classes)
    runs = Runs(line.group.take(by_class), line.classes.take(by_class))
    weight = None if line.weight is None else line.weight.take(by_class)
    return Sweep(*groups.sides(line.weight), by_class, runs, weight, *runs.sides(weight))


def _class_terms(line: Line, sweep: Sweep, impurity: Entropy | Gini) -> np.ndarray:
    """For each group, the sum of a term for the whole weight of each of its classes."""
    last = sweep.classes.ends - 1
    return np.bincount(line.group[sweep.by_class[last]], impurity.term(sweep.class_left[last]))


def _lined_up(ranks: np.ndarray, rows: Rows, classes: np.ndarray) -> Line:
    # One sort of three numbers packed into one is much quicker than an argsort, and quicker
    # still if they fit in 32 bits. So whole rows bring only their class, not their row number.
    tag = classes if rows.weight is None else np.arange(len(classes), dtype=np.int32)
    rank_bits, tag_bits = int(ranks.max()).bit_length(), int(tag.max()).bit_length()
    n_groups = len(ranks) * len(rows.nodes)
    size = np.int32 if n_groups << (rank_bits + tag_bits) < 2**31 else np.int64
    group = np.arange(0, n_groups, len(rows.nodes), dtype=size)[:, None] + rows.place.astype(size)
    packed = ((group << rank_bits | ranks) << tag_bits | tag).ravel()
    if ranks.min() == UNKNOWN:
        packed = packed.compress(ranks.ravel() != UNKNOWN)
    packed.sort()
    group, rank = packed >> (rank_bits + tag_bits), (packed >> tag_bits) & (2**rank_bits - 1)
    tag = packed & (2**tag_bits - 1)
    group = group.astype(np.intp, copy=False) if size is np.int64 else group  # for a browser
    if rows.weight is None:
        return Line(group, rank, tag.astype(classes.dtype), None)
    tag = tag.astype(np.intp, copy=False)
    return Line(group, rank, classes.take(tag), rows.weight.take(tag))
