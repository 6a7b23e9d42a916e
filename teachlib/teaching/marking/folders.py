"""The files in a folder or a zip. A zip is read where it is: nothing is unpacked to disk."""

import io
import os
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from teachlib.words import language, later, say

MOST_MEGABYTES = 50  # of a file, and of all that a student's zip holds
BAD_ZIP = later(
    "It is a damaged zip, or has a password or an unusual compression. Try unpacking it."
)
# What Jupyter and operating systems leave behind, and the receipt that Blackboard adds.
LITTER = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|.*_attempt_[\d-]{19}\.txt")


class Unread(ValueError):
    """Why a file gives no marks."""


class File(NamedTuple):
    parts: tuple[str, ...]  # of its path, from the top of the class's folder
    read: Callable[[], bytes] | None  # None for a folder

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def suffix(self) -> str:
        return Path(self.parts[-1]).suffix.lower()


def class_files(top: Path, out: Path) -> list[File]:
    """All that is in the class's folder or zip, apart from our own results."""
    is_zip = top.suffix.lower() == ".zip" and top.is_file()
    files = _tidied(_in_zip(_opened(top)) if is_zip else _in_folder(top, out))
    if {file.parts[0] for file in files} == {top.stem}:  # zipping week3 gives week3.zip/week3/
        return [file._replace(parts=file.parts[1:]) for file in files if file.parts[1:]]
    return files


def zipped_files(file: File, content: bytes) -> list[File]:
    """What is in a student's own zip."""
    archive = _opened(io.BytesIO(content))
    _check_size(sum(member.file_size for member in archive.infolist()))
    return [File(file.parts + parts, read) for parts, read in _tidied(_in_zip(archive))]


def _tidied(files: Iterator[File]) -> list[File]:
    """In order, and without litter. A Mac spells é as two letters, which become one."""
    kept = [
        File(tuple(unicodedata.normalize("NFC", part) for part in parts), read)
        for parts, read in files
        if parts and not any(map(LITTER.fullmatch, parts))
    ]
    return sorted(kept, key=lambda file: file.parts)


def _check_size(n_bytes: int) -> None:
    if n_bytes > MOST_MEGABYTES * 1e6:
        raise Unread(say("It is over {most} MB, so it was not read.", most=MOST_MEGABYTES))


def _in_folder(top: Path, out: Path) -> Iterator[File]:
    for entry in top.iterdir():
        if entry.resolve() != out.resolve():
            for path in [entry, *entry.rglob("*")]:
                # Unpacking an archive may leave a name whose bytes are no text at all.
                name = os.fsencode(path.relative_to(top).as_posix())
                parts = name.decode("utf-8", "backslashreplace").split("/")
                yield File(tuple(parts), None if path.is_dir() else partial(_from_disk, path))


def _from_disk(path: Path) -> bytes:
    _check_size(path.stat().st_size)
    return path.read_bytes() if path.is_file() else b""  # reading a pipe would never end


@contextmanager
def _if_the_zip_is_sound() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Unread(BAD_ZIP) from error


def _opened(source: Path | io.BytesIO) -> ZipFile:
    """Many zips do not say how their names are encoded. Windows in Chinese uses GBK."""
    with _if_the_zip_is_sound():
        for encoding in ["utf-8", "gbk"] if language() == "zh" else ["utf-8"]:
            with suppress(UnicodeDecodeError):
                return ZipFile(source, metadata_encoding=encoding)
        return ZipFile(source)


def _in_zip(archive: ZipFile) -> Iterator[File]:
    for member in archive.infolist():
        *folders, name = re.split(r"[/\\]", member.filename)
        parts = tuple(part for part in [*folders, name] if part.strip("."))
        yield File(parts, partial(_from_zip, archive, member) if name else None)


def _from_zip(archive: ZipFile, member: ZipInfo) -> bytes:
    _check_size(member.file_size)
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # only these stop at a given size
        raise Unread(BAD_ZIP)
    with _if_the_zip_is_sound(), archive.open(member) as file:
        return file.read(member.file_size)
