"""Finding room for words on a chart, so that none covers another."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

# Which way a label may lie from its point, the best first: (0, -1) is straight above.
DIRECTIONS = np.array([(0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1)])
SPOTS = np.tile(DIRECTIONS, (4, 1))
DISTANCES = np.repeat([0, 12, 24, 44], len(DIRECTIONS))[:, None]


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Room:
    """Remembers what has been drawn inside an area, and finds the clear spots."""

    def __init__(self, area: Area) -> None:
        self.area = area
        self.labels: list[Area] = []
        self.dots: list[Area] = []
        self.ink = [np.empty((0, 2))]  # points along every line

    def add_dot(self, x: float, y: float, radius: float) -> None:
        self.dots.append(Area(x - radius, y - radius, x + radius, y + radius))

    def add_line(self, xs: np.ndarray, ys: np.ndarray) -> None:
        walked = np.append(0, np.cumsum(np.hypot(np.diff(xs), np.diff(ys))))
        steps = np.linspace(0, walked[-1], 60)
        self.ink.append(np.column_stack([np.interp(steps, walked, along) for along in (xs, ys)]))

    def find(
        self, x: float, y: float, width: float, height: float, gap: float, below: bool
    ) -> tuple[float, float] | None:
        """The middle of the best spot for a label near a point. None if other labels fill all."""
        half, area = np.array([width, height]) / 2, np.array(self.area)
        wanted = [x, y] + SPOTS * [1, -1 if below else 1] * (half + gap + DISTANCES)
        middles = np.clip(wanted, area[:2] + half, area[2:] - half)
        spots = np.hstack([middles - half, middles + half])
        ink = np.vstack(self.ink)
        cost = (
            np.arange(len(spots)) / 4
            + 4 * _touches(spots, np.hstack([ink, ink]))
            + 20 * _touches(spots, self.dots)
            + np.where(_touches(spots, self.labels), np.inf, 0)
        )
        best = cost.argmin()
        if cost[best] == np.inf:
            return None
        self.labels.append(Area(*spots[best]))
        return float(middles[best, 0]), float(middles[best, 1])


def _touches(spots: np.ndarray, areas: Sequence[Area] | np.ndarray) -> np.ndarray:
    """For each spot, whether it overlaps any of the areas."""
    left, top, right, bottom = spots.T[:, :, None]
    lefts, tops, rights, bottoms = np.reshape(areas, (-1, 4)).T
    return ((left < rights) & (lefts < right) & (top < bottoms) & (tops < bottom)).any(axis=1)


def spaced(middles: Sequence[float], sizes: Sequence[float]) -> list[int]:
    """Which labels along a line to write: all, or every second or third, so that none touch."""
    order = sorted(range(len(middles)), key=middles.__getitem__)
    for stride in range(1, len(order)):
        kept = order[::stride]
        if all(middles[b] - middles[a] >= (sizes[a] + sizes[b]) / 2 for a, b in pairwise(kept)):
            return kept
    return order[:1]
