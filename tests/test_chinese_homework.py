"""Checks, sheets and marking follow the language, and their answers do not."""

import csv
import html
import json
import math
import re

import pytest

import teachlib as tl
from teachlib.course.exercises import EXERCISES, OF_THE_COURSE
from teachlib.course.exercises.kinds import TreeAsDict
from teachlib.course.practice.sheets import TOPICS
from teachlib.teaching import worksheets
from teachlib.teaching.marking import command, judging
from tests.answers import WRONG
from tests.hand_ins import notebook

pytestmark = pytest.mark.usefixtures("chinese")

# Code, columns and values stay in English, but none of them has these words.
PROSE = re.compile(
    r"\b(the|is|are|of|to|it|that|with|your?|each|not|bits?|rows? (?!=)|answer|sheet|gain|leaf"
    r"|test|path|weight|node|after|hint|solution|right|wrong|name|lesson|students?)\b(?![_(\[,])",
    re.IGNORECASE | re.ASCII,
)


def english_in(page):
    text = re.sub(r"(?s)<(pre|style|code)\b.*?</\1>", "", page)
    pictures = re.findall(r'(?:alt|aria-label)="([^"]*)"', text)
    lines = html.unescape(re.sub(r"<[^>]*>", "\n", text)).split("\n") + pictures
    return [line for line in lines if PROSE.search(line)]


def all_it_says(exercise):
    slips = getattr(exercise, "mistakes", {}).values()
    verdicts = [exercise.feedback(answer).message for answer in (..., "?", -77)]
    return exercise.folded_help() + html.escape("\n".join(map(str, [*slips, *verdicts])))


def test_no_exercise_speaks_english_until_it_is_asked_to():
    said = {name: all_it_says(EXERCISES[name]) for name in OF_THE_COURSE}
    assert [line for page in said.values() for line in english_in(page)] == []
    tl.language("en")
    assert all(len(english_in(all_it_says(EXERCISES[name]))) > 4 for name in OF_THE_COURSE)


@pytest.mark.parametrize("name", ["write_plain_id3", "write_prune", "write_best_cut"])
def test_a_wrong_function_and_its_evidence_are_in_chinese(name):
    assert [line for wrong in WRONG[name] for line in english_in(tl.check(name, wrong).html)] == []


@pytest.mark.parametrize("table", [None, "penguins"])
@pytest.mark.parametrize("topic", TOPICS)
def test_a_seed_gives_the_same_sheet_in_either_language(topic, table):
    for seed in range(1, 4):
        tl.language("zh")
        sheet = tl.practice(seed, topic, table)
        said = [sheet.html, sheet.key.html, *(all_it_says(q.exercise) for q in sheet.questions)]
        assert english_in("\n".join(said)) == []
        tl.language("en")
        original = tl.practice(seed, topic, table)
        assert (sheet.rows, sheet.answers) == (original.rows, original.answers)


def test_chinese_worksheets_stand_beside_the_english_ones(tmp_path):
    for language in ("en", "zh"):
        worksheets.main(["12", str(tmp_path), "--lang", language])
    for kind in ("sheets", "keys"):
        page = (tmp_path / f"{kind}_zh_1-12.html").read_text("utf-8")
        assert '<html lang="zh">' in page and english_in(page) == []
        assert english_in((tmp_path / f"{kind}_1-12.html").read_text("utf-8"))
    assert '"卷号","题号"' in (tmp_path / "answers_zh_1-12.csv").read_text("utf-8")


def test_full_width_answers_are_read():
    assert tl.check("bent_coin", "０．４６９ 比特。").correct
    assert tl.check("house_error_rate", "（１＋２）／８").correct
    assert tl.check("curve_slip", "（Ｃ）").correct
    tree = TreeAsDict({"x": {"<= 7.5": "a", "> 7.5": "b"}}, hint="", solution="")
    assert tree.judge({"x": {"＜＝７．５": "a", "＞ 7。5": "b"}}).correct


def in_nats(probabilities):
    return -sum(p * math.log(p) for p in probabilities if p)


def lesson(heading, code):
    cells = [{"cell_type": "markdown", "source": heading}, {"cell_type": "code", "source": code}]
    return {"cells": cells}


@pytest.mark.parametrize(
    ("language", "heading", "slip"),
    [("zh", "练习：熵", "你用了自然对数"), ("en", "Exercise: entropy", "That is in nats")],
)
def test_a_class_that_works_in_two_languages_gets_one_report(
    tmp_path, monkeypatch, language, heading, slip
):
    lessons, handed_in = tmp_path / "lessons", tmp_path / "in"
    (lessons / "zh").mkdir(parents=True)
    handed_in.mkdir()
    monkeypatch.setattr(judging, "packaged", lambda _: lessons)
    for code, folder, title in [("en", "", "Exercise: entropy"), ("zh", "zh", "练习：熵")]:
        tl.language(code)
        cells = lesson(f"# {title}", 'tl.check("write_entropy", entropy)')["cells"]
        cells += lesson("# 2", f'tl.check("bent_coin", ...)  # {title}')["cells"]
        (lessons / folder / "02.ipynb").write_text(json.dumps({"cells": cells}))
        checks = notebook(tl.check("write_entropy", in_nats), tl.practice(1).check(2, 77))
        (handed_in / f"{code}.ipynb").write_text(json.dumps({"cells": cells + json.loads(checks)["cells"]}))  # fmt: skip
    (handed_in / "cut.ipynb").write_text("{")
    command.main([str(handed_in), str(tmp_path / "out"), "--lang", language])
    page = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert f'class="count">2</b><div>{slip}' in page and f"<h3>{heading}</h3>" in page
    assert bool(english_in(page)) == (language == "en")
    with (tmp_path / "out" / "gradebook.csv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    assert [row[0] for row in rows if row[-1]] == ["cut"]  # a translated comment is not an answer
    assert header[0] == {"zh": "学生", "en": "student"}[language]
