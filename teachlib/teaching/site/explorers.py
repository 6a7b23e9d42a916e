"""An explorer on a page, with as many of its frames drawn beforehand as the page has room for."""

import json
import zlib
from collections.abc import Mapping
from itertools import islice
from typing import Any

from teachlib.classroom.showing import saved_table
from teachlib.course.explorers import EXPLORERS, hosting
from teachlib.course.explorers.registry import Explorer
from teachlib.pictures.marks import plain
from teachlib.teaching.site.forms import json_script

PAGE_ROOM = 300_000  # compressed bytes for the frames of one page, which is kept under 500 KB
MOST_STATES = 2_000


def script() -> str:
    """The notebook's own script. A page opened from a folder cannot import a module."""
    source = hosting.script().replace("export function", "function")
    return f'const host = (() => {{\n"use strict";\n{source}\nreturn host;\n}})();\n'


def explorer_html(
    explorer: str,
    start: Mapping[str, Any],
    table: Any = None,
    target: Any = None,
    room: int = PAGE_ROOM,
) -> str:
    """The arguments are those that a lesson saves with the explorer's still."""
    made = EXPLORERS[explorer].make(saved_table(table), target)
    states = _nearest_first(made, made.state(start))
    frames = hosting.answer(made, states)
    while len(zlib.compress(json.dumps(packed := _packed(states, frames)).encode())) > room:
        frames = frames[: len(frames) * 3 // 4]
    about = hosting.describe(made, start)
    data = {"about": about, "which": {"name": explorer, "table": table, "target": target}} | packed
    return f'<div class="tl-explorer">{json_script(data)}{about["frame"]}</div>'


def _nearest_first(explorer: Explorer, start: dict[str, Any]) -> list[dict[str, Any]]:
    """Each control's own travel comes first, so that it works however little room there is."""
    independent = {name: start[name] for name, c in explorer.controls.items() if not c.given}
    states = list(islice(explorer.states(), MOST_STATES))
    for name in independent:
        others = {other: value for other, value in independent.items() if other != name}
        states += islice(explorer.states(**others), MOST_STATES)
    in_order = [{name: plain(state[name]) for name in start} for state in states]
    distinct = {json.dumps(state): state for state in in_order}.values()
    return sorted(distinct, key=lambda state: sum(state[n] != plain(start[n]) for n in start))


def _packed(states: list[dict[str, Any]], frames: list[str]) -> dict[str, Any]:
    """Frames share most of their elements, so each distinct element is stored once."""
    pieces: dict[str, int] = {}
    numbered = [
        [list(state.values()), [pieces.setdefault(part, len(pieces)) for part in frame.split("<")]]
        for state, frame in zip(states, frames, strict=False)
    ]
    return {"pieces": list(pieces), "frames": numbered}
