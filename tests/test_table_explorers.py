"""The explorers that show a table: their figures, on their own tables and on awkward ones."""

import json
import random
import re
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score

import teachlib as tl
from teachlib.arguments import as_columns
from teachlib.course.explorers import EXPLORERS, hosting
from teachlib.course.explorers.gallery.held_out import Trial
from teachlib.course.explorers.shared.data import Data
from teachlib.pictures.marks import plain
from tests.tables import load_split

ON_TABLES = [
    "mosaic",
    "edit_rows",
    "shuffles",
    "junk_column",
    "grow",
    "pick_root",
    "build",
    "cut",
    "regions",
    "missing_row",
    "overfitting",
    "pruning",
    "id3_vs_c45",
]


@cache
def awkward():
    """An ID, tiny numbers, dates, Chinese, gaps, markup and a constant, with four classes."""
    r, n = np.random.default_rng(0), 90
    table = pd.DataFrame(
        {
            "id": [f"S{row}" for row in range(n)],
            "dose": r.random(n) * 1e-6,
            "when": pd.Timestamp("2024-01-01") + pd.to_timedelta(r.integers(0, 700, n), "D"),
            "城市": r.choice(list("京沪津渝蓉穗深杭"), n),
            "<b>size": r.choice(["<i>S", "unknown", None], n),
            7: np.where(r.random(n) < 0.2, np.nan, r.integers(18, 80, n)),
            "same": 1,
        }
    )
    result = 2 * (table.dose > 5e-7) + (table.when > "2024-12-01")
    return table.assign(结果=np.array(["<s>a", "乙", "c & d", "e"])[result])


def page(shown, **state):
    explorer = shown.explorer
    return ElementTree.fromstring(explorer.picture(**explorer.state(shown.start | state)).html)


def clicks(page):
    marks = (mark for mark in page.iter() if mark.get("data-sets"))
    return {mark.get("data-words", mark.text): json.loads(mark.get("data-sets")) for mark in marks}


def play(shown, *starts):
    """Click, in turn, the marks whose words start in these ways. Gives the last page."""
    state = {}
    for start in starts:
        offered = clicks(page(shown, **state))
        state |= next(sets for words, sets in offered.items() if words.startswith(start))
    return page(shown, **state)


def said(page):
    alts = [part.get("aria-label", "") for part in page.iter()]
    return " ".join([*page.itertext(), *alts])


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("mosaic", {"column": "character"}, "= 0.607"),
        ("shuffles", {}, "11 of the 56"),
        ("edit_rows", {"flip_5": True}, "question is house"),
        ("edit_rows", {"flip_5": True, "flip_2": True}, "question is height"),
        ("pick_root", {"root": "a"}, "4 leaves. By itself, ID3 starts with c and needs 6"),
        ("pick_root", {}, "gains 0.189"),
        ("junk_column", {"values": 4}, "beats outlook on neither."),
        ("junk_column", {"values": 5}, "beats outlook on gain."),
        ("junk_column", {"values": 6}, "beats outlook on gain."),
        ("junk_column", {"values": 7}, "and on gain ratio"),
        ("junk_column", {"values": 14}, "its ratio is 0.247"),
        ("missing_row", {}, "P(yes) = 0.286 + 0.357. Predicted yes, with probability 0.643"),
        ("missing_row", {"humidity": "unknown", "windy": "TRUE"}, "probability 0.571"),
        ("twenty_questions", {"first": "yes", "second": "no", "third": "yes"}, "the bat"),
        ("overfitting", {"depth": 16}, "95.6% on the training rows, 78.3% on held-out"),
        ("pruning", {}, "32.8 leaves on average"),
        ("pruning", {}, "86.8% on held-out"),
        ("id3_vs_c45", {"noise": 0.2}, "scores 78.3%; C4.5 has 5.8 leaves and scores 94.8%"),
        ("grow", {"splits": 6}, "After 3 splits every leaf is pure"),
        # The textbooks' figures.
        ("grow", {"table": "loan"}, "有自己的房子 gains the most: 0.420"),
        ("grow", {"table": "loan", "model": "CART"}, "leaves the least Gini: 0.267"),
        ("grow", {"table": "restaurant"}, "Patrons gains the most: 0.541"),
        ("grow", {"table": "watermelon_numeric", "splits": 2}, "It ties with 密度"),
        ("grow", {"table": "watermelon_missing", "model": "ID3, gaps shared"}, "0.424"),
        ("cut", {"table": "watermelon_numeric", "column": "密度", "at": 0.3815}, "is 0.262"),
        ("cut", {"table": "watermelon_numeric", "at": 0.126}, "is 0.349"),
    ],
)
def test_captions_back_what_the_lessons_say(name, values, words):
    assert words in repr(getattr(tl.explore, name)(**values))


@pytest.mark.parametrize("name", ON_TABLES)
@pytest.mark.parametrize("table", ["awkward", "watermelon_numeric", "tiny"])
def test_a_random_walk_through_controls_and_marks_draws_sound_pictures(name, table):
    tiny = pd.DataFrame(
        {"a": [1, 1, 2, 2, 3, None] * 2, "b": [0.5, 7] * 6, "y": list("ppqqpr" * 2)}
    )
    shown = getattr(tl.explore, name)({"awkward": awkward(), "tiny": tiny}.get(table, table))
    explorer, state, chance = shown.explorer, {}, random.Random(0)
    json.dumps(hosting.describe(explorer, {}), allow_nan=False)
    for _ in range(25):
        state = explorer.state(state)
        html = explorer.picture(**state).html
        assert not re.search(r"\bnan\b|\binf\b|-0\.0+\b|(width|height)=\"-|<[ius]>|<b>", html), (
            state
        )
        offered = list(clicks(ElementTree.fromstring(html)).values())
        control = chance.choice(list(explorer.controls))
        slid = {control: chance.choice(list(explorer.controls[control].beside(state).values))}
        move = chance.choice(offered) if offered and chance.random() < 0.7 else plain(slid)
        if explorer.controls[next(iter(move))].kind == "free" and move not in offered:
            continue
        kept = {n: v for n, v in state.items() if explorer.controls[n].given not in move}
        state = kept | move


@pytest.mark.parametrize(
    ("name", "table", "target", "words"),
    [
        ("cut", "weather", None, "no numeric column"),
        ("regions", {"x": [3, 1, 2, 5], "y": list("abab")}, None, "two numeric columns"),
        ("grow", {"x": list("abab"), "y": list("aaaa")}, None, "y has 1"),
        ("mosaic", "marriage_show", "Name", "Name has 68"),
        ("missing_row", {"x": list("abab"), "y": list("abba")}, None, "one leaf"),
        ("pick_root", {"x": list("abab"), "y": list("abba")}, None, "two columns that vary"),
        ("pruning", {"x": list("abab"), "y": list("abba")}, None, "six rows"),
        ("build", {"x": [1, 2] * 5001, "y": [0, 1] * 5001}, None, "up to 10,000 rows"),
    ],
)
def test_a_table_that_cannot_suit_gets_a_plain_message(name, table, target, words):
    table = table if isinstance(table, str) else pd.DataFrame(table)
    shown = getattr(tl.explore, name)(table, target)
    assert words in repr(shown) and not hasattr(shown, "explorer")


def test_a_column_that_names_the_rows_is_left_out_and_named():
    weather = tl.load("weather")
    for days in (range(1, 15), [f"D{day}" for day in range(14)]):
        shown = tl.explore.grow(weather.assign(Day=days), target="play")
        assert "outlook gains the most" in repr(shown) and "ID: Day" in str(shown.explorer.hint)


@pytest.mark.parametrize("at", [172.5, 190.5, 206.5, 230.5])
def test_the_gain_of_a_cut_is_the_mutual_information(at):
    birds = tl.load("penguins").dropna(subset="flipper_length_mm")
    bits = mutual_info_score(birds.species, birds.flipper_length_mm <= at) / np.log(2)
    assert f"The gain is {bits:.3f}" in repr(tl.explore.cut(at=at))


def test_a_flip_moves_a_row_on_to_the_next_class():
    lenses = tl.load("contact_lenses")
    classes = lenses.iloc[:, -1].astype(str)
    assert classes[0] == "none"
    bits = entropy(classes.mask(classes.index == 0, "soft").value_counts(), base=2)
    assert f"entropy {bits:.3f}" in said(play(tl.explore.edit_rows(lenses), "flip row 1:"))


def test_a_clicked_node_shows_its_contest_and_its_rows():
    shown = tl.explore.grow(splits=3)
    assert "humidity gains the most: 0.971" in said(play(shown, "outlook = sunny"))
    sunny = clicks(page(shown))["outlook = sunny"]
    rows = page(shown, rows=True, **sunny).findall(".//tbody/tr")
    assert [row[0].text for row in rows] == ["0", "1", "7", "8", "10"]


@pytest.mark.parametrize(
    ("table", "n_leaves"), [("contact_lenses", 9), ("watermelon", 8), ("restaurant", 7)]
)
def test_a_textbooks_finished_tree_is_shown_whole(table, n_leaves):
    paths = [w for w in clicks(page(tl.explore.grow(table, splits=60))) if w != "the root"]
    assert sum(not any(p.startswith(f"{path},") for p in paths) for path in paths) == n_leaves


def test_building_id3s_tree_by_hand_and_undoing():
    moves = ["ask outlook", "ask windy", "ask humidity"]
    assert "Your tree has 5 leaves, and ID3's has 5" in said(play(tl.explore.build(), *moves))
    undone = said(play(tl.explore.build(), *moves, "Undo", "Undo"))
    assert "yours: entropy left 0.694, leaves 3, accuracy 71.4%" in undone


def test_a_worse_first_question_is_set_beside_id3s_and_can_be_changed():
    worse = said(play(tl.explore.build(), "ask windy"))
    assert "yours: entropy left 0.892, leaves 2" in worse
    assert "so far: entropy left 0.694, leaves 3" in worse
    changed = said(play(tl.explore.build(), "ask windy", "the root", "ask humidity"))
    assert "yours: entropy left 0.788, leaves 2" in changed


def test_building_with_a_cut_of_the_readers_choice():
    melons = tl.load("watermelon_numeric")[["密度", "好瓜"]]
    assert "密度 ≤ 0.3815 gains 0.262" in said(play(tl.explore.build(melons), "ask 密度"))
    tree = play(tl.explore.build(melons), "ask 密度", "Lower", "Cut here")
    assert "密度 <= 0.3515" in clicks(tree)


def test_every_branch_of_a_wide_question_can_be_reached():
    table = pd.DataFrame({"code": [f"code {i // 2}" for i in range(80)], "y": [0, 1] * 40})
    shown, seen = tl.explore.build(table), set()
    state = clicks(page(shown))[next(words for words in clicks(page(shown)) if "ask" in words)]
    for _ in range(40):
        offered = {w: s for w, s in clicks(page(shown, **state)).items() if w.startswith("code")}
        seen |= set(offered)
        state |= list(offered.values())[-1]
    assert len(seen) == 40


@pytest.mark.parametrize("depth", [0, 2, 5])
def test_accuracy_by_depth_equals_fitting_to_that_depth(depth):
    X, y = load_split("penguins")
    data, scores = Data.own("penguins"), []
    for seed in range(10):
        trial = Trial(data, seed, 0.2)
        labels = np.array(data.classes)[trial.codes]
        assert (labels != y).sum() == round(0.2 * 229) == (labels != y).iloc[trial.training].sum()
        tree = tl.ID3(thresholds=True, max_depth=depth)
        tree.fit(X.iloc[trial.training], labels[trial.training])
        scores.append(tree.score(X.iloc[trial.held_out], y.iloc[trial.held_out]))
    shown = tl.explore.overfitting("penguins", depth=depth)
    assert f"{np.mean(scores):.1%} on held-out" in repr(shown)


def test_noisy_penguins_show_underfitting_and_overfitting_in_one_curve():
    shown = tl.explore.overfitting("penguins", columns="flipper_length_mm, bill_length_mm")
    birds = tl.load("penguins")[["flipper_length_mm", "bill_length_mm", "species"]].dropna()
    assert repr(shown) == repr(tl.explore.overfitting(birds))
    one, three, twelve = (
        float(re.search(r"([\d.]+)% on held-out", said(page(shown, depth=depth)))[1])
        for depth in (1, 3, 12)
    )
    assert three > one + 10 and three > twelve + 10


def test_the_pruned_tree_is_titled_as_one_of_those_averaged():
    for confidence in ("off", 0.25, 0.001):
        drawn = page(tl.explore.pruning(confidence=confidence))
        n_leaves = int(re.search(r"one of the 10 trees: (\d+) lea", said(drawn))[1])
        paths = [path.get("d") for path in drawn.findall(".//{*}path")]
        assert sum(path.count("h0") for path in paths) == n_leaves


def test_rows_keep_their_numbers_when_those_with_no_class_go():
    table = pd.DataFrame(
        {"id": range(1, 9), "a": list("ppppqqqq"), "y": ["u", None, "u", "u", None, "v", "v", "v"]}
    )
    kept = ["1", "3", "4", "6", "7", "8"]
    with pytest.warns(UserWarning, match="no class"):
        assert ", ".join(kept) in repr(tl.solve(table[["a", "y"]]))
    editor = tl.explore.edit_rows(table)
    assert re.findall(r"flip row (\d+)", " ".join(clicks(page(editor)))) == kept
    listed = page(tl.explore.grow(table), rows=True)
    assert [row[0].text for row in listed.iter("tr")][1:] == kept
    dots = [mark for mark in listed.iter() if mark.get("data-name", "").startswith("row ")]
    assert ["".join(dot.itertext()) for dot in dots] == kept
    assert str(editor.explorer.hint).endswith("ID: id. Rows with no class are left out: 2 of 8.")


@pytest.mark.parametrize("name", ON_TABLES)
def test_no_words_stay_in_the_language_that_an_explorer_was_made_in(name):
    def described(shown):
        return hosting.describe(shown.explorer, shown.start)

    table = awkward()[:30]
    made_in_english = getattr(tl.explore, name)(table)
    english = described(made_in_english)
    tl.language("zh")
    try:
        assert english != described(made_in_english) == described(getattr(tl.explore, name)(table))
    finally:
        tl.language("en")


def test_a_listed_number_keeps_its_exponent():
    table = pd.DataFrame({"dose": [1.234567890123456e-07, 0.5], "y": ["u", "v"]})
    assert "1.234567890123456e-07" in page(tl.explore.grow(table), rows=True).itertext()


def test_a_map_of_two_columns_that_no_row_has_both_of_says_so():
    table = {"a": [1, 2, None, None], "b": [None, None, 1, 2], "y": list("pqpq")}
    assert repr(tl.explore.regions(table)) == "No row has a value in both of these columns."


def test_the_best_ten_columns_are_the_best_by_the_score_that_is_shown():
    """A column of pure pairs gains 1 bit, for a ratio of 1/3. `nearly` has 1 - H(1/8) for both."""
    y = list("aaaaaaaabbbbbbbb")
    pairs = {f"pairs {i}": [f"v{row // 2}" for row in range(16)] for i in range(10)}
    table = pd.DataFrame(pairs | {"exact": y, "nearly": list("aaaaaaababbbbbbb"), "y": y})
    explorer = EXPLORERS["grow"].make(as_columns(table))
    assert "nearly" not in hosting.draw(explorer, {"model": "ID3"}).html
    assert "nearly 0.456" in hosting.draw(explorer, {"model": "ID3, gain ratio"}).html
