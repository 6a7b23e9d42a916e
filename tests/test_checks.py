"""The machinery of the checks: typed numbers, verdicts, and what a reader's code may do."""

import math
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import teachlib as tl
from teachlib.authoring import Choice, Function, Number, exercise
from teachlib.course.exercises import EXERCISES
from teachlib.course.exercises.numbers import TOO_ROUGH
from teachlib.course.exercises.typed import read_number
from tests.answers.on_id3 import id3
from tests.oracles import by_hand

# fmt: off
TYPED = {
    "19/125": 0.152, "0,607": 0.607, "1.5 bits": 1.5, "1.5bit.": 1.5, "1.5比特": 1.5, "61.4%": 0.614, "61,4 %": 0.614,
    "０．６０７": 0.607, "0。607": 0.607, "６１．４％": 0.614, "（3＋1）／8": 0.5, " .5 ": 0.5, "1e-3": 0.001, "2*1e-3": 0.002,
    "267/(267+168)": 267 / 435, "-math.log2(1 / 13)": 3.700439718, "−log₂(1/8)": 3, "math.log(8, 2)": 3, "np.log2(0,5)": -1,
    "0.788 - 0.940": -0.152, "0,95^2": 0.9025, "2**-2": 0.25, "2³": 8, "10⁻²": 0.01, "½": 0.5, "1½": 1.5, "3 × 0,5": 1.5, "3 x 2": 6,
    "H = 0.607": 0.607, "5/8 × 0.971 ≈ 0.607 bits": 0.607, "− (1/2) log₂ (1/2) − 0.5 log2(0.5)": 1, "2(1 + 2)": 6,
    (0, 607): 0.607, Fraction(3, 8): 0.375, np.float32(0.5): 0.5,
}
NOT_NUMBERS = [
    "", "lots", "1/0", "log2(0)", "9**9**9**9", "10^400", "(-8)**0.5", "1 2", "0.5 or 0.6", "1,2,3", "[1]", "'1'", "1j+1", "\0",
    "len('abc')", "math.pi.real", "(lambda: 1)()", "(" * 140 + "1", "1+" * 10_000 + "1", [0.5], (1, 2, 3), {}, 10**400, print,
]
VERDICTS = [
    ("character_conditional", 0.61, "Correct"),
    ("windy_conditional", 0.89, "Correct"),
    ("humidity_gain", 0.15, "Correct"),
    ("humidity_gain", "19/125", "Correct"),
    ("votes_baseline", "61.4%", "Correct"),
    ("character_conditional", 0.49, "plain average"),
    ("windy_conditional", 0.91, "plain average"),
    ("character_conditional", 0.6, "Close"),
    ("character_conditional", 0.62, "Not yet"),
    ("humidity_gain", 0.788 - 0.940, "other way round"),
    ("humidity_gain", -0.15, "other way round"),
    ("sunny_gain", -0.971, "other way round"),
    ("cut_gain", -0.459, "other way round"),
    ("bent_coin", -0.469, "has a minus"),
    ("bent_coin", 0.325, "natural logarithm"),
    ("bent_coin", 0.465, "Close"),
    ("bent_coin", 0.5, "Close"),
    ("fractional_gain", 0.7, "Close"),
    ("name_ratio", 0, "Not yet"),
    ("spinner_entropy", 1, "red alone"),
    ("spinner_entropy", 1.04, "nats"),
    ("bent_coin", "lots", "one number"),
    ("bent_coin", math.nan, "Not yet"),
    ("house_ratio", 0.21, "entropy of the class"),
    ("read_confusion", 40, "percentage"),
    ("curve_slip", " (C) ", "Correct"),
    ("curve_slip", "（ｃ）", "Correct"),
    ("curve_slip", 3, "one of"),
    ("write_entropy", 0.5, "function itself"),
    ("write_entropy", lambda ps: print(1), "Use return"),
    ("write_entropy", lambda ps: np.array(ps), "one number"),
    ("write_entropy", lambda ps: pd.DataFrame([ps]), "one number"),
    ("write_entropy", lambda ps: 10**400, "Not yet"),
    ("write_entropy", lambda: 1, "takes 0 positional arguments"),
    ("write_entropy", lambda ps: sys.exit(), "stopped with an error"),
]
# fmt: on


@pytest.mark.parametrize("typed", TYPED, ids=ascii)
def test_a_number_is_read_as_students_write_it(typed):
    assert read_number(typed) == pytest.approx(TYPED[typed])


@pytest.mark.parametrize("typed", NOT_NUMBERS, ids=lambda typed: ascii(typed)[:14])
def test_anything_else_is_not_a_number(typed):
    assert read_number(typed) is None


@given(st.lists(st.sampled_from([*"0123456789.,+-*/^()%= ½²e", "log2", "bits", "**"])))
def test_any_text_gets_a_verdict(pieces):
    assert tl.check("bent_coin", "".join(pieces)).correct in (True, False)


@pytest.mark.parametrize(("name", "answer", "said"), VERDICTS)
def test_verdict(name, answer, said):
    feedback = tl.check(name, answer)
    assert said in repr(feedback)
    assert feedback.correct is (said == "Correct")


def test_a_half_may_be_rounded_either_way_and_a_count_is_not_rounded():
    eighth, count = Number(0.125, hint="", solution=""), Number(128, hint="", solution="")
    verdicts = [eighth.judge(value).correct for value in (0.11, 0.12, 0.13, 0.1)]
    assert verdicts == [False, True, True, False]
    assert not count.judge(130).correct


def test_a_rounding_that_a_slip_shares_is_not_enough():
    close = Number(0.607, {0.613: "A slip."}, hint="", solution="")
    assert close.judge(0.61)[:2] == (False, str(TOO_ROUGH)) and close.judge(0.607).correct


def from_cell(source, name):
    names = {}
    exec(source, names)
    return names[name]


def test_a_missing_import_is_named():
    surprise = from_cell("def surprise(p):\n    return -math.log2(p) if p else 1e999", "surprise")
    feedback = tl.check("write_surprise", surprise)
    assert feedback.message.endswith("import math") and "line 2" in repr(feedback)


def test_an_endless_loop_is_stopped_even_inside_try():
    source = "def f(p):\n    while True:\n        try: p += 1\n        except Exception: pass"
    assert "does not finish" in tl.check("write_surprise", from_cell(source, "f")).message


def test_only_the_failing_case_shows_what_it_printed(capsys):
    feedback = tl.check("write_surprise", lambda p: print("<b>p is", p) or 1)
    assert repr(feedback).count("p is") == 1 and "<b>p" not in feedback.html
    assert capsys.readouterr().out == ""


def test_the_smallest_failing_case_is_shown_as_a_table_and_its_trees_are_drawn():
    feedback = tl.check("write_plain_id3", id3(leaf=lambda y: y[0]))
    assert feedback.html.count("<tr>") == 1 + 3  # a majority that is not first needs three rows
    by_least_gain = tl.check("write_plain_id3", id3(score=by_hand.conditional_entropy))
    assert by_least_gain.still.count("<img") == 2


def test_two_lists_of_rows_get_a_table_each():
    case = ([{"a": "first"}], [{"a": "second"}])
    two = Function(lambda training, test: 1, [case], hint="", solution="")
    assert two.judge(lambda *_: 2).evidence.html.count("<table") == 2


def test_every_check_but_one_needs_only_numpy():
    code = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "sklearn", "scipy", "ipywidgets", "matplotlib"]))
from teachlib.course.exercises import EXERCISES, check
print([name for name, one in EXERCISES.items() if not check(name, one.answer).correct])
print(check("write_id3", print), check("write_plain_id3", lambda *_: {"a": {1: 2}}).correct)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).splitlines() == [
        "['write_id3']",
        "This exercise needs pandas, so do it in Jupyter. False",
    ]


def test_a_function_that_spoils_its_input_does_not_spoil_the_next_check():
    assert not tl.check("write_entropy", lambda ps: ps.clear() or 0).correct
    assert tl.check("write_entropy", tl.entropy_of_counts).correct


def test_a_leaf_that_is_a_series_gets_a_verdict_on_a_sheet_too():
    sheet = tl.practice(1)
    [(root, branches)] = sheet.answers[8].items()
    assert sheet.check(8, {root: dict.fromkeys(branches, pd.Series(["a", "b"]))}).correct is False


@pytest.mark.parametrize(("answer", "mistakes"), [("0.954", {}), (0.954, {"1": "A fair coin."})])
def test_a_number_in_quotes_is_refused_before_a_student_meets_it(answer, mistakes):
    with pytest.raises(TypeError, match="needs numbers, and not '"):
        Number(answer, mistakes, hint="", solution="")


def test_a_teacher_adds_exercises(monkeypatch):
    def double(x: float, times: int = 2) -> float:
        return times * x

    words = {"hint": "Think.", "solution": "So."}
    for name in ("sum", "town", "double"):
        monkeypatch.setitem(EXERCISES, name, None)  # so that they are removed afterwards
    exercise("sum", Number(4, {5: "One too many."}, **words))
    exercise("town", Choice("Paris", {"Lyon": "Too small."}, **words))
    exercise("double", Function(double, [1, 2, 3], {lambda x: x * x: "Squared."}, **words))
    assert tl.check("sum", "2 + 2").correct and tl.check("town", "paris").correct
    assert tl.check("double", lambda x: x + x).correct
    assert tl.check("double", lambda x: x**2).message == "Squared."
    assert EXERCISES["double"].source() == "def double(x, times=2):\n    return times * x\n"
    with pytest.raises(ValueError, match="Choose another name"):
        exercise("warm_up", Number(1, **words))
