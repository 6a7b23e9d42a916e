"""One column of a table, in the form that every layer shares. It needs no pandas."""

import datetime
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from teachlib.tables.float32 import shortest_decimals
from teachlib.words import label

UNKNOWN = -1  # the place, and later the code, of a missing cell
GAP_MARKS = {"", "?", "na", "n/a", "#n/a", "nan", "null"}  # a gap, where the rest are amounts
TIMES = (datetime.date, datetime.time, datetime.timedelta)


@dataclass(frozen=True, eq=False)
class Cells:
    """Row i holds values[places[i]], or nothing if places[i] is UNKNOWN.

    `values` may repeat, and may hold some that no row uses. Its dtype gives the kind of column.
    """

    name: Hashable
    values: np.ndarray
    places: np.ndarray
    declared: bool = False  # the values are categories, in this order, whatever their dtype
    were_float32: bool = False

    @classmethod
    def of(cls, name: Hashable, cells: Iterable[Any]) -> "Cells":
        """From a list or an array. None and nan are missing."""
        if isinstance(cells, np.ndarray) and cells.dtype.kind in "biufmM":
            values, places = _values_and_places(cells)
            return cls(name, _as_typed(values), places, were_float32=cells.dtype == np.float32)
        cells = cells.tolist() if isinstance(cells, np.ndarray) else list(cells)
        place_of = {value: place for place, value in enumerate(dict.fromkeys(cells))}
        places = np.fromiter(map(place_of.__getitem__, cells), np.intp, len(cells))
        return cls.of_objects(name, list(place_of), places)

    @classmethod
    def of_objects(cls, name: Hashable, objects: list[Any], places: np.ndarray) -> "Cells":
        """From any Python objects, and each row's place among them."""
        if set(map(type, objects)) <= {str}:
            return cls(name, as_objects(objects), places)
        objects = [_plain(value) for value in objects]
        known = [value for value in objects if value is not None and not is_gap_mark(value)]
        if known and all(_is_number(value) or isinstance(value, TIMES) for value in known):
            objects = [None if is_gap_mark(value) else value for value in objects]
        else:  # a column that has both 2 and "2" means one value by them
            numbers = {label(value): value for value in known if _is_number(value)}
            objects = [numbers.get(value, value) for value in objects]
        values = [value for value in dict.fromkeys(objects) if value is not None]
        place_of = {value: place for place, value in enumerate(values)} | {None: UNKNOWN}
        moved = np.array([place_of[value] for value in [*objects, None]])
        kinds = set(map(type, values))
        is_typed = kinds <= {int, float} or kinds == {bool}
        return cls(name, np.array(values) if is_typed else as_objects(values), moved.take(places))

    @classmethod
    def of_categories(cls, name: Hashable, values: np.ndarray, places: np.ndarray) -> "Cells":
        """Categories in a declared order."""
        values = _as_typed(values) if values.dtype.kind in "biufmM" else values.astype(object)
        return cls(name, values, places, declared=True)

    def __len__(self) -> int:
        return len(self.places)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.tolist())

    def tolist(self) -> list[Any]:
        """Each row's value, None where it is missing."""
        return as_objects([*self.values.tolist(), None]).take(self.places).tolist()

    def take(self, rows: Any) -> "Cells":
        """Some of the rows, by their numbers, a slice or a mask."""
        return replace(self, places=self.places[rows])

    def used(self) -> np.ndarray:
        """The places of the values that some row holds."""
        is_used = np.zeros(len(self.values) + 1, dtype=bool)  # UNKNOWN marks the spare last place
        is_used[self.places] = True
        return is_used[:-1].nonzero()[0]

    def compact(self) -> "Cells":
        """The same cells, without the values that no row holds."""
        used = self.used()
        moved = np.full(len(self.values) + 1, UNKNOWN)
        moved[used] = np.arange(len(used))
        return replace(self, values=self.values[used], places=moved.take(self.places))

    @property
    def known(self) -> np.ndarray:
        """Which rows have a value."""
        return self.places != UNKNOWN

    @property
    def are_amounts(self) -> bool:
        """Numbers, dates and durations can be cut. Text and Booleans are categories."""
        if self.declared or not len(self.values):
            return False
        if self.values.dtype.kind == "O":
            kinds = (Real, *TIMES)  # a whole number can be too large for any NumPy type
            return any(all(isinstance(value, kind) for value in self.values) for kind in kinds)
        return self.values.dtype.kind in "iufmM"


Columns = dict[Hashable, Cells]  # a table: its columns by name, all of one length


def count_rows(table: Columns) -> int:
    return len(next(iter(table.values())))


def take_rows(table: Columns, rows: Any) -> Columns:
    return {name: cells.take(rows) for name, cells in table.items()}


def as_objects(values: list[Any]) -> np.ndarray:
    """A flat array, even of tuples."""
    return np.fromiter(values, object, len(values))


def _values_and_places(array: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Small whole numbers are their own places, which saves sorting them later."""
    gaps = array != array  # only nan and NaT differ from themselves
    if _may_be_places(array):
        places = np.where(gaps, UNKNOWN, array) if array.dtype.kind == "f" else array
        places = places.astype(np.intp, copy=False)
        if array.dtype.kind != "f" or np.array_equal(places != array, gaps):
            return np.arange(places.max() + 1).astype(array.dtype), places
    places = np.arange(len(array))
    places[gaps] = UNKNOWN
    return array, places


def _may_be_places(array: np.ndarray) -> bool:
    if array.dtype.kind not in "biuf" or not len(array) or np.modf(array[:20] + 0.0)[0].max() > 0:
        return False
    return np.fmin.reduce(array) >= 0 and np.fmax.reduce(array) < len(array)


def _as_typed(array: np.ndarray) -> np.ndarray:
    """In the types that we compute with. Python's times go down to microseconds."""
    if array.dtype.kind in "mM":
        return array.astype(f"{array.dtype.kind}8[us]")
    return shortest_decimals(array) if array.dtype.kind == "f" and array.itemsize < 8 else array


def _plain(value: Any) -> Any:
    """A value in Python's own types, None if it is missing."""
    if isinstance(value, np.generic):
        value = _as_typed(np.array([value])).item()
    if isinstance(value, Decimal | Real) and not isinstance(value, int):
        value = float(value)
    # Neither nan nor pandas' NaT and NA is plainly equal to itself.
    return value if (value == value) is True else None


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def is_gap_mark(value: Any) -> bool:
    return isinstance(value, str) and value.strip().lower() in GAP_MARKS
