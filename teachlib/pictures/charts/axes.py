"""An axis: its range, and round values to mark along it."""

import datetime
import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from teachlib.words import Text, label

SECOND = 1e6  # times are placed by their microseconds
DATE_UNITS = {"Y": 365.25 * 86400, "M": 30.4 * 86400, "D": 86400, "h": 3600, "m": 60, "s": 1}
DURATION_UNITS = [86400, 3600, 60, 1, 1e-6]


class Axis:
    """Runs from the first tick to the last, unless `span` says otherwise."""

    def __init__(
        self,
        title: Text,
        ticks: Iterable[float] | Mapping[float, str],
        span: tuple[float, float] | None = None,
        style: str = "{:g}",
    ) -> None:
        self.title = title
        self.ticks = ticks if isinstance(ticks, Mapping) else {t: style.format(t) for t in ticks}
        self.low, self.high = span or (min(self.ticks), max(self.ticks))
        if self.low == self.high:
            self.low, self.high = self.low - 1, self.high + 1

    @classmethod
    def covering(cls, title: Text, values: Iterable[Any], style: str = "") -> "Axis":
        """An axis with room for these numbers, dates or durations. Whole ones get whole ticks."""
        known = [value for value in values if value is not None]
        spots = positions(known)
        spots = spots[np.isfinite(spots)]
        low, high = (float(spots.min()), float(spots.max())) if len(spots) else (0.0, 1.0)
        kind = _time_kind(known[0]) if known else ""
        alone = 86400 * SECOND if kind else abs(low) / 2 or 1
        margin = max(high / 25 - low / 25 or alone, abs(low) * 1e-12, 1e-300)
        span = low - margin, high + margin
        if kind:
            return cls(title, (_date_ticks if kind == "M8" else _duration_ticks)(*span), span)
        ticks = round_values(*span, whole=bool((spots % 1 == 0).all()) and not style)
        return cls(title, ticks if style else _written(ticks), span, style)

    def scale(self, value: Any, start: float, end: float) -> Any:
        """Where a value, or each of many, lies between two points of a drawing."""
        if not isinstance(value, int | float):
            value = positions(value)
        return start + (value - self.low) / (self.high - self.low) * (end - start)


def from_zero(title: Text, highest: float) -> Axis:
    """With room for a label over the highest point."""
    top = 1.15 * highest or 1
    return Axis(title, round_values(0, top), (0, top))


def positions(values: Any) -> np.ndarray:
    """Numbers, dates or durations as plain numbers."""
    array = np.asarray(values)
    if array.size and (kind := _time_kind(array.flat[0])):
        if array.dtype == object:  # NumPy has no time zones, so go by the clock
            naive = [t.replace(tzinfo=None) if hasattr(t, "tzinfo") else t for t in array.flat]
            array = np.array(naive, dtype=object).reshape(array.shape)
        array = array.astype(f"{kind}[us]").astype(np.int64)
    return array.astype(float)


def round_values(low: float, high: float, whole: bool = False) -> list[float]:
    """Up to seven multiples of 1, 2 or 5 times a power of ten, from low to high."""
    least = max(high / 6 - low / 6, 1 if whole else 1e-305)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= least)
    return [i * step for i in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _written(ticks: list[float]) -> dict[float, str]:
    """With just enough digits to tell them apart."""
    largest = max(map(abs, ticks), default=0)
    step = ticks[1] - ticks[0] if len(ticks) > 1 else largest
    if not step:
        return dict.fromkeys(ticks, "0")
    last_digit = math.floor(math.log10(step) + 0.01)
    if 1e-3 <= largest < 1e7:
        return {tick: f"{tick:.{max(0, -last_digit)}f}" for tick in ticks}
    digits = math.floor(math.log10(largest) + 0.01) - last_digit
    return {
        tick: np.format_float_scientific(tick, digits, trim="-", exp_digits=1) if tick else "0"
        for tick in ticks
    }


def _time_kind(value: Any) -> str:
    """NumPy's name for a date or a duration."""
    if isinstance(value, datetime.date | np.datetime64):
        return "M8"
    return "m8" if isinstance(value, datetime.timedelta | np.timedelta64) else ""


def _date_ticks(low: float, high: float) -> dict[float, str]:
    """Whole years if there is room for three of them, or else months, and so on."""
    unit = next((u for u, size in DATE_UNITS.items() if high - low > 3 * size * SECOND), "ms")
    first, last = np.array([low, high]).astype("M8[us]").astype(f"M8[{unit}]").astype(np.int64)
    times = np.array(round_values(first + 1, last, whole=True)).astype(f"M8[{unit}]")
    names = np.datetime_as_string(times, "m" if unit == "h" else None).tolist()
    if high - low < 86400 * SECOND:
        names = [name.split("T")[-1] for name in names]
    return {at: name.replace("T", " ") for at, name in zip(positions(times), names, strict=True)}


def _duration_ticks(low: float, high: float) -> dict[float, str]:
    unit = SECOND * next((size for size in DURATION_UNITS if high - low > 3 * size * SECOND), 1e-6)
    ticks = [count * unit for count in round_values(low / unit, high / unit, whole=True)]
    return {tick: label(datetime.timedelta(microseconds=tick)) for tick in ticks}
