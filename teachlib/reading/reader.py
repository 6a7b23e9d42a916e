"""Reading a table from a file, however the spreadsheet chose to save it."""

import gzip
import io
import re
import zlib
from os import PathLike
from pathlib import Path
from typing import IO, Any, NamedTuple

from teachlib.reading.arff_files import is_arff, read_arff
from teachlib.reading.columns import typed_table
from teachlib.reading.delimited import delimited_rows
from teachlib.reading.grids import text_columns
from teachlib.reading.notices import NO_TABLE, Notices
from teachlib.reading.workbooks import workbook_rows
from teachlib.tables.cells import Columns
from teachlib.tables.limits import MAX_FILE_BYTES, check_file_size
from teachlib.words import say, sentences, value_error

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
LEGACY = ["gb18030", "big5", "cp1252", "cp1250", "cp1251", "cp932", "cp949"]
MAX_LINES = 40_000_000
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Source = str | PathLike[str] | bytes | bytearray | memoryview | IO[Any]


class Reading(NamedTuple):
    table: Columns
    notices: Notices


def read(
    source: Source,
    encoding: str | None = None,
    sheet: str | int | None = None,
    case: str | None = None,
    header: int | None = None,
    separator: str | None = None,
) -> Reading:
    """A table from a file, or from its content. The options are those of read_table."""
    _check_options(case, header, separator)
    data = _content(source)
    if isinstance(data, str):
        data, encoding = data.encode(), "utf-8"
    data = _unzipped(data)
    notices = Notices()  # each step adds its own
    if data.startswith(WORKBOOK_SIGNATURES):
        grid, separator = iter(workbook_rows(data, sheet, header, notices)), None
    else:
        data = _as_utf8(data, encoding, notices)
        if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
            raise value_error(
                "The file is over the limit of {limit:,} lines. Save a sample.", limit=MAX_LINES
            )
        if is_arff(data):
            return Reading(read_arff(data), notices)
        grid, separator = delimited_rows(data, separator, notices)
    try:
        columns, lines = text_columns(grid, header, notices)
        return Reading(typed_table(columns, lines, separator, case, notices), notices)
    except ValueError as error:  # a wrong guess may be the cause
        guesses = [notice.text for notice in notices if notice.column is None]
        raise ValueError(sentences(str(error), *guesses)) from None


def _check_options(case: str | None, header: int | None, separator: str | None) -> None:
    if case not in (None, "merge", "keep"):
        raise value_error('case must be "merge" or "keep", not {case!r}.', case=case)
    if header is not None and header is not False and not (isinstance(header, int) and header > 0):
        raise value_error(
            "header must be a line's number, counted from 1, not {header!r}. If no line has the "
            "names, give header=False.",
            header=header,
        )
    if separator is not None and not re.fullmatch(r'[^"\r\n]', str(separator)):
        raise value_error(
            'separator must be one character, such as ";" or " ", not {separator!r}.',
            separator=separator,
        )


def _content(source: Any) -> bytes | str:
    """Text of several lines is the table itself. Any other text is a path."""
    if isinstance(source, PathLike) or (isinstance(source, str) and "\n" not in source.strip()):
        path = Path(source).expanduser()
        check_file_size(size := path.stat().st_size)
        with path.open("rb") as file:
            return file.read(size or MAX_FILE_BYTES + 1)  # a pipe has no size
    content = source.read(MAX_FILE_BYTES + 1) if hasattr(source, "read") else source
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise TypeError(
            say("Give read_table a path, text or bytes, not {kind}.", kind=type(source).__name__)
        )
    return content if isinstance(content, str) else bytes(content)


def _unzipped(data: bytes) -> bytes:
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise value_error(
                "The compressed file is damaged ({error}). Copy it again.", error=error
            ) from None
    check_file_size(len(data))
    return data


def _as_utf8(data: bytes, encoding: str | None, notices: Notices) -> bytes:
    """The text in its most compact form, from which its lines can be read one by one."""
    used = encoding or _detected_encoding(data)
    try:
        text = data.decode(used).removeprefix("\ufeff")
    except (LookupError, UnicodeError) as error:
        raise value_error(
            "Cannot read the file as {used} ({error}). Give another encoding=.",
            used=used,
            error=error,
        ) from None
    if not encoding and used not in UNICODE and not text.isascii():
        notices.say(
            "The text was read as {used}, which gives words such as {word!r}. If that is "
            'garbled, give another, such as encoding="gbk" or encoding="cp1252".',
            used=used,
            word=_first_foreign_word(text),
        )
    return text.encode()


def _first_foreign_word(text: str) -> str:
    found = next(re.finditer(r"[^\0-\x7f]\w{,12}", text))
    before = text[max(0, found.start() - 12) : found.start()]
    return re.split(r"\W", before)[-1] + found[0]


def _detected_encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data, max_bytes=MAX_FILE_BYTES, include_encodings=UNICODE + LEGACY, compat_names=False
    )
    if not found["encoding"]:
        raise ValueError(sentences(NO_TABLE, say("If it is one, give its encoding=.")))
    return found["encoding"]
