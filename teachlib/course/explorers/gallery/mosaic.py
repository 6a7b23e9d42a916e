"""The explorer of one split's conditional entropy."""

from collections.abc import Hashable

import numpy as np

from teachlib.course.explorers.registry import Explorer
from teachlib.course.explorers.shared.data import Data, on_table
from teachlib.course.explorers.shared.panels import dealt
from teachlib.measures import ENTROPY, entropy_of_counts
from teachlib.nodes import PRINTED
from teachlib.pictures.charts.blocks import entropy_blocks
from teachlib.pictures.page import Picture, figure
from teachlib.pictures.trees.stage import brief
from teachlib.words import later, say


def _mosaic(data: Data, start: Hashable) -> Explorer:
    cuts = {entrant.column: entrant.threshold for entrant in data.decide().entrants}

    def picture(column: Hashable) -> Picture:
        branches = data.branches(column, data.all, cuts[column])
        counts = {
            brief(c).answer(PRINTED): np.bincount(
                data.codes[rows], minlength=len(data.classes)
            ).tolist()
            for c, rows in branches.items()
        }
        n, before = len(data.all), entropy_of_counts(data.counts(data.all).values())
        terms = [f"{sum(pile)}/{n} × {entropy_of_counts(pile):.3f}" for pile in counts.values()]
        written = " + ".join(terms if len(terms) <= 5 else [*terms[:3], "…", terms[-1]])
        caption = say(
            "The shaded area is {terms} = {after:.3f} bits. Before asking, it was {before:.3f}.",
            terms=written,
            after=ENTROPY.after(list(counts.values())),
            before=before,
        )
        return figure(caption, dealt(data, branches), entropy_blocks(counts).drawn(caption))

    hint = later("Choose a column, and watch the rows go to its branches.")
    return Explorer(picture, {"column": data.menu(later("ask about"), list(data.X), start)}, hint)


@on_table(lambda: _mosaic(Data.own("matchmaking"), "house"))
def mosaic(data: Data) -> Explorer:
    """Conditional entropy as an area. A numeric column is cut where it gains the most."""
    return _mosaic(data, data.ranked()[0])
