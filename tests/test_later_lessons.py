"""The explorers of lessons 11 and 12, and whether lessons 08 to 13 hold with other shuffles."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_predict, cross_val_score

import teachlib as tl
from teachlib.course.explorers.gallery import improvements, replace_or_raise
from teachlib.reading.bundled import bundled
from teachlib.tables.cells import Cells
from tests.tables import load_split

TABLES = ["penguins", "votes", "soybean"]


def folds(seed=0):
    return StratifiedKFold(8, shuffle=True, random_state=seed)


# The book's accuracies of 42.9%, 57.1% and 71.4% are 3, 4 and 5 melons.
@pytest.mark.parametrize(
    ("when", "steps"),
    [
        ("before", [("脐部", 5, 3, "ask it"), ("色泽", 4, 5, "stop"), ("根蒂", 5, 5, "stop")]),
        ("after", [("纹理", 3, 4, "prune"), ("色泽", 4, 4, "stays"), ("根蒂", 4, 4, "stays"), ("色泽", 4, 5, "prune"), ("脐部", 5, 3, "stays")]),
    ],
)  # fmt: skip
def test_the_melons_are_pruned_as_in_the_book(when, steps):
    for step, (column, asked, as_leaf, verdict) in enumerate(steps, 1):
        said = repr(tl.explore.validation_pruning(when=when, step=step))
        assert re.match(f"{column}.* gets {asked} of 7 .* and {as_leaf} with .*{verdict}", said)
    end = tl.explore.validation_pruning(when=when, step=len(steps) + 1)
    assert repr(end) == "The full tree gets 3 of 7 right, and the pruned tree gets 5."


@pytest.mark.parametrize(
    ("games", "humid", "decision", "said"),
    [
        (0, True, "raise a branch", "raises"),
        (0, False, "keep", "keeps"),
        (4, True, "replace by a leaf", "replaces"),
    ],
)
def test_the_three_charges_are_those_of_a_fitted_tree(games, humid, decision, said):
    days = [("no", "no", day.game) for day in replace_or_raise.DRY]
    days += [("no", "yes", day.game) for day in replace_or_raise.HUMID]
    days += [("yes", "yes" if humid else "no", number < games) for number in range(4)]
    table = pd.DataFrame(days, columns=["windy", "humid", "game"])
    steps = tl.C45().fit(table[["windy", "humid"]], table.game).why_pruned().table
    root = steps[steps.node == "the root"].iloc[0]
    caption = repr(tl.explore.replace_or_raise(games=games, humid=humid))
    charges = [f"{charge:.2f}" for charge in (root.as_subtree, root.as_leaf, root.as_raised)]
    assert (root.test, root.decision) == ("windy", decision)
    assert re.findall(r"\d+\.\d\d", caption) == charges and said in caption


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize(
    ("using", "model"),
    [
        (improvements.ID3, tl.ID3()),
        (improvements.ID3 | {"gain ratio"}, tl.ID3("gain_ratio")),
        (improvements.C45, tl.C45()),
        (improvements.C45 - {"pruning"}, tl.C45(prune=False)),
    ],
)
def test_the_improvements_lead_from_id3_to_c45_on_the_lessons_folds(name, using, model):
    expected = 100 * cross_val_score(model, *load_split(name), cv=folds())
    assert improvements.cross_validated(name, using).scores == pytest.approx(expected)


def test_safeguards_without_the_ratio_choose_by_gain():
    """Lesson 07's hat has the higher ratio. Useless columns lower the average, so it passes."""
    weather = bundled("weather")
    X = {"outlook": weather["outlook"], "hat": Cells.of("hat", "nnyynnnnnnnnnn")}
    X |= dict.fromkeys("abc", weather["temperature"])
    roots = [
        improvements.fit_with(frozenset(using), X, weather["play"]).grown_nodes[0].column
        for using in [{"safeguards"}, {"safeguards", "gain ratio"}]
    ]
    assert roots == ["outlook", "hat"]


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_what_lesson_12_says_of_each_improvement_holds_on_other_folds(seed, monkeypatch):
    def other_folds(y, _):
        fold_of = np.empty(len(y), dtype=int)
        for fold, (_, rows) in enumerate(folds(seed).split(y.places, y.places)):
            fold_of[rows] = fold
        return fold_of

    def change(name, base, improvement):
        after, before = (run(name, using) for using in (base ^ {improvement}, base))
        return (after.scores - before.scores).mean()

    monkeypatch.setattr(improvements, "stratified_folds", other_folds)
    run, ID3, C45 = (
        cache(improvements.cross_validated.__wrapped__),
        improvements.ID3,
        improvements.C45,
    )
    assert change("penguins", ID3, "thresholds") > 25 > change("penguins", ID3, "gain ratio") > 15
    assert change("penguins", ID3, "safeguards") < -3
    assert [i for i in C45 if abs(change("penguins", C45, i)) > 2] == ["thresholds"]
    assert {i for i in C45 if change("soybean", C45, i) < -1} == {"gain ratio", "pruning"}
    assert change("soybean", C45, "fractional rows") > 0 > change("votes", C45, "fractional rows")
    assert all(run(name, C45).leaves < 0.65 * run(name, ID3).leaves for name in TABLES)


def test_the_penguins_underfit_and_then_overfit():
    def held_out(depth, noise):
        pair = "flipper_length_mm, bill_length_mm"
        said = repr(tl.explore.overfitting("penguins", columns=pair, depth=depth, noise=noise))
        return float(re.search(r"([\d.]+)% on held-out", said)[1])

    noisy = {depth: held_out(depth, 0.2) for depth in (1, 2, 3, 4, 16)}
    assert min(noisy[2], noisy[3]) > noisy[4] > max(noisy[1], noisy[16]) + 10
    assert held_out(16, 0) == pytest.approx(held_out(3, 0), abs=2)


def test_depth_2_usually_wins_on_lesson_08s_validation_set():
    table = tl.load("penguins")[["flipper_length_mm", "bill_length_mm", "species"]].dropna()
    winners = []
    for seed in range(20):
        rows = table.sample(frac=1, random_state=seed)
        X, y = rows.drop(columns="species"), rows.species.tolist()
        y[:52] = np.random.default_rng(seed).choice(sorted(set(y)), 52).tolist()
        trees = {
            d: tl.ID3(thresholds=True, max_depth=d).fit(X[:172], y[:172])
            for d in (1, 2, 3, 4, 6, 8)
        }
        winners.append(max(trees, key=lambda depth: trees[depth].score(X[172:257], y[172:257])))
    assert winners.count(2) > 10


def test_the_gaps_in_soybean_come_with_certain_diseases():
    X, y = load_split("soybean")
    assert X.nunique().agg(["min", "max"]).tolist() == [2, 7]
    assert y[X.isna().any(axis=1)].nunique() == 5 < y.nunique()


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_what_lesson_13_says_of_the_penguins_holds_on_other_folds(seed):
    X, y = load_split("penguins")
    assert tl.C45().fit(X, y).root_.column == "flipper_length_mm"
    predicted = cross_val_predict(tl.C45(), X, y, cv=folds(seed))
    without = cross_val_score(tl.C45(), X.drop(columns="flipper_length_mm"), y, cv=folds(seed))
    assert without.mean() == pytest.approx((predicted == y).mean(), abs=0.02)
    pairs = pd.Series([frozenset(p) for p in zip(y, predicted, strict=True) if p[0] != p[1]])
    assert pairs.value_counts().index[0] == {"Adelie", "Chinstrap"}


@pytest.mark.parametrize("change", [np.log, lambda x: (x - x.mean()) / x.std(), lambda x: x / 1e6])
def test_scaling_never_changes_which_rows_a_leaf_holds(change):
    X, y = load_split("penguins")
    X = X.select_dtypes("number").dropna()
    trees = [tl.ID3(thresholds=True).fit(table, y[X.index]) for table in (X, change(X))]
    first, second = ([(node.column, node.counts) for node in t.root_.walk()] for t in trees)
    assert first == second


def test_neither_kind_of_pruning_wins_on_every_table():
    def scores(name, seed):
        table = tl.load(name).sample(frac=1, random_state=seed)
        parts = [table[::2], table[1::4], table[3::4]]
        training, validation, test = ((part.iloc[:, :-1], part.iloc[:, -1]) for part in parts)
        tree = tl.ID3(thresholds=True).fit(*training)
        pruned = [tree.pruned_on(*validation, when) for when in ("before", "after")]
        return [[t.score(*test), t.get_n_leaves()] for t in pruned]

    means = {name: np.mean([scores(name, seed) for seed in range(12)], axis=0) for name in TABLES}
    assert [name for name, (pre, post) in means.items() if pre[0] > post[0]] == ["votes"]
    assert all(pre[1] < post[1] for pre, post in means.values())
