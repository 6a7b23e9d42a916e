"""Matching new rows with the columns and values that a tree was trained on."""

import datetime
import re
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

import numpy as np

from teachlib.tables.amounts import as_amounts
from teachlib.tables.cells import Cells, Columns
from teachlib.tables.codes import Column
from teachlib.words import label, value_error


def in_training_order(X: Columns, trained_on: list[Hashable], algorithm: str) -> list[Cells]:
    """Columns are matched by name, or by position if either side has no names."""
    absent = [name for name in trained_on if name not in X]
    if is_unnamed(list(X)) or is_unnamed(trained_on):
        if len(X) != len(trained_on):
            raise value_error(
                "X has {n_x} features, but {algorithm} is expecting {n_trained_on} features as "
                "input.",
                n_x=len(X),
                algorithm=algorithm,
                n_trained_on=len(trained_on),
            )
    elif absent:
        raise value_error(
            "X lacks the columns {absent}, which the tree needs. Add them.", absent=absent
        )
    return list(X.values()) if absent else [X[name] for name in trained_on]


def is_unnamed(names: list[Hashable]) -> bool:
    """An array's columns are only numbered."""
    return all(type(name) is int and name == place for place, name in enumerate(names))


def recode(cells: Cells, column: Column, missing_is_value: bool) -> np.ndarray:
    """New cells as a trained column's amounts or codes: nan if unknown, a new code if unseen."""
    if column.numeric:
        return np.append(as_amounts(cells, column.zero), np.nan).take(cells.places)
    unseen, values = len(column.values), cells.values.tolist()
    code_of = {value: code for code, value in enumerate(column.values.tolist())}
    gap = code_of.get(None, unseen) if missing_is_value else np.nan
    codes = np.array([code_of.get(value, unseen) for value in values], dtype=float)
    strangers = cells.used()[codes[cells.used()] == unseen] if unseen in codes else []
    if len(strangers):
        spellings = {code: spelling(value) for value, code in code_of.items() if value is not None}
        n_fits = Counter(spellings.values())
        only_fit: dict[str, float] = {"": gap, "?": gap}  # as a file writes a gap
        only_fit |= {text: code for code, text in spellings.items() if n_fits[text] == 1}
        codes[strangers] = [only_fit.get(spelling(values[place]), unseen) for place in strangers]
    return np.append(codes, gap).take(cells.places)


def spelling(value: Any) -> str:
    """The same for all the ways to write one value: sunny and "Sunny", 1234 and "01234"."""
    text = label(value).strip()
    if digits := re.fullmatch(r"(-?)0*(\d+)(?:\.(\d*?)0*)?", text):
        return "{}{}.{}".format(*digits.groups(""))  # without the zeros at either end
    if re.match(r"\d{4}-\d\d-\d\d", text):
        with suppress(ValueError):
            return label(datetime.datetime.fromisoformat(text))
    return text.casefold()
