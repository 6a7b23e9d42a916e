"""The ways a table gets into the workbench, and the Python that would load it again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

from IPython import get_ipython

from teachlib.arguments import as_columns
from teachlib.reading.bundled import bundled, table_names
from teachlib.reading.notices import Notice
from teachlib.reading.reader import read
from teachlib.tables.cells import Columns
from teachlib.words import say

UPLOADS = Path("uploads")


@dataclass(frozen=True, eq=False)
class File:
    """A path, or the bytes that were uploaded or pasted, with read_table's options."""

    name: str
    data: bytes | None = None
    options: dict[str, Any] = field(default_factory=dict)

    def load(self) -> "Loaded":
        table, notices = read(self.name if self.data is None else self.data, **self.options)
        return Loaded(self.name, table, notices, file=self)

    def python(self) -> str:
        path = self.name if self.data is None else _copied(self.name, self.data).as_posix()
        arguments = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"tl.read_table({path!r}{arguments})"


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


def _copied(name: str, data: bytes) -> Path:
    """A copy of an upload, for code to read. No file that is there already is changed."""
    wanted = path = UPLOADS / re.sub(r"[^\w. -]", "_", name).lstrip(".")[-60:]
    UPLOADS.mkdir(exist_ok=True)
    for number in count(2):
        if not path.exists():
            with path.open("xb") as file:
                file.write(data)
        if path.is_file() and path.read_bytes() == data:
            break
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path
