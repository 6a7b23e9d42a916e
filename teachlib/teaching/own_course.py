"""A teacher's own exercises and explorers."""

import runpy
import sys
import traceback
from contextlib import chdir
from pathlib import Path

from teachlib.words import say, value_error

DRAFTS = ("_", ".", "Untitled")  # a lesson whose name starts like this is left out


def load_course(folder: Path) -> None:
    """Run FOLDER/course.py, if there is one, from its own folder, as a lesson's import does."""
    if not folder.is_dir():
        raise value_error("There is no folder {folder}.", folder=folder)
    path = folder.resolve() / "course.py"
    if not path.exists():
        return
    sys.path.insert(0, str(path.parent))
    try:
        with chdir(folder):
            runpy.run_path(str(path), run_name="course")
    except Exception as error:
        own = [s for s in traceback.extract_tb(error.__traceback__) if s.filename == str(path)]
        lines = traceback.format_list(own) + traceback.format_exception_only(error)
        stopped = say("{path} stopped with an error.", path=path)
        raise ValueError(stopped + "\n" + "".join(lines)) from error
    finally:
        sys.path.remove(str(path.parent))
