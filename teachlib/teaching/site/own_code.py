"""A teacher's course.py in the reader's browser, which has NumPy but not pandas and its kin.

The builder rehearses that here, to learn what will work there and which files it reads.
"""

import ast
import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from teachlib.course.exercises import EXERCISES, OF_THE_COURSE
from teachlib.course.exercises.functions import Function
from teachlib.course.exercises.numbers import Number
from teachlib.words import say

IN_BROWSER = Path("own-course")  # worker.js knows this name too
NUMBERS, REPORT = ".numbers.json", ".rehearsal.json"
NOT_IN_BROWSER = ["pandas", "sklearn", "scipy", "matplotlib", "ipywidgets", "IPython", "polars"]


def load(folder: Path) -> None:
    """Run each statement of course.py that can run here, and stay in its folder."""
    path = folder.resolve() / "course.py"
    os.chdir(path.parent)
    sys.path.append(str(path.parent))
    for name, (answer, mistakes, tolerance) in json.loads(Path(NUMBERS).read_bytes()).items():
        EXERCISES[name] = Number(answer, dict(mistakes), tolerance, hint="", solution="")
    course = sys.modules["course"] = ModuleType("course")
    course.__file__ = str(path)
    for statement in ast.parse(path.read_bytes()).body:
        with suppress(Exception), redirect_stdout(io.StringIO()):
            exec(compile(ast.Module([statement], []), path, "exec"), vars(course))


def files_for_the_browser(folder: Path) -> dict[str, Path]:
    """course.py and the files that it reads, and no others, by their names in teachlib.zip."""
    own = {name: each for name, each in EXERCISES.items() if name not in OF_THE_COURSE}
    numbers = {
        name: [each.answer, list(each.mistakes.items()), each.tolerance]
        for name, each in own.items()
        if isinstance(each, Number)
    }
    (folder / NUMBERS).write_text(json.dumps(numbers, default=float))
    subprocess.run([sys.executable, "-BP", "-m", __name__], cwd=folder, check=True)
    report = json.loads((folder / REPORT).read_bytes())
    for name, exercise in own.items():
        if isinstance(exercise, Function) and name not in report["working"]:
            exercise.needs_jupyter = True
            print(say("{name} needs more than NumPy, so it is checked only in Jupyter.", name=name))
    shown = ", ".join(name for name in report["files"] if name != NUMBERS)
    print(say("Published with the site, for its checks and explorers: {files}", files=shown))
    return {f"{IN_BROWSER}/{name}": folder / name for name in report["files"]}


def rehearse(folder: Path) -> dict[str, list[str]]:
    """Load course.py without pandas, try its exercises and explorers, and note what they open."""
    from teachlib.course.explorers import EXPLORERS, hosting

    opened: set[Any] = set()
    sys.modules.update(dict.fromkeys(NOT_IN_BROWSER))  # type: ignore[arg-type]
    sys.pycache_prefix = str(folder / ".no-cache")  # so that a module's own file is opened
    sys.addaudithook(lambda event, details: opened.add(details[0]) if event == "open" else None)
    ours, working = set(EXPLORERS), []
    load(folder)
    for name in EXERCISES.keys() - OF_THE_COURSE:
        with suppress(Exception):
            if EXERCISES[name].judge(EXERCISES[name].answer).correct:
                working.append(name)
    for name in EXPLORERS.keys() - ours:
        hosting.draw(EXPLORERS[name].make(), {})
    paths = {(folder / name).resolve() for name in list(opened) if isinstance(name, str | Path)}
    inside = [path for path in paths if path.is_relative_to(folder) and path.is_file()]
    files = sorted(path.relative_to(folder).as_posix() for path in inside)
    return {"working": working, "files": files}


if __name__ == "__main__":
    Path(REPORT).write_text(json.dumps(rehearse(Path.cwd().resolve())))
