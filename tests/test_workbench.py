import html
import re

import numpy as np
import pandas as pd
import pytest

import teachlib as tl
from teachlib.classroom.workbench import study
from teachlib.classroom.workbench.bench import Workbench
from teachlib.classroom.workbench.inputs import OPTIONS, READING
from teachlib.classroom.workbench.page import page
from teachlib.classroom.workbench.tabs import TABS, comparison
from teachlib.reading.bundled import table_names

SCORES = "hours,lives,score\n" + "".join(f"{n % 7},{'ab'[n % 2]},{40 + n}\n" for n in range(46))


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opened(source, target=None):
    return Workbench(source, target, lambda _: None)


def said(bench, tab=None):
    if tab:
        bench.change(f"tab:{tab}")
    return html.unescape(re.sub("<.*?>", "", page(bench), flags=re.S))


def upload(bench, name, data, size=None):
    data = data.encode() if isinstance(data, str) else data
    bench.change("upload", (name, data, size or len(data)))


def choose_reading(bench, option, value):
    bench.change(f"reading:{option}", str(READING[option].values.index(value)))


def assert_python_reproduces(bench, capsys):
    code, names = said(bench, "python").split("that it names.")[1].split("Save the tree")[0], {}
    assert not bench.message
    exec(code, names)
    assert names["tree"].to_text() == bench.work.model().root.to_text()
    assert f"gets {capsys.readouterr().out.strip()} (" in bench.work.summary()


@pytest.mark.parametrize("name", table_names())
def test_every_bundled_table_with_every_algorithm_and_tab(name, capsys):
    bench = opened(name)
    for algorithm in OPTIONS:
        bench.change("algorithm", algorithm)
        for tab in TABS:
            assert "Column to predict" in said(bench, tab) and not bench.message
        assert_python_reproduces(bench, capsys)


def test_every_control(capsys):
    bench = opened("weather_numeric")
    bench.change("codes:1", True)
    bench.change("out:3", True)
    for algorithm, controls in OPTIONS.items():
        bench.change("algorithm", algorithm)
        for name, control in controls.items():
            for place in (0, len(control.values) - 1, 1):
                bench.change(f"option:{name}", str(place))
                assert bench.work.settings[algorithm][name] == control.values[place]
                assert_python_reproduces(bench, capsys)
    assert "categorical=['temperature']" in said(bench) and "['windy', 'play']" in said(bench)
    bench.change("explain", "2")
    assert "H(play | humidity)" in said(bench, "gains")
    bench.change("target", "0")
    assert bench.work.model().labels == ["overcast", "rainy", "sunny"]


def test_the_columns_the_baseline_and_the_confusion():
    bench = opened("penguins")
    assert "best cut" in said(bench, "gains") and "best cut" not in said(opened("loan"), "gains")
    assert "sexcategory211" in said(bench, "columns")
    assert "baseline gets 152 (44.2%). Over the 8 folds, the standard dev" in said(bench, "tree")
    _, counts = bench.work.study.confusion(bench.work.held_out("C4.5"))
    assert counts.sum(axis=1).tolist() == [152, 68, 124]


def test_a_small_table_gets_counts_and_no_standard_deviation():
    summary = opened("loan").work.summary()
    assert "of 15 held-out rows right" in summary and "points" not in summary


def test_two_trees_are_compared_fold_by_fold():
    # The mean is 2 and the standard deviation 2, so the standard error is 2 / sqrt(4) = 1.
    assert comparison("A", "B", np.array([3, 3, 3, -1]) / 128).endswith("prefer the smaller tree.")
    assert comparison("A", "B", np.array([0.04, 0.04, 0.04, 0])) == (
        "Against B, A is ahead in 3 folds, behind in 0 and level in 1. The mean difference is "
        "+3.0 points, with a standard error of 1.0. That is a clear lead."
    )


def test_moving_the_confidence_does_not_regrow(monkeypatch):
    bench = opened("votes")
    monkeypatch.delattr(study, "fit")
    bench.change("option:confidence", "6")
    assert "19 leaves" in said(bench)


def test_it_points_out_ids_leaks_and_a_single_leaf():
    bench = opened(tl.load("marriage_show").eval("Leak = Status").iloc[:, [0, 3, 4, 17, 16]])
    assert re.findall(r"“(\w+)” (looks|predicts)", said(bench)) == [
        ("Couple", "looks"),
        ("Name", "looks"),
        ("Leak", "predicts"),
    ]
    assert not opened("penguins").work.study.warnings
    assert "Why a single leaf?" in said(opened(tl.load("marriage_show").iloc[:, 1:]))


def test_every_notice_is_shown_until_its_column_is_left_out():
    bench = opened("weather")
    rows = [[*"abcdefg", "y"], *[["1"] * 7 + ["u"]] * 5, ["ten"] * 7 + ["v"]]
    upload(bench, "strays.csv", "\n".join(map(",".join, rows)))
    assert re.findall(r"Column '(.)' is mostly", said(bench)) == list("abcdefg")
    bench.change("out:1", True)
    bench.change("out:4", True)
    assert re.findall(r"Column '(.)' is mostly", said(bench)) == list("acdfg")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "Predicted no, with probability 0.600"),
        ("?", "Predicted no, with probability 0.600"),
        ("70", "Predicted yes"),
        ("070", "070 was read as 70."),
        ("55.000", "55.000 was read as 55."),
        ("85,5", "85,5 was read as 85.5."),
        ("damp", "needs a number, so “damp” counts as unknown"),
    ],
)
def test_the_form_says_what_it_used(typed, words):
    bench = opened("weather_numeric")
    bench.change("answer:0", "sunny")
    bench.change("answer:2", typed)
    assert words in said(bench, "row")


def test_a_number_gets_a_box_under_every_algorithm():
    bench = opened(pd.DataFrame({"age": [20, 30, 40, 50] * 4, "y": list("aabb") * 4}))
    bench.change("answer:0", "45")
    for algorithm, words in [("ID3", "no branch for its age"), ("C4.5", "Predicted b")]:
        bench.change("algorithm", algorithm)
        assert words in said(bench, "row")
        assert "<select" not in bench.shown


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("upload", ("a.csv", b"a,a\n1,2\n", 8), "named 'a'"),
        ("upload", ("big.csv", b"a", 10**9), "200 MB"),
        ("upload", ("one.csv", b"pet\ncat\ndog\n", 12), "Only one column"),
        (
            "upload",
            ("essay.txt", b"We met.\nIt rained all day long.\nNo more came.", 45),
            "one column",
        ),
        ("upload", ("shop.csv", b"item,price\na,1.5\nb,2.5\na,1.5\n", 29), "continuous"),
        ("upload", ("exam.csv", SCORES.encode(), len(SCORES)), "too many values"),
        ("path", "absent.csv", "Cannot open absent.csv"),
        ("target", "1", "continuous"),
    ],
)
def test_a_failure_is_put_in_words_and_the_work_stays(name, value, words):
    bench = opened("penguins")
    bench.change("out:3", True)
    bench.change("algorithm", "CART")
    shown, still = bench.shown, bench.still
    bench.change(name, value)
    assert words in bench.message
    assert (bench.shown, bench.still) == (shown, still)
    assert bench.work.study.left_out == {"flipper_length_mm"}


def test_it_asks_which_column_to_predict_and_can_go_back():
    bench = opened("weather")
    bench.change("out:0", True)
    upload(bench, "exam.csv", SCORES)
    assert "Which column of exam.csv should the tree predict?" in said(bench)
    bench.change("ask", "1")
    assert "Showing exam.csv" in said(bench) and "Which column" not in said(bench)
    assert "lives" in bench.work.drawing(whole=True).file()
    bench.change("target", "2")
    assert "“score” has 46 values" in said(bench)
    bench.change("back")
    assert (bench.work.study.target, bench.work.study.left_out) == ("play", {"outlook"})
    upload(bench, "pets.csv", "pet,town\n" + "cat,Ayr\ndog,Ely\n" * 3)
    assert "Is “town” the column to predict?" in said(bench)
    upload(bench, "pets.csv", "dog,cat\nu,v\n")
    bench.change("back")
    assert bench.work.study.target == "town"
    assert opened("weather", "windy").work.study.target == "windy"


def test_reading_options_belong_to_one_file(capsys):
    bench = opened("weather")
    upload(bench, "a.csv", "a:b\nYes:u\nyes:u\n")
    choose_reading(bench, "separator", ":")
    assert "spellings" in bench.message
    for option, value in [("case", "keep"), ("encoding", "gbk"), ("header", False)]:
        choose_reading(bench, option, value)
    assert "Showing a.csv: 3 rows, 2 columns" in said(bench)
    assert_python_reproduces(bench, capsys)
    upload(bench, "b.csv", "Fächer,y\nx,u\nz,v\n")
    assert list(bench.work.study.X) == ["Fächer"] and bench.file.options == {}


def test_a_corrected_file_keeps_the_choices_and_no_file_is_overwritten(tmp_path, capsys):
    bench, versions = opened("weather"), ["a,b,y\n" + "p,q,u\nr,s,v\n" * n for n in (3, 4)]
    upload(bench, "../mine.csv", versions[0])
    bench.change("out:0", True)
    assert not list(tmp_path.iterdir())
    for text in versions * 2:
        upload(bench, "../mine.csv", text)
        assert_python_reproduces(bench, capsys)
        assert list(bench.work.study.X) == ["b"]
    assert sorted(path.read_text() for path in tmp_path.glob("uploads/*")) == versions


def test_a_large_tree_can_be_seen_whole():
    bench = opened("soybean")
    assert "To see all 60 leaves, tick" in said(bench)
    bench.change("whole", True)
    assert "part of the tree" not in said(bench) and "not drawn" not in said(bench)


def test_long_names_can_be_told_apart():
    start = "Thinking back over the whole of this term, " * 3 + "how happy were you with the "
    names = [
        f"{start}{place} (from 1 to 5, where 5 is best of all)?" for place in ("gym", "canteen")
    ]
    markup = page(opened(pd.DataFrame([["a", "u"], ["b", "v"]], columns=names)))
    assert re.findall("<option[^<]*(gym|canteen)", markup) == ["gym", "canteen"]


def test_names_stay_text_in_the_page_and_in_the_python(tmp_path, capsys):
    names = ["<b>'\"); raise SystemExit #", "色\n泽 \\ {x}"]
    table = pd.DataFrame({names[0]: ["<i>", "$$"] * 9, names[1]: ["<s>", "&"] * 9})
    path = tmp_path / "it's.csv"
    table.to_csv(path, index=False, lineterminator="\n")
    bench = opened(path)
    assert_python_reproduces(bench, capsys)
    upload(bench, "<b>.csv", path.read_bytes())
    assert_python_reproduces(bench, capsys)
    for tab in TABS:
        bench.change(f"tab:{tab}")
        assert not re.search("<[bis]>", page(bench) + bench.still.still)


def test_long_work_says_what_it_is_doing():
    seen = []
    Workbench("votes", None, seen.append)
    assert (seen[0], seen[-1]) == ("Reading votes …", "Cross-validating C4.5, fold 8 of 8 …")


def test_the_sliders_start_at_the_algorithms_own_defaults():
    for algorithm, controls in OPTIONS.items():
        tree = getattr(tl, algorithm.replace(".", ""))()
        assert all(control.start == getattr(tree, name) for name, control in controls.items())


def run_again(bench, source):
    return Workbench(source, None, lambda _: None, last=bench)


def test_running_the_cell_again_keeps_an_upload_and_its_choices():
    assert "were kept" not in said(run_again(opened("weather"), "weather"))
    bench = opened("weather")
    upload(bench, "mine.csv", "a,b,y\n" + "p,q,u\nr,s,v\n" * 3)
    bench.change("out:0", True)
    bench.change("algorithm", "CART")
    bench = run_again(run_again(bench, "weather"), "weather")
    assert all(words in said(bench) for words in ["were kept", "Showing mine.csv", "CART has 2"])
    assert list(bench.work.study.X) == ["b"]
    bench.change("afresh")
    assert "Showing weather" in said(bench) and "C4.5 has 5" in said(bench)
    bench.change("back")
    assert "Showing mine.csv" in said(bench) and "were kept" not in said(bench)


def test_running_the_cell_again_reads_the_table_again(tmp_path):
    bench = opened(tl.load("weather"))
    bench.change("target", "0")
    bench = run_again(bench, tl.load("weather")[:9])
    assert "9 rows, 5 columns" in said(bench) and bench.work.study.target == "outlook"
    assert "were kept" not in said(run_again(bench, tl.load("loan")))
    (path := tmp_path / "t.csv").write_text("a,y\np,u\nq,v\n")
    bench.change("path", str(path))
    path.write_text("a,y\np,u\nq,v\nq,v\n")
    bench = run_again(bench, tl.load("weather"))
    assert "t.csv: 3 rows" in said(bench)
    path.unlink()
    bench = run_again(bench, tl.load("weather"))
    assert "Cannot open" in said(bench) and "t.csv: 3 rows" in said(bench)


def test_running_the_cell_again_keeps_the_way_back_to_an_upload():
    bench = opened("weather")
    upload(bench, "mine.csv", "a,b,y\n" + "p,q,u\nr,s,v\n" * 3)
    bench.change("algorithm", "CART")
    bench.change("example", "loan")
    bench = run_again(bench, "weather")
    assert "Showing loan" in said(bench) and "Go back to mine.csv" in said(bench)
    bench.change("back")
    assert "Showing mine.csv" in said(bench) and "CART has 2" in said(bench)
