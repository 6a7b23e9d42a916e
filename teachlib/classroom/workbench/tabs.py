"""What each tab of the workbench shows."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from teachlib.classroom.workbench import inputs
from teachlib.classroom.workbench.inputs import OPTIONS, box, button, menu, tick
from teachlib.classroom.workbench.row_form import row_form
from teachlib.classroom.workbench.study import HeldOut, Progress, Study
from teachlib.learning.fitting import Model
from teachlib.learning.gains import Candidates, gain_table
from teachlib.measures import ENTROPY
from teachlib.pictures.page import Picture, listing, notice, paragraph, scroll_cue, scrolling
from teachlib.pictures.svg import Drawing, escape, tag
from teachlib.pictures.tables import as_html, html_table
from teachlib.pictures.trees.boxes import draw_tree
from teachlib.pictures.working.arithmetic import explain_split
from teachlib.pictures.working.why import headed, why_node
from teachlib.tables.codes import encode_column
from teachlib.words import amount, label, later, plural, say

FEW_LEAVES, MAX_LEAVES, MAX_CLASSES = 6, 1000, 30
SEE_ALL = later("This is part of the tree. To see all {n} leaves, tick “draw every leaf”.")
CUT_SHORT = later("This is part of the tree. To list all {n} leaves, use print(tree.to_text()).")
PRICE_OF_CUTS = later("Here the gain of a number is lower, by the price of trying many cuts.")
TOO_TINY = later(
    "On a tiny table C4.5 often finds too little evidence for any rule. To see the tree that a "
    "textbook would draw, choose ID3, or set minimum cases to 1 and pruning to off."
)
SAVE = later("Save the tree as SVG")


def _starting_settings() -> dict[str, dict[str, Any]]:
    return {name: {k: c.start for k, c in controls.items()} for name, controls in OPTIONS.items()}


@dataclass
class Tabs:
    """A study, with the reader's choices inside the tabs. Only the open tab is worked out."""

    study: Study
    progress: Progress
    algorithm: str = "C4.5"
    settings: dict[str, dict[str, Any]] = field(default_factory=_starting_settings)
    whole_tree: bool = False
    explained: Hashable = None
    answers: dict[Hashable, str] = field(default_factory=dict)

    def settings_of(self, algorithm: str) -> dict[str, Any]:
        settings = dict(self.settings[algorithm])
        if settings.get("confidence", 1) is None:
            settings |= {"confidence": 0.25, "prune": False}
        return settings

    def model(self, algorithm: str = "") -> Model:
        algorithm = algorithm or self.algorithm
        return self.study.fitted(algorithm, self.settings_of(algorithm))

    def held_out(self, algorithm: str) -> HeldOut:
        return self.study.held_out(algorithm, self.settings_of(algorithm), self.progress)

    def drawing(self, whole: bool) -> Drawing:
        model = self.model()
        return draw_tree(
            model.root,
            target=self.study.target,
            max_leaves=MAX_LEAVES if whole else None,
            impurity=model.impurity,
            see_all=CUT_SHORT if whole else SEE_ALL,
        )

    def summary(self) -> str:
        study, n_rows = self.study, len(self.study.y)
        leaves = plural(self.model().n_leaves, "{n} leaf", "{n} leaves")
        size = say("{algorithm} has {leaves}.", algorithm=self.algorithm, leaves=leaves)
        if not study.folds:
            return f"{size} " + say("One row is too few to hold any out.")
        held_out, n_commonest = self.held_out(self.algorithm), np.bincount(study.actual).max()
        sentences = [
            size,
            say(
                "It gets {n:,} of {total:,} held-out rows right ({share:.1%}).",
                n=held_out.n_right,
                total=n_rows,
                share=held_out.n_right / n_rows,
            ),
            say(
                "The majority baseline gets {n:,} ({share:.1%}).",
                n=n_commonest,
                share=n_commonest / n_rows,
            ),
        ]
        if n_rows >= 10 * len(held_out.by_fold):  # in smaller folds, one row swings the figure
            sentences.append(
                say(
                    "Over the {n} folds, the standard deviation is {std:.1f} points.",
                    n=len(held_out.by_fold),
                    std=100 * held_out.by_fold.std(ddof=1),
                )
            )
        return " ".join(sentences)

    def showing(self) -> str:
        table = self.study.loaded.table
        return say(
            "Showing {name}: {rows}, {columns}.",
            name=self.study.loaded.name,
            rows=plural(len(table[self.study.target]), "{n} row", "{n} rows"),
            columns=plural(len(table), "{n} column", "{n} columns"),
        )

    def still(self) -> Picture:
        """What a saved notebook keeps."""
        study, settings = self.study, self.settings_of(self.algorithm)
        lines = [self.showing(), say("The tree predicts “{target}”.", target=study.target)]
        if left_out := [str(n) for n in study.loaded.table if n in study.left_out - {study.target}]:
            lines.append(say("Left out: {names}.", names=", ".join(left_out)))
        if study.options(self.algorithm, settings):
            lines.append(say("It is {code}.", code=study.estimator(self.algorithm, settings)))
        parts = [
            paragraph(" ".join(lines)),
            *map(notice, study.warnings),
            paragraph(self.summary()),
        ]
        return Picture([*parts, self.drawing(self.whole_tree)], self.summary())

    def columns(self) -> str:
        study, rows = self.study, []
        for place, (name, cells) in enumerate(study.loaded.table.items()):
            values = encode_column(cells, missing_is_value=False)[0].values
            out, codes = say("leave out {name}", name=name), say("{name} holds codes", name=name)
            ticks = [
                tick(f"out:{place}", name in study.left_out, aria_label=out),
                tick(f"codes:{place}", name in study.codes, aria_label=codes) * cells.are_amounts,
            ]
            ticks = [say("the class"), ""] if name == study.target else ticks
            kind = say("number") if cells.values.dtype.kind in "iuf" else say("time")
            kind = kind if cells.are_amounts and name not in study.codes else say("category")
            some = [label(value)[:20] for value in values[:4].tolist()] + ["…"] * (len(values) > 4)
            facts = [kind, f"{len(values):,}", f"{(~cells.known).sum():,}", ", ".join(some)]
            rows.append([tag("td", cell) for cell in [escape(name), *ticks, *map(escape, facts)]])
        header = [say("column"), say("leave out"), say("codes"), say("read as")]
        header += [say("distinct"), say("missing"), say("values")]
        rows.insert(0, [tag("th", words) for words in header])
        hint = paragraph(say("Tick “codes” where numbers only name things, as bus routes do."))
        return hint + box("columns", tag("table", "".join(tag("tr", "".join(r)) for r in rows)))

    def gains(self) -> str:
        study, model = self.study, self.model()
        table, names = study.scored(self.algorithm), list(study.X)
        scores = gain_table(table)
        figures = {"column": names} | scores
        cuts = figures.pop("threshold")
        if table.numeric.any():
            figures[say("best cut")] = ["" if cut is None else amount(cut) for cut in cuts]
        order = sorted(range(len(names)), key=lambda place: -scores["gain"][place])
        place = names.index(self.explained) if self.explained in names else order[0]
        split = Candidates.of_table(table).split(place)
        return (
            as_html(
                {heading: [cells[p] for p in order] for heading, cells in headed(figures).items()}
            )
            + menu("explain", say("show the arithmetic for"), inputs.column_choices(names), place)
            + explain_split(split, names[place], str(study.target), ENTROPY, "gain_ratio").body
            + tag("h4", say("How {algorithm} chose its first question", algorithm=self.algorithm))
            + paragraph(PRICE_OF_CUTS) * bool(self.algorithm == "C4.5" and table.numeric.any())
            + why_node(model, model.root).body
        )

    def tree(self) -> str:
        model, settings = self.model(), self.settings[self.algorithm]
        controls = [menu("algorithm", say("algorithm"), {a: a for a in OPTIONS}, self.algorithm)]
        for name, control in OPTIONS[self.algorithm].items():
            controls.append(inputs.control(f"option:{name}", control, settings[name]))
        whole = tag("label", tick("whole", self.whole_tree) + tag("span", say("draw every leaf")))
        drawing = self.drawing(self.whole_tree)
        return box("row", *controls) + box(
            "results",
            paragraph(self.summary()),
            box("row", button("save", SAVE), whole * (model.n_leaves > FEW_LEAVES)),
            box("tree", scroll_cue(drawing), drawing.inline(), tabindex=0),
            self._why_one_leaf(model) if model.n_leaves == 1 else "",
        )

    def _why_one_leaf(self, model: Model) -> str:
        advice = notice(TOO_TINY)
        is_cautious = self.algorithm == "C4.5" and len(model.classes) > 1
        reason = why_node(model, model.root).body
        return tag("h4", say("Why a single leaf?")) + reason + advice * is_cautious

    def compare(self) -> str:
        if not self.study.folds:
            return paragraph(self.summary())
        results, n_rows = {name: self.held_out(name) for name in OPTIONS}, len(self.study.y)
        rows = [
            [
                name,
                self.model(name).n_leaves,
                say("{n:,} of {total:,}", n=found.n_right, total=n_rows),
            ]
            + [f"{share:.1%}" for share in (found.n_right / n_rows, *found.by_fold)]
            for name, found in results.items()
        ]
        folds = [say("fold {fold}", fold=fold + 1) for fold in range(self.study.folds.n_splits)]
        ours = results.pop(self.algorithm).by_fold
        verdicts = [comparison(self.algorithm, k, ours - v.by_fold) for k, v in results.items()]
        rule = say(
            "Each tree has its settings from the Tree tab, and all meet the same folds. As a "
            "rough guide, a lead is clear if the mean difference is over two standard errors."
        )
        header = [say("tree"), say("leaves"), say("held-out rows right"), say("accuracy")]
        table = html_table(header + folds, rows)
        return scrolling(table) + "".join(map(paragraph, [*verdicts, rule]))

    def confusion(self) -> str:
        if not self.study.folds:
            return paragraph(self.summary())
        names, counts = self.study.confusion(self.held_out(self.algorithm))
        shown = names[:MAX_CLASSES]
        rows = [[name, *counts[place, :MAX_CLASSES].tolist()] for place, name in enumerate(shown)]
        about = say("What {tree} predicts for each row while it is held out.", tree=self.algorithm)
        table = scrolling(html_table([say("true ↓  predicted →"), *shown], rows))
        rest = say("Only the first {n} classes are shown.", n=MAX_CLASSES)
        return paragraph(about) + table + paragraph(rest) * (shown != names)

    def row(self) -> str:
        return row_form(self.study, self.model(), self.answers)

    def python(self) -> str:
        about = say(
            "Running the workbench's cell again starts afresh. To keep this tree, paste this "
            "code into a cell. An upload, or pasted cells, are copied to the file that it "
            "names."
        )
        code = self.study.python(self.algorithm, self.settings_of(self.algorithm))
        return paragraph(about) + listing(code) + box("row", button("save", SAVE))


def comparison(first: str, second: str, differences: np.ndarray) -> str:
    """Two trees, from the first's accuracy less the second's in each fold."""
    mean, error = differences.mean(), differences.std(ddof=1) / np.sqrt(len(differences))
    verdict = say("That is a clear lead.")
    if abs(mean) <= 2 * error:
        verdict = say("That is no clear lead, so prefer the smaller tree.")
    return say(
        "Against {second}, {first} is ahead in {ahead}, behind in {behind} and level in {level}. "
        "The mean difference is {mean:+.1f} points, with a standard error of {error:.1f}. "
        "{verdict}",
        second=second,
        first=first,
        ahead=plural(int((differences > 0).sum()), "{n} fold", "{n} folds"),
        behind=(differences < 0).sum(),
        level=(differences == 0).sum(),
        mean=100 * mean,
        error=100 * error,
        verdict=verdict,
    )
