"""Run the lessons and save their outputs:  uv run python docs/refresh_lessons.py [NOTEBOOK ...]"""

import subprocess
import sys
from pathlib import Path

import nbformat

from teachlib.classroom.saving import WIDGET_VIEW, keep_pictures
from teachlib.teaching.site.own_lessons import client_for

LESSONS = Path(__file__).parents[1] / "notebooks"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with client_for(notebook, timeout=120, record_timing=False, coalesce_streams=True) as client:
        client.execute(stderr=subprocess.DEVNULL)  # the kernel's own log, not the cells' output
    keep_pictures({"type": "notebook", "content": notebook})
    for cell in notebook.cells:
        if any(WIDGET_VIEW in output.get("data", {}) for output in cell.get("outputs", [])):
            cell.outputs = []  # a plain ipywidget has no still picture to keep
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}  # no version, so that diffs stay small
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for lesson in [Path(name) for name in sys.argv[1:]] or sorted(LESSONS.glob("*.ipynb")):
        print(lesson.name, flush=True)
        refresh(lesson)
