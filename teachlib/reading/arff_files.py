"""Weka's ARFF format, which declares each column's type, so that nothing is guessed."""

import io
import re
from array import array
from collections.abc import Iterator

import numpy as np

from teachlib.reading.columns import number_cells, word_cells
from teachlib.reading.footer import Line
from teachlib.reading.grids import TextColumn, check_names, gathered
from teachlib.tables.cells import UNKNOWN, Cells, Columns, as_objects
from teachlib.tables.limits import check_column_count
from teachlib.words import say, value_error

# A comment, quoted text, a brace or a bare word. Commas and blanks only part them.
TOKEN = re.compile(r"""%.*|'(?:[^'\\\n]|\\.)*'?|"(?:[^"\\\n]|\\.)*"?|[{}]|[^\0- ,{}'"%]+""")
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
NUMBER, TEXT = ("numeric", "real", "integer"), ("string", "date")

Kind = str | list[str]  # a type's name, or the values that are declared


def is_arff(data: bytes) -> bool:
    return bool(re.match(rb"(?:\s|%[^\r\n]*+)*+@(relation|attribute)\s", data, re.I))


def read_arff(data: bytes) -> Columns:
    lines = _tokens(data)
    names, kinds = _attributes(lines)
    columns, numbers = gathered(_rows(lines, kinds), names)
    return {c.name: _typed(c, kind, numbers) for c, kind in zip(columns, kinds, strict=True)}


def _fault(line: int, cause: str) -> ValueError:
    return value_error("Cannot read line {line} of this ARFF file. {cause}", line=line, cause=cause)


def _tokens(data: bytes) -> Iterator[Line]:
    for line, text in enumerate(io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"), 1):
        tokens = TOKEN.findall(text.replace("\0", " "))
        if tokens and tokens[-1][0] == "%":
            tokens.pop()
        if tokens:
            yield line, tokens


def _unquoted(token: str) -> str:
    if token[:1] not in ("'", '"'):
        return token.strip()
    inside = token[1:].removesuffix(token[0])
    return re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), inside)


def _attributes(lines: Iterator[Line]) -> tuple[list[str], list[Kind]]:
    names: list[str] = []
    kinds: list[Kind] = []
    for line, (keyword, *rest) in lines:
        if keyword.lower() == "@relation":
            continue
        if keyword.lower() == "@data" and names:
            check_names(names)
            return names, kinds
        if keyword.lower() != "@attribute" or len(rest) < 2:
            raise _fault(
                line, say("It should be @attribute with a name and a type, or else @data.")
            )
        if rest[1] == "{" and rest[-1] == "}":
            kinds.append(list(dict.fromkeys(map(_unquoted, rest[2:-1]))))
        elif rest[1].lower() in NUMBER + TEXT:
            kinds.append(rest[1].lower())
        else:
            raise _fault(
                line, say("The type must be numeric, string, date or {{a list in braces}}.")
            )
        names.append(_unquoted(rest[0]))
        check_column_count(len(names))
    raise value_error("This ARFF file has no @data line. Put one above its rows.")


def _rows(lines: Iterator[Line], kinds: list[Kind]) -> Iterator[Line]:
    # A sparse row, {1 yes, 4 2.5}, leaves out zeros and first values.
    first = [repr(kind[0]) if kind and isinstance(kind, list) else "0" for kind in kinds]
    for line, row in lines:
        if len(row) > 3 and row[-3] == "{" and row[-1] == "}":
            if not re.fullmatch(r"1(\.0*)?", row[-2]):
                raise _fault(line, say("Row weights, such as {{2}}, are not read. Repeat the row."))
            row = row[:-3]
        if row[0] == "{" and row[-1] == "}":
            given = dict(zip(row[1:-1:2], row[2:-1:2], strict=False))
            n_tokens = len(row)
            row = [given.pop(str(place), value) for place, value in enumerate(first)]
            if given or n_tokens % 2:
                raise _fault(
                    line, say("A sparse row needs pairs of a column's number and a value.")
                )
        if len(row) != len(kinds):
            raise _fault(
                line,
                say(
                    "It should have {wanted} values, and has {found}. Put quotes round any value "
                    "with a space, a comma or a % in it.",
                    wanted=len(kinds),
                    found=len(row),
                ),
            )
        yield line, row


def _typed(column: TextColumn, kind: Kind, lines: array) -> Cells:
    words = [None if word == "?" else _unquoted(word) for word in column.words()]
    if kind in TEXT:
        return word_cells(column.name, words, column.places, (None,))
    place_of = {value: place for place, value in enumerate(kind)}
    convert, gap = (float, np.nan) if kind in NUMBER else (place_of.__getitem__, UNKNOWN)
    values: list[float] = []
    try:
        values += (gap if word is None else convert(word) for word in words)
    except (KeyError, ValueError):
        line = column.line_of(column.words()[len(values)], lines)
        cause = say(
            "{word!r} does not fit the @attribute line of {name!r}.",
            word=words[len(values)],
            name=column.name,
        )
        raise _fault(line, cause) from None
    if kind in NUMBER:
        return number_cells(column.name, np.array(values), column.places)
    places = np.array(values, column.places.dtype).take(column.places)
    return Cells(column.name, as_objects(list(kind)), places, declared=True)
