"""Lesson 12. Spoilers!"""

from teachlib.course.exercises import Choice
from teachlib.words import later

EXERCISES = {
    "fold_by_fold": Choice(
        "b",
        {
            "a": later(
                "The scores change from fold to fold, but they change together. Subtract them."
            ),
            "c": later(
                "A's best fold beats B's worst, but those two scores come from different rows."
            ),
        },
        hint=later("Work out B - A in each fold. How much do those differences vary?"),
        solution=later(
            "(b). The differences are 2, 3, 2 and 3. Their mean is 2.5, and their standard error "
            "is only 0.29. Each tree's own standard deviation does not matter."
        ),
    ),
    "order_of_steps": Choice(
        "b",
        {
            "a": later("Q came second, when P had already repaired most of the errors."),
            "c": later("Nothing here shows Q without P. It could be small, or it could be large."),
        },
        hint=later("On the penguins, what does the gain ratio add alone? And after thresholds?"),
        solution=later(
            "(b). Two improvements can repair the same errors, and then the first one gets the "
            "credit. Add each one alone, and take each one away alone."
        ),
    ),
    "textbook_c45": Choice(
        "a",
        {
            "b": later(
                "That is the whole program. Its safeguards and pruning can change the tree."
            ),
            "c": later(
                "That is CART with entropy. It has two branches at each node, and no gain ratio."
            ),
        },
        hint=later("That definition changes only one thing in ID3."),
        solution=later("(a). In an exam, use the definition of your own textbook."),
    ),
    "within_noise": Choice(
        "b",
        {
            "a": later("The gap is far smaller than the change from fold to fold."),
            "c": later("Accuracy cannot separate them, but size can."),
        },
        hint=later("Compare the gap between the averages with the spread."),
        solution=later(
            "(b). A gap of 0.4 points is lost in a spread of 3, and the small tree is far easier "
            "to read. A better way is to compare the two trees fold by fold."
        ),
        retired=True,
    ),
    "what_is_c45": Choice(
        "c",
        {
            "a": later(
                "李航's algorithm 5.3 and many other texts do define C4.5 so. This question means "
                "Quinlan's whole program, which also has cuts, fractional rows and pruning."
            ),
            "b": later(
                "That is CART with entropy as its impurity: two-way splits and no gain ratio."
            ),
        },
        hint=later("Look back at the table that compares the three algorithms."),
        solution=later("(c). The ratio is only one of several changes."),
        retired=True,
    ),
}
