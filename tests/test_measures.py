import math
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import teachlib as tl
from teachlib import measures
from teachlib.arguments import as_pair
from teachlib.learning.gains import Candidates
from teachlib.tables.codes import encode
from tests.oracles import by_hand
from tests.tables import load_split

pairs = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 3)), min_size=1, max_size=60)


def test_information_and_binary_entropy():
    assert tl.information([1, 0.5, 0.125, 0]).tolist() == [0, 1, 3, math.inf]
    assert tl.information(0.5, base=math.e) == approx(math.log(2))
    assert tl.binary_entropy([0, 0.25, 0.5, 1]) == approx([0, 0.811278, 1, 0], abs=1e-6)
    assert str(tl.information(1)) == str(tl.binary_entropy(1)) == "0.0"


def test_labels_and_counts_are_never_guessed_apart():
    assert tl.entropy([1, 1, 2, 2]) == 1
    assert tl.entropy_of_counts([1, 1, 2, 2]) == approx(1.918296)
    for counts in ([6, 8], [3 / 7, 4 / 7, 0], Counter(H=6, T=8), Counter(H=6, T=8).values()):
        assert tl.entropy_of_counts(counts) == approx(0.9852281360342516, abs=1e-14)


def test_matchmaking():
    X, y = load_split("matchmaking")
    table = tl.gain_table(X, y)
    assert tl.entropy(y) == approx(0.954434002924965, abs=1e-14)
    assert list(table) == ["distinct", "entropy", "conditional_entropy", "gain", "gain_ratio"]
    assert list(table.index) == ["height", "house", "character"]
    assert list(table.conditional_entropy) == approx(
        [0.9512050593046015, 0.75, 0.6068441215341679], abs=1e-14
    )
    assert list(table.gain) == approx(
        [0.0032289436203635224, 0.204434002924965, 0.34758988139079716], abs=1e-14
    )
    assert list(table.gain_ratio) == approx([0.0033830978, 0.251990, 0.364184], abs=1e-6)


def test_all_sixty_published_figures_of_the_marriage_show():
    expected = pd.read_csv(Path(__file__).with_name("marriage_show_expected.csv"), index_col=0)
    X, y = load_split("marriage_show")
    assert expected.size == 60
    found = tl.gain_table(X.drop(columns="Couple"), y)[expected.columns]
    pd.testing.assert_frame_equal(found, expected, check_names=False, rtol=0, atol=1e-12)


def test_weather():
    X, y = load_split("weather")
    table = tl.gain_table(X.assign(day=range(14)), y)
    assert list(table.gain) == approx([0.246750, 0.029223, 0.151836, 0.048127, 0.940286], abs=1e-6)
    assert list(table.gain_ratio[["outlook", "day"]]) == approx([0.156428, 0.246966], abs=1e-6)
    X.loc[11, "outlook"] = None
    outlook = tl.gain_table(X, y, missing="fractional").loc["outlook"]
    assert list(outlook[["gain", "entropy", "gain_ratio"]]) == approx(
        [0.199041, 1.8092, 0.110016], abs=1e-6
    )


def test_watermelon_has_the_gains_in_the_book():
    gains = tl.gain_table(*load_split("watermelon")).gain
    assert list(gains) == approx([0.108, 0.143, 0.141, 0.381, 0.289, 0.006], abs=5e-4)


def test_a_threshold_is_the_midpoint():
    X, y = load_split("weather_numeric")
    sunny = X.outlook == "sunny"
    table = tl.gain_table(X[sunny], y[sunny], thresholds=True)
    assert (table.threshold["humidity"], table.gain["humidity"]) == approx((77.5, 0.970951))
    assert math.isnan(table.threshold["windy"])


@given(pairs)
def test_a_threshold_is_the_best_of_all_cuts(rows):
    x, y = zip(*rows, strict=True)
    best = max(by_hand.gain(y, [value > cut for value in x]) for cut in x)
    tiny = [value * 1e-9 for value in x]
    assert tl.gain_table({"x": tiny}, y, thresholds=True).gain["x"] == approx(best, abs=1e-9)


@pytest.mark.parametrize(
    ("missing", "thresholds", "x", "expected"),
    [
        ("value", False, ["a", "a", "b", "c"], (1, 0.666667)),
        ("value", False, ["a", "a", "b", None], (1, 0.666667)),
        ("fractional", False, ["a", "a", "b", None], (0.688722, 0.459148)),
        ("value", True, [1, 2, 3, None], (1, 0.666667)),
        ("fractional", True, [1, 2, 3, None], (0.688722, 0.459148)),
        ("fractional", False, [None] * 4, (0, 0)),
        ("fractional", True, [math.nan] * 4, (0, 0)),
        ("value", True, [7] * 4, (0, 0)),
    ],
)
def test_four_rows(missing, thresholds, x, expected):
    row = tl.gain_table({"x": x}, list("nnyy"), missing, thresholds).loc["x"]
    assert (row.gain, row.gain_ratio) == approx(expected, abs=1e-6)
    assert f"{expected[0]:.4g}" in repr(
        tl.explain(list("nnyy"), x, missing=missing, thresholds=thresholds)
    )


@pytest.mark.parametrize(("y", "x"), [("nnyyy", "aaaaa"), ("nnnnnnn", "abcabca"), ("nyny", "aabb")])
def test_no_gain_is_exactly_zero(y, x):
    assert (
        str(tl.information_gain(list(y), list(x))) == str(tl.gain_ratio(list(y), list(x))) == "0.0"
    )


def test_every_spelling_of_missing_is_the_same():
    assert tl.entropy(["a", "a", "a", None, np.nan, pd.NA]) == 1


@pytest.mark.parametrize(
    "dtype",
    [
        object,
        "string",
        "category",
        bool,
        "boolean",
        "Int64",
        "Float64",
        pd.CategoricalDtype([2, 1, 0]),
    ],
)
def test_the_dtype_does_not_matter(dtype):
    x, y = [1, 1, 0, 0, 0], [1, 0, 0, 0, 0]
    X = pd.DataFrame({"x": x}).astype(dtype)
    pd.testing.assert_frame_equal(
        tl.gain_table(X, pd.Series(y).astype(dtype)), tl.gain_table({"x": x}, y)
    )


def test_rows_pair_by_position_unless_that_is_ambiguous():
    y = pd.Series(list("nnyy"))
    assert tl.information_gain(y, pd.Series(list("aabb"), index=[7, 8, 9, 10])) == 1
    for measure in (tl.information_gain, tl.explain, lambda y, x: tl.gain_table(x.to_frame(), y)):
        with pytest.raises(ValueError, match="different orders"):
            measure(y, y[::-1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tl.entropy_of_counts([3, -1]), "-1"),
        (lambda: tl.entropy_of_counts([3, math.nan]), "nan"),
        (lambda: tl.entropy_of_counts([0, 0]), "above 0"),
        (lambda: tl.entropy_of_counts([]), "above 0"),
        (lambda: tl.entropy_of_counts(["a"]), r"entropy\(\)"),
        (lambda: tl.entropy([]), "no rows"),
        (lambda: tl.entropy("result"), "one value per row"),
        (lambda: tl.entropy(Counter("aab")), "entropy_of_counts"),
        (lambda: tl.entropy(tl.load("weather")), "one column"),
        (lambda: tl.entropy([1, 2], base=1), "base"),
        (lambda: tl.information(1.5), "1.5"),
        (lambda: tl.binary_entropy([0.5, -0.1]), "-0.1"),
        (lambda: tl.information_gain([1, 2], [1, 2, 3]), "lengths differ"),
        (lambda: tl.gain_table({"x": [1]}, [1], missing="drop"), "missing"),
        (lambda: tl.load("wether"), "weather"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@given(pairs, st.randoms())
def test_laws_of_entropy(rows, random):
    x, y = zip(*rows, strict=True)
    gain = tl.information_gain(y, given=x)
    assert gain == approx(by_hand.gain(y, x), abs=1e-12)
    assert 0 <= gain <= min(tl.entropy(x), tl.entropy(y)) + 1e-12
    assert 0 <= tl.gain_ratio(y, given=x) <= 1
    assert gain == approx(tl.information_gain(x, given=y), abs=1e-12)
    assert tl.entropy(rows) == approx(tl.entropy(x) + tl.conditional_entropy(y, given=x), abs=1e-12)
    x, y = zip(*random.sample(rows, len(rows)), strict=True)
    assert tl.information_gain(y, given=x) == gain


def test_many_values_and_many_classes():
    x, y = np.random.default_rng(0).integers(900, size=(2, 1000)).tolist()
    assert tl.information_gain(y, given=x) == approx(by_hand.gain(y, x))


def test_explain_writes_every_step():
    dates = tl.load("matchmaking")
    board = repr(tl.explain(dates.result, given=dates.house))
    for line in [
        "house = yes | 3 | 3 | 6",
        "H(result) = − (3/8) log₂ (3/8) − (5/8) log₂ (5/8) = 0.9544",
        "H(result | house) = (2/8) × 0 + (6/8) × 1 = 0.75",
        "gain = 0.9544 − 0.75 = 0.2044",
        "gain ratio = (0.2044/0.8113) = 0.2520",
    ]:
        assert line in board
    assert "gain" not in repr(tl.explain(dates.result, dates.house, upto="conditional_entropy"))
    assert "4,990 more branches" in repr(tl.explain([0, 1] * 2500, range(5000)))


def test_gini_of_the_textbook_tables():
    X, y = load_split("weather")
    assert tl.gini(y) == tl.gini_of_counts([9, 5]) == approx(0.4592, abs=5e-5)
    for column, left in zip(X, ["0.3429", "0.4405", "0.3673", "0.4286"], strict=True):
        assert f" = {left}\n" in repr(tl.explain(y, X[column], measure="gini"))
    assert "Gini(play) = 1 − (5/14)² − (9/14)² = 0.4592" in repr(tl.explain(y, measure="gini"))
    with pytest.raises(ValueError, match="measure must be"):
        tl.explain(y, measure="error")


def test_cross_entropy_and_divergence():
    p, uniform = [1 / 2, 1 / 4, 1 / 8, 1 / 8], [1 / 4] * 4
    assert (tl.cross_entropy(p, uniform), tl.cross_entropy(uniform, p)) == (2, 2.25)
    assert (tl.kl_divergence(p, uniform), tl.kl_divergence(p, p)) == (0.25, 0)
    assert tl.kl_divergence([0.9, 0.1], [0.5, 0.5], base=math.e) == approx(scipy.stats.entropy([0.9, 0.1], [0.5, 0.5]))  # fmt: skip
    assert (tl.kl_divergence([1, 0], [0.5, 0.5]), tl.kl_divergence([0.5, 0.5], [1, 0])) == (
        1,
        math.inf,
    )
    assert tl.kl_divergence({"a": 0.75, "b": 0.25}, {"b": 0.25, "a": 0.75}) == 0
    for q, message in [([3, 1], "add up to 1"), ([1], "lengths differ"), ([1.5, -0.5], "-0.5")]:
        with pytest.raises(ValueError, match=message):
            tl.cross_entropy([0.5, 0.5], q)


@given(pairs, st.sampled_from([measures.ENTROPY, measures.GINI]), st.sampled_from([1, 400]))
def test_the_engine_scores_as_the_textbook_formulas_do(rows, impurity, n_declared):
    """With many declared values it lists its counts, and with few it keeps them in a grid."""
    x, y = zip(*rows, strict=True)
    X, classes = as_pair({"x": pd.Categorical(x, range(6 * n_declared))}, y)
    scores = Candidates.of_table(encode(X, classes, missing_is_value=True), impurity).scores
    after = impurity.after([Counter(b).values() for b in measures.branches(y, x).values()])
    assert scores.impurity_after.item() == approx(after, abs=1e-12)
    assert scores.gain.item() == approx(impurity.of_counts(Counter(y).values()) - after, abs=1e-12)
    assert scores.split_information.item() == approx(measures.entropy(x), abs=1e-12)
