"""What all the trees promise, and ID3's own behaviour."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, LeaveOneGroupOut, LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import estimator_checks_generator

import teachlib as tl
from teachlib.learning import rows
from tests.oracles import by_hand, textbook
from tests.oracles.generated import noisy_table, varied_table
from tests.tables import load_split

both = pytest.mark.parametrize("Tree", [tl.ID3, tl.C45])
all_three = pytest.mark.parametrize("Tree", [tl.ID3, tl.C45, tl.CART])


def test_the_matchmaking_tree_in_every_form():
    tree = tl.ID3().fit(*load_split("matchmaking"))
    assert tree.to_dict() == {
        "character": {"bad": "refuse", "good": {"house": {"no": "refuse", "yes": "agree"}}}
    }
    assert tree.to_text().splitlines() == [
        "character = bad: refuse (3.0)",
        "character = good",
        "|   house = no: refuse (2.0)",
        "|   house = yes: agree (3.0)",
    ]
    assert tree.rules()[2] == "IF character = good AND house = yes THEN result = agree"
    assert (tree.get_n_leaves(), tree.get_depth()) == (3, 2)


@pytest.mark.parametrize("seed", range(40))
def test_id3_equals_a_recursive_version_with_its_own_arithmetic(seed):
    table = noisy_table(seed, 5 + 2 * seed, 1 + seed % 5, n_classes=2 + seed % 3, noise=0.3).astype(
        str
    )
    tree = tl.ID3().fit(table.iloc[:, :-1], table.y)
    assert tree.to_dict() == by_hand.id3(table.to_dict("records"), "y")


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio"])
@pytest.mark.parametrize("missing", ["value", "fractional"])
@pytest.mark.parametrize("seed", range(15))
def test_id3_with_thresholds_and_gaps_equals_the_textbook_recursion(seed, missing, criterion):
    table = noisy_table(seed, 8 + 3 * seed, seed % 3, 1 + seed % 2, n_classes=2 + seed % 2, missing=0.15, decimals=1)  # fmt: skip
    rows = table.astype(object).where(table.notna(), None).to_dict("records")
    tree = tl.ID3(criterion, max_depth=4, thresholds=True, missing=missing).fit(table.iloc[:, :-1], table.y)  # fmt: skip
    assert tree.to_dict() == textbook.id3([(row, 1) for row in rows], "y", criterion, missing, 4)


def test_the_watermelons_with_numbers_and_with_gaps():
    X, y = load_split("watermelon_numeric")
    table = tl.gain_table(X, y, thresholds=True).loc[["密度", "含糖率"]]
    assert [*table.gain, *table.threshold] == approx([0.262, 0.349, 0.3815, 0.126], abs=5e-4)
    tree = tl.ID3(thresholds=True).fit(X, y)
    assert tree.to_dict()["纹理"]["清晰"] == {"密度": {"<= 0.3815": "否", "> 0.3815": "是"}}
    assert "a tie" in tree.why("稍糊").table.verdict["密度"]
    gains = tl.ID3(missing="fractional").fit(*load_split("watermelon_missing")).why().table.gain
    assert list(gains) == approx([0.252, 0.171, 0.145, 0.424, 0.289, 0.006], abs=5e-4)


def test_the_marriage_show():
    everything, y = load_split("marriage_show")
    X = everything.drop(columns="Couple")
    assert tl.ID3().fit(X, y).score(X, y) == 1
    for criterion, root in [("gain", "Name"), ("gain_ratio", "Decision")]:
        tree = tl.ID3(criterion)
        assert list(tree.fit(X, y).to_dict()) == [root]
        assert (
            sum(cross_val_predict(tree, X, y, groups=everything.Couple, cv=LeaveOneGroupOut()) == y)
            == 50
        )
    assert sum(cross_val_predict(tl.ID3(), everything, y, cv=LeaveOneOut()) == y) == 68
    assert tl.C45().fit(X, y).to_text() == ": Divorced (68.0/18.0)"


def test_id3_learns_xor_and_c45_gives_up():
    X, y = pd.DataFrame({"a": list("0011") * 5, "b": list("0101") * 5}), [0, 1, 1, 0] * 5
    assert tl.ID3().fit(X, y).score(X, y) == 1
    assert tl.ID3(min_gain=0.01).fit(X, y).get_n_leaves() == tl.C45().fit(X, y).get_n_leaves() == 1


def test_missing_is_one_more_value_for_id3():
    tree = tl.ID3().fit({"x": ["a", "a", None]}, ["n", "n", "y"])
    assert tree.to_dict() == {"x": {"a": "n", None: "y"}}
    assert list(tree.predict({"x": [np.nan, pd.NA, "a"]})) == ["y", "y", "n"]


@both
def test_max_depth(Tree):
    X, y = load_split("weather")
    assert [Tree(max_depth=depth).fit(X, y).get_depth() for depth in (0, 2, 9)] == [0, 2, 2]


@all_three
@pytest.mark.parametrize("y", [[0, 1], [True, False], ["b", "a"], [2.0, 1.0], [1, "many"]])
def test_predictions_keep_the_type_of_the_class(Tree, y):
    X = pd.DataFrame({"x": ["p", "q"] * 3})
    predicted = Tree().fit(X, y * 3).predict(X)
    assert [(type(value), value) for value in predicted.tolist()] == [(type(v), v) for v in y * 3]


@both
def test_declared_order_breaks_ties_but_classes_stay_sorted(Tree):
    y = pd.Categorical(list("zzzaaaza"), categories=["unused", "z", "a"])
    X = pd.DataFrame({"x": pd.Categorical(list("pppqqqrr"), categories=list("rqp"))})
    tree = Tree().fit(X, y)
    assert tree.to_dict() == {"x": {"r": "z", "q": "a", "p": "z"}}
    assert tree.to_text().startswith("x = r")
    assert list(tree.classes_) == ["a", "z"]
    assert roc_auc_score(y[:6] == "z", tree.predict_proba(X[:6])[:, 1]) == 1


@all_three
def test_rows_without_a_class_are_left_out_and_counted(Tree):
    X, y = load_split("weather")
    with pytest.warns(UserWarning, match="Left out 2 of 14"):
        tree = Tree().fit(X, y.mask(y.index < 2))
    assert tree.to_text() == Tree().fit(X[2:], y[2:]).to_text()


@all_three
@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        (["a"] * 4, "ynyn", "n"),
        (["a"], "y", "y"),
        ([1, 2, 3], "yyy", "y"),
        ([None] * 5, "yyynn", "y"),
        ([np.nan] * 5, "yyynn", "y"),
    ],
)
def test_a_table_with_nothing_to_ask_gives_a_leaf(Tree, x, y, expected):
    tree = Tree().fit({"x": x}, list(y))
    assert tree.to_dict() == expected
    assert tree.rules() == [f"ALWAYS class = {expected}"]
    assert set(tree.predict({"x": x})) == {expected}
    assert "leaf" in tree.why().summary
    assert "1 leaf" in tree.to_svg()


@both
def test_numbers_mixed_with_words_are_categories(Tree):
    tree = Tree().fit({"doors": ["5more", 3, 2] * 2 + ["5more", "3", 2]}, list("ynm") * 3)
    assert tree.to_dict() == {"doors": {2: "m", 3: "n", "5more": "y"}}


@all_three
@pytest.mark.parametrize("seed", range(12))
def test_row_order_does_not_matter(Tree, seed):
    table = varied_table(seed)
    texts = {
        Tree().fit(t.iloc[:, :-1], t.y).to_text()
        for t in (table, table.sample(frac=1, random_state=0))
    }
    assert len(texts) == 1


@all_three
@pytest.mark.parametrize("seed", [2, 5, 8, 11, 14])
def test_working_in_batches_changes_nothing(Tree, seed, monkeypatch):
    table = varied_table(seed)
    whole = Tree().fit(table.iloc[:, :-1], table.y).to_text()
    monkeypatch.setattr(rows, "BATCH_ROWS", 20)
    assert Tree().fit(table.iloc[:, :-1], table.y).to_text() == whole


@all_three
def test_columns_are_matched_by_name(Tree):
    X, y = load_split("weather")
    tree = Tree().fit(X, y)
    assert list(tree.predict(X.iloc[:, ::-1].assign(extra=1))) == list(y)
    with pytest.warns(UserWarning, match="X does not have valid feature names"):
        assert list(tree.predict(X.to_numpy())) == list(y)
    assert tree.predict(X.iloc[0]) == ["no"]
    with pytest.raises(ValueError, match="windy"):
        tree.predict(X.drop(columns="windy"))


@both
def test_an_unseen_value_gets_the_proportions_of_its_node(Tree):
    X, y = load_split("weather")
    days = X[:2].assign(outlook=["foggy", "sunny"], humidity="soaking")
    assert Tree().fit(X, y).predict_proba(days) == approx(np.array([[5 / 14, 9 / 14], [0.6, 0.4]]))


@pytest.mark.parametrize("tree", [tl.ID3(), tl.C45(categorical=["x"])])
@pytest.mark.parametrize(
    ("trained", "asked"),
    [
        ([1, 2], [2.0, np.nan]),
        (["1", "2"], [2, 1]),
        ([1, 2], ["2", "1"]),
        (["more", "0.50"], [0.5, 0.5]),
        (["FALSE", "TRUE"], [True, False]),
    ],
)
def test_a_code_is_the_same_value_however_it_was_read(tree, trained, asked):
    assert tree.fit({"x": trained * 3}, ["n", "y"] * 3).predict({"x": asked})[0] == "y"


@all_three
@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ({"x": [1, 2]}, pd.Series([1.5, 2.25], name="price"), "'price' is continuous"),
        ({"x": [1, 2]}, [None, None], "No row has a class"),
        ({"x": [1, 2]}, [1], "lengths differ"),
        (pd.DataFrame({"x": []}), [], "no rows"),
        (pd.DataFrame([[1, 2]], columns=["x", "x"]), [1], "named 'x'"),
        (pd.DataFrame({"x": [1, 2]}), pd.Series([1, 2], index=[1, 0]), "different orders"),
        (np.zeros((1, 2001)), [1], "limit is 2,000"),
        ({"x": range(1001)}, range(1001), "limit is 1,000"),
    ],
)
def test_bad_tables_are_named(Tree, X, y, message):
    with pytest.raises(ValueError, match=message):
        Tree().fit(X, y)


@pytest.mark.parametrize(
    ("Tree", "name", "value"),
    [
        (tl.ID3, "criterion", "gini"), (tl.ID3, "max_depth", -1), (tl.ID3, "max_depth", 1.5), (tl.ID3, "min_gain", -1),
        (tl.C45, "confidence", 0), (tl.C45, "confidence", 0.6), (tl.C45, "confidence", "high"), (tl.C45, "confidence", np.nan),
        (tl.C45, "min_cases", 0), (tl.C45, "prune", "no"), (tl.C45, "subtree_raising", None), (tl.C45, "categorical", ["absent"]),
        (tl.ID3, "thresholds", "yes"), (tl.ID3, "missing", "drop"), (tl.CART, "criterion", "gain"), (tl.CART, "ccp_alpha", -1),
        (tl.CART, "min_cases", 0.5), (tl.CART, "categorical", "absent"),
    ],
)  # fmt: skip
def test_an_option_out_of_range_is_named(Tree, name, value):
    with pytest.raises(ValueError, match=name):
        Tree(**{name: value}).fit(*load_split("weather"))


@both
def test_an_id_column_in_200_000_rows(Tree):
    table = noisy_table(0, 200_000, 3)
    X = table.iloc[:, :-1].assign(id=[f"row {i}" for i in range(len(table))])
    tree = Tree().fit(X, table.y)
    assert tree.score(X, table.y) > 0.9
    assert len(tree.to_svg()) < 50_000


@pytest.mark.parametrize("tree", [tl.ID3(), tl.C45()])
def test_a_tree_over_a_thousand_levels_deep(tree):
    if isinstance(tree, tl.ID3):  # each column picks out one row
        X, y = np.eye(1103, 1101, dtype=bool), np.arange(1103) < 1101
    else:  # each cut peels off one block
        X, y = np.arange(27_500)[:, None], np.arange(27_500) // 25 % 2
    tree = pickle.loads(pickle.dumps(tree.fit(X, y)))
    assert tree.get_depth() > 1000
    assert tree.score(X, y) == 1
    assert len(tree.to_text().splitlines()) == 2 * tree.get_depth()
    assert len(tree.rules()) == tree.get_n_leaves()
    assert tree.to_dict().keys() == {0}
    assert "not drawn" in tree.to_svg()


@all_three
@pytest.mark.parametrize("names", [["a", 2020], [True, False], [("a", 1), ("a", 2)]])
def test_any_column_names_will_do(Tree, names):
    X, y = (
        pd.DataFrame([["p", "u"], ["q", "u"]] * 5).set_axis(pd.Index(names), axis=1),
        list("ny") * 5,
    )
    tree = Tree().fit(X, y)
    assert tree.score(X.iloc[:, ::-1], y) == 1
    assert "chosen" in tree.why().html


def test_gaps_in_a_column_of_many_values_are_not_all_copied_at_once():
    group = np.arange(20_000) % 1000
    X = pd.DataFrame({"group": pd.Categorical(group)}).mask(np.arange(20_000)[:, None] > 14_000)
    tracemalloc.start()
    assert tl.C45().fit(X, group % 2).get_n_leaves() == 1000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6  # all 6,000 x 1,000 copies would take 144 MB


@all_three
def test_it_works_inside_scikit_learn(Tree):
    search = GridSearchCV(
        make_pipeline(Tree()), {f"{Tree.__name__.lower()}__max_depth": [0, 1]}, scoring="roc_auc"
    )
    search.fit(*load_split("votes"))
    assert list(search.best_params_.values()) == [1]
    assert search.best_score_ > 0.9


CHECKS = [
    pair for tree in (tl.ID3(), tl.C45(), tl.CART()) for pair in estimator_checks_generator(tree)
]
# This one runs only where SciPy was started in array API mode, which the trees do not claim.
CHECKS = [(tree, check) for tree, check in CHECKS if check.func.__name__ != "check_array_api_input"]


@pytest.mark.parametrize(
    ("tree", "check"), CHECKS, ids=[f"{tree}-{check.func.__name__}" for tree, check in CHECKS]
)
def test_scikit_learns_own_checks(tree, check):
    check(tree)
