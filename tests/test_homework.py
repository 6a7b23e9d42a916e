"""Worked solutions, a reader's own tree, and the files that go into notes and slides."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import pandas as pd
import pytest

import teachlib as tl
from tests.oracles.generated import noisy_table, varied_table
from tests.tables import load_split

NAMES = ["a_b 5% $x$", "色泽 & #1", r"\input{x} ^~", "[z] <= {", '"q" &amp; |']
AWKWARD = pd.DataFrame({"*名_%$": NAMES * 2, "n]": range(10), "class_#": NAMES * 2})


def test_the_weather_is_solved_node_by_node():
    lines = [line.strip() for line in repr(tl.solve("weather")).splitlines()]
    for line in [
        "Node 1: the root",
        "H(play | outlook) = (4/14) × 0 + (5/14) × 0.9710 + (5/14) × 0.9710 = 0.6935",
        "Every row with outlook = overcast is yes, so that is a leaf.",
        "Node 3: outlook = sunny",
        "The rows here are 1, 2, 8, 9, 11. Their classes: 3 no, 2 yes.",
        "gain = 0.9710 − 0.4 = 0.5710",
        "IF outlook = sunny AND humidity = high THEN play = no",
    ]:
        assert line in lines
    assert sum(line.startswith("Try ") for line in lines) == 4 + 3 + 3


def test_a_tie_is_named():
    assert "根蒂 ties with 脐部, 触感" in repr(tl.solve("watermelon"))


def test_c45_shows_its_price_its_ratio_and_its_pruning():
    board = repr(tl.solve("weather_numeric", model=tl.C45()))
    assert "gain = 0.9710 − (1/5) × log₂ 2 = 0.7710" in board  # humidity, under sunny
    assert "gain ratio = (0.2467/1.5774) = 0.1564" in board
    assert "Pruning" in board and "humidity <= 75" in board


def test_cart_lists_each_value_against_the_rest():
    board = repr(tl.solve("loan", model="CART"))
    assert all(f"{test} | {left}" in board for test, left in [("一般 or not | 5 | 10", "0.3200"), ("好 or not | 6 | 9", "0.4741")])  # fmt: skip


def test_shared_rows_carry_their_weights():
    board = repr(tl.solve("watermelon_missing", model=tl.ID3(missing="fractional")))
    assert "8 (weight 0.467)" in board and "10 (weight 0.333)" in board


@pytest.mark.parametrize("model", [tl.ID3(), tl.ID3("gain_ratio", 3, thresholds=True), tl.ID3(missing="fractional", thresholds=True), tl.C45(), tl.CART(min_cases=2, ccp_alpha=0.01)], ids=str)  # fmt: skip
@pytest.mark.parametrize("seed", range(0, 30, 3))
def test_the_working_ends_in_the_models_own_tree(model, seed):
    table = varied_table(seed)
    board = tl.solve(table, model=model)
    for rule in model.fit(table.iloc[:, :-1], table.y).rules()[:100]:
        assert rule in repr(board)
    assert not re.search(r"\b(nan|None)\b", repr(board))


def test_any_column_can_be_the_class_and_a_row_with_none_keeps_its_number(tmp_path):
    (tmp_path / "t.csv").write_text("ripe,size\n,big\nyes,big\nno,small\n")
    with pytest.warns(UserWarning, match="Left out 1"):
        assert "The rows here are 2, 3." in repr(tl.solve(tmp_path / "t.csv", target="ripe"))


def test_a_large_table_is_folded_and_bounded():
    html = tl.solve(noisy_table(0, 5000, 30)).html
    assert html.count("<details>") > 40 and "deeper nodes" in html and len(html) < 3_000_000
    assert "<details>" not in tl.solve("weather").html


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tl.solve("weather", target="Play"), "no column 'Play'"),
        (lambda: tl.solve("wether"), "weather"),
        (lambda: tl.solve("weather", model="forest"), "model must be"),
        (lambda: tl.solve({"a": [1, 2]}), "two columns"),
        (lambda: tl.draw(None), "no tree"),
        (lambda: tl.draw({"a": {}, "b": {}}), "one key"),
        (lambda: tl.draw({"a": "yes"}), "dict of answers"),
        (lambda: tl.draw({"a": {"p": ["no"]}}), "one class"),
        (lambda: tl.draw({"a": {"p": ("b", {"q": "no"})}}), "one is a tuple"),
        (lambda: tl.draw({"a": {"p": max}}), "one class"),
        (lambda: tl.draw(tl.load("weather")), "is a dict, such as .* not a DataFrame"),
        (lambda: tl.draw(tl.C45), "is a dict"),
        (lambda: tl.ID3().fit(*load_split("loan")).draw(max_leaves="all"), "whole number"),
    ],
)
def test_a_slip_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_readers_dict_is_drawn():
    picture = tl.draw({"sky": {"sun": "go", "rain": {"wind": {True: "stay", False: "go"}}}})
    assert {"sky?", "wind?", "sun", "True", "stay"} <= set(
        re.findall(">([^<]+)</text>", picture.html)
    )


def needs(program):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")


def test_graphviz_shows_every_label_as_it_is():
    needs("dot")
    source = tl.ID3().fit(AWKWARD.iloc[:, :1], AWKWARD.iloc[:, -1]).to_dot()
    drawn = subprocess.run(["dot", "-Tsvg"], input=source.encode(), capture_output=True, check=True)
    texts = {element.text for element in ElementTree.fromstring(drawn.stdout).findall(".//{*}text")}
    assert texts == {*NAMES, "*名_%$?", "10 rows", "2 rows"}


@pytest.mark.slow
def test_latex_compiles_and_shows_every_label_as_it_is(tmp_path):
    needs("xelatex")
    whole = tl.solve(AWKWARD, model=tl.C45(min_cases=1)).to_latex()
    parts = [
        tl.explain(AWKWARD["class_#"], AWKWARD["n]"], thresholds=True, measure="gini"),
        tl.C45().fit(*load_split("soybean")),
        tl.solve("loan", model="CART"),
    ]
    pasted = "\n\n".join(part.to_latex(document=False) for part in parts)
    (tmp_path / "notes.tex").write_text(whole.replace(r"\end{document}", pasted + r"\end{document}"), "utf-8")  # fmt: skip
    run = subprocess.run(["xelatex", "-halt-on-error", "-no-shell-escape", "notes.tex"], cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)  # fmt: skip
    assert run.returncode == 0 and b"Missing character" not in (tmp_path / "notes.log").read_bytes()
    text = subprocess.check_output(["pdftotext", "notes.pdf", "-"], cwd=tmp_path).decode()
    for name in ["a_b 5% $x$", "色泽 & #1", r"\input{x} ^~", "leaves not drawn"]:
        assert name.replace(" ", "") in text.replace(" ", "")


def test_a_column_that_is_a_question_gets_no_second_question_mark():
    tree = tl.ID3().fit({"wet?": ["y", "n"]}, ["stay", "go"])
    for source in (tree.to_dot(), tree.to_latex(), tree.to_svg()):
        assert "wet?" in source and "wet??" not in source


def test_a_dict_may_be_used_twice_but_not_one_that_holds_itself():
    twice = {"wind": {"weak": "go", "strong": "stay"}}
    assert repr(tl.draw({"sky": {"sun": twice, "rain": twice}})).count("IF") == 4
    twice["wind"]["strong"] = twice
    with pytest.raises(ValueError, match="holds itself"):
        tl.draw(twice)


def test_an_id_and_an_uncut_number_are_pointed_out():
    days = tl.load("weather").assign(day=[f"D{n}" for n in range(14)])
    assert "day has a different value in every row" in repr(tl.solve(days, "play"))
    assert "each value of temperature as a category" in repr(tl.solve("weather_numeric"))
    for table, model in [("weather", "ID3"), ("weather_numeric", "C4.5")]:
        assert "Note" not in repr(tl.solve(table, model=model))


def test_only_a_tree_that_uses_the_gain_ratio_lists_it():
    assert "column | gain | verdict" in repr(tl.solve("weather"))
    assert "| gain ratio | verdict" in repr(tl.solve("weather", model=tl.ID3("gain_ratio")))
