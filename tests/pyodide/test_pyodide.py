"""The site's own runtime, run by Node, gives what this Python gives."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from teachlib.teaching.site.runtime import runtime_files
from tests.pyodide import work

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def in_pyodide(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pyodide")
    for name, content in runtime_files().items():
        (folder / name).write_bytes(content)
    (folder / "package.json").write_text('{"type": "module"}')
    shutil.copy(Path(__file__).with_name("run.js"), folder)

    def value_of(expression):
        source = Path(work.__file__).read_text(encoding="utf-8")
        script = f"{source}\nimport json, sys, numpy\njson.dumps({expression})"
        (folder / "script.py").write_text(script, encoding="utf-8")
        result = subprocess.run(["node", "run.js", "script.py"], cwd=folder, capture_output=True)
        assert result.returncode == 0, result.stderr.decode()
        return json.loads(result.stdout)

    return value_of


def test_the_course_runs_on_numpy_alone(in_pyodide):
    bits, table, course = in_pyodide(
        "[8 * numpy.arange(1).itemsize, tl.load('weather'), the_course()]"
    )
    assert bits == 32
    assert table["play"][:3] == ["no", "no", "yes"] and len(table) == 5
    assert course["measures"] == pytest.approx([0.247, 0.156], abs=0.0005)
    assert course["exercises"][1:] == [True, False]
    assert not any("could not be drawn" in words for words in course["explorers"].values())
    assert course == work.the_course()


def test_the_bundled_tables_give_the_same_trees(in_pyodide):
    assert in_pyodide("bundled_trees()") == work.bundled_trees()


def test_a_large_table_gives_the_same_trees(in_pyodide):
    native = work.large_trees()
    assert native["ID3"]["nodes"] * 70_000 > 2**31 and native["C4.5"]["nodes"] > 1000
    assert in_pyodide("large_trees()") == native
