"""Running a reader's code as a notebook would: with the lesson's names, and readable errors."""

import ast
import io
import linecache
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from teachlib.course.exercises.evidence import advice_on
from teachlib.words import say

YOURS = "your code"
MOST_LETTERS = 4000
DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef


class Printer(io.TextIOBase):
    """Passes printing on at once, so that it is seen even if the code never ends."""

    def __init__(self, show: Callable[[str], Any]) -> None:
        self.show, self.room = show, MOST_LETTERS

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            self.show(text if len(text) <= self.room else text[: self.room] + "\n…")
            self.room -= len(text)
        return len(text)


def lesson_names(earlier: list[str]) -> dict[str, Any]:
    """The imports and functions of the earlier cells, the reader's own answers among them."""
    names: dict[str, Any] = {"__name__": "__main__", "input": _no_input}
    for cell in earlier:
        with suppress(SyntaxError, ValueError):  # the reader has not finished that one
            for statement in ast.parse(cell).body:
                if isinstance(statement, DEFINITIONS):
                    with suppress(Exception):  # pandas and its kin are not here
                        exec(compile(ast.Module([statement], []), "earlier", "exec"), names)
    return names


def run(source: str, names: dict[str, Any]) -> Any:
    """Run a cell, and give the value of its last line."""
    linecache.cache[YOURS] = (len(source), None, source.splitlines(keepends=True), YOURS)
    cell = ast.parse(source, YOURS)
    last = cell.body[-1] if cell.body else None
    if not isinstance(last, ast.Expr):
        return exec(compile(cell, YOURS, "exec"), names)
    exec(compile(ast.Module(cell.body[:-1], []), YOURS, "exec"), names)
    return eval(compile(ast.Expression(last.value), YOURS, "eval"), names)


def keep_printing(names: dict[str, Any]) -> io.StringIO:
    """A check hides what a function prints, so from now on the reader's print keeps a copy."""
    kept = io.StringIO()

    def print_twice(*values: Any, **options: Any) -> None:
        print(*values, **options)
        if kept.tell() < MOST_LETTERS:
            print(*values, sep=options.get("sep"), end=options.get("end"), file=kept)

    names.setdefault("print", print_twice)
    return kept


def advice(error: BaseException) -> str:
    if isinstance(error, IndentationError):
        return say("Check the indentation of the line below. After a colon, go in by four spaces.")
    if isinstance(error, ModuleNotFoundError):
        return say(
            "The site's Python has NumPy and teachlib, but not {name}. "
            "Plain Python is enough here.",
            name=error.name,
        )
    if not isinstance(error, SyntaxError):
        return advice_on(error)
    sign = (error.text or "")[(error.offset or 1) - 1 :][:1]  # where Python stopped reading
    if not sign.isascii() and not sign.isalpha():
        if not sign.isprintable():
            return say("There is an invisible character above the ^. Type that line again.")
        if sign in "“”‘’":
            return say("Python cannot read the curly quote {sign}. Type a straight one.", sign=sign)
        return say("Python cannot read {sign}. Type code with an English keyboard.", sign=sign)
    return say("Python cannot read your code. Look at the line below, and at the one before it.")


def error_report(error: BaseException) -> str:
    """Python's own words, under the reader's own line, and nothing of ours."""
    *_, said = traceback.format_exception_only(error)
    if isinstance(error, SyntaxError) and error.text:
        where, pointer = say("line {number}:", number=error.lineno), "^".rjust(error.offset or 1)
        return f"{where}\n{error.text.rstrip()}\n{pointer}\n{said}"
    own = [step for step in traceback.extract_tb(error.__traceback__) if step.filename == YOURS]
    lines = [say("line {n}:  {code}", n=step.lineno, code=step.line) for step in own[-1:]]
    return "\n".join([*lines, said[:MOST_LETTERS]])


def _no_input(*_: Any) -> str:
    raise RuntimeError(
        say("input() does not work here. The check gives your function its arguments.")
    )
