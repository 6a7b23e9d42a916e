"""The `teachlib-mark` command."""

import sys
from pathlib import Path

from teachlib.teaching.command_line import new_parser, reason
from teachlib.teaching.files import as_csv, write_files
from teachlib.teaching.marking.hand_ins import read_class
from teachlib.teaching.marking.judging import course_tasks
from teachlib.teaching.marking.results import Results
from teachlib.teaching.own_course import load_course
from teachlib.words import later, plural, say, value_error

PURPOSE = later(
    "Mark saved notebooks and the site's answer files. No student's code is run. This is for "
    "learning, and not for exams: the solutions come with the course."
)


def main(arguments: list[str] | None = None) -> None:
    parser = new_parser("teachlib-mark", PURPOSE, arguments)
    add = parser.add_argument
    students = say("a folder or zip, with a file or a subfolder named for each student")
    add("folder", type=Path, metavar="FOLDER", help=students)
    add("out", type=Path, metavar="OUT", help=say("the folder for gradebook.csv and report.html"))
    add("--lessons", type=Path, metavar="FOLDER", help=say("your own lessons and course.py"))
    options = parser.parse_args(arguments)
    folder, out, lessons = options.folder, options.out, options.lessons
    if lessons and lessons.resolve().is_relative_to(folder.resolve()):
        parser.error(say("--lessons runs its course.py, so it must not be among the hand-ins"))
    try:
        if lessons:
            load_course(lessons)
        results = Results(read_class(folder, out), course_tasks(lessons))
        if not results.marks:
            raise value_error(
                "{folder} has no notebook, answer file or subfolder to mark.", folder=folder
            )
        files = {"gradebook.csv": as_csv(results.gradebook()), "report.html": results.report()}
        write_files(out, files)
    except (ValueError, OSError) as error:
        sys.exit(say("Nothing was marked. {error}", error=reason(error)))
    lines = []
    for said, whose in results.notes().items():
        lines += [said, *(f"  {name}: {at}".removesuffix(": ") for name, at in whose)]
    students = plural(len(results.marks), "{n} student", "{n} students")
    exercises = plural(len(results.tallies), "{n} exercise", "{n} exercises")
    lines.append(say("Marked {students} and {exercises}.", students=students, exercises=exercises))
    lines += [say("Wrote {path}", path=out / name) for name in files]
    for line in lines:  # a name may hold letters that a terminal would obey
        print("".join(letter if letter.isprintable() else " " for letter in line))
