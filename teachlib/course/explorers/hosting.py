"""Python's half of the script in host/: what the script is told, and the frames that it asks for.

A state is a dict with the value of each control, as JSON holds it. A frame is HTML.
"""

import math
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from teachlib.course.explorers.controls import Control
from teachlib.course.explorers.registry import Explorer
from teachlib.pictures.marks import plain
from teachlib.pictures.page import Picture, notice
from teachlib.words import say

STYLE = Path(__file__).with_name("host") / "style.css"


def script() -> str:
    """One module, with no import and one export."""
    return "\n".join(path.read_text("utf-8") for path in sorted(STYLE.parent.glob("*.js")))


def describe(explorer: Explorer, start: Mapping[str, Any]) -> dict[str, Any]:
    """All that the script needs in order to start, as JSON."""
    state = explorer.state(start)
    controls = [
        {
            "name": name,
            "kind": control.kind,
            "label": str(control.label),
            "hidden": control.hidden,
            "given": control.given,
            "ranges": _ranges(explorer, control),
        }
        for name, control in explorer.controls.items()
    ]
    words = {
        "hint": str(explorer.hint),
        "waiting": say("Waiting for Python. If it was restarted, run this cell again."),
        "absent": say("Python has stopped. Run the notebook's cells again, down to this one."),
    }
    frame = draw(explorer, state).html
    return {"controls": controls, "state": plain(state), "frame": frame, "words": words}


def answer(
    explorer: Explorer, states: Iterable[Mapping[str, Any]], seconds: float = math.inf
) -> list[str]:
    """A frame for each state. After `seconds` it stops, and the script asks again for the rest."""
    frames, deadline = [], time.monotonic() + seconds
    for state in states:
        frames.append(draw(explorer, state).html)
        if time.monotonic() > deadline:
            break
    return frames


def draw(explorer: Explorer, state: Mapping[str, Any]) -> Picture:
    """The picture, or what went wrong. An error raised from here would be seen by nobody."""
    try:
        picture = explorer.picture(**explorer.state(state))
        if not isinstance(picture, Picture):
            raise TypeError(say("An explorer's function must return figure(caption, …)."))
        return picture
    except Exception as error:
        words = say("This picture could not be drawn.") + f" {type(error).__name__}: {error}"
    return Picture(notice(words), words)


def _ranges(explorer: Explorer, control: Control) -> list[dict[str, Any]]:
    """A control's values: once, or once for each value of the control that it depends on."""
    ranges = []
    for other in explorer.controls[control.given].values if control.given else [None]:
        here = control.beside({str(control.given): other})
        labels = [words for words, _ in here.options()]
        ranges.append({"when": plain(other), "values": plain([*here.values]), "labels": labels})
        if callable(control.start):
            ranges[-1]["start"] = plain(here.start)
    return ranges
