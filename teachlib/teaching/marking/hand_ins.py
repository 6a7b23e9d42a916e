"""Reading what students hand in. Their files are only ever data: none of their code is run."""

import json
import os
import re
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from teachlib.course.exercises.kinds import RECORD_VERSION
from teachlib.words import Text, later, say

SITE_FORMAT, SITE_VERSION = "from-bits-to-trees-answers", 1
MOST_LETTERS = 10_000  # of an answer
MOST_MEGABYTES, CLASS_MEGABYTES = 50, 2000  # of a student's file or zip, and of the class's zip
ANSWERS = (".ipynb", ".json")
CHECK = re.compile(r"""\bcheck\(\s*["']([^"']+)["']""")
COPY = re.compile(r"(\s*[(（]\d+[)）]|[-_ ]+(copy|副本) ?\d*)+$", re.IGNORECASE)
ADDED = re.compile(r"_assignsubmission_.*|_attempt_[\d-]{19}.*")  # by Moodle, and by Blackboard
# What Jupyter and operating systems leave behind, and the receipt that Blackboard adds.
LITTER = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|.*_attempt_[\d-]{19}\.txt")
DAMAGED = later("It is damaged or cut short, or is not a notebook or a file of the site's answers.")
OLDER = later(
    "It was run with teachlib 0.1.0, which saved no answers. Ask the student to upgrade, run all "
    "its cells and save it."
)
NEWER = later("It comes from a newer teachlib than this one. Upgrade, and mark again.")
NOT_RUN = later(
    "No check in it has an output: it was never run, or it was cleared, or it is no lesson."
)
STRAY = later(
    "It is not an .ipynb or .json file, so it was not read. If it is an archive, unpack it."
)
COPIED = later("This may be a second copy, or another student of that name. Each has a row.")
BAD_ZIP = later("It is a damaged zip, or has a password or an unusual compression.")
GARBLED = later("The names in the zip are not in UTF-8. Unpack it, and mark the folder.")


class Unread(ValueError):
    """Why a file gives no marks."""


class Record(NamedTuple):
    """What a check said to an answer, in the student's own file."""

    name: str
    answer: str
    correct: bool | None
    message: str
    rows: Any = None  # of a sheet that came from a teacher's table


class ExerciseCell(NamedTuple):
    name: str
    code: str
    heading: str  # the last one above it


@dataclass
class Student:
    name: str
    has_files: bool = False  # if not, this is only a stray file
    records: list[tuple[str, Record]] = field(default_factory=list)  # each with its file
    cells: list[ExerciseCell] = field(default_factory=list)
    notes: dict[str, list[str]] = field(default_factory=dict)  # what is amiss, and where

    def note(self, problem: Text, *places: str) -> None:
        self.notes[str(problem)] = [*dict.fromkeys([*self.notes.get(str(problem), []), *places])]


def read_class(folder: Path, out: Path) -> list[Student]:
    """A file or a subfolder is a student. Those with the same name are one."""
    if folder.suffix.lower() == ".zip" and folder.is_file():
        with _unpacked(folder, CLASS_MEGABYTES, names_in="utf-8") as spare:
            inner = spare / folder.stem  # zipping week3 gives week3.zip/week3/
            return read_class(inner if _entries(spare) == [inner] else spare, out)
    students: dict[str, Student] = {}
    for entry in _entries(folder):
        if entry.resolve() != out.resolve():
            name = ADDED.sub("", _text(entry.name if entry.is_dir() else entry.stem))
            student = students.setdefault(name, Student(name))
            student.has_files |= entry.is_dir() or entry.suffix.lower() in (*ANSWERS, ".zip")
            _read_all(entry, _text(entry.name), student)
    for name, student in students.items():
        if (original := COPY.sub("", name)) != name and original in students:
            student.note(COPIED, original)
    return sorted(students.values(), key=lambda student: student.name.casefold())


def _entries(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not LITTER.fullmatch(path.name))


def _text(name: str) -> str:
    """A Mac spells é as two letters, and an archive may leave bytes that are no text at all."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8", "backslashreplace"))


def _read_all(top: Path, shown: str, student: Student, may_unzip: bool = True) -> None:
    """A file, or every file under a folder. `shown` is what the notes call it."""
    paths = [path for path in sorted([top, *top.rglob("*")]) if not path.is_dir()]
    paths = [p for p in paths if not any(map(LITTER.fullmatch, p.relative_to(top).parts))]
    if not paths:
        student.note(say("The folder is empty."))
    for path in paths:
        file = _text(Path(shown, path.relative_to(top)).as_posix())
        try:
            _read_file(path, file, student, may_unzip)
        except Unread as problem:
            student.note(str(problem), file)
        except OSError as error:
            student.note(say("It could not be opened: {reason}.", reason=error.strerror), file)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            student.note(DAMAGED, file)


def _read_file(path: Path, file: str, student: Student, may_unzip: bool) -> None:
    if path.is_file() and path.suffix.lower() == ".zip" and may_unzip:
        with _unpacked(path, MOST_MEGABYTES) as spare:
            _read_all(spare, file, student, may_unzip=False)
    elif path.is_file() and path.suffix.lower() in ANSWERS:
        _check_size(path.stat().st_size, MOST_MEGABYTES)
        saved = json.loads(path.read_bytes())
        read = _read_answers if saved.get("format") == SITE_FORMAT else _read_notebook
        read(saved, file, student)
    else:
        raise Unread(STRAY)


def _check_size(n_bytes: int, megabytes: int) -> None:
    if n_bytes > megabytes * 1e6:
        raise Unread(say("It is over {most} MB, so it was not read.", most=megabytes))


@contextmanager
def _unpacked(path: Path, megabytes: int, names_in: str | None = None) -> Iterator[Path]:
    """In a temporary folder. ZipFile writes nothing outside it, and makes no links."""
    with TemporaryDirectory() as spare:
        try:
            with ZipFile(path, metadata_encoding=names_in) as archive:
                members = archive.infolist()
                # Even an empty file takes up a block of the disk.
                _check_size(sum(max(member.file_size, 4096) for member in members), megabytes)
                for member in members:
                    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                        raise BadZipFile  # the other kinds can swell past their stated size
                    member.filename = member.filename.replace("\\", "/")
                    archive.extract(member, spare)
        except UnicodeError as error:
            raise Unread(GARBLED) from error
        except (BadZipFile, zlib.error, EOFError, RuntimeError, IndexError) as error:
            raise Unread(BAD_ZIP) from error
        yield Path(spare)


def _read_answers(saved: dict[str, Any], file: str, student: Student) -> None:
    if saved["version"] > SITE_VERSION:
        raise Unread(NEWER)
    if not saved["answers"]:
        raise Unread(say("It holds no answers."))
    student.records += [(file, _record(entry["name"], entry)) for entry in saved["answers"]]


def _read_notebook(saved: dict[str, Any], file: str, student: Student) -> None:
    found = [
        about
        for cell in saved["cells"]
        for output in cell.get("outputs", [])
        if "exercise" in (about := output.get("metadata", {}).get("teachlib", {}))
    ]
    current = [about for about in found if about.get("version") == RECORD_VERSION]
    student.records += [(file, _record(about["exercise"], about)) for about in current]
    if any(about.get("version", 0) > RECORD_VERSION for about in found):
        raise Unread(NEWER)
    if not current:
        raise Unread(OLDER if found else NOT_RUN)
    student.cells += list(exercise_cells(saved))


def _record(name: Any, entry: dict[str, Any]) -> Record:
    answer, correct, message = entry["answer"], entry["correct"], entry["message"]
    texts = (name, answer, message)
    if not (all(isinstance(text, str) for text in texts) and isinstance(correct, bool | None)):
        raise TypeError
    return Record(name, answer[:MOST_LETTERS], correct, message[:1000], entry.get("rows"))


def exercise_cells(notebook: dict[str, Any]) -> Iterator[ExerciseCell]:
    heading = ""
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            heading = [heading, *re.findall(r"^#+ +(.*)", source, re.MULTILINE)][-1]
        elif cell["cell_type"] == "code":
            yield from (ExerciseCell(name, source, heading) for name in CHECK.findall(source))
