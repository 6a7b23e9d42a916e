"""Controls, recipes and frames, apart from any one explorer."""

import datetime as dt
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import teachlib as tl
from teachlib import authoring
from teachlib.classroom.showing import shown
from teachlib.course.explorers import hosting, registry
from teachlib.course.explorers.controls import Menu, Slider, steps
from teachlib.course.explorers.registry import Explorer
from teachlib.course.explorers.shared.data import on_table
from teachlib.pictures.page import figure


@on_table("weather")
def census(data):
    if len(data.y) < 3:
        raise ValueError("Two rows are too few.")
    return Explorer(
        lambda column: figure(f"{len(data.y)} rows of {data.y.name} by {column}"),
        {"column": Menu("column", list(data.X), next(iter(data.X)))},
    )


explore_census = shown(registry.EXPLORERS.pop("census"))


def test_a_table_can_be_a_name_a_path_or_a_frame(tmp_path):
    table = pd.DataFrame({"色泽": list("abc"), "好瓜": list("是否否")})
    table.to_csv(tmp_path / "t.csv", index=False)
    assert repr(explore_census(column="windy")) == "14 rows of play by windy"
    assert repr(explore_census(target="outlook")) == "14 rows of outlook by temperature"
    assert repr(explore_census("matchmaking")) == "8 rows of result by height"
    for source in (table, tmp_path / "t.csv"):
        assert repr(explore_census(source)) == "3 rows of 好瓜 by 色泽"
    assert explore_census(tmp_path / "t.csv").about == {"needs_python": True}


@pytest.mark.parametrize(
    ("table", "target", "said"),
    [
        ({"a": [1, 2], "y": [1, 2]}, None, "Two rows are too few."),
        ({"y": [1, 2]}, None, "two columns"),
        ({"a": [1, 2], "y": [0.5, 0.7]}, None, "continuous"),
        ({"a": [1, 2], "y": [None, None]}, None, "No row has a value of y"),
        ("weather", "Play", "There is no column 'Play'"),
    ],
)
def test_a_table_that_cannot_suit_gets_a_plain_message(table, target, said):
    assert said in repr(explore_census(table, target))


def test_a_target_needs_a_table_that_has_a_name():
    with pytest.raises(TypeError, match="give the table too"):
        tl.explore.grow(target="outlook")


def test_a_start_goes_to_the_nearest_stop_but_not_from_beyond_the_ends():
    assert "At p = 0.33," in repr(tl.explore.binary_entropy(p=1 / 3))
    assert "2 errors in 2 rows" in repr(tl.explore.error_bound(rows=2, errors=5))
    for wrong in (1.5, "half", float("nan")):
        with pytest.raises(ValueError, match="p must be one of"):
            tl.explore.binary_entropy(p=wrong)
    with pytest.raises(TypeError, match="no control 'q'"):
        tl.explore.binary_entropy(q=1)


def test_a_value_that_json_cannot_hold_still_reaches_the_picture():
    values = [dt.date(2020, 1, 2), 2**60 + 1, (1, 2), None]
    explorer = Explorer(lambda v: figure(repr(v)), {"v": Menu("v", values, None)})
    sent = hosting.describe(explorer, {})["controls"][0]["ranges"][0]["values"]
    assert sent == ["2020-01-02", "1152921504606846977", [1, 2], None]
    for value, frame in zip(
        values, hosting.answer(explorer, [{"v": v} for v in sent]), strict=True
    ):
        assert repr(value) in frame


def test_states_respect_a_range_that_depends_on_another():
    explorer = Explorer(
        figure,
        {"n": Slider("n", [1, 2], 2), "e": Slider("e", lambda n: range(n + 1), 0, given="n")},
    )
    assert [(s["n"], s["e"]) for s in explorer.states()] == [(1, 0), (1, 1), (2, 0), (2, 1), (2, 2)]


def test_an_answer_with_no_time_left_has_one_frame():
    assert len(hosting.answer(tl.explore.halving().explorer, [{}] * 5, seconds=-1)) == 1


def test_steps_are_exact_at_any_scale():
    assert steps(-0.3, 0.3, 0.1) == [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]
    assert steps(1e-9, 3e-9, 1e-9) == [1e-9, 2e-9, 3e-9]
    assert steps(1, 7, 3) == [1, 4, 7]


def test_steps_do_not_pass_the_last_value():
    assert steps(0, 1, 0.6) == [0, 0.6]
    assert len(steps(0, 1, 1 / 11)) == 12


def test_a_teachers_slips_are_named():
    with pytest.raises(TypeError, match="Give each argument a Slider"):
        authoring.explorer(lambda x: figure("the brackets were left out"))
    with pytest.raises(TypeError, match="Give each argument a Slider"):
        authoring.explorer(x=(0, 5))
    with pytest.raises(ValueError, match="earlier control, not 'n'"):
        authoring.explorer(e=Slider("e", range, 0, given="n"), n=Slider("n", [1, 2], 1))
    with pytest.raises(ValueError, match="'workbench' already"):
        authoring.explorer()(tl.explore.workbench)
    assert "must return figure" in repr(hosting.draw(Explorer(lambda: None, {}), {}))


def test_the_guides_own_explorer(monkeypatch):
    monkeypatch.setitem(registry.EXPLORERS, "power", None)  # so that it is forgotten afterwards
    guide, names = (Path(__file__).parents[1] / "docs/explorers.md").read_text("utf-8"), {}
    exec(guide.split("```python")[1].split("```")[0], names)
    assert repr(names["power"]()) == "2 to the power 2 is 4."
    assert repr(tl.explore.power(x=3, cube=True)) == "3 to the power 3 is 27."


def test_explorers_need_neither_pandas_nor_widgets_until_they_are_displayed():
    code = "import sys, teachlib as tl; repr(tl.explore.deal()); print({'pandas', 'ipywidgets', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
