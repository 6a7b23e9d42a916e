"""The values that each option of a tree may have."""

from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np

from teachlib.words import later, value_error


def check_options(options: dict[str, Any], criteria: tuple[str, str]) -> None:
    for name, (allowed, is_allowed) in ({"criterion": _one_of(*criteria)} | _ALLOWED).items():
        if name in options and not is_allowed(options[name]):
            raise value_error(
                "{name} must be {allowed}, not {value!r}.",
                name=name,
                allowed=allowed,
                value=options[name],
            )


def _one_of(a: str, b: str) -> tuple[later, Callable[[Any], bool]]:
    return later('"{a}" or "{b}"', a=a, b=b), lambda x: isinstance(x, str) and x in (a, b)


def _number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _whole(value: Any) -> bool:
    return _number(value) and isinstance(value, Integral)


_SWITCH = (later("True or False"), lambda x: isinstance(x, bool | np.bool_))
_NOT_NEGATIVE = (later("a number, 0 or more"), lambda x: _number(x) and x >= 0)
_ALLOWED: dict[str, tuple[later, Callable[[Any], bool]]] = {
    "max_depth": (
        later("None or a whole number, 0 or more"),
        lambda x: x is None or _whole(x) and x >= 0,
    ),
    "min_gain": _NOT_NEGATIVE,
    "thresholds": _SWITCH,
    "missing": _one_of("value", "fractional"),
    "confidence": (later("above 0 and at most 0.5"), lambda x: _number(x) and 0 < x <= 0.5),
    "min_cases": (later("a whole number, 1 or more"), lambda x: _whole(x) and x >= 1),
    "prune": _SWITCH,
    "subtree_raising": _SWITCH,
    "ccp_alpha": _NOT_NEGATIVE,
}
