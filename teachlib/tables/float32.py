"""A float32 keeps about seven digits. We take it to mean the decimal that was typed."""

from typing import Any

import numpy as np


def shortest_decimals(narrow: np.ndarray) -> np.ndarray:
    """100.3, and not the 100.30000305 that is stored: the fewest digits that give it back."""
    wide = narrow.astype(float)
    left = np.flatnonzero(np.isfinite(wide) & (wide != 0))
    for digits in range(np.finfo(narrow.dtype).precision, 10):
        numbers = wide[left]
        places = digits - 1 - np.floor(np.log10(np.abs(numbers)))
        up, down = 10 ** np.maximum(places, 0), 10 ** np.maximum(-places, 0)
        rounded = np.rint(numbers * up / down) * down / up
        with np.errstate(over="ignore"):
            fits = rounded.astype(narrow.dtype) == narrow[left]
        wide[left[fits]] = rounded[fits]
        left = left[~fits]
    return wide


def snapped(values: np.ndarray, numbers: list[Any]) -> np.ndarray:
    """Each value that is one of these numbers, to all the digits of a float32, becomes it."""
    exact = np.unique([number for number in numbers if isinstance(number, float)])
    if not len(exact):
        return values
    with np.errstate(over="ignore"):
        narrow, new = exact.astype(np.float32), values.astype(np.float32)
    place = np.minimum(np.searchsorted(narrow, new), len(exact) - 1)
    return np.where(narrow[place] == new, exact[place], values)
