"""Ordinary inputs that could give a wrong tree without a word."""

import copy
import csv
import datetime as dt
import io
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pytest import approx

import teachlib as tl
from teachlib.learning import growing, pruning, rows
from tests.oracles.generated import noisy_table, varied_table
from tests.tables import load_split

all_three = pytest.mark.parametrize("tree", [tl.ID3(), tl.C45(), tl.CART()], ids=str)
cutting = pytest.mark.parametrize("tree", [tl.ID3(thresholds=True), tl.C45(), tl.CART()], ids=str)


@cutting
def test_a_separable_column_of_small_numbers(tree):
    x = np.random.default_rng(0).random(100_000) * 0.1
    assert tree.fit({"x": x}, x > 0.05).score({"x": x}, x > 0.05) == 1
    assert tree.get_n_leaves() == 2


@cutting
@pytest.mark.parametrize("unit", [1e-30, 1e-7, 1 / 3, 1e9])
def test_the_unit_never_changes_the_tree(tree, unit):
    table = noisy_table(3, 500, 0, 3, decimals=2)
    X, y, new = table.iloc[:300, :-1], table.y[:300], table.iloc[300:, :-1]
    expected = tree.fit(X, y).predict_proba(new)
    assert tree.fit(X * unit, y).predict_proba(new * unit) == approx(expected)


@cutting
def test_floating_point_noise_is_not_a_difference(tree):
    assert tree.fit({"x": [0.3, 0.1 + 0.2] * 5}, list("ny") * 5).get_n_leaves() == 1


def by_the_rules(tree, row):
    """Read each rule as Python."""
    for rule in tree.rules():
        conditions, verdict = rule.removeprefix("IF ").split(" THEN ")
        if eval(conditions.replace(" AND ", " and "), row):
            return verdict.split(" = ")[1]
    return None


@cutting
@pytest.mark.parametrize("scale", [1, 1e-8, 1e7])
def test_rules_read_literally_agree_with_predict(tree, scale):
    for seed in range(5):
        table = noisy_table(seed, 80, 0, 2, decimals=17)
        X = table.iloc[:, :-1] * scale
        tree.fit(X, table.y)
        assert [by_the_rules(tree, row) for row in X.to_dict("records")] == list(tree.predict(X))


def test_a_threshold_has_the_digits_that_it_needs():
    X, y = {"x": [1 / 3, 1 / 3, 2 / 3, 2 / 3]}, list("aabb")
    assert tl.C45().fit(X, y).to_text().startswith("x <= 0.3333333333333333: a")
    assert tl.CART().fit(X, y).to_text().startswith("x <= 0.5: a")
    assert tl.C45().fit({"x": [2 / 3, 2 / 3, 1, 1]}, y).to_text().startswith("x <= 0.666667: a")


@all_three
@pytest.mark.parametrize("value", [100.3, 100.1, 0.1, 0.7, 1 / 3])
@pytest.mark.parametrize("types", [("float64", "float32"), ("float32", "float32"), ("Float32", "float64"), ("float32", "float64")])  # fmt: skip
def test_a_float32_is_the_value_that_was_typed(tree, value, types):
    if value == 1 / 3 and types[1] == "float64":
        value = 0.33333334  # all that a float32 can remember of it
    X, y = pd.DataFrame({"x": [value] * 3 + [200] * 5}), list("aaabbbbb")
    assert list(tree.fit(X.astype(types[0]), y).predict(X.astype(types[1]))) == y


def test_a_float32_is_printed_as_it_was_typed():
    assert tl.ID3().fit({"x": np.float32([0.1, 2])}, [0, 1]).to_dict() == {"x": {0.1: 0, 2: 1}}


def test_rows_that_are_not_the_same_rows_are_refused():
    d = pd.DataFrame({"x": [None, *"aabbab"], "y": [*"nnnyyn", None]})
    X, y = load_split("weather")
    for call in (
        lambda: tl.information_gain(d.y.dropna(), d.x.dropna()),
        lambda: tl.gain_table({"x": d.x.dropna()}, d.y.dropna()),
        lambda: tl.C45().fit(X.sample(9, random_state=0), y.sample(9, random_state=1)),
        lambda: tl.C45().fit(X, y).score(X[1:], y[:-1]),
    ):
        with pytest.raises(ValueError, match=r"different positions.*reset_index\(drop=True\)"):
            call()


@all_three
def test_a_polars_frame_is_matched_by_name(tree):
    X, y = load_split("penguins")
    frame = pl.DataFrame(X.astype(object).where(X.notna(), None).to_dict("list"))
    expected = tree.fit(X, y).to_text(), list(tree.predict(X))
    tree.fit(frame, pl.Series("species", list(y)))
    assert (tree.to_text(), list(tree.predict(frame.select(frame.columns[::-1])))) == expected
    assert list(tree.feature_names_in_) == list(X)


@pytest.mark.parametrize("tree", [tl.ID3(), tl.C45(categorical="x"), tl.CART(categorical="x")], ids=str)  # fmt: skip
@pytest.mark.parametrize(
    ("trained", "other", "asked"),
    [
        ("sunny", "wet", "Sunny"),
        ("sunny", "wet", " SUNNY "),
        (pd.Timestamp("2024-01-01"), pd.Timestamp("2024-02-02"), "2024-01-01"),
        (dt.date(2024, 1, 1), dt.date(2024, 2, 2), np.datetime64("2024-01-01")),
        ("2024-01-01", "2024-02-02", pd.Timestamp("2024-01-01")),
        ("01234", "09999", 1234),
        ("01234", "09999", 1234.0),
    ],
)
def test_a_value_is_the_one_training_value_that_it_fits(tree, trained, other, asked):
    X = pd.DataFrame({"x": [trained] * 2 + [other] * 3})
    assert tree.fit(X, list("yynnn")).predict({"x": asked}) == ["y"]


def test_a_value_that_fits_two_is_neither():
    tree = tl.ID3().fit({"x": ["Yes", "yes", "no", "no"]}, list("abcc"))
    assert list(tree.predict({"x": ["Yes", "yes", "YES"]})) == list("abc")


DAYS = pd.Series(pd.date_range("2024-01-01", periods=20))


@pytest.mark.parametrize(
    ("x", "cut", "later"),
    [
        (DAYS, "2024-01-10", "2025-06-01"),
        (DAYS.dt.date, "2024-01-10", dt.date(2025, 6, 1)),
        (DAYS.dt.tz_localize("Asia/Shanghai"), "2024-01-09 16:00:00+00:00", pd.Timestamp("2025", tz="UTC")),
        (DAYS.dt.to_period("D"), "2024-01-10", "2025-06-01"),
        (pd.Series([dt.time(hour) for hour in range(20)]), "9:00:00", dt.time(23)),
        (DAYS - DAYS[0], "9 days", dt.timedelta(days=99)),
        (pd.Series(np.arange(20) + 0.5, dtype=object).mask(DAYS.index == 19, "?"), "9.5", 99),
    ],
)  # fmt: skip
def test_dates_durations_and_numbers_with_a_question_mark_are_amounts(x, cut, later):
    tree = tl.C45().fit(pd.DataFrame({"x": x.mask(x.index == 0)}), ["n"] * 10 + ["y"] * 10)
    assert tree.to_dict() == {"x": {f"<= {cut}": "n", f"> {cut}": "y"}}
    assert tree.predict({"x": later}) == ["y"]
    assert 0.4 < tree.predict_proba({"x": None})[0, 0] < 0.6
    assert cut in tree.to_svg() and "chosen" in tree.why().html
    with pytest.raises(ValueError, match="'x' must hold .* holds 'soon'"):
        tree.predict({"x": "soon"})


def test_text_in_a_dataframe_stays_categories():
    X = pd.DataFrame({"x": ["1", "2", "3"] * 4})
    assert tl.C45().fit(X, list("nyn") * 4).to_dict() == {"x": {"1": "n", "2": "y", "3": "n"}}


@all_three
def test_rows_of_text_give_the_tree_of_their_file(tree):
    X, y = load_split("penguins")
    text = X.to_csv(index=False)
    as_dicts, as_array = list(csv.DictReader(io.StringIO(text))), np.array(list(csv.reader(io.StringIO(text)))[1:])  # fmt: skip
    expected = tree.fit(X, y).to_text(), list(tree.predict(X))
    assert list(tree.predict(as_dicts)) == expected[1]
    assert (tree.fit(as_dicts, y).to_text(), list(tree.predict(as_dicts))) == expected
    assert list(tree.fit(as_array, y).predict(as_array)) == expected[1]


def test_a_question_mark_that_was_a_value_in_training_still_is():
    tree = tl.C45().fit(pd.DataFrame({"x": list("??aaa")}), list("yynnn"))
    assert tree.predict([{"x": "?"}]) == ["y"]


@pytest.mark.parametrize("shares", [[9 / 14, 5 / 14], [0.5, 0.5], [0.33] * 3, np.array([0.25, 0, 0.75])])  # fmt: skip
@pytest.mark.parametrize("function", [tl.entropy, tl.gini, tl.explain])
def test_probabilities_are_not_taken_for_labels(function, shares):
    with pytest.raises(ValueError, match="_of_counts"):
        function(shares)
    assert tl.entropy([0.0, 1.0]) == tl.entropy([0.1, 0.2]) == 1


@all_three
def test_unused_levels_are_not_classes(tree):
    y = pd.Categorical([7, 7, 4000, 4000], categories=range(5000))
    assert list(tree.fit({"x": list("aabb")}, y).classes_) == [7, 4000]


def test_ctrl_c_leaves_the_model_as_it_was(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    fresh, fitted = tl.C45(), tl.C45().fit(*load_split("weather"))
    before = dict(vars(fitted))
    monkeypatch.setattr(pruning, "_judge", interrupt)
    for tree in (fresh, fitted):
        with pytest.raises(KeyboardInterrupt):
            tree.fit(*load_split("votes"))
    assert vars(fresh) == vars(tl.C45())
    assert all(vars(fitted)[name] is value for name, value in before.items())


@all_three
def test_a_pickle_holds_the_tree_and_not_the_rows(tree):
    n = 3000
    ill = np.arange(n) % 2
    # One patient differs from their group. Only a name can explain that, so theirs may show.
    group = np.where(np.arange(n) < 4, "c", np.where(ill, "a", "b"))
    X = pd.DataFrame({"group": group, "name": [f"patient {i}" for i in range(n)], "pay": np.arange(n) + 0.123456})  # fmt: skip
    stored = pickle.dumps(tree.fit(X, ill))
    if tree.root_.column == "group":
        assert len(stored) < 6000 and b"patient 77" not in stored
    assert np.float64(77.123456).tobytes() not in stored
    reopened = pickle.loads(stored)
    assert (reopened.to_text(), reopened.to_svg()) == (tree.to_text(), tree.to_svg())
    assert reopened.why_row(X.iloc[0]).summary == tree.why_row(X.iloc[0]).summary
    with pytest.raises(ValueError, match="Fit it again"):
        reopened.why()
    assert copy.deepcopy(tree).why().summary == copy.copy(tree).why().summary == tree.why().summary


@pytest.mark.parametrize("tree", [tl.ID3(), tl.ID3(thresholds=True), tl.C45(), tl.CART()], ids=str)
@pytest.mark.parametrize("seed", range(10))
def test_a_pickled_tree_predicts_as_before(tree, seed):
    table = varied_table(seed)
    X, half = table.iloc[:, :-1], len(table) // 2
    reopened = pickle.loads(pickle.dumps(tree.fit(X[:half], table.y[:half])))
    assert reopened.rules() == tree.rules()
    assert np.array_equal(reopened.predict_proba(X), tree.predict_proba(X))
    assert reopened.pruned_on(X, table.y).rules() == tree.pruned_on(X, table.y).rules()


def postcodes(n_rows, n_codes):
    dice = np.random.default_rng(0)
    code = dice.integers(n_codes, size=n_rows)
    X = pd.DataFrame({"postcode": pd.Categorical(code), "sex": dice.choice(list("fm"), n_rows)})
    y = (code % 2 == 1) != (dice.random(n_rows) < 0.1)
    return X.assign(postcode=X.postcode.mask(dice.random(n_rows) < 0.1)), y


def test_a_postcode_with_gaps():
    X, y = postcodes(150_000, 15_000)
    tree = tl.C45().fit(X, y)
    assert tree.root_.column == "postcode" and tree.score(X, y) > 0.85


def test_merging_alike_rows_changes_nothing(monkeypatch):
    X, y = postcodes(3000, 150)
    merged = tl.C45(prune=False).fit(X, y)
    expected = merged.to_text(), merged.predict_proba(X)
    monkeypatch.setattr(rows.Rows, "merged", lambda self, _: self)
    apart = tl.C45(prune=False).fit(X, y)
    assert apart.to_text() == expected[0]
    assert np.vstack([apart.predict_proba(X[i : i + 1]) for i in range(60)]) == approx(
        expected[1][:60]
    )


def test_sharing_past_the_limits_is_refused_by_name(monkeypatch):
    X, y = postcodes(150_000, 15_000)
    with pytest.raises(ValueError, match="'postcode' has .* limit"):
        tl.C45().fit(
            X.assign(**{f"x{i}": np.random.default_rng(i).random(len(y)) for i in range(3)}), y
        )
    gappy = noisy_table(0, 200, 8, missing=0.3)
    monkeypatch.setattr(growing, "MAX_SHARED_NODES", 100)
    with pytest.raises(ValueError, match="Give max_depth"):
        tl.ID3(missing="fractional").fit(gappy.iloc[:, :-1], gappy.y)


@all_three
def test_a_thousand_classes_take_little_memory(tree):
    table = noisy_table(0, 20_000, 10, n_classes=1000)
    tracemalloc.start()
    tree.fit(table.iloc[:, :-1], table.y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert tree.get_n_leaves() > 1000
    assert peak < 60e6  # a count for every class at every node would take 8 KB a node


@pytest.mark.parametrize("measure", [tl.entropy, tl.gini, tl.explain])
@pytest.mark.parametrize("labels", [pd.Series(list("aab")), pd.Series([7, 7, 8], name="y")])
def test_value_counts_are_not_taken_for_labels(measure, labels):
    with pytest.raises(ValueError, match="value_counts.*_of_counts"):
        measure(labels.value_counts())


def test_a_column_may_be_called_count():
    table = pd.DataFrame({"count": [9, 5, 5, 3]})
    assert tl.entropy(table["count"]) == 1.5
    assert tl.entropy(table[table["count"] != 5]["count"]) == 1


def test_a_table_may_be_typed_or_opened_as_text():
    typed = """
        größe, ripe
        1.5, yes
        2, no
    """
    for source in (typed, io.StringIO(typed)):
        assert tl.read_table(source).to_dict("list") == {"größe": [1.5, 2], "ripe": ["yes", "no"]}
    assert "IF a = p THEN y = no" in repr(tl.solve("a,y\np,no\nq,yes\np,no"))


def test_a_dict_of_dicts_is_paired_by_row():
    table = {"a": {0: "p", 1: "q"}, "y": {1: "yes", 0: "no"}}
    assert "IF a = p THEN y = no" in repr(tl.solve(table))


def test_solve_says_that_it_takes_one_table():
    weather = tl.load("weather")
    for target in (weather.play, ["play"]):
        with pytest.raises(ValueError, match="the whole table, class included"):
            tl.solve(weather, target)
    with pytest.raises(ValueError, match="every value of 'play' is missing"):
        tl.solve(weather.assign(play=None))
