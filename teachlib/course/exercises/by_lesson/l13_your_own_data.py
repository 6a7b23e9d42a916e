"""Lesson 13. Spoilers!"""

from teachlib.course.exercises import Choice, Share
from teachlib.words import later

EXERCISES = {
    "read_confusion": Share(
        4 / 10,
        {
            0.92: later("That is the accuracy over all the rows."),
            4 / 6: later(
                "That is the share of the alarms that were true. Start from the 10 real faults."
            ),
        },
        hint=later("Use only the row of the parts that really were faulty."),
        solution=later(
            "4 of the 10, or 0.4. The accuracy of 92% hides this, and the baseline is already 90%."
        ),
    ),
    "numbers_as_codes": Choice(
        "c",
        {
            "a": later("Age is an amount: a cut such as age <= 30 means something."),
            "b": later("More hours is more, so cuts make sense."),
        },
        hint=later('For which column is "less than 12" meaningless?'),
        solution=later(
            "(c). Shirt 11 is not a little less than shirt 12. These numbers are only names."
        ),
    ),
    "too_good": Choice(
        "b",
        {
            "a": later("Would you know about the refund at the time when you need the prediction?"),
            "c": later("Pruning keeps a test that works, and on this table it does work."),
        },
        hint=later("When does that column get filled in?"),
        solution=later(
            "(b). The column is a result of the class, so it will be empty for every new order."
        ),
    ),
}
