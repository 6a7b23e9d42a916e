"""Running a reader's function once: whatever it does, the check goes on."""

import copy
import io
import sys
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from types import FrameType
from typing import Any, NamedTuple

Case = tuple[Any, ...]  # the arguments of one call
MAX_STEPS, MAX_DEPTH = 1_000_000, 100  # lines of the reader's own code, and calls inside calls


class Endless(BaseException):
    """Not an Exception, so that a reader's own `except Exception` does not catch it."""


class Outcome(NamedTuple):
    result: Any = None
    error: BaseException | None = None
    printed: str = ""
    arguments: Case = ()  # as the call left them


def run(function: Callable[..., Any], case: Case) -> Outcome:
    arguments, printed, tracer_before = copy.deepcopy(case), io.StringIO(), sys.gettrace()
    try:
        with redirect_stdout(printed), warnings.catch_warnings(action="ignore"):
            sys.settrace(_step_counter(file_of(function)))
            return Outcome(plain(function(*arguments)), None, printed.getvalue(), arguments)
    except (Exception, SystemExit, Endless) as error:
        return Outcome(None, error, printed.getvalue())
    finally:
        sys.settrace(tracer_before)


def plain(value: Any) -> Any:
    """A value in Python's own types, so that == gives one answer. Arrays become lists."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if hasattr(value, "columns"):
        return plain(value.to_numpy())
    return value.tolist() if hasattr(type(value), "tolist") else value


def file_of(function: Callable[..., Any]) -> str | None:
    """In a notebook, each cell counts as a file."""
    return function.__code__.co_filename if hasattr(function, "__code__") else None


def _step_counter(file: str | None) -> Callable[..., Any]:
    """Python calls this at each line, and so it can stop a loop or recursion that never ends."""
    steps = depth = 0

    def count(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal steps, depth
        if frame.f_code.co_filename != file:
            return None
        steps += 1
        depth += (event == "call") - (event == "return")
        if depth > MAX_DEPTH:
            raise RecursionError
        if steps > MAX_STEPS:
            raise Endless
        return count

    return count
