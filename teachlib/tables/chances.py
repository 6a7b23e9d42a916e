"""Checks on the counts and probabilities that a caller hands us."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from teachlib import measures
from teachlib.tables.cells import Cells
from teachlib.words import value_error

ROUNDING = 0.021  # how far from 1 some rounded chances may add up


def as_probabilities(values: Any) -> np.ndarray:
    p = _numbers(values)
    if (wrong := p[~((p >= 0) & (p <= 1))]).size:
        raise value_error(
            "A probability lies between 0 and 1, and {wrong} does not.", wrong=wrong[0]
        )
    return p


def as_counts(values: Any, for_labels: str) -> list[float]:
    if isinstance(values, Mapping):
        values = values.values()
    if not hasattr(values, "shape") and np.iterable(values):
        values = list(values)
    counts = _numbers(values, for_labels)
    if counts.ndim != 1:
        raise value_error("Give the counts as one flat list, such as [6, 8].")
    if (wrong := counts[~(np.isfinite(counts) & (counts >= 0))]).size:
        raise value_error(
            "A count must be a finite number, 0 or more, and {wrong} is not.", wrong=wrong[0]
        )
    if not counts.any():
        raise value_error("There is nothing to measure: at least one count must be above 0.")
    return counts.tolist()


def as_distributions(p: Any, q: Any) -> tuple[list[float], list[float]]:
    """Outcomes pair by name in two dicts or Series, and otherwise by position."""
    if hasattr(p, "keys") and hasattr(q, "keys"):
        outcomes = dict.fromkeys([*p.keys(), *q.keys()])
        p, q = ([chances.get(outcome, 0) for outcome in outcomes] for chances in (p, q))
    p, q = as_counts(p, "entropy"), as_counts(q, "entropy")
    if len(p) != len(q):
        raise value_error(
            "The lengths differ: p has {n_p} outcomes, and q has {n_q}.", n_p=len(p), n_q=len(q)
        )
    for name, chances in {"p": p, "q": q}.items():
        if abs(sum(chances) - 1) > ROUNDING:
            raise value_error(
                "{name} must be probabilities that add up to 1, not to {total:g}. If they are "
                "counts, divide each by their total.",
                name=name,
                total=sum(chances),
            )
    return measures.shares(p), measures.shares(q)


def _numbers(values: Any, for_labels: str = "entropy") -> np.ndarray:
    try:
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise value_error(
            "Counts and probabilities must be numbers ({error}). For labels, use {for_labels}().",
            error=error,
            for_labels=for_labels,
        ) from None


def check_not_shares(labels: Cells, function: str) -> None:
    """Labels such as [9/14, 5/14] were very likely meant as probabilities."""
    if labels.values.dtype.kind != "f" or labels.declared or not labels.known.all():
        return
    numbers = labels.values.take(labels.places)
    if (
        numbers.min() >= 0
        and numbers.max() < 1
        and math.isclose(numbers.sum(), 1, abs_tol=ROUNDING)
    ):
        raise value_error(
            "These numbers add up to 1, so they look like probabilities, but {function}() counts "
            "labels. For probabilities, use {function}_of_counts(). If they really are labels, "
            "write them as text.",
            function=function,
        )
