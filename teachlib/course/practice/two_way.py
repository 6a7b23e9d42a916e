"""The questions on thresholds and on Gini, where a column offers several two-way tests."""

from collections import Counter
from itertools import pairwise

from teachlib.course.exercises import numbers, slips
from teachlib.course.practice import questions as q
from teachlib.course.practice.deals import Rows
from teachlib.course.practice.questions import Question, require
from teachlib.learning.algorithms import CARTAlgorithm, ID3Algorithm
from teachlib.learning.fitting import Model
from teachlib.learning.gains import Split
from teachlib.learning.reasons import rows_at
from teachlib.measures import GINI, entropy_of_counts, price_of_cuts
from teachlib.nodes import PRINTED, Condition, Node
from teachlib.pictures.page import embedded, paragraph
from teachlib.pictures.tables import html_table
from teachlib.pictures.working.arithmetic import Working, four_places, impurity_sum
from teachlib.pictures.working.why import where
from teachlib.words import amount, say

Tests = dict[Condition, Working]


def _tests(model: Model, rows: Rows, node: Node, column: str) -> Tests:
    """Every way to divide a node's rows in two by this column. One of them must clearly win."""
    here = [(rows[column][row], rows[model.target][row]) for row in rows_at(model, node)]
    values = sorted({value for value, _ in here})
    if isinstance(values[0], str):
        ones = values if len(values) > 2 else values[:-1]  # two values give one test
        tests = [Condition(column, "=", value) for value in ones]
    else:
        middles = [float(f"{(low + high) / 2:.15g}") for low, high in pairwise(values)]
        tests = [Condition(column, "<=", middle) for middle in middles]
    workings = {}
    for test in tests:
        stump = Node(node.counts, None)
        for side in (test, test._replace(relation=">" if test.is_cut else "!=")):
            stump.add(side, Node(dict(Counter(sorted(y for x, y in here if side.holds(x)))), None))
        workings[test] = Working(Split(stump, 0), column, str(model.target), model.impurity)
    if tests and column == node.column:
        q.require_a_clear_winner(working.gain for working in workings.values())
    return workings


def _listed(tests: Tests) -> str:
    """A line for each test: the classes on each side, and what it leaves."""
    table = []
    for test, working in tests.items():
        sides = map(q.census, working.branches)
        table.append([test.text(PRINTED), *sides, working.after, working.gain])
    left = say("{symbol} after", symbol=working.impurity.symbol)
    header = [say("test"), say("rows that pass"), say("the others"), left, say("gain")]
    return html_table(header, table)


def _best(tests: Tests) -> Condition:
    return max(tests, key=lambda test: tests[test].gain)


def on_thresholds(rows: Rows) -> list[Question]:
    # Every leaf must be pure. That fails if two rows differ only in class, which is quick to see.
    cases = set(zip(*rows.values(), strict=True))
    require(len({case[:-1] for case in cases}) == len(cases))
    model, (root, second) = q.grown(rows, ID3Algorithm(thresholds=True), most_tests=2)
    name, other = model.columns
    require(model.root.column == name and len(set(rows[other])) > 1)
    require(not any(leaf.errors for leaf in model.root.leaves()))
    cuts, below = _tests(model, rows, model.root, name), _tests(model, rows, second.node, name)
    require(len(cuts) >= 3)
    best = cuts[_best(cuts)]
    trial = [cut for cut in cuts if cuts[cut] is not best][len(cuts) // 2]
    on_trial = say("What is the gain of the test {test}?", test=trial.text(PRINTED))
    finish = say(
        "Finish the tree. A number can be asked again. Name the branches “<= t” and “> t”."
    )
    rest = q.contest(model, second) + (_listed(below) if len(below) > 1 else "")
    return [
        q.class_entropy(model),
        _how_many_cuts(name, rows[name]),
        q.gain_of(on_trial, cuts[trial]),
        _best_cut(name, rows[name], cuts),
        q.gain_of(say("What is its gain?"), best)._replace(working=q.lines(best.drop())),
        q.column_gain(q.working_of(model, root, root.entrants[1])),
        q.whole_tree(finish, model, rest),
        _after_the_price(best.gain, len(cuts), len(rows[name])),
    ]


def _how_many_cuts(column: str, cells: list[float]) -> Question:
    values = [amount(value) for value in sorted(set(cells))]
    return q.a_number(
        say("How many thresholds are there to try on “{column}”?", column=column),
        len(values) - 1,
        {
            len(cells) - 1: say("Equal values cannot be cut apart."),
            len(values): say("Count the places between the values."),
        },
        say("There is one between each two different values that are neighbours."),
        paragraph(say("The different values are {values}.", values=", ".join(values))),
    )


def _best_cut(column: str, cells: list[float], cuts: Tests) -> Question:
    best, values = _best(cuts), sorted(set(cells))
    mistakes = {cut.value: say("Another cut gains more.") for cut in cuts if cut != best}
    mistakes |= dict.fromkeys(values, say("A threshold here lies midway between two values."))
    exercise = numbers.Number(
        best.value,
        mistakes,
        tolerance=min(high - low for low, high in pairwise(values)) / 100,
        hint=say("Sort the rows by their value, and find the gain of each cut."),
        solution=say("Answer: {answer}.", answer=amount(best.value)),
    )
    text = say("Which threshold on “{column}” gains most?", column=column)
    return Question(text, exercise, _listed(cuts))


def _after_the_price(gain: float, n_cuts: int, n_rows: int) -> Question:
    price = float(price_of_cuts(n_cuts, n_rows))
    return q.a_number(
        say(
            "C4.5 takes log₂(T) / N off the gain of the best of T thresholds on N rows. With the "
            "T of question 2, what is left of the gain of question 5?"
        ),
        gain - price,
        {price: say("That is the price. Take it off the gain.")},
        say("N is the number of rows in the table. What is left may be below 0."),
        paragraph(f"{four_places(gain)} − log₂({n_cuts}) / {n_rows} = {four_places(gain - price)}"),
    )


def on_gini(rows: Rows) -> list[Question]:
    model, (root, second, *deeper) = q.grown(rows, CARTAlgorithm())
    require(sum(child.errors > 0 for child in model.root.children) == 1)
    next_column = say("Which does it ask next, in the mixed branch?")
    rest = "".join(_gini_contest(model, rows, decision.node) for decision in deeper)
    return [
        _class_gini(model),
        *(_least_left(name, _tests(model, rows, model.root, name)) for name in model.columns),
        q.best_column(say("Which column does CART ask at the root?"), root),
        q.best_column(next_column, second, _gini_contest(model, rows, second.node)),
        q.a_number(
            say("Finish the CART tree. How many leaves has it?"),
            model.n_leaves,
            {},
            say("Go on until each leaf is pure, or no test divides its rows."),
            rest + embedded(q.drawn(model)),
        ),
    ]


def _class_gini(model: Model) -> Question:
    counts = model.root.counts.values()
    return q.a_number(
        say("What is the Gini impurity of “{target}”?", target=model.target),
        GINI.of_counts(counts),
        {
            entropy_of_counts(counts): say("That is the entropy. Gini has no logarithm."),
            1 - GINI.of_counts(counts): say("That is the sum of the squares. Take it from 1."),
        },
        say("Square each class's share, add the squares, and take the sum from 1."),
        q.lines(impurity_sum(GINI, str(model.target), counts)),
    )


def _least_left(column: str, tests: Tests) -> Question:
    require(tests)
    best = tests[_best(tests)]
    mistakes: q.Mistakes = {
        **{working.after: say("Another value leaves less.") for working in tests.values()},
        q.unweighted(best.branches, GINI): slips.UNWEIGHTED,
        best.gain: say("That is the impurity that has gone. Give what is left."),
    }
    listed = _listed(tests) if len(tests) > 1 else ""
    return q.a_number(
        say("What weighted Gini impurity does the best test on “{column}” leave?", column=column),
        best.after,
        mistakes,
        say("Try each value against the rest. Weight each side by its share of the rows."),
        listed + (q.written_out(best) if len(tests) < 4 else ""),  # if the page has room
    )


def _gini_contest(model: Model, rows: Rows, node: Node) -> str:
    """The working at a node under the root."""
    tests: Tests = {}
    for name in model.columns:
        tests |= _tests(model, rows, node, name)
    before = impurity_sum(GINI, f"{model.target} | {where(node)}", node.counts.values())
    return q.lines(before) + _listed(tests)
