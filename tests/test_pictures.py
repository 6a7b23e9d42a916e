import base64
import re
from xml.etree import ElementTree

import pandas as pd
import pytest

import teachlib as tl
from teachlib.pictures.wrapping import told_apart, wrapped
from teachlib.reading.bundled import table_names
from tests.tables import load_split

AWKWARD = ["<b>x</b>", "a & 'b' \"c\"", "$$$ $5-$9", "色泽 🍉", "</svg><i>"]


def texts(drawing):
    return [element.text for element in ElementTree.fromstring(drawing).iter() if element.text]


@pytest.mark.parametrize("Tree", [tl.ID3, tl.C45])
def test_names_and_values_stay_text(Tree):
    X = pd.DataFrame({"<u>name": [*AWKWARD, "two\nlines", "bell\x07"] * 3})
    y = pd.Series([*AWKWARD, "y", "n"] * 3, name="<s>class")
    tree = Tree().fit(X, y)
    assert {*AWKWARD, "<u>name?", "two", "lines"} <= set(texts(tree.to_svg(max_leaves=12)))
    for picture in (tree.draw(), tree.why(), tree.why_row(X.iloc[0]), tl.explain(y, X["<u>name"])):
        for html in (picture.html, picture._repr_mimebundle_()["text/html"]):
            assert not re.search("<[bius]>", html)


def test_a_cell_shows_a_fitted_tree_as_an_image_with_alt_text():
    tree = tl.ID3().fit(*load_split("matchmaking"))
    alt, source = re.findall(
        r'<img alt="(.*?)".*base64,(.*?)"', tree._repr_mimebundle_()["text/html"]
    )[0]
    assert "if house = yes, agree" in alt
    assert {"character?", "8 rows", "H = 0.954", "H = 0"} <= set(texts(base64.b64decode(source)))
    assert tl.ID3(max_depth=2)._repr_mimebundle_()["text/plain"] == "ID3(max_depth=2)"


@pytest.mark.parametrize("Tree", [tl.ID3, tl.C45])
@pytest.mark.parametrize("name", table_names())
def test_boxes_neither_overlap_nor_leave_the_picture(Tree, name):
    root = ElementTree.fromstring(Tree().fit(*load_split(name)).to_svg())
    boxes = [
        [float(element.get(key)) for key in ("x", "y", "width", "height")]
        for element in root.iter()
        if element.tag.endswith("rect") and element.get("stroke")
    ]
    shift = root.find("{*}g").get("transform")
    right, down = map(float, re.findall(r"[\d.]+", shift))
    boxes = [[x + right, y + down, width, height] for x, y, width, height in boxes]
    assert boxes
    for place, (x, y, width, height) in enumerate(boxes):
        assert (
            x >= 0
            and x + width <= float(root.get("width"))
            and y + height <= float(root.get("height"))
        )
        for a, b, w, h in boxes[:place]:
            assert x >= a + w or a >= x + width or y >= b + h or b >= y + height


def test_what_is_cut_off_is_summarised():
    tree = tl.C45().fit(*load_split("votes"))
    assert "5 leaves not drawn" in texts(tree.to_svg(max_depth=1))
    X, y = load_split("marriage_show")
    assert "62 more branches" in texts(tl.ID3().fit(X[["Name"]], y).to_svg())


def test_a_tree_that_was_cut_short_says_how_to_see_it_all_and_that_works():
    tree = tl.C45().fit(*load_split("soybean"))
    assert "draw(max_leaves=60)" in " ".join(texts(tree.to_svg()))
    whole = ElementTree.fromstring(tree.to_svg(max_leaves=60))
    words = list(whole.itertext())
    assert sum(line.startswith(" → ") for line in words) == 60
    assert float(whole.get("width")) < 880
    assert {"disease:", *tree.classes_} <= set(words)
    assert "part of the tree" not in " ".join(words)


def test_a_readers_own_tree_is_drawn_whole():
    words = "".join(
        ElementTree.fromstring(tl.draw({"n": {i: f"<{i}>" for i in range(50)}}).html).itertext()
    )
    assert all(f"n = {i} → <{i}>" in words for i in range(50))


@pytest.mark.parametrize("n_lines", [1, 2, 4])
def test_long_questions_that_differ_only_in_the_middle_are_told_apart(n_lines):
    start, end = "Thinking about the last twelve months, " * 3, ", all things considered" * 3
    topics = ["food", "library", "labs in the north wing", "labs in the south wing", "食堂"]
    lines = told_apart([start + topic + end for topic in topics], 170, n_lines)
    assert len({tuple(cut) for cut in lines.values()}) == len(topics)
    assert all(len(cut) <= n_lines for cut in lines.values())
    assert "library" in " ".join(lines[start + "library" + end])


def test_chinese_wraps_by_width_and_no_line_starts_with_a_stop():
    assert wrapped("一二三四五六七八九十，甲乙", 75) == ["一二三四五", "六七八九", "十，甲乙"]


@pytest.mark.parametrize("name", ["weather", "weather_numeric", "watermelon", "loan", "restaurant"])
def test_the_textbooks_trees_fit_a_phone(name):
    html = tl.ID3(thresholds=True).fit(*load_split(name)).draw().html
    assert int(re.search(r"min-width:(\d+)px", html)[1]) <= 390 - 2 * 16


def test_a_tray_shows_the_whole_of_a_long_threshold():
    table = {"x": [1e-10, 2e-10, 3e-10, 4e-10], "y": list("aabb")}
    assert "≤ 0.00000000025" in texts(tl.explore.mosaic(table).still.parts[0].file())


def test_a_report_shows_a_threshold_in_full_and_a_tiny_figure_as_more_than_0():
    tree = tl.CART().fit({"x": [0.00001, 0.00003] * 2}, list("abab"))
    assert "x <= 0.00002" in repr(tree.why())
    tree = tl.ID3(thresholds=True).fit(
        {"x": [0.00001, 0.00003] * 2, "c": list("ppqq")}, list("abab")
    )
    assert " 0.00002 " in repr(tree.why()) and "nan" not in repr(tree.why())
    # One odd row in 100,000: the root's Gini is 2 × 0.00001 × 0.99999, and one cut removes it all.
    odd = [0] * 99_999 + [1]
    assert " 2.0e-05 " in repr(tl.CART().fit({"x": odd}, odd).why_pruned())


def test_a_report_is_headed_in_chinese_and_its_dataframe_in_english(chinese):
    report = tl.C45().fit(*load_split("weather")).why()
    assert ">增益比</th>" in report.html and "。 " not in report.summary
    assert list(report.table) == ["gain", "split_information", "gain_ratio", "verdict"]
