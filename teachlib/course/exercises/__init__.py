"""Checking answers. The questions are in the lessons; the checks are in by_lesson/.

Readers' saved lessons call these names, so a name is never removed or given to another question.
"""

import importlib
import pkgutil
from typing import Any

from teachlib.course.exercises import by_lesson
from teachlib.course.exercises.functions import Function
from teachlib.course.exercises.kinds import Choice, Exercise, Feedback
from teachlib.course.exercises.numbers import H, Number, Share, bits, gained
from teachlib.words import say, value_error

__all__ = ["Choice", "Function", "H", "Number", "Share", "bits", "gained"]  # for by_lesson/

EXERCISES: dict[str, Exercise] = {}
for lesson in pkgutil.iter_modules(by_lesson.__path__, prefix=f"{by_lesson.__name__}."):
    EXERCISES |= importlib.import_module(lesson.name).EXERCISES
OF_THE_COURSE = frozenset(EXERCISES)


def check(name: str, answer: Any = ...) -> Feedback:
    """Judge an answer to the exercise of this name, and offer its hint and solution."""
    if not isinstance(name, str) or name not in EXERCISES:
        raise value_error(
            "There is no exercise {name!r}. Leave the name as the lesson has it.", name=name
        )
    return EXERCISES[name].feedback(answer, name)


def exercise(name: str, judged_by: Exercise) -> None:
    """Add an exercise of your own, so that a lesson can call tl.check(name, answer)."""
    if not isinstance(name, str) or not isinstance(judged_by, Exercise):
        raise TypeError(say("Give a name, and then a Number, a Choice or a Function."))
    if name in OF_THE_COURSE:
        raise value_error(
            "The course has an exercise {name!r} already. Choose another name.", name=name
        )
    EXERCISES[name] = judged_by
