"""The impurities of measures.py once more, rearranged to work on many counts at once.

Put p = n / N into either formula, and N times the impurity comes to depend only on N and on a sum
of one term for each class:   N H = N log N - Σ n log n,   and   N Gini = N - Σ n² / N.
"""

from typing import NamedTuple

import numpy as np

from teachlib.learning.counting import Runs

_N_LOG_N = np.arange(2.0**17) * np.log2(np.maximum(np.arange(2.0**17), 1))


def n_log_n(n: np.ndarray) -> np.ndarray:
    if n.dtype.kind == "i" and n.size > 500 and n.max() < len(_N_LOG_N):
        return _N_LOG_N.take(n)  # whole numbers are quicker to look up
    terms = n + 1e-300  # so that 0 log 0 is 0
    np.log2(terms, out=terms)
    return np.multiply(terms, n, out=terms)


class Sweep(NamedTuple):
    """A cut that slides along some lined-up rows. It stops just after each one.

    Sliding past a row changes only the terms of that row's class, so a running sum of the changes
    scores every cut in one pass.
    """

    left: np.ndarray  # the weight on each side of a cut, in its group: one column at one node
    right: np.ndarray
    by_class: np.ndarray  # an order of the rows in which each group's classes come in runs
    classes: Runs  # those runs. This and the rest are in that order
    weight: np.ndarray | None
    class_left: np.ndarray  # the weight of each row's own class, on the two sides
    class_right: np.ndarray

    def sums_at(self, cuts: np.ndarray, changes: np.ndarray) -> np.ndarray:
        """The changes, which are in order by class, added up along the line as far as each cut."""
        in_line = np.empty(len(changes))
        in_line[self.by_class] = changes
        return in_line.cumsum().take(cuts)


class Entropy:
    term = staticmethod(n_log_n)

    @staticmethod
    def total(weight: np.ndarray, terms: np.ndarray) -> np.ndarray:
        """The impurity of some rows, times their weight."""
        return n_log_n(weight) - terms

    @staticmethod
    def totals_after(sweep: Sweep, cuts: np.ndarray, rivals: Runs) -> np.ndarray:
        """The totals of both sides of these cuts, added. `rivals` are the cuts of each group.

        The totals may be off by a constant in each group.
        """
        left, right = sweep.class_left, sweep.class_right
        terms = n_log_n(left) + n_log_n(right)
        change, starts = np.empty(len(terms)), sweep.classes.starts
        np.subtract(terms[1:], terms[:-1], out=change[1:])
        # With all of a class on the right, its terms are the same as with all on the left.
        change[starts] = terms[starts] - terms[sweep.classes.ends - 1]
        sides = n_log_n(sweep.left.take(cuts)) + n_log_n(sweep.right.take(cuts))
        return sides - sweep.sums_at(cuts, change)


class Gini:
    @staticmethod
    def term(n: np.ndarray) -> np.ndarray:
        return np.square(n, dtype=float)

    @staticmethod
    def total(weight: np.ndarray, terms: np.ndarray) -> np.ndarray:
        return weight - terms / np.maximum(weight, 1e-300)

    def totals_after(self, sweep: Sweep, cuts: np.ndarray, rivals: Runs) -> np.ndarray:
        # The squares grow by these amounts as each row joins the left, or would join the right.
        step = 1.0 if sweep.weight is None else sweep.weight
        joins_left = (sweep.class_left - step / 2) * (2 * step)
        joins_right = (sweep.class_right + step / 2) * (2 * step)
        on_left, on_right = sweep.sums_at(cuts, joins_left), sweep.sums_at(cuts, joins_right)
        # A group's last cut comes after all its rows.
        on_left -= rivals.spread(np.append(0, on_left[rivals.ends[:-1] - 1]))
        on_right = rivals.spread(on_right[rivals.ends - 1]) - on_right
        left, right = sweep.left.take(cuts), sweep.right.take(cuts)
        return left + right - on_left / left - on_right / np.maximum(right, 1e-300)


FAST_IMPURITIES: dict[str, Entropy | Gini] = {"entropy": Entropy(), "gini": Gini()}
