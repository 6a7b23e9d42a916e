"""Scoring trees on rows that they never saw, with some of their training labels made wrong."""

from typing import Any

import numpy as np

from teachlib.course.explorers.controls import Control, Slider, steps
from teachlib.course.explorers.registry import Explorer, Unsuitable
from teachlib.course.explorers.shared.data import Data
from teachlib.learning.algorithms import Algorithm
from teachlib.learning.fitting import Model
from teachlib.tables.cells import Cells, Columns, take_rows
from teachlib.words import Text, later, plural, say

NOISES = steps(0, 0.3, 0.05)


class Trial:
    """A random two thirds of the rows are for training, and some of those get a wrong class."""

    def __init__(self, data: Data, seed: int, noise: float) -> None:
        random, n_classes = np.random.default_rng(seed), len(data.classes)
        order, n_training = random.permutation(len(data.all)), round(2 * len(data.all) / 3)
        self.data, self.training, self.held_out = data, order[:n_training], order[n_training:]
        wrong, self.codes = self.training[: round(noise * n_training)], data.codes.astype(int)
        self.codes[wrong] += random.integers(1, n_classes, n_training)[: len(wrong)]
        self.codes %= n_classes

    def fit(self, algorithm: Algorithm) -> Model:
        return self.data.fit(algorithm, self.training, self.codes)

    def rows(self, which: Any = slice(None)) -> tuple[Columns, Cells]:
        return take_rows(self.data.X, which), self.data.labelled(self.codes[which])

    def accuracies(self, is_right: np.ndarray) -> np.ndarray:
        """On the training rows, and on the held-out rows."""
        return np.array([is_right[..., rows].mean(-1) for rows in (self.training, self.held_out)])


class Trials:
    """Ten splits of a table, or fewer of a large one, whose figures vary less and cost more."""

    def __init__(self, data: Data) -> None:
        self.data, n_rows = data, len(data.all)
        if n_rows < 6:
            raise Unsuitable(say("This needs six rows or more, so that some can be held out."))
        self.n = 10 if n_rows <= 500 else 3 if n_rows <= 3000 else 2

    def at(self, noise: float) -> list[Trial]:
        return [Trial(self.data, seed, noise) for seed in range(self.n)]

    def explorer(self, picture: Any, touch: Text, **controls: Control) -> Explorer:
        hint = later(
            "{hint} Figures are averages of {n} random splits, with a third held out.",
            hint=touch,
            n=self.n,
        )
        return Explorer(picture, controls, hint)

    def title(self, n_leaves: int) -> str:
        leaves = plural(n_leaves, "{n} leaf", "{n} leaves")
        return say("one of the {n} trees: {leaves}", n=self.n, leaves=leaves)


def noise_slider(start: float) -> Slider:
    return Slider(later("wrong training labels"), NOISES, start, "{:.0%}")


def typical(n_leaves: np.ndarray) -> int:
    """The trial whose trees are nearest the average in size. n_leaves[trial, setting]"""
    return int(np.abs(n_leaves - n_leaves.mean(axis=0)).sum(axis=1).argmin())
