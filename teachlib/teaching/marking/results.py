"""A class's marks, as a gradebook and as a page for planning the next lecture."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from itertools import chain
from statistics import mode
from typing import Any, NamedTuple

from jinja2 import Environment

from teachlib.course.exercises import EXERCISES, numbers
from teachlib.course.exercises.functions import Function
from teachlib.course.exercises.typed import read_number
from teachlib.teaching.marking.hand_ins import Student
from teachlib.teaching.marking.judging import Mark, Task, mark, sheet_tasks
from teachlib.words import language, number, say, sentences

N_AT_A_GLANCE = 5


class Mistake(NamedTuple):
    message: str
    answer: str  # the commonest, if all had the same question and it is short
    marks: dict[str, Mark]  # by student


@dataclass(eq=False)
class Tally:
    """How the class did at one task."""

    task: Task
    marks: dict[str, Mark]  # by student

    @property
    def right(self) -> dict[str, Mark]:
        return {name: found for name, found in self.marks.items() if found.correct}

    @property
    def n_wrong(self) -> int:
        return len(self.marks) - len(self.right)

    @cached_property
    def is_recorded(self) -> bool:
        is_code = isinstance(EXERCISES.get(self.task.name), Function)
        return is_code or any(found.is_recorded for found in self.marks.values())

    def mistakes(self) -> list[Mistake]:
        """The commonest first. A wrong number that several share is a mistake of its own."""
        wrong = {name: found for name, found in self.marks.items() if not found.correct}
        times = Counter(map(_short_answer, wrong.values()))
        groups: dict[tuple[str, str], dict[str, Mark]] = defaultdict(dict)
        for name, found in wrong.items():
            if found.message != str(numbers.NOT_YET):
                groups[found.message.split("\n")[0], ""][name] = found
            else:  # the check has no name for it
                answer = _short_answer(found)
                groups["", answer if times[answer] > 1 else ""][name] = found
        listed = [
            Mistake(message, mode(map(_short_answer, marks.values())) if message else answer, marks)
            for (message, answer), marks in groups.items()
        ]
        return sorted(listed, key=lambda m: (not (m.message or m.answer), -len(m.marks)))


def _short_answer(found: Mark) -> str:
    if found.is_recorded or found.sheet:
        return ""
    value = read_number(found.answer) if isinstance(found.exercise, numbers.Number) else None
    return found.answer[:20] if value is None else number(value, 3)[:20]


class Results:
    def __init__(self, students: list[Student], tasks: dict[str, Task]) -> None:
        self.marks = {s.name: mark(s, tasks) for s in students if s.has_files}
        self.students = students
        for found in chain.from_iterable(each.values() for each in self.marks.values()):
            if found.sheet and found.task not in tasks:  # the first sheet lends its wording
                tasks = tasks | {task.name: task for task in sheet_tasks(found.sheet)}
        parts: dict[str, list[Tally]] = defaultdict(list)
        for name, task in tasks.items():
            marks = {student: each[name] for student, each in self.marks.items() if name in each}
            parts[task.part].append(Tally(task, marks))
        # A lesson is left out if nobody answered any of it.
        self.parts = {part: each for part, each in parts.items() if any(t.marks for t in each)}
        self.tallies = [tally for each in self.parts.values() for tally in each]

    def gradebook(self) -> list[list[Any]]:
        rows = [self._row(student) for student in self.students if student.has_files]
        return [list(rows[0]), *(list(row.values()) for row in rows)]

    def _row(self, student: Student) -> dict[str, Any]:
        """{heading: cell}. 1 is right, 0 is wrong, and an empty cell is not answered."""
        marks = self.marks[student.name]
        right = {task for task, found in marks.items() if found.correct}
        cells: dict[str, Any] = {say("right"): len(right), say("answered"): len(marks)}
        for part, tallies in self.parts.items():
            tasks = {tally.task.name for tally in tallies}
            if not tasks & EXERCISES.keys():  # then they are a sheet's
                seeds = [
                    found.sheet.seed
                    for found in marks.values()
                    if found.sheet and found.task in tasks
                ]
                cells[say("{sheet} number", sheet=part)] = seeds[0] if seeds else ""
            cells[say("{part} (of {n})", part=part, n=len(tasks))] = len(tasks & right)
        for tally in self.tallies:
            task = tally.task.name
            heading = say("{exercise} (recorded)", exercise=task) if tally.is_recorded else task
            if heading in (say("student"), say("right"), say("answered"), say("notes")):
                heading = say("{name} (exercise)", name=task)  # or it would replace that column
            cells[heading] = int(task in right) if task in marks else ""
        if student.notes and not marks:  # a hand-in that could not be read has not earned a 0
            cells = dict.fromkeys(cells, "")
        notes = [f"{said} ({', '.join(at)})" if at else said for said, at in student.notes.items()]
        return {say("student"): student.name} | cells | {say("notes"): sentences(*notes)}

    def commonest_mistakes(self) -> list[tuple[str, int, list[Tally]]]:
        """One slip, such as the natural logarithm, shows in many exercises. Students count once."""
        who: dict[str, set[str]] = defaultdict(set)
        where: dict[str, list[Tally]] = defaultdict(list)
        for tally in self.tallies:
            for message, _, marks in tally.mistakes():
                if any(message in _named_slips(found) for found in marks.values()):
                    who[message] |= set(marks)
                    where[message].append(tally)
        ranked = sorted(who, key=lambda message: -len(who[message]))[:N_AT_A_GLANCE]
        return [(message, len(who[message]), where[message]) for message in ranked]

    def hardest(self) -> list[Tally]:
        missed = [tally for tally in self.tallies if tally.n_wrong]
        return sorted(missed, key=lambda tally: -tally.n_wrong)[:N_AT_A_GLANCE]

    def notes(self) -> dict[str, list[tuple[str, str]]]:
        """What is amiss, and with whose files."""
        notes = defaultdict(list)
        for student in self.students:
            for said, at in student.notes.items():
                notes[said].append((student.name, ", ".join(at)))
        return notes

    def report(self) -> bytes:
        template = files(__package__).joinpath("report.html").read_text("utf-8")
        page = Environment(autoescape=True).from_string(template)
        return page.render(results=self, say=say, language=language()).encode(errors="replace")


def _named_slips(found: Mark) -> list[str]:
    return [str(why).split("\n")[0] for why in getattr(found.exercise, "mistakes", {}).values()]
