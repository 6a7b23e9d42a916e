"""The ways a table gets into the workbench."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike, fspath
from typing import Any, NamedTuple

from IPython import get_ipython

from teachlib.arguments import as_columns
from teachlib.reading.bundled import bundled, table_names
from teachlib.reading.notices import Notice
from teachlib.reading.reader import read
from teachlib.tables.cells import Columns
from teachlib.words import say


@dataclass(frozen=True, eq=False)
class File:
    """A path, or the bytes that were uploaded or pasted, with read_table's options."""

    name: str
    data: bytes | None = None
    options: dict[str, Any] = field(default_factory=dict)

    def load(self) -> "Loaded":
        table, notices = read(self.name if self.data is None else self.data, **self.options)
        return Loaded(self.name, table, notices, file=self)


class Loaded(NamedTuple):
    name: str
    table: Columns
    notices: Sequence[Notice] = ()
    file: File | None = None
    expression: str = ""  # the Python that gives the table, if it is from no file
    is_example: bool = False


def example(name: str) -> Loaded:
    return Loaded(name, bundled(name), expression=f"tl.load({name!r})", is_example=True)


def given(source: Any) -> Loaded | File:
    """From the argument of tl.explore.workbench."""
    if isinstance(source, str) and source in table_names():
        return example(source)
    if isinstance(source, str | PathLike):
        return File(fspath(source))
    if not hasattr(source, "columns"):
        raise TypeError(say("Give the workbench a bundled table's name, a path or a DataFrame."))
    variables = getattr(get_ipython(), "user_ns", {})
    names = (name for name, value in variables.items() if value is source and name[0] != "_")
    expression = next(names, "...  # " + say("put your DataFrame here"))
    return Loaded(say("your DataFrame"), as_columns(source), expression=expression)
