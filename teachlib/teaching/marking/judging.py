"""From a student's records to one mark for each exercise."""

import ast
import json
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from teachlib.course.exercises import EXERCISES
from teachlib.course.exercises.functions import Function
from teachlib.course.exercises.kinds import Exercise, TreeAsDict
from teachlib.course.practice.deals import Deal
from teachlib.course.practice.sheets import NAME, Sheet, new_sheet
from teachlib.reading.bundled import packaged
from teachlib.teaching.marking.hand_ins import ExerciseCell, Record, Student, exercise_cells
from teachlib.teaching.own_course import DRAFTS
from teachlib.words import language, languages, later, retold, say, value_error

UNKNOWN = later("These exercises are not known. If they are yours, add --lessons FOLDER.")
UNCHECKED = later("Something was typed here, but no answer was checked, so these have no mark.")
DISAGREES = later("The saved verdict is not what the answer earns. The answer was judged afresh.")
DOUBLED = later("These files answer the same exercise. Where they differ, a right answer counts.")
SHEETS = later("Several sheets were answered. The one with the most right answers counts.")


class Task(NamedTuple):
    """A column of the gradebook."""

    part: str  # its lesson, or its kind of sheet
    name: str
    title: str
    starters: tuple[str, ...] = ()  # its cell in each language, before anything is typed


class Mark(NamedTuple):
    task: str  # its name
    correct: bool
    message: str
    answer: str
    is_recorded: bool  # the verdict is from the student's own file, since we never run their code
    exercise: Exercise
    sheet: Sheet | None


def course_tasks(own_lessons: Path | None) -> dict[str, Task]:
    """In the order of the lessons. A teacher's lesson takes the place of ours of that name."""
    ours, own = _lessons(packaged("notebooks")), _lessons(own_lessons) if own_lessons else {}
    tasks: dict[str, Task] = {}
    for lesson, cells in sorted((ours | own).items()):
        part = say("Lesson {file}", file=lesson)
        handed_out = cells + ours.get(lesson, [])  # ours, where the teacher has no such language
        for name, _, heading in cells:
            if name in EXERCISES:
                starters = tuple(cell.code for cell in handed_out if cell.name == name)
                tasks.setdefault(name, Task(part, name, heading or name, starters))
    for name in EXERCISES:
        tasks.setdefault(name, Task(say("In no lesson: {name}", name=name), name, name))
    return tasks


def _lessons(folder: Path) -> dict[str, list[ExerciseCell]]:
    """Each lesson's exercise cells in every language that has it, with the one in use first."""
    cells: dict[str, list[ExerciseCell]] = defaultdict(list)
    for code in sorted(languages(), key=lambda code: code != language()):
        for path in (folder if code == "en" else folder / code).glob("*.ipynb"):
            if not path.name.startswith(DRAFTS):
                cells[path.stem] += _cells(path)
    return cells


def _cells(path: Path) -> list[ExerciseCell]:
    try:
        return list(exercise_cells(json.loads(path.read_bytes())))
    except (ValueError, KeyError, TypeError) as error:
        raise value_error("The lesson {path} is damaged.", path=path) from error


def _part(sheet: Sheet) -> str:
    if sheet.is_own:
        return say("Sheet ({topic}, your table)", topic=sheet.topic)
    return say("Sheet ({topic})", topic=sheet.topic)


def sheet_tasks(sheet: Sheet) -> list[Task]:
    """A question has one column, whichever sheet each student had."""
    part = _part(sheet)
    return [
        Task(
            part,
            say("{sheet} question {n}", sheet=part, n=n),
            say("{n}. {question} (on sheet {seed})", n=n, question=question.text, seed=sheet.seed),
        )
        for n, question in enumerate(sheet.questions, 1)
    ]


def mark(student: Student, tasks: dict[str, Task]) -> dict[str, Mark]:
    """The marks by the name of their task. What is amiss goes into the student's notes."""
    found = _with_one_sheet_a_topic(_best_answers(student), student)
    marks = {each.task: each for each in found}
    typed = [
        c.name for c in student.cells if c.name in tasks and c.code not in tasks[c.name].starters
    ]
    # The site also saves an answer that was only typed. It has no message.
    typed += [r.name for _, r in student.records if r.answer.strip() and not r.message]
    if unchecked := [name for name in typed if name in tasks and name not in marks]:
        student.note(UNCHECKED, *unchecked)
    return marks


def _best_answers(student: Student) -> list[Mark]:
    """One for each exercise, and for each question of each sheet: a right one, or else the last."""
    best: dict[tuple[str, str], Mark] = {}
    first_file: dict[str, str] = {}
    for file, record in student.records:
        try:
            asked = _asked(record)
        except Exception:  # the rows in a record may be anything at all
            student.note(UNKNOWN, record.name[:60])
            continue
        if not (found := _judged(record, *asked)):
            continue
        if record.correct not in (None, found.correct):
            student.note(DISAGREES, record.name)
        if first_file.setdefault(record.name, file) != file:
            student.note(DOUBLED, first_file[record.name], file)
        key = record.name, found.task
        if key not in best or not best[key].correct:
            best[key] = found
    return list(best.values())


def _with_one_sheet_a_topic(marks: list[Mark], student: Student) -> list[Mark]:
    kept = [found for found in marks if not found.sheet]
    parts: dict[str, dict[int, list[Mark]]] = defaultdict(lambda: defaultdict(list))
    for found in marks:
        if found.sheet:
            parts[_part(found.sheet)][found.sheet.seed].append(found)
    for part, sheets in parts.items():
        right = {seed: sum(found.correct for found in sheets[seed]) for seed in sheets}
        kept += sheets[max(sheets, key=lambda seed: (right[seed], len(sheets[seed]), seed))]
        if len(sheets) > 1:
            for seed, n in right.items():
                student.note(SHEETS, say("{sheet} {seed}: {n} right", sheet=part, seed=seed, n=n))
    return kept


def _asked(record: Record) -> tuple[str, Exercise, Sheet | None]:
    """The task that a record is about, its exercise, and its sheet if it has one."""
    if record.name in EXERCISES or not (match := NAME.fullmatch(record.name)):
        return record.name, EXERCISES[record.name], None
    sheet = _sheet(int(match[2]), match[1] or "id3", json.dumps(record.rows), language())
    place = int(match[3]) - 1
    return sheet_tasks(sheet)[place].name, sheet.questions[place].exercise, sheet


@lru_cache(1000)
def _sheet(seed: int, topic: str, rows: str, _language: str) -> Sheet:
    """A sheet from a teacher's table is made again from the rows that its record holds."""
    if len(rows) > 5000:
        raise ValueError  # no sheet has so many rows
    if rows == "null":
        return new_sheet(seed, topic)
    return Sheet(seed, topic, Deal("", "", dict(json.loads(rows))), is_own=True)


def _judged(record: Record, task: str, exercise: Exercise, sheet: Sheet | None) -> Mark | None:
    """None if there is no answer."""
    answer = _literal(record.answer) if isinstance(exercise, TreeAsDict) else record.answer
    if isinstance(exercise, Function) or answer is None:
        if record.correct is None:
            return None
        kind_of_mistake = retold(record.message.split("\n")[0])
        return Mark(task, record.correct, kind_of_mistake, record.answer, True, exercise, sheet)
    if answer is ... or not record.answer.strip():
        return None
    correct, message, _ = exercise.judge(answer)
    return Mark(task, bool(correct), message, record.answer, False, exercise, sheet)


def _literal(code: str) -> Any:
    """The value of `{...}` or `answer = {...}`. None if only running the code would tell."""
    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        match ast.parse(code).body:
            case [ast.Expr(value) | ast.Assign([ast.Name("answer")], value)]:
                return ast.literal_eval(value)
    return None
