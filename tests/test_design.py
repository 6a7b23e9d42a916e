import ast
import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CORE = ["words", "measures", "nodes", "tables", "reading", "learning", "pictures", "course"]
EDGES = [
    "arguments",
    "frames",
    "checked",
    "homework",
    "estimators",
    "classroom",
    "authoring",
    "teaching",
]
LAYERS = CORE + EDGES
HEAVY = {"pandas", "sklearn", "scipy", "ipywidgets", "anywidget", "matplotlib"}
DOCS = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]


def imports(layer):
    """(file, dotted name) for everything that a layer imports, however and wherever it is written."""
    for path in [*ROOT.glob(f"teachlib/{layer}.py"), *ROOT.glob(f"teachlib/{layer}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0), f"{path} has a relative import"
                package = [node.module] if isinstance(node, ast.ImportFrom) else []
                yield from ((path.name, ".".join([*package, name.name])) for name in node.names)


def test_every_module_is_in_a_layer():
    found = {path.stem for path in [*ROOT.glob("teachlib/[a-z]*.py"), *(p.parent for p in ROOT.glob("teachlib/*/__init__.py"))]}  # fmt: skip
    assert found == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_before_it(layer):
    allowed = {f"teachlib.{name}" for name in LAYERS[: LAYERS.index(layer) + 1]}
    ours = [(file, ".".join(name.split(".")[:2])) for file, name in imports(layer) if name.startswith("teachlib")]  # fmt: skip
    # A bare `import teachlib` reaches every layer, so only the last may have it.
    allowed |= {"teachlib"} if layer == LAYERS[-1] else set()
    assert [(file, name) for file, name in ours if name not in allowed] == []


@pytest.mark.parametrize("layer", CORE)
def test_only_the_edges_import_the_heavy_libraries(layer):
    found = {(file, name) for file, name in imports(layer) if name.split(".")[0] in HEAVY}
    assert found <= {("l06_id3.py", "pandas")}  # the exercise on pandas, once it is answered


def test_importing_teachlib_leaves_the_heavy_libraries_for_later():
    code = f"import sys, teachlib; print({HEAVY} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_course_works_on_numpy_alone():
    code = f"""
import sys
sys.modules.update(dict.fromkeys({HEAVY}))
import teachlib as tl
dates = tl.load("matchmaking")
assert type(dates) is dict and dates["house"].count("yes") == 6
assert round(tl.information_gain(dates["result"], dates["house"]), 3) == 0.204
assert "0.2044" in tl.explain(dates["result"], dates["house"]).html
assert "IF character = bad THEN result = refuse" in repr(tl.solve(dates))
assert "<svg" in tl.draw({{"a": {{"p": "x", "q": "y"}}}}).html
assert tl.check("bent_coin", 0.469).correct and tl.practice(1).check(1, 0.881).correct
assert tl.read_table(b"a,b\\n1,x\\n,y\\n") == {{"a": [1, None], "b": ["x", "y"]}}
from teachlib.course.explorers import EXPLORERS
assert len(EXPLORERS) > 5
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_mathjax_is_turned_off_by_the_first_dataframe_and_not_before():
    code = "import pandas as pd, teachlib as tl; on = lambda: pd.get_option('display.html.use_mathjax'); a = on(); tl.load('weather'); print(a, on())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "True",
        "False",
    ]


def test_the_examples_in_the_reference_run():
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8").replace("```\n", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, "api.md", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert result.attempted > 20 and result.failed == 0


@pytest.mark.parametrize("page", DOCS, ids=lambda path: path.name)
def test_links_in_the_docs_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
