"""An explorer as a notebook's widget: the script in the page, answered by the kernel."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from teachlib.course.explorers import hosting
from teachlib.course.explorers.registry import Explorer
from teachlib.pictures.marks import plain

FIRST_TURN, TURN = 0.6, 0.04  # seconds of drawing ahead, before other work gets its turn


class ExplorerWidget(anywidget.AnyWidget):
    _esm = hosting.script() + Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = hosting.STYLE.read_text(encoding="utf-8")
    about = traitlets.Dict().tag(sync=True)
    ahead: Any = traitlets.List().tag(sync=True)  # pairs of a state and its frame
    rested = traitlets.Dict().tag(sync=True)  # the state at which the reader last stopped

    def __init__(self, explorer: Explorer, start: dict[str, Any]) -> None:
        super().__init__(about=hosting.describe(explorer, start))
        self.explorer = explorer
        self.on_msg(self._reply)

    def draw_ahead(self) -> None:
        """Send the nearest frames unasked, since the next cell may keep the kernel busy."""
        states = plain(list(self.explorer.one_move_from(self.explorer.state(self.about["state"]))))
        frames = hosting.answer(self.explorer, states, FIRST_TURN)
        self.ahead = list(zip(states, frames, strict=False))

    def _reply(self, _: Any, request: dict[str, Any], buffers: Any) -> None:
        frames = hosting.answer(self.explorer, request["states"], TURN)
        self.send({"id": request["id"], "frames": frames})
