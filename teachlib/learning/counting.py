"""Small NumPy idioms for working on many groups at once."""

from typing import NamedTuple

import numpy as np

NONE = -1
TOLERANCE = 1e-6  # C4.5 treats two weights or scores this close as equal


def count(keys: np.ndarray, n_keys: int, weight: np.ndarray | None) -> np.ndarray:
    """The weight of each key, in whole numbers if there are no weights."""
    if len(keys) < 3000:  # for more, add.at is the quicker
        return np.bincount(keys, weight, n_keys)
    counts = np.zeros(n_keys, dtype=int if weight is None else float)
    np.add.at(counts, keys, 1 if weight is None else weight)
    return counts


def stable_order(codes: np.ndarray) -> np.ndarray:
    """As a stable argsort. If there are very few codes, looking for each in turn is quicker."""
    if len(codes) < 3000 or (n_codes := int(codes.max()) + 1) > 3:
        return np.argsort(codes, kind="stable")
    return np.concatenate([(codes == code).nonzero()[0] for code in range(n_codes)])


class Pairs(NamedTuple):
    """Distinct pairs of whole numbers, in order, with something about each."""

    first: np.ndarray
    second: np.ndarray
    about: np.ndarray


def distinct_pairs(first: np.ndarray, second: np.ndarray, shape: tuple[int, int]) -> Pairs:
    """The pairs that occur, and `about`: the place among them of each pair that was given."""
    n_keys = int(shape[0]) * int(shape[1])
    if _is_sparse(n_keys, len(first)):
        # In a browser NumPy's own integers have 32 bits, which these keys can outgrow.
        keys, place = np.unique(first.astype(np.int64) * shape[1] + second, return_inverse=True)
        return Pairs((keys // shape[1]).astype(np.intp), (keys % shape[1]).astype(np.intp), place)
    keys = first * shape[1] + second
    present = np.zeros(n_keys, dtype=bool)
    present[keys] = True
    return Pairs(*np.divmod(present.nonzero()[0], shape[1]), (present.cumsum() - 1).take(keys))


def count_pairs(
    first: np.ndarray, second: np.ndarray, shape: tuple[int, int], weight: np.ndarray | None
) -> Pairs:
    """The pairs that occur, and `about`: the weight of each."""
    n_keys = int(shape[0]) * int(shape[1])
    if _is_sparse(n_keys, len(first)):
        pairs = distinct_pairs(first, second, shape)
        return Pairs(pairs.first, pairs.second, count(pairs.about, len(pairs.first), weight))
    counts = count(first * shape[1] + second, n_keys, weight)
    keys = counts.nonzero()[0]
    return Pairs(*np.divmod(keys, shape[1]), counts.take(keys))


def _is_sparse(n_keys: int, n_items: int) -> bool:
    """Whether sorting the items is cheaper than keeping a place for every possible key."""
    return n_keys > 8 * n_items + 5000


def ranges(starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Many ranges laid end to end, and which range each number came from."""
    owner = np.arange(len(starts)).repeat(lengths)
    return np.arange(len(owner)) + (starts + lengths - lengths.cumsum()).take(owner), owner


def first_best(values: np.ndarray, tolerance: float = TOLERANCE) -> np.ndarray:
    """The place of the largest value along the first axis, the first on a tie."""
    return (values >= values.max(axis=0) - tolerance).argmax(axis=0)


class Runs:
    """The stretches of equal numbers in an array, or in several at once: 7 7 7 2 2 has two."""

    def __init__(self, *arrays: np.ndarray) -> None:
        is_edge = np.zeros(len(arrays[0]) + 1, dtype=bool)
        is_edge[0] = is_edge[-1] = True
        for keys in arrays:
            is_edge[1:-1] |= keys[1:] != keys[:-1]
        edges = is_edge.nonzero()[0]
        self.starts, self.ends, self.sizes = edges[:-1], edges[1:], edges[1:] - edges[:-1]

    def spread(self, per_run: np.ndarray) -> np.ndarray:
        """Each run's value, at every place in that run."""
        return per_run.repeat(self.sizes)

    def sides(self, weight: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
        """Each run's weight up to and including each place, and after it."""
        running = np.arange(1, self.ends[-1] + 1) if weight is None else weight.cumsum()
        at_ends = running[self.ends - 1]
        at_starts = np.concatenate([[0], at_ends[:-1]])
        return running - self.spread(at_starts), self.spread(at_ends) - running

    def leaders(self, values: np.ndarray, tolerance: np.ndarray | float) -> np.ndarray:
        """The place of each run's largest value, the first on a tie.

        Neighbouring cuts can rise in steps smaller than the tolerance. As in J48, the lead then
        changes hands only when a later value beats the leader by more than the tolerance.
        """
        margin = np.zeros(len(self.starts)) + tolerance  # it may differ from run to run
        near_best = np.maximum.reduceat(values, self.starts) - 100 * margin
        rivals = (values > self.spread(near_best)).nonzero()[0]
        run = np.searchsorted(self.ends, rivals, side="right")
        leader = self.starts.copy()
        while len(rivals):
            first = Runs(run).starts
            leader[run[first]] = rivals[first]
            ahead = values[rivals] > (values[leader] + margin)[run]
            rivals, run = rivals[ahead], run[ahead]
        return leader
