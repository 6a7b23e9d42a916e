"""The questions on thresholds and on Gini, where a column offers several two-way tests."""

from collections import Counter
from itertools import pairwise

from teachlib.course.exercises import numbers, slips
from teachlib.course.practice import questions as q
from teachlib.course.practice.deals import Rows
from teachlib.course.practice.questions import Paper, Question, require
from teachlib.learning.algorithms import CARTAlgorithm, ID3Algorithm
from teachlib.learning.fitting import Model
from teachlib.learning.gains import Split
from teachlib.learning.reasons import Decision, rows_at
from teachlib.measures import GINI, entropy_of_counts, price_of_cuts
from teachlib.nodes import PRINTED, Condition, Node
from teachlib.pictures.page import paragraph
from teachlib.pictures.tables import html_table
from teachlib.pictures.working.arithmetic import Working, figure, impurity_sum
from teachlib.pictures.working.why import where
from teachlib.words import amount, say


def _tests(model: Model, rows: Rows, node: Node, column: str) -> dict[Condition, Working]:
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


def _listed(tests: dict[Condition, Working]) -> str:
    """A line for each test: the classes on each side, and what it leaves."""
    table = []
    for test, working in tests.items():
        sides = map(q.census, working.branches)
        table.append([test.text(PRINTED), *sides, working.after, working.gain])
    left = say("{symbol} after", symbol=working.impurity.symbol)
    header = [say("test"), say("rows that pass"), say("the others"), left, say("gain")]
    return html_table(header, table)


def _best(tests: dict[Condition, Working]) -> Condition:
    return max(tests, key=lambda test: tests[test].gain)


def on_thresholds(rows: Rows) -> Paper:
    model, (root, second) = q.grown(rows, ID3Algorithm(thresholds=True), most_tests=2)
    name, other = model.columns
    require(model.root.column == name and len(set(rows[other])) > 1)
    require(not any(leaf.errors for leaf in model.root.leaves()))
    cuts = _tests(model, rows, model.root, name)
    require(len(cuts) >= 3)
    best, n_rows = _best(cuts), len(rows[name])
    trial = [cut for cut in cuts if cut != best][len(cuts) // 2]
    gain, price = cuts[best].gain, float(price_of_cuts(len(cuts), n_rows))
    values = sorted(set(rows[name]))
    step = min(high - low for low, high in pairwise(values))
    threshold = numbers.Number(
        best.value,
        dict.fromkeys([cut.value for cut in cuts if cut != best], say("Another cut gains more."))
        | dict.fromkeys(values, say("A threshold here lies midway between two values.")),
        tolerance=step / 100,
        hint=say("Sort the rows by their value, and find the gain of each cut."),
        solution=say("Answer: {answer}.", answer=amount(best.value)),
    )
    best_gain = q.gain_of(say("What is its gain?"), cuts[best])
    listed = ", ".join(map(amount, values))
    below = _tests(model, rows, second.node, name)
    questions = [
        q.class_entropy(model),
        q.figure(
            say("How many thresholds are there to try on “{column}”?", column=name),
            len(cuts),
            {
                n_rows - 1: say("Equal values cannot be cut apart."),
                len(values): say("Count the gaps."),
            },
            say("There is one between each two different values that are neighbours."),
            paragraph(say("The different values are {values}.", values=listed)),
        ),
        q.gain_of(
            say("What is the gain of the test {test}?", test=trial.text(PRINTED)), cuts[trial]
        ),
        Question(
            say("Which threshold on “{column}” gains most?", column=name), threshold, _listed(cuts)
        ),
        best_gain._replace(working=q.lines(cuts[best].drop())),
        q.column_gain(q.sums(model, root, root.entrants[1])),
        q.whole_tree(
            say(
                "Finish the tree. A number can be asked again. Name the branches “<= t” and “> t”."
            ),
            model,
            q.contest(model, second) + (_listed(below) if len(below) > 1 else ""),
        ),
        q.figure(
            say(
                "C4.5 takes log₂(T) / N off the gain of the best of T thresholds on N rows. With "
                "the T of question 2, what is left of the gain of question 5?"
            ),
            gain - price,
            {price: say("That is the price. Take it off the gain.")},
            say("N is the number of rows in the table. What is left may be below 0."),
            paragraph(f"{figure(gain)} − log₂({len(cuts)}) / {n_rows} = {figure(gain - price)}"),
        ),
    ]
    return Paper(questions)


def on_gini(rows: Rows) -> Paper:
    model, (root, second, *deeper) = q.grown(rows, CARTAlgorithm())
    counts = model.root.counts.values()
    questions = [
        q.figure(
            say("What is the Gini impurity of “{target}”?", target=model.target),
            GINI.of_counts(counts),
            {
                entropy_of_counts(counts): say("That is the entropy. Gini has no logarithm."),
                1 - GINI.of_counts(counts): say("That is the sum of the squares. Take it from 1."),
            },
            say("Square each class's share, add the squares, and take the sum from 1."),
            q.lines(impurity_sum(GINI, str(model.target), counts)),
        )
    ]
    for name in model.columns:
        require(tests := _tests(model, rows, model.root, name))
        best = tests[_best(tests)]
        mistakes: q.Mistakes = {
            **{working.after: say("Another value leaves less.") for working in tests.values()},
            q.unweighted(best.branches, GINI): slips.UNWEIGHTED,
            best.gain: say("That is the impurity that has gone. Give what is left."),
        }
        questions.append(
            q.figure(
                say(
                    "What weighted Gini impurity does the best test on “{column}” leave?",
                    column=name,
                ),
                best.after,
                mistakes,
                say("Try each value against the rest. Weight each side by its share of the rows."),
                _listed(tests) * (len(tests) > 1) + (q.written_out(best) if len(tests) < 4 else ""),
            )
        )

    def contest(decision: Decision) -> str:
        node = decision.node
        each = [_tests(model, rows, node, name) for name in model.columns]
        before = impurity_sum(GINI, f"{model.target} | {where(node)}", node.counts.values())
        return q.lines(before) + _listed({test: w for tests in each for test, w in tests.items()})

    require(sum(child.errors > 0 for child in model.root.children) == 1)
    leaves = q.figure(
        say("Finish the CART tree. How many leaves has it?"),
        model.n_leaves,
        {},
        say("Go on until each leaf is pure, or no test divides its rows."),
        "".join(map(contest, deeper)) + q.drawn(model).inline(),
    )
    questions += [
        q.best_column(say("Which column does CART ask at the root?"), root),
        q.best_column(say("Which does it ask next, in the mixed branch?"), second, contest(second)),
        leaves,
    ]
    return Paper(questions)
