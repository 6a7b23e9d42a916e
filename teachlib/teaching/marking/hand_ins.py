"""Reading what students hand in. Their files are only ever data: none of their code is run."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from teachlib.course.exercises.kinds import RECORD_VERSION
from teachlib.teaching.marking.folders import File, Unread, class_files, zipped_files
from teachlib.words import Text, later, say

SITE_FORMAT, SITE_VERSION = "from-bits-to-trees-answers", 1
MOST_LETTERS = 10_000  # of an answer
MOST_PLACES = 20  # that one note lists
READABLE = (".ipynb", ".json", ".zip")
CHECK = re.compile(r"""\bcheck\(\s*["']([^"']+)["']""")
COPY = re.compile(r"(\s*[(（]\d+[)）]|[-_ ]+(copy|副本) ?\d*)+$", re.IGNORECASE)
ADDED = re.compile(r"_assignsubmission_.*|_attempt_[\d-]{19}.*")  # by Moodle, and by Blackboard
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
ALONE = later(
    "All the answers are in one folder or zip, so they count as one student's. If it holds the "
    "whole class, mark that folder or zip itself."
)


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
    amiss: dict[str, list[str]] = field(default_factory=dict)  # what is wrong, and where

    def note(self, problem: Text, *places: str) -> None:
        self.amiss.setdefault(str(problem), []).extend(places)

    def notes(self) -> Iterator[tuple[str, str]]:
        """Each problem, with its places as one text."""
        for problem, places in self.amiss.items():
            listed = list(dict.fromkeys(places))
            yield problem, ", ".join(listed[:MOST_PLACES] + ["…"] * (len(listed) > MOST_PLACES))


def read_class(top: Path, out: Path) -> list[Student]:
    """A file or a subfolder is a student. Those with the same name are one."""
    files_of: dict[str, list[File]] = defaultdict(list)
    for file in class_files(top, out):
        first = file.parts[0]
        files_of[ADDED.sub("", Path(first).stem if _is_loose(file) else first)].append(file)
    students = [_student(name, files_of[name]) for name in sorted(files_of, key=str.casefold)]
    for student in students:
        if (original := COPY.sub("", student.name)) != student.name and original in files_of:
            student.note(COPIED, original)
    marked = [student for student in students if student.records]
    if len(marked) == 1 and _answers_twice(marked[0]):
        marked[0].note(ALONE)
    return students


def _answers_twice(student: Student) -> bool:
    """Whether one exercise is in two files."""
    pairs = {(file, record.name) for file, record in student.records}
    return len({name for _, name in pairs}) < len(pairs)


def _is_loose(file: File) -> bool:
    """Whether it is a file that lies in no student's folder."""
    return bool(file.read) and len(file.parts) == 1


def _student(name: str, files: list[File]) -> Student:
    student = Student(name, any(file.suffix in READABLE or not _is_loose(file) for file in files))
    _read_files(files, student)
    return student


def _read_files(files: list[File], student: Student, in_own_zip: bool = False) -> None:
    if not any(file.read for file in files):
        student.note(say("The folder is empty."))
    for file in files:
        try:
            if not file.read:
                continue
            if file.suffix == ".zip" and not in_own_zip:
                _read_files(zipped_files(file, file.read()), student, in_own_zip=True)
            elif file.suffix in (".ipynb", ".json"):
                saved = json.loads(file.read())
                read = _read_answers if saved.get("format") == SITE_FORMAT else _read_notebook
                read(saved, file.path, student)
            else:
                raise Unread(STRAY)
        except Unread as problem:
            student.note(str(problem), file.path)
        except OSError as error:
            student.note(say("It could not be opened: {reason}.", reason=error.strerror), file.path)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            student.note(DAMAGED, file.path)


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
