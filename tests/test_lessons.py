"""The lessons as saved. nbval runs them and compares their outputs; this checks the rest."""

import ast
import json
import math
import re
from collections import Counter

import pytest

import teachlib as tl
from teachlib.classroom import explore  # noqa: F401
from teachlib.course.exercises import EXERCISES, OF_THE_COURSE
from teachlib.course.exercises.functions import Function
from teachlib.course.explorers import EXPLORERS
from tests.oracles.by_hand import NOTEBOOKS

LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))
each = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
NUMBER = r"(?<![\w.])\d+(?:\.\d+)?%?"
# Years, lesson numbers and the 0.1 of C4.5's pruning rule are not results.
NOT_A_RESULT = r"\]\(.*?\)|\b19\d\d\b|[Ll]essons? \d\d( (and|to) \d\d)?|([Ee]xercises?|[Aa]lgorithm) \d+\.\d|\d\d ·|\[\d\d |C4\.5|\| (\d\d(, | to )?)+ \|$|100% accuracy|more than 0\.1\b"
TAGS = {
    "setup",
    "exercise",
    "predict",
    "reveal",
    "optional",
    "notebook-only",
    "nbval-ignore-output",
}
FOLDED = r"<details><summary>Compare with your prediction</summary>\n\n.+\n\n</details>"
IDIOMS = r"by a mile|part company|to bite|up a bill|widely copied|loud voice|in the running|tops out|\bdoubt\b"


def cells(lesson):
    return json.loads(lesson.read_bytes())["cells"]


def text_of(cell):
    return "".join(cell["source"])


def tags_of(cell):
    return set(cell["metadata"].get("tags", []))


def is_code(cell):
    return cell["cell_type"] == "code"


def checked_in(text):
    return re.findall(r'tl\.check\("(\w+)"', text)


def printed(cell):
    texts = [
        output.get("text") or output["data"]["text/plain"] for output in cell.get("outputs", [])
    ]
    return " ".join(map("".join, texts))


def is_rounded_from(written, known):
    places = len(written.rstrip("%").partition(".")[2])
    value = float(written.rstrip("%"))
    scales = [1, 100] if written.endswith("%") else [1]
    return any(
        abs(float(k.rstrip("%")) * scale - value) <= 0.5001 * 10**-places
        for k in known
        for scale in scales
    )


def unsupported_numbers(lesson_cells):
    """Each decimal, percentage or count over 20 must come from a cell run by the end of its section."""
    known, claimed, unsupported = [], [], []
    for cell in [*lesson_cells, {"cell_type": "markdown", "source": ["## "], "metadata": {}}]:
        source = text_of(cell)
        if source.startswith("## ") and known:
            unsupported += [number for number in claimed if not is_rounded_from(number, known)]
            claimed = []
        if "exercise" in tags_of(cell):
            continue  # its numbers are given, and its answer is tested with the exercises
        if cell["cell_type"] == "code":
            known += re.findall(NUMBER, f"{source} {printed(cell)}")
        else:
            numbers = re.findall(NUMBER, re.sub(NOT_A_RESULT, "", source, flags=re.MULTILINE))
            claimed += [number for number in numbers if not number.isdigit() or int(number) > 20]
    return unsupported


@each
def test_numbers_in_the_prose_come_from_the_outputs(lesson):
    assert unsupported_numbers(cells(lesson)) == []


def test_a_wrong_number_would_be_caught():
    spoilt = json.loads(LESSONS[4].read_text(encoding="utf-8").replace("0.951 bits", "0.952 bits"))
    assert unsupported_numbers(spoilt["cells"]) == ["0.952"]


@each
def test_it_is_saved_with_clean_outputs_and_no_widgets(lesson):
    for cell in cells(lesson):
        assert cell["cell_type"] == "markdown" or cell["execution_count"]
        for output in cell.get("outputs", []):
            assert output["output_type"] != "error" and output.get("name") != "stderr"
            assert set(output.get("data", {})) <= {"text/plain", "text/html", "image/png"}
            assert "image/png" not in output.get("data", {}) or cell["metadata"]["alt"]


@each
def test_it_has_the_shape_of_a_lesson(lesson):
    text = "\n".join(map(text_of, cells(lesson)))
    assert "**Predict" in text and "tl.explore." in text and "## Recap" in text
    number, n_exercises = int(lesson.name[:2]), len(checked_in(text))
    assert n_exercises >= (3 if number else 1)
    numbered = [f"{number}.{place + 1}" for place in range(n_exercises)]
    assert re.findall(r"### Exercise ([\d.]+)", text) == numbered
    following = LESSONS[(LESSONS.index(lesson) + 1) % len(LESSONS)]
    assert f"({following.name})" in text_of(cells(lesson)[-1])
    about = json.loads(lesson.read_bytes())["metadata"].get("teachlib", {})
    assert about.get("going_further", False) == (number >= 14)
    assert re.findall(IDIOMS, text, re.IGNORECASE) == []


@each
def test_links_lead_somewhere(lesson):
    links = re.findall(r"\]\((\w+\.ipynb)", "\n".join(map(text_of, cells(lesson))))
    assert [link for link in links if not (NOTEBOOKS / link).exists()] == []


@each
def test_its_cells_are_tagged(lesson):
    assert max(Counter(cell["id"] for cell in cells(lesson)).values()) == 1
    for cell in cells(lesson):
        text, tags = text_of(cell), tags_of(cell)
        assert tags <= TAGS, cell["id"]
        assert ("exercise" in tags) == bool("### Exercise" in text or checked_in(text)), cell["id"]
        assert ("predict" in tags) == ("**Predict" in text), cell["id"]
        assert ("reveal" in tags) == bool(re.fullmatch(FOLDED, text, re.DOTALL)), cell["id"]
        if "Shift+Enter" in text or "site" in cell["metadata"]:
            assert "notebook-only" in tags, cell["id"]


@each
def test_its_set_up_has_what_the_exercises_need(lesson):
    setup = next(filter(is_code, cells(lesson)))
    assert "setup" in tags_of(setup) and setup["outputs"] == []
    needed = {"import math", "import teachlib as tl"}
    names = checked_in("".join(map(text_of, cells(lesson))))
    if any(isinstance(EXERCISES[name], Function) for name in names):
        needed.add("from collections import Counter")
    assert needed <= set(text_of(setup).splitlines())


@each
def test_the_answer_to_a_prediction_is_folded_away(lesson):
    kinds = [
        min(tags_of(cell) & {"predict", "reveal"}, default=cell["cell_type"])
        for cell in cells(lesson)
    ]
    rest = re.sub("predict( code)+ reveal", "", " ".join(kinds))
    assert "predict" not in rest and "reveal" not in rest


@each
def test_the_optional_parts_say_so_and_can_be_skipped(lesson):
    section = heading = ""
    defined, defined_if_wished = set(), set()
    for cell in cells(lesson):
        text, optional = text_of(cell), "optional" in tags_of(cell)
        if not is_code(cell):
            heading = text.splitlines()[0]
            section = heading if heading.startswith("## ") else section
        assert optional == any(h.endswith("(optional)") for h in (section, heading)), cell["id"]
        nodes = list(ast.walk(ast.parse(text))) if is_code(cell) else []
        names = [node for node in nodes if isinstance(node, ast.Name)]
        (defined_if_wished if optional else defined).update(
            [name.id for name in names if isinstance(name.ctx, ast.Store)],
            [node.name for node in nodes if isinstance(node, ast.FunctionDef)],
            [node.asname or node.name for node in nodes if isinstance(node, ast.alias)],
            [node.arg for node in nodes if isinstance(node, ast.arg)],
        )
        if not optional:
            assert not {name.id for name in names} & (defined_if_wished - defined), cell["id"]


@each
def test_a_cell_that_is_run_again_finds_the_names_that_it_had(lesson):
    """A reader goes back, so a name that passes from cell to cell has only one meaning."""
    times_set, borrowed = Counter(), set()
    for source in map(text_of, filter(is_code, cells(lesson))):
        nodes = list(ast.walk(ast.parse(source)))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
        times_set.update(own)
        borrowed |= {name.id for name in names} - own - arguments
    assert {name for name in borrowed if times_set[name] > 1} == set()


@each
def test_each_printed_solution_works_in_its_own_cell_and_is_not_in_view(lesson):
    for cell in cells(lesson):
        for name in checked_in(text_of(cell)):
            exercise = EXERCISES[name]
            if isinstance(exercise, Function):
                names = {"math": math, "Counter": Counter, "tl": tl}
                start, _, check = text_of(cell).rpartition("tl.check(")
                exec(start, names)
                assert eval(f"tl.check({check}", names).correct is None
                exec(exercise.source(), names)
                assert eval(f"tl.check({check}", names).correct, name
                body = exercise.source().partition("\n")[2].strip()
                assert not any(body in text_of(other) for other in cells(lesson)), name


def test_lesson_00_lists_every_lesson_with_its_question():
    listed = "".join(map(text_of, cells(LESSONS[0])))
    for lesson in LESSONS[1:]:
        question = re.search(r"\*\*(.*?)\*\*", text_of(cells(lesson)[0]))[1]
        assert f"({lesson.name}) | {question} |" in listed


def test_every_exercise_and_explorer_is_in_a_lesson():
    text = "".join(text_of(cell) for lesson in LESSONS for cell in cells(lesson))
    in_use = [name for name in OF_THE_COURSE if not EXERCISES[name].retired]
    assert sorted(checked_in(text)) == sorted(in_use)
    assert set(re.findall(r"tl\.explore\.(\w+)", text)) == {*EXPLORERS, "workbench"}


@each
def test_numbers_on_the_slides_are_in_the_lesson(lesson):
    lesson_cells = cells(lesson)
    known = re.findall(
        NUMBER, " ".join(f"{''.join(c['source'])} {printed(c)}" for c in lesson_cells)
    )
    slides = [cell["metadata"].get("slideshow", {}) for cell in lesson_cells]
    words = " ".join(slide.get(part, "") for slide in slides for part in ("headline", "text"))
    words = words.replace("\\,", "")  # a thin space between thousands
    claimed = re.findall(NUMBER, re.sub(NOT_A_RESULT, "", words, flags=re.MULTILINE))
    results = [number for number in claimed if not number.isdigit() or int(number) > 20]
    assert [number for number in results if not is_rounded_from(number, known)] == []
