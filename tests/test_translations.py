"""A translation cannot drift from the English."""

import ast
import re
import string
from collections import Counter
from html import escape, unescape

import nbformat
import pytest

import teachlib as tl
from docs import translate
from teachlib import words
from teachlib.classroom.workbench.bench import Workbench
from teachlib.classroom.workbench.page import page
from teachlib.classroom.workbench.tabs import TABS
from teachlib.course.explorers import EXPLORERS, hosting
from teachlib.reading.bundled import bundled, table_names
from teachlib.teaching import launcher
from tests.browser.hosted import ends

languages = pytest.mark.parametrize("language", words.languages()[1:])
lessons = pytest.mark.parametrize("lesson", translate.LESSONS, ids=lambda path: path.stem)
FORMULA = r"\$\$.*?\$\$|\$.*?\$"


def places(message):
    return {part[1:] for part in string.Formatter().parse(message) if part[1] is not None}


def facts(text):
    """Its numbers, formulas and links. The words inside a formula may be translated."""
    formulas = [re.sub(r"\\text\{.*?\}|\s", "", f) for f in re.findall(FORMULA, text, re.DOTALL)]
    prose = re.sub(rf"{FORMULA}|\{{.*?\}}", "", text, flags=re.DOTALL)
    return (
        set(re.findall(r"\d+(?:[.,]\d+)*", prose)),
        Counter(formulas),
        re.findall(r"\]\((.*?)\)", text),
    )


def code_alone(source):
    tree = ast.parse(source)
    for label in translate.wording(tree):
        label.value = ""
    return ast.unparse(tree)


def differences(english, translated, is_code=False):
    if not translated:
        return "it has no translation, or its English has changed"
    if is_code and code_alone(english) != code_alone(translated):
        return "the code differs"
    return facts(english) != facts(translated) and f"{facts(english)} became {facts(translated)}"


@pytest.mark.parametrize(
    ("english", "translated", "is_code"),
    [
        ("It gains 0.247 bits.", "增益是 0.274 比特。", False),
        ("So $p = 1/2$.", "所以 $p = 1/4$。", False),
        ("See [this](a.ipynb).", "见[这里](b.ipynb)。", False),
        ("x = f('a')  # one", "x = f('甲')  # 一", True),
        ("print(f'gain {x:.3f}')", "print(f'增益 {y:.3f}')", True),
        ("print(f'gain {x:.3f}')", "print(f'增益 {x:.3%}')", True),
        ("print('gain', x['wind'])", "print('增益', x['风'])", True),
        ("print('of 7 rows')", "print('共 8 行')", True),
        ("Hello.", None, False),
    ],
)
def test_a_drift_would_be_caught(english, translated, is_code):
    assert differences(english, translated, is_code) and not differences(english, english, is_code)


@languages
def test_every_message_is_translated_with_its_places_and_numbers(language):
    messages, faults = translate.catalog(language), {}
    for message in list(messages)[1:]:
        english, translated = translate.english_of(message), translate.translation_of(message)
        if fault := differences(english, translated) or places(english) != places(translated):
            faults[english] = fault
    assert len(messages) > 500 and faults == {}
    stored = [translate.catalog_path(language).with_suffix(s).read_bytes() for s in (".po", ".mo")]
    assert stored == list(translate.compiled(messages)), "run: docs/translate.py add"


@languages
@lessons
def test_every_cell_is_translated_with_its_numbers_and_formulas(language, lesson):
    done = translate.translated_units(language, lesson)
    code = {cell.id for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"}
    found = {
        key: differences(english, done.get((key, mark)), key in code)
        for (key, mark), english in translate.english_units(lesson).items()
    }
    assert {key: fault for key, fault in found.items() if fault} == {}


@languages
@lessons
def test_the_saved_notebook_is_built_from_the_translation(language, lesson):
    saved = nbformat.read(lesson.parent / language / lesson.name, 4)
    now, then = ([(c.id, c.source, c.metadata) for c in n.cells] for n in (translate.built(language, lesson), saved))  # fmt: skip
    assert now == then, "run: docs/translate.py build"


def test_the_language_can_be_changed_and_changed_back(chinese):
    with pytest.raises(ValueError, match="没有"):
        tl.solve("weather", target="nothing")
    assert tl.language() == "zh" and "增益" in repr(tl.explain([0, 1], [0, 1]))
    tl.language("en")
    assert repr(tl.explain([0, 1])).startswith("Count the rows")
    with pytest.raises(ValueError, match=r"Choose from \['en', 'zh'\]"):
        tl.language("tlh")


# Names from the code and from the explorers' own examples, which are the same in every language.
NOT_PROSE = "alpha bike bus cart class dataframe foot junk log max depth python svg taxi"


@pytest.fixture(scope="module")
def english_in():
    """The Latin words that a reader meets in some HTML, but for those in the bundled tables."""
    names = [NOT_PROSE, *table_names()]
    for table in map(bundled, table_names()):
        names += [f"{name} {cells.values.tolist()}" for name, cells in table.items()]
    allowed = set(re.findall("[a-z]+", " ".join(names).lower()))

    def found(html):
        parts = re.sub(r"<(style|pre)\b.*?</\1>", "", html, flags=re.DOTALL)
        spoken = re.findall(r'(?:aria-label|data-words|placeholder)="(.*?)"', parts)
        text = unescape(" ".join([re.sub("<.*?>", " ", parts), *spoken]))
        whole_words = re.sub(r"\w*…\w*", "", text.lower(), flags=re.ASCII)  # not cut names
        return set(re.findall("[a-z]{3,}", whole_words)) - allowed

    return found


def all_that_it_shows(explorer):
    about = hosting.describe(explorer, {})
    texts = list(about["words"].values())
    for control in about["controls"]:
        if not control["hidden"]:
            texts += [control["label"], *control["ranges"][0]["labels"]]
    frames = [explorer.picture(**state).html for state in ends(explorer)]
    return " ".join([*map(escape, texts), *frames])


@pytest.mark.parametrize(
    ("name", "table"),
    [(name, None) for name in EXPLORERS]
    + [
        pytest.param(n, "penguins", marks=pytest.mark.slow)
        for n, r in EXPLORERS.items()
        if r.factory
    ],
)
def test_an_explorer_keeps_no_english_when_the_language_changes(name, table, english_in, request):
    explorer = EXPLORERS[name].make(table and bundled(table))
    assert english_in(all_that_it_shows(explorer))  # which also fills its caches
    request.getfixturevalue("chinese")
    assert english_in(all_that_it_shows(explorer)) == set()


def test_the_workbench_shows_no_english(chinese, english_in, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tl.load("penguins").to_csv("penguins", index=False)
    bench = Workbench("./penguins", None, print)
    for tab in TABS:
        bench.change(f"tab:{tab}")
        assert english_in(page(bench)) - {"utf", "gbk", "big"} == set(), tab


@pytest.mark.parametrize("page", ["README", "docs/teaching"])
def test_a_translated_page_keeps_the_numbers_of_its_english(page):
    english, chinese = ((translate.ROOT / f"{page}{end}").read_text("utf-8") for end in (".md", ".zh.md"))  # fmt: skip
    assert facts(english)[0] == facts(chinese)[0]
    assert english.count("\n#") == chinese.count("\n#") and english.count("\n|") == chinese.count(
        "\n|"
    )


def test_the_launcher_puts_the_chinese_lessons_beside_the_english(tmp_path, capsys):
    launcher.main([str(tmp_path), "--copy-only"])
    english = {path: path.read_bytes() for path in tmp_path.iterdir()}
    try:
        launcher.main(["--lang", "zh", str(tmp_path), "--copy-only"])
        assert "--LabApp.default_url=/lab/tree/zh/00_start_here.ipynb" in launcher.lab_arguments([])
    finally:
        tl.language("en")
    assert {path: path.read_bytes() for path in english} == english
    assert "课程在" in capsys.readouterr().out
    assert sorted(path.name for path in (tmp_path / "zh").iterdir()) == sorted(
        path.name for path in english
    )
    assert "熵" in (tmp_path / "zh/02_entropy.ipynb").read_text("utf-8")


def test_sentences_are_parted_by_a_space_only_where_the_script_wants_one():
    assert words.sentences("One.", "", words.later("Two?")) == "One. Two?"
    assert words.sentences("一。", "二？", "x = 3.", "四。") == "一。二？x = 3. 四。"
