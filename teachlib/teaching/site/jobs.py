"""What a page can ask of Python. This runs in the reader's browser, with NumPy alone."""

import json
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from typing import Any

import teachlib as tl
from teachlib.course.exercises import EXERCISES
from teachlib.course.exercises.kinds import Exercise
from teachlib.pictures.page import Picture, listing
from teachlib.pictures.svg import escape, tag
from teachlib.teaching.site import cells, own_code
from teachlib.teaching.site.forms import exercise_form
from teachlib.words import say

TREE_STARTER = '# {"size": {"big": "yes",\n#           "small": "no"}}\nanswer = ...'


def do(job: str, details: str, show: Callable[[str], Any], file: Any = None) -> str:
    """JSON in and JSON out. `show` takes what is printed, and `file` is a table's bytes."""
    arguments = json.loads(details)
    if file is not None:
        arguments["file"] = file.to_bytes()
    tl.language(arguments.pop("language", "en"))
    if own_code.IN_BROWSER.is_dir():  # only the first time, since loading moves into it
        own_code.load(own_code.IN_BROWSER)
    work: Any = {"ready": dict, "number": number, "code": code, "sheet": sheet}.get(job)
    # The other jobs are imported when they are wanted, so that the first check comes sooner.
    work = work or getattr(import_module("teachlib.teaching.site.your_table"), job)
    printer = cells.Printer(show)
    try:
        with redirect_stdout(printer), redirect_stderr(printer):
            return json.dumps(work(**arguments))
    except ValueError as error:  # teachlib's way of saying what is wrong with an input
        return json.dumps({"error": str(error)})


def _exercise(name: str = "", seed: str = "", topic: str = "", question: int = 0) -> Exercise:
    if name:
        return EXERCISES[name]
    return tl.practice(int(seed), topic).questions[question - 1].exercise


def number(answer: str, exercise: dict[str, Any]) -> dict[str, Any]:
    """Judge typed arithmetic, such as 267/(267+168)."""
    correct, message, _ = _exercise(**exercise).judge(answer)
    return {"correct": correct, "message": message}


def code(answer: str, exercise: dict[str, Any], earlier: list[str], judged: str) -> dict[str, Any]:
    """Run the reader's cell after the earlier ones, and judge what it calls `judged`."""
    names = cells.lesson_names(earlier)
    names.pop(judged, None)
    try:
        value = cells.run(answer, names)
        if judged.isidentifier() and judged not in names:
            message = say("The check looks for {name}. Keep that name.", name=judged)
            return {"correct": False, "message": message}
        shown = value.html if isinstance(value, Picture) else ""
        if value is not None and not shown:
            print(repr(value))
        printed = cells.keep_printing(names)
        verdict = _exercise(**exercise).feedback(eval(judged, names))
    except BaseException as error:
        report = listing(cells.error_report(error))
        return {"correct": False, "message": cells.advice(error), "html": report}
    if verdict.evidence:
        shown += verdict.evidence.html
    else:  # the evidence would have had what was printed on its one case
        print(*printed.getvalue().splitlines(keepends=True)[:12], sep="", end="")
    return {"correct": verdict.correct, "message": verdict.message, "html": shown}


def sheet(seed: str, topic: str) -> dict[str, str]:
    """A practice sheet with a form for each question. The seed is text, as it may be very long."""
    made = tl.practice(int(seed), topic)
    starter = "# " + say("For example:") + "\n" + TREE_STARTER
    forms = ""
    for number, question in enumerate(made.questions, 1):
        which = {"seed": seed, "topic": topic, "question": number}
        forms += f'<div class="question"><h3>{number}. {escape(question.text)}</h3></div>'
        forms += exercise_form(question.exercise, made.name(number), starter, which)
    return {"html": tag("h2", escape(made.title)) + made.opening + forms, "key": made.key.html}
