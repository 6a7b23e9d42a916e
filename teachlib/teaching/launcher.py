"""The `teachlib` command: copy the lessons to a folder and open the first in JupyterLab."""

import json
import os
import platform
import sys
from itertools import count
from pathlib import Path
from typing import Any

from teachlib.reading.bundled import packaged
from teachlib.teaching.command_line import new_parser
from teachlib.teaching.files import spare_name, write_whole
from teachlib.words import language, later, say

USAGE = "teachlib [FOLDER] [--lang zh] [--copy-only] [JupyterLab options]"
PURPOSE = later(
    "Copy the lessons of From Bits to Trees to FOLDER and open them in JupyterLab. Your own work "
    "there is never changed."
)
CUT_SHORT = later(
    "{name} had been cut short, so it was copied again. What there was of it is in {spare}."
)
DIFFER = later(
    "These differ from the packaged lessons, through your answers or an upgrade, and were left as "
    "they are:"
)
START_OVER = later("For a fresh copy, rename yours and run teachlib again, or name another folder.")
OUR_FLAGS = ("--copy-only", "--lang", "--version", "--help", "-h")
LESSON_START = b'{\n "cells": ['
SNAPS = Path("/snap/bin")
NEWS = "@jupyterlab/apputils-extension:announcements"


def main(arguments: list[str] | None = None) -> None:
    folder, copy_only, lab_options = parse(sys.argv[1:] if arguments is None else arguments)
    try:
        print(copy_lessons(folder), flush=True)
    except OSError as error:
        advice = say("Name a folder that you can write to: teachlib FOLDER")
        why = error.strerror
        fault = say("Cannot write the lessons to {folder}: {why}.", folder=folder, why=why)
        sys.exit(f"{fault}\n{advice}")
    if not copy_only:
        open_lab(folder, lab_options)


def parse(arguments: list[str]) -> tuple[Path, bool, list[str]]:
    """The folder, whether only to copy, and the options that are left for JupyterLab."""
    ours: list[str] = []
    theirs: list[str] = []
    wants_value = False
    for word in arguments:
        is_theirs = word.split("=")[0] not in OUR_FLAGS and (word.startswith("-") or wants_value)
        (theirs if is_theirs else ours).append(word)
        wants_value = is_theirs and _takes_a_value(word)
    parser = new_parser("teachlib", PURPOSE, ours, usage=USAGE)
    add = parser.add_argument
    add(
        "folder",
        nargs="?",
        default="bits-to-trees",
        metavar="FOLDER",
        help=say("default: bits-to-trees"),
    )
    add("--copy-only", action="store_true", help=say("do not start JupyterLab"))
    options = parser.parse_args(ours)
    return Path(options.folder).expanduser().resolve(), options.copy_only, theirs


def _takes_a_value(word: str) -> bool:
    """Whether the next word belongs to this one, as in --port 9000 but not --no-browser mine."""
    from jupyterlab.labapp import LabApp

    return word.startswith("-") and "=" not in word and word.lstrip("-") not in LabApp.flags


def edition() -> Path:
    """The subfolder of the lessons in the chosen language. English has none."""
    return Path() if language() == "en" else Path(str(language()))


def copy_lessons(folder: Path) -> str:
    """Copy each lesson that is not there yet, and say what was done."""
    folder = folder / edition()
    folder.mkdir(parents=True, exist_ok=True)
    probe = spare_name(folder)  # answers could not be saved in a read-only folder
    probe.touch(exist_ok=False)
    probe.unlink()
    fresh, changed, notes = {}, [], []
    for lesson in sorted((packaged("notebooks") / edition()).glob("*.ipynb")):
        copy = folder / lesson.name
        if _is_cut_short(copy):
            notes.append(CUT_SHORT.with_values(name=copy.name, spare=_set_aside(copy).name))
        if not os.path.lexists(copy):
            fresh[copy] = not_yet_run(lesson)
        elif _cell_sources(copy) != _cell_sources(lesson):
            changed.append(lesson.name)
    write_whole(fresh)
    if changed:
        notes += [str(DIFFER), *(f"  {name}" for name in changed), str(START_OVER)]
    done = say("The lessons are in {folder} ({n} newly copied).", folder=folder, n=len(fresh))
    return "\n".join([done, *notes])


def not_yet_run(lesson: Path) -> bytes:
    """The lesson without its outputs, which would give away what the reader is asked to predict."""
    notebook = json.loads(lesson.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _cell_sources(notebook: Path) -> list[str] | None:
    """What the cells say. Merely running a lesson does not change this."""
    try:
        return ["".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"]]
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _is_cut_short(copy: Path) -> bool:
    """It begins as a notebook does and never ends, as a full disk leaves one."""
    if copy.is_symlink() or not copy.is_file() or not os.access(copy, os.R_OK):
        return False
    content = copy.read_bytes()
    begins_well = LESSON_START.startswith(content[: len(LESSON_START)])
    return begins_well and not content.rstrip().endswith(b"\n}") and _cell_sources(copy) is None


def _set_aside(copy: Path) -> Path:
    names = (copy.with_name(f"{copy.name}.cut-short-{number}") for number in count(1))
    return copy.rename(next(name for name in names if not os.path.lexists(name)))


def open_lab(folder: Path, lab_options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    # Prefer this environment's kernel to any other that is also called python3.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    os.chdir(folder)
    server = LabApp.initialize_server(argv=lab_arguments(lab_options))
    server.web_app.settings.setdefault("page_config_hook", _without_news)
    server.start()


def lab_arguments(lab_options: list[str]) -> list[str]:
    """Our settings, but for those that the reader has given, and then the reader's."""
    settings = {
        "LabApp.default_url": f"/lab/tree/{(edition() / '00_start_here.ipynb').as_posix()}",
        "ServerApp.root_dir": ".",
        "ServerApp.allow_root": "True",
        "ContentsManager.pre_save_hook": "teachlib.classroom.saving.keep_pictures",
    }
    if _browser_is_walled_off():
        settings["ServerApp.use_redirect_file"] = "False"
    given = {option.split("=")[0].lstrip("-") for option in lab_options}
    given |= {"ServerApp.allow_root"} if "allow-root" in given else set()
    ours = [f"--{name}={value}" for name, value in settings.items() if name not in given]
    return ours + lab_options


def _browser_is_walled_off() -> bool:
    """Jupyter opens the browser on a hidden file, which a snap, or Windows from WSL, cannot read.

    Elsewhere that file stays, as it keeps the token out of the list of running processes.
    """
    browsers = ("firefox", "chromium", "brave", "opera", "vivaldi")
    has_snap = any(any(SNAPS.glob(f"{browser}*")) for browser in browsers)
    return has_snap or "microsoft" in platform.release().lower()


def _without_news(_: Any, page: dict[str, Any]) -> dict[str, Any]:
    """Otherwise lesson 00 opens under a question about Jupyter's news."""
    return page | {"disabledExtensions": [*page.get("disabledExtensions", []), NEWS]}
