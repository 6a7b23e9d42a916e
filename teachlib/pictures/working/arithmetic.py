"""The sums behind a gain, line by line. The figures come from the formulas of measures.py."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping
from typing import Any

from teachlib.learning.gains import Split
from teachlib.measures import ENTROPY, GINI, Impurity, entropy_of_counts, tidy
from teachlib.pictures.trees.layout import condition_of
from teachlib.pictures.working.board import (
    Board,
    Item,
    equation,
    fraction,
    grid,
    squared,
    step,
    words,
)
from teachlib.words import label, later, number, say

MAX_TERMS = 10
STAGES = ["conditional_entropy", "gain", "gain_ratio"]
HEADINGS = {
    ENTROPY: {
        "alone": later("Entropy"),
        "before": later("Entropy before asking"),
        "branches": later("Entropy of each branch"),
        "drop": later("Gain: the entropy before minus the entropy after"),
    },
    GINI: {
        "alone": later("Gini impurity"),
        "before": later("Gini impurity before asking"),
        "branches": later("Gini impurity of each branch"),
        "drop": later("Gain: the impurity before minus the impurity after"),
    },
}


def four_places(value: float) -> str:
    """Four decimals, unless fewer are exact."""
    value = tidy(value)
    return (number(value) if value == round(value, 4) else f"{value:.4f}").replace("-", "−")


def share(part: float, whole: float) -> Item:
    return fraction(number(part, 3), number(whole, 3))


def impurity_sum(impurity: Impurity, of: str, counts: Collection[float]) -> Item:
    """Such as  H(play) = − (5/14) log₂ (5/14) − (9/14) log₂ (9/14) = 0.9403."""
    shares = [share(count, sum(counts)) for count in [n for n in counts if n][:MAX_TERMS]]
    terms: list[Item | str] = [" 1"] if impurity is GINI else []
    for p in shares:
        terms += [" − ", squared(p)] if impurity is GINI else [" − ", p, " log₂ ", p]
    more = " − …" * (sum(map(bool, counts)) > MAX_TERMS)
    name = _named(impurity, of)
    return equation(*name, " =", *terms, more, f" = {four_places(impurity.of_counts(counts))}")


def _named(impurity: Impurity, of: str) -> list[Item | str]:
    return [impurity.symbol if impurity is ENTROPY else words(impurity.symbol), "(", words(of), ")"]


def explain_impurity(counts: Mapping[Any, float], name: str, impurity: Impurity) -> Board:
    rows = [[label(value), count] for value, count in list(counts.items())[:MAX_TERMS]]
    table = grid([name, say("rows")], [*rows, [say("all"), sum(counts.values())]])
    working = impurity_sum(impurity, name, counts.values())
    return Board(
        [step(say("Count the rows"), [table]), step(HEADINGS[impurity]["alone"], [working])]
    )


class Working:
    """The sums for one question. Each method gives one part of them."""

    def __init__(self, split: Split, column: Hashable, target: str, impurity: Impurity) -> None:
        self.column, self.target, self.impurity = column, target, impurity
        self.known, self.n_unknown = split
        self.branches = [branch for branch in self.known.children if branch.counts]
        self.shown, self.hidden = self.branches[:MAX_TERMS], self.branches[MAX_TERMS:]
        self.before = impurity.of_counts(self.known.counts.values())
        self.after = impurity.after([branch.counts.values() for branch in self.branches])
        self.n_rows = self.known.weight + self.n_unknown
        self.gain = tidy((self.before - self.after) * self.known.weight / self.n_rows)

    def counts(self) -> Item:
        classes = list(self.known.counts)[: 2 * MAX_TERMS]
        rows = [(condition_of(branch), branch.counts) for branch in self.shown]
        if self.hidden:
            rest: Counter[Any] = Counter()
            for branch in self.hidden:
                rest.update(branch.counts)
            rows.append((say("{n:,} more branches", n=len(self.hidden)), dict(rest)))
        body = [
            [name, *(float(counts.get(c, 0)) for c in classes), float(sum(counts.values()))]
            for name, counts in [*rows, (say("all"), self.known.counts)]
        ]
        return grid([say("branch"), *map(label, classes), say("rows")], body)

    def before_asking(self) -> Item:
        return impurity_sum(self.impurity, self.target, self.known.counts.values())

    def each_branch(self) -> list[Item]:
        sums: list[Item] = [
            impurity_sum(self.impurity, f"{self.target} | {condition_of(b)}", b.counts.values())
            for b in self.shown
        ]
        if self.hidden:
            sums.append(equation(words(say("… and {n:,} more branches", n=len(self.hidden)))))
        return sums

    def weighted(self) -> Item:
        terms: list[Item | str] = []
        for branch in self.shown:
            own = four_places(self.impurity.of_counts(branch.counts.values()))
            terms += [" + ", share(branch.weight, self.known.weight), f" × {own}"]
        name = _named(self.impurity, f"{self.target} | {self.column}")
        return equation(
            *name, " = ", *terms[1:], " + …" * bool(self.hidden), f" = {four_places(self.after)}"
        )

    def drop(self) -> Item:
        difference = f"{four_places(self.before)} − {four_places(self.after)}"
        gain = f" = {four_places(self.gain)}"
        if self.n_unknown:
            known_share = share(self.known.weight, self.n_rows)
            return equation(words(say("gain")), " = ", known_share, f" × ({difference})", gain)
        adds_up = round(round(self.before, 4) - round(self.after, 4), 4) == round(self.gain, 4)
        remark = words("" if adds_up else "  " + say("(worked before rounding)"))
        return equation(words(say("gain")), f" = {difference}", gain, remark)

    def price(self, n_cuts: int, gain_left: float) -> Item:
        price = " − ", share(1, self.n_rows), f" × log₂ {n_cuts}"
        return equation(
            words(say("gain")),
            f" = {four_places(self.gain)}",
            *price,
            f" = {four_places(gain_left)}",
        )

    @property
    def sizes(self) -> list[float]:
        return [*(branch.weight for branch in self.branches), self.n_unknown]

    def split_information(self) -> Item:
        return impurity_sum(ENTROPY, str(self.column), self.sizes)

    def ratio(self, gain: float) -> Item:
        if not (bits := entropy_of_counts(self.sizes)):
            return equation(words(say("one branch only, so gain ratio = 0")))
        ratio = fraction(four_places(gain), four_places(bits))
        return equation(words(say("gain ratio")), " = ", ratio, f" = {four_places(gain / bits)}")


def explain_split(
    split: Split, column: Hashable, target: str, impurity: Impurity, upto: str
) -> Board:
    if not split.stump.counts:
        return Board([say("Every value of {column} is missing, so its gain is 0.", column=column)])
    working, headings = Working(split, column, target, impurity), HEADINGS[impurity]
    counting = say("Count the rows")
    sizes = say("Split information: the entropy of the branch sizes")
    if split.n_unknown:
        n_known = number(split.stump.weight)
        counting = say("Count the {n} rows whose {column} is known", n=n_known, column=column)
        sizes = say(
            "Split information: the entropy of the branch sizes, with the unknown rows as one "
            "more branch"
        )
    steps = [
        step(counting, [working.counts()]),
        step(headings["before"], [working.before_asking()]),
        step(headings["branches"], working.each_branch()),
        step(say("Weight each branch by its share of the rows"), [working.weighted()]),
    ]
    if upto != "conditional_entropy":
        steps.append(step(headings["drop"], [working.drop()]))
    if upto == "gain_ratio" and impurity is ENTROPY:
        steps.append(step(sizes, [working.split_information()]))
        steps.append(step(say("Gain ratio"), [working.ratio(working.gain)]))
    return Board(steps)
