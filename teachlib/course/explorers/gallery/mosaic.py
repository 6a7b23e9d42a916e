"""The explorer of one split's conditional entropy."""

from collections.abc import Hashable

import numpy as np

from teachlib.course.explorers.registry import Explorer
from teachlib.course.explorers.shared.charts import shaded_area
from teachlib.course.explorers.shared.data import Data, on_table
from teachlib.course.explorers.shared.panels import dealt
from teachlib.nodes import PRINTED
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.trees.stage import brief
from teachlib.words import later


@on_table("matchmaking", start="house")
def mosaic(data: Data, start: Hashable = None) -> Explorer:
    """Conditional entropy as an area. A numeric column is cut where it gains the most."""
    cuts = {entrant.column: entrant.threshold for entrant in data.decide().entrants}

    def by_class(rows: np.ndarray) -> list[int]:
        return np.bincount(data.codes[rows], minlength=len(data.classes)).tolist()

    def picture(column: Hashable) -> Picture:
        branches = data.branches(column, data.all, cuts[column])
        counts = {brief(test).answer(PRINTED): by_class(rows) for test, rows in branches.items()}
        caption, blocks = shaded_area(counts)
        return figure(caption, dealt(data, branches), blocks)

    menu = data.menu(later("ask about"), list(data.X), start or data.ranked()[0])
    hint = later("Choose a column, and watch the rows go to its branches.")
    return Explorer(picture, {"column": menu}, hint)
