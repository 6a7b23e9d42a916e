"""Lesson 00. Spoilers!"""

from teachlib.course.exercises import Number
from teachlib.words import later

EXERCISES = {
    "warm_up": Number(
        5,
        {
            16: later("That is how many are left after one question. Keep halving."),
            31: later("That is asking about one animal at a time. Halve them instead."),
        },
        hint=later("Halve 32 until one is left, and count the halvings."),
        solution=later("32, 16, 8, 4, 2, 1. That is five halvings, because 2 ** 5 = 32."),
    ),
}
