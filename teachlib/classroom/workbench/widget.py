"""The workbench as a notebook's widget. workbench.js shows the page, and reports each input."""

import time
from collections.abc import Hashable
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython import get_ipython

from teachlib.classroom.live import Live
from teachlib.classroom.workbench.bench import Workbench
from teachlib.classroom.workbench.page import page
from teachlib.pictures.page import Picture, notice
from teachlib.tables.limits import MAX_FILE_BYTES
from teachlib.words import say

QUIET_SECONDS = 0.3  # quick work says nothing, so that a drag does not flicker

_last_runs: dict[Hashable, Workbench] = {}  # so that running a cell again loses nothing


class WorkbenchWidget(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("workbench.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("workbench.css").read_text(encoding="utf-8")
    html = traitlets.Unicode().tag(sync=True)
    words = traitlets.Dict().tag(sync=True)  # what the script says by itself

    def __init__(self, source: Any, target: Hashable) -> None:
        super().__init__()
        self.words = {
            "working": say("Working …"),
            "silent": say("No answer from Python yet. If it is not busy, run this cell again."),
            "uploading": say("Uploading: {detail}%", detail="{}"),
            "failed": say("Could not send it: {detail}", detail="{}"),
        }
        self._began, self._received = time.monotonic(), bytearray()
        cell = getattr(get_ipython(), "parent_header", {}).get("content", {}).get("code")
        run = cell, source if isinstance(source, str | Path) else None, repr(target)
        self.bench = Workbench(source, target, self._progress, _last_runs.get(run))
        _last_runs[run] = self.bench
        self.html = page(self.bench)
        said = self.bench.message
        still = self.bench.still if self.bench.work else Picture(notice(said), said)
        self.live = Live(self, still, {"needs_python": True})
        self.on_msg(self.receive)

    def _progress(self, doing: str) -> None:
        if time.monotonic() - self._began > QUIET_SECONDS:
            self.send({"working": doing})

    def receive(self, _: Any, request: dict[str, Any], pieces: list[bytes]) -> None:
        name, value = request["name"], request.get("value")
        self._began = time.monotonic()
        if name == "save":  # the browser downloads it, so no file of the reader's is overwritten
            self.send({"id": request["id"], "svg": self.bench.work.drawing(whole=True).file()})
            return
        if name == "upload":
            self._received[request["start"] :] = b"".join(pieces)
            if len(self._received) < request["size"] <= MAX_FILE_BYTES:
                self.send({"id": request["id"], "next": len(self._received)})
                return
            value, self._received = (value, bytes(self._received), request["size"]), bytearray()
        self.bench.change(name, value)
        self.html = page(self.bench)
        self.send({"id": request["id"]})
        if self.bench.work and self.bench.still != self.live.still:
            self.live.keep(self.bench.still)


def live(source: Any, target: Hashable) -> Live:
    return WorkbenchWidget(source, target).live
