"""The site's command, and the parts of it that need no browser."""

import json
import re
import sys
import zlib
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

import teachlib as tl
from docs import translate
from teachlib.teaching.launcher import not_yet_run
from teachlib.teaching.site import command, explorers, jobs, pages, prose, runtime
from teachlib.teaching.site.lessons import Lesson
from tests.own_lessons import write_lesson


@pytest.fixture
def one_lesson(monkeypatch, tmp_path):
    """A course of lesson 01 alone, with an empty cache and no npm or pip."""
    lesson = pages.packaged("notebooks") / "01_information.ipynb"
    for folder in ("notebooks", "bin"):
        (tmp_path / folder).mkdir()
    (tmp_path / "notebooks" / lesson.name).write_bytes(lesson.read_bytes())
    real = pages.packaged
    monkeypatch.setattr(
        command, "packaged", lambda f: tmp_path / f if f == "notebooks" else real(f)
    )
    monkeypatch.setattr(runtime, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))


def test_without_npm_and_pip_it_builds_the_rest_and_says_so(one_lesson, tmp_path, capsys):
    for _ in range(2):
        command.main([str(tmp_path / "site")])
    assert "not on the PATH: npm, pip." in capsys.readouterr().out
    assert 'id="ace_surprise"' in (tmp_path / "site/01_information.html").read_text("utf-8")
    assert not (tmp_path / "site/python").exists()


def test_it_speaks_chinese_and_english_is_still_at_the_top(one_lesson, tmp_path, capsys):
    (tmp_path / "notebooks/zh").mkdir()
    write_lesson(tmp_path / "notebooks/zh/01_information.ipynb", new_markdown_cell("# 信息"))
    try:
        command.main([str(tmp_path / "site"), "--lang", "zh"])
    finally:
        tl.language("en")
    said = capsys.readouterr().out
    assert "网站" in said and "site/zh/index.html" in said and " the " not in said
    assert '<html lang="en">' in (tmp_path / "site/index.html").read_text("utf-8")


def test_it_never_overwrites_a_file_that_it_did_not_make(one_lesson, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").write_text("mine")
    with pytest.raises(SystemExit, match="index.html is not a file that this command made"):
        command.main([str(tmp_path / "site")])
    assert [(p.name, p.read_text()) for p in (tmp_path / "site").iterdir()] == [
        ("index.html", "mine")
    ]


@pytest.mark.parametrize(
    ("npm", "said"),
    [
        ("raise SystemExit('no network')", "no network"),
        (
            f"open({runtime.PYODIDE!r}, 'w').write('other')",
            "not the pyodide-.* that we tested",
        ),
    ],
)
def test_a_failed_or_wrong_download_is_reported_and_not_cached(one_lesson, tmp_path, npm, said):
    for program in ("npm", "pip"):
        (tmp_path / "bin" / program).write_text(f"#!{sys.executable}\n{npm}")
        (tmp_path / "bin" / program).chmod(0o755)
    with pytest.raises(OSError, match=said):
        runtime.runtime_files()
    assert not (tmp_path / "cache").exists()


@pytest.mark.slow
def test_the_runtime_is_fetched_once(monkeypatch):
    files = runtime.runtime_files()
    monkeypatch.setenv("PATH", "")
    assert runtime.runtime_files() == files


def test_with_little_room_each_controls_own_travel_is_drawn_first():
    html = explorers.explorer_html("loaded_die", {}, room=20_000)
    data = json.loads(re.findall(r'json">(.*?)</script>', html)[0])
    start, drawn = data["about"]["state"], [values for values, _ in data["frames"]]
    chances, faces = (control["ranges"][0]["values"] for control in data["about"]["controls"])
    assert all([p, start["faces"]] in drawn for p in chances)
    assert all([start["p"], n] in drawn for n in faces)
    assert len(drawn) < len(chances) * len(faces)
    assert len(zlib.compress(json.dumps([data["pieces"], data["frames"]]).encode())) < 20_000


@pytest.mark.parametrize(
    ("latex", "n_pieces"),
    [
        ("a = b + c - d", 4),
        ("H = -x", 2),
        (r"\sum_{i=1}^{n} P(X = i + 1) \left| a - b \right|", 1),
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", 1),
    ],
)
def test_a_formula_can_break_only_outside_its_brackets(latex, n_pieces):
    assert prose.markdown(f"$${latex}$$").count("<math") == n_pieces


def test_code_may_use_the_readers_earlier_answers_and_never_runs_their_other_lines():
    earlier = [
        "import math, nowhere",
        "import math",
        "def (",
        "def bits(p): return -math.log2(p)\n1/0",
    ]
    answer = "def surprise(p): return bits(p) if p else math.inf"
    assert jobs.code(answer, {"name": "write_surprise"}, earlier, "surprise")["correct"]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("def surprise(p):\nreturn 1", "indentation"),
        ("print(“hi”)", "curly quote “"),
        ("x =\u200b 1", "invisible"),
        ("print(p，q)", "read ，"),
        ("def surprise(p)", "cannot read your code"),
    ],
)
def test_a_slip_in_typing_is_named(code, said):
    assert said in jobs.code(code, {"name": "write_surprise"}, [], "surprise")["message"]


def test_a_wrapped_line_of_code_hangs_and_a_comma_stays_with_its_box():
    listing = prose.python('if x:\n    y = """\n  <b>"""')
    assert re.findall(r"--hang:(\d+)ch", listing) == ["6", "10", "8"]
    assert (
        re.sub("<.*?>", "", listing).replace("&quot;", '"')
        == 'if x:\n    y = """\n  &lt;b&gt;"""\n'
    )
    html = prose.markdown("`3/8`, or $p$.")
    assert "</code>,</span>" in html and "</math>.</span>" in html


def test_a_fresh_copy_with_edited_prose_keeps_its_explorers(one_lesson, tmp_path, capsys):
    ours = tmp_path / "notebooks/01_information.ipynb"
    cells = nbformat.reads(not_yet_run(ours).decode(), 4).cells
    write_lesson(tmp_path / "mine" / ours.name, *cells, new_markdown_cell("See you on Friday."))
    write_lesson(tmp_path / "mine/Untitled.ipynb", "1 / 0")
    command.main([str(tmp_path / "mine/site"), "--lessons", str(tmp_path / "mine")])
    page = (tmp_path / "mine/site/01_information.html").read_text("utf-8")
    assert "See you on Friday." in page and 'class="tl-explorer"' in page
    assert "Running" not in capsys.readouterr().out


IN_A_CELL = """import teachlib as tl
from teachlib.authoring import *
exercise("here", Number(1, hint="", solution=""))
tl.check("here", ...)"""


@pytest.mark.parametrize(
    ("name", "cells", "said"),
    [
        ("a", ["x = 1", "x / 0"], r"a.ipynb, cell 2:\s+x / 0\sZeroDivisionError"),
        ("a", [IN_A_CELL], r"(?s)cell 1:.*'here' to be defined in course.py"),
        ("a", [new_markdown_cell("![](gone.png)")], "a.ipynb shows gone.png"),
        ("index", [new_markdown_cell("Hello")], "has a page index.html already"),
    ],
)
def test_a_fault_in_a_teachers_lesson_is_named(one_lesson, tmp_path, name, cells, said):
    write_lesson(tmp_path / f"mine/{name}.ipynb", *cells)
    with pytest.raises(SystemExit, match=said):
        command.main([str(tmp_path / "site"), "--lessons", str(tmp_path / "mine")])
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("around", [r"$$\begin{aligned}%s\end{aligned}$$", r"\begin{align*}%s\end{align*}"])  # fmt: skip
def test_aligned_equations_are_typeset_as_jupyter_does(around):
    html = prose.markdown(around % r"a &= b \\ c &= d")
    assert html.count("<mtr>") == 2 and "<mi>&" not in html


def test_a_page_has_every_sentence_that_its_scripts_say():
    extracted = {
        message.id
        for message in translate.catalog("zh")
        if any(file.endswith(".js") for file, _ in message.locations)
    }
    assert "Checking…" in extracted and set(pages.script_words()) == extracted


def test_a_lesson_in_one_language_alone_joins_both_editions():
    ours, translated, added = (SimpleNamespace(name=n, n=i) for i, n in enumerate("aab"))
    found = {"en": [ours], "zh": [translated, added], "fr": []}
    assert pages.filled_in(found) == {"en": [ours, added], "zh": [translated, added]}


@pytest.mark.parametrize("named", ["mine", "mine/zh"])
def test_a_teachers_chinese_lesson_leaves_the_english_one_alone(one_lesson, tmp_path, named):
    (tmp_path / "mine/zh").mkdir(parents=True)
    edited = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# 我改过的")])
    nbformat.write(edited, tmp_path / "mine/zh/01_information.ipynb")
    command.main([str(tmp_path / "site"), "--lessons", str(tmp_path / named)])
    english, chinese = (tmp_path / "site" / f / "01_information.html" for f in ("", "zh"))
    assert "我改过的" in chinese.read_text("utf-8") and "我改过的" not in english.read_text("utf-8")


@pytest.mark.parametrize("path", translate.LESSONS, ids=lambda path: path.stem)
def test_a_translated_deck_has_the_same_slides_steps_and_pictures(path):
    english, chinese = (
        [(s.cell, s.step, [(p.step, p.cell, p.show) for p in s.parts if p.show]) for s in slides]
        for slides in (Lesson(path).slides, Lesson(path.parent / "zh" / path.name).slides)
    )
    assert english == chinese
