"""What lessons 14 to 17 claim: their explorers against scikit-learn, and with other seeds."""

import random
from itertools import permutations, product

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import BaggingRegressor, RandomForestClassifier
from sklearn.model_selection import PredefinedSplit, StratifiedKFold, cross_val_predict
from sklearn.tree import DecisionTreeRegressor

import teachlib as tl
from teachlib.course.exercises.by_lesson.l15_regression_and_forests import bagging
from teachlib.course.explorers.gallery import codewords, staircase
from teachlib.course.explorers.gallery.noisy_penguins import MEASUREMENTS
from tests.tables import load_split


def noisy_penguins(seed):
    """As the lessons make them. Any seed but 0 also shuffles the rows."""
    penguins = tl.load("penguins").dropna(subset="bill_length_mm")
    penguins = penguins.sample(frac=1, random_state=seed) if seed else penguins
    test, train = penguins[::3], penguins.drop(penguins.index[::3])
    dice, species = random.Random(seed), ["Adelie", "Chinstrap", "Gentoo"]
    noisy = [dice.choice(species) if dice.random() < 0.3 else name for name in train.species]
    return train[MEASUREMENTS], noisy, test[MEASUREMENTS], test.species


@pytest.mark.parametrize(
    ("name", "values", "said"),
    [
        # Half of the rows go each way. Gini: 0.42 - (0.18 + 0.5) / 2. The error rate stays 0.3.
        ("three_measures", {"left": 0.1, "right": 0.5}, ["takes 50%", "gain 0.147", "gain 0.080", "gain 0.000"]),
        ("staircase", {"cut": 5.5}, ["3.3587"]),
        ("codewords", {"bus": 1, "foot": 3, "taxi": 3}, ["length is 1.75", "110 foot"]),
        ("codewords", {"bus": 1}, ["no codeword left for: taxi"]),
        ("wrong_coin", {}, ["D(p\xa0‖\xa0q) = 0.737", "D(q\xa0‖\xa0p) = 0.531"]),
    ],
)  # fmt: skip
def test_the_explorers_give_the_figures_worked_by_hand(name, values, said):
    shown = getattr(tl.explore, name)(**values)
    html = shown.explorer.picture(**shown.explorer.state(values)).html
    assert [words for words in said if words not in html] == []


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_the_staircase_is_scikit_learns_regression_tree(depth):
    x = np.c_[1:11]
    predicted = DecisionTreeRegressor(max_depth=depth).fit(x, staircase.AMOUNTS).predict(x)
    error = ((predicted - staircase.AMOUNTS) ** 2).sum()
    assert f"{error:.4f}" in repr(tl.explore.staircase(cut=5.5, depth=depth))


@pytest.mark.parametrize("alpha", [0, 0.006, 0.02, 0.3])
def test_the_alpha_explorer_cross_validates_the_lessons_own_rows(alpha):
    X, y, *_ = noisy_penguins(0)
    folds, tree = PredefinedSplit(np.arange(len(y)) % 5), tl.CART(ccp_alpha=alpha)
    held_out = (cross_val_predict(tree, X, y, cv=folds) == y).mean()
    expected = f"{tree.fit(X, y).score(X, y):.1%} on its training rows, and {held_out:.1%}"
    assert expected in repr(tl.explore.cost_complexity(alpha=alpha))


def test_the_vote_beats_every_one_of_its_trees():
    X, y, X_test, y_test = noisy_penguins(0)
    dice, y = random.Random(0), np.array(y)
    samples = [dice.choices(range(len(y)), k=len(y)) for _ in range(50)]
    votes = pd.DataFrame([tl.CART().fit(X.iloc[rows], y[rows]).predict(X_test) for rows in samples])
    together = (votes.mode().iloc[0] == y_test.tolist()).mean()
    assert together > (votes == y_test.tolist()).mean(axis=1).max()
    assert f"scores {together:.1%}" in repr(tl.explore.forest(trees=50))


def test_codewords_exist_just_when_their_shares_fit_and_never_beat_the_entropy():
    for lengths in product(range(1, 5), repeat=4):
        code = codewords.prefix_code(dict(zip("abcd", lengths, strict=True)))
        assert (len(code) == 4) == (sum(2**-length for length in lengths) <= 1)
        assert not any(a.startswith(b) for a, b in permutations(code.values(), 2))
        if len(code) == 4:
            assert tuple(len(code[name]) for name in "abcd") == lengths
            assert np.dot(lengths, [4, 2, 1, 1]) / 8 >= 1.75


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_pruning_forests_and_importance_do_as_the_lessons_say_with_other_seeds(seed):
    X, y, X_test, y_test = noisy_penguins(seed)
    full = tl.CART().fit(X, y)
    forest = RandomForestClassifier(40, random_state=seed)
    for better in [full.repruned(ccp_alpha=0.02), forest.fit(X, y)]:
        assert better.score(X_test, y_test) > full.score(X_test, y_test) + 0.08
    lottery = np.random.default_rng(seed).random(len(X))
    assert 0.08 < forest.fit(X.assign(lottery=lottery), y).feature_importances_[-1] < 0.17


@pytest.mark.parametrize("name", ["penguins", "votes", "soybean"])
def test_gini_and_entropy_agree_on_other_folds(name):
    X, y = load_split(name)
    folds = StratifiedKFold(5, shuffle=True, random_state=1)
    gini, entropy = (cross_val_predict(tl.CART(by), X, y, cv=folds) for by in ("gini", "entropy"))
    assert (gini == entropy).mean() > 0.9
    assert abs((gini == y).mean() - (entropy == y).mean()) < 0.02


@pytest.mark.parametrize(
    ("name", "options", "gains"),
    [
        ("loan", {}, [0.083, 0.324, 0.420, 0.363]),
        ("watermelon", {}, [0.108, 0.143, 0.141, 0.381, 0.289, 0.006]),
        ("watermelon_numeric", {"thresholds": True}, [0.108, 0.143, 0.141, 0.381, 0.289, 0.006, 0.262, 0.349]),
        ("watermelon_missing", {"missing": "fractional"}, [0.252, 0.171, 0.145, 0.424, 0.289, 0.006]),
    ],
)  # fmt: skip
def test_the_books_gains_come_out(name, options, gains):
    assert tl.gain_table(*load_split(name), **options).gain.round(3).tolist() == gains


def test_the_ties_that_lesson_17_names_are_ties():
    X, y = load_split("watermelon_numeric")
    blurred = X["纹理"] == "稍糊"
    gains = tl.gain_table(X[blurred], y[blurred], thresholds=True).gain
    assert gains[gains > gains.max() - 1e-9].index.tolist() == ["触感", "密度"]


def test_a_right_bagging_gives_what_scikit_learn_gives():
    x, y = list(range(1, 11)), staircase.AMOUNTS
    bag = BaggingRegressor(n_estimators=20, random_state=0).fit(np.c_[x], y)
    ours = bagging(x, y, bag.estimators_samples_, 5.25)
    assert ours == pytest.approx(bag.predict([[5.25]])[0])
