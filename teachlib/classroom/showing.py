"""From a call such as tl.explore.cut("iris", at=5) to what its cell shows."""

import base64
import os
import pickle
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

from teachlib.course.explorers import hosting
from teachlib.course.explorers.registry import Explorer, Recipe
from teachlib.frames import table_from
from teachlib.pictures.marks import plain
from teachlib.pictures.page import Picture, notice
from teachlib.reading.bundled import bundled, table_names
from teachlib.tables.cells import Columns

KEEP_TABLES = "TEACHLIB_KEEP_TABLES"  # set by teachlib-site, whose pages need the tables too


@dataclass(repr=False)
class Shown:
    """An explorer at its start. It becomes a widget only when a notebook displays it."""

    explorer: Explorer
    start: dict[str, Any]
    about: dict[str, Any]  # how to make it again, for the site

    @property
    def still(self) -> Picture:
        return self.explorer.picture(**self.explorer.state(self.start))

    def __repr__(self) -> str:
        return repr(self.still)

    def _ipython_display_(self) -> None:
        from teachlib.classroom.live import Live  # ipywidgets is slow to import, and may be absent
        from teachlib.classroom.widget import ExplorerWidget

        widget = ExplorerWidget(self.explorer, self.start)
        live = Live(widget, hosting.draw(self.explorer, self.start), self.about)
        widget.observe(lambda state: live.keep(hosting.draw(self.explorer, state.new)), "rested")
        live._ipython_display_()
        widget.draw_ahead()


def shown(recipe: Recipe) -> Callable[..., Shown | Picture]:
    """The function that a reader calls. Its keywords set where the controls start."""

    def fixed(**start: Any) -> Shown | Picture:
        return _start(recipe, None, None, start)

    def on_a_table(table: Any = None, target: Hashable = None, **start: Any) -> Shown | Picture:
        return _start(recipe, table, target, start)

    call: Callable[..., Shown | Picture] = on_a_table if recipe.factory else fixed
    call.__name__ = call.__qualname__ = recipe.name
    call.__doc__ = recipe.about
    return call


def _start(recipe: Recipe, table: Any, target: Hashable, start: dict[str, Any]) -> Shown | Picture:
    columns = None if table is None else table_from(table)
    try:
        explorer = recipe.make(columns, target)
    except ValueError as error:  # the table cannot suit
        return Picture(notice(str(error)), str(error))
    explorer.state(start)  # a wrong keyword is an error now, and not in the picture
    if columns is not None and not (isinstance(table, str) and table in table_names()):
        if KEEP_TABLES not in os.environ:
            return Shown(explorer, start, {"needs_python": True})
        table = _packed(columns)
    about = {"explorer": recipe.name, "table": table, "target": target, "start": start}
    return Shown(explorer, start, plain(about))


def _packed(columns: Columns) -> dict[str, str]:
    """The browser's NumPy indexes with 32 bits."""
    small = {name: replace(c, places=c.places.astype("int32")) for name, c in columns.items()}
    return {"pickled": base64.b64encode(pickle.dumps(small)).decode()}


def saved_table(table: Any) -> Columns | None:
    """An explorer's table, from what `_start` saved. Only the site's own build saves a pickle."""
    if isinstance(table, dict):
        return pickle.loads(base64.b64decode(table["pickled"]))
    return bundled(table) if table else None
