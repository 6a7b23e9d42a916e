"""What each tab of the workbench shows. Only the open one is worked out."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from teachlib.classroom.workbench import inputs
from teachlib.classroom.workbench.inputs import OPTIONS, box, button, field, labelled, menu, tick
from teachlib.classroom.workbench.study import Study
from teachlib.classroom.workbench.work import Work, script
from teachlib.learning.fitting import Model
from teachlib.learning.gains import Candidates, gain_table
from teachlib.measures import ENTROPY
from teachlib.pictures.page import listing, notice, paragraph, scroll_cue, scrolling
from teachlib.pictures.svg import escape, tag
from teachlib.pictures.tables import as_html, html_table
from teachlib.pictures.working.arithmetic import explain_split
from teachlib.pictures.working.why import headed, why_node, why_row
from teachlib.reading.numbers import decimal_marks, is_gap, parsed
from teachlib.tables.cells import Cells
from teachlib.tables.codes import encode_column
from teachlib.words import Text, amount, label, later, plural, say

MAX_MENU = 200
FEW_LEAVES, MAX_CLASSES = 6, 30
PRICE_OF_CUTS = later("Here the gain of a number is lower, by the price of trying many cuts.")
TOO_TINY = later(
    "On a tiny table C4.5 often finds too little evidence for any rule. To see the tree that a "
    "textbook would draw, choose ID3, or set minimum cases to 1 and pruning to off."
)
SAVE = later("Save the tree as SVG")


def columns(work: Work) -> str:
    header = [say("column"), say("leave out"), say("codes"), say("read as")]
    header += [say("distinct"), say("missing"), say("values")]
    rows = ["".join(tag("th", words) for words in header)]
    for place, name in enumerate(work.study.loaded.table):
        cells = [escape(name), *_ticks(work.study, name, place), *_facts(work.study, name)]
        rows.append("".join(tag("td", cell) for cell in cells))
    hint = paragraph(say("Tick “codes” where numbers only name things, as bus routes do."))
    return hint + box("columns", tag("table", "".join(tag("tr", row) for row in rows)))


def _ticks(study: Study, name: Hashable, place: int) -> list[str]:
    if name == study.target:
        return [say("the class"), ""]
    out, codes = say("leave out {name}", name=name), say("{name} holds codes", name=name)
    has_amounts = study.loaded.table[name].are_amounts
    return [
        tick(f"out:{place}", name in study.left_out, aria_label=out),
        tick(f"codes:{place}", name in study.codes, aria_label=codes) if has_amounts else "",
    ]


def _facts(study: Study, name: Hashable) -> list[str]:
    cells, kind = study.loaded.table[name], say("category")
    if cells.are_amounts and name not in study.codes:
        kind = say("number") if cells.values.dtype.kind in "iuf" else say("time")
    values = encode_column(cells, missing_is_value=False)[0].values
    some = [label(value)[:20] for value in values[:4].tolist()] + ["…"] * (len(values) > 4)
    return [kind, f"{len(values):,}", f"{(~cells.known).sum():,}", escape(", ".join(some))]


def gains(work: Work) -> str:
    study, model = work.study, work.model()
    table, names = study.scored(work.algorithm), list(study.X)
    scores = gain_table(table)
    figures = {"column": names} | scores
    cuts = figures.pop("threshold")
    if table.numeric.any():
        figures[say("best cut")] = ["" if cut is None else amount(cut) for cut in cuts]
    order = sorted(range(len(names)), key=lambda place: -scores["gain"][place])
    place = names.index(work.explained) if work.explained in names else order[0]
    split = Candidates.of_table(table).split(place)
    return (
        as_html({heading: [cells[p] for p in order] for heading, cells in headed(figures).items()})
        + menu("explain", say("show the arithmetic for"), inputs.column_choices(names), place)
        + explain_split(split, names[place], str(study.target), ENTROPY, "gain_ratio").body
        + tag("h4", say("How {algorithm} chose its first question", algorithm=work.algorithm))
        + paragraph(PRICE_OF_CUTS) * bool(work.algorithm == "C4.5" and table.numeric.any())
        + why_node(model, model.root).body
    )


def tree(work: Work) -> str:
    model, settings = work.model(), work.settings.get(work.algorithm, {})
    controls = [menu("algorithm", say("algorithm"), {a: a for a in OPTIONS}, work.algorithm)]
    for name, kind in OPTIONS[work.algorithm].items():
        controls.append(inputs.control(f"option:{name}", kind, settings.get(name, kind.start)))
    whole = tag("label", tick("whole", work.whole_tree) + tag("span", say("draw every leaf")))
    drawing = work.drawing(work.whole_tree)
    return box("row", *controls) + box(
        "results",
        paragraph(work.summary()),
        box("row", button("save", SAVE), whole * (model.n_leaves > FEW_LEAVES)),
        box("tree", scroll_cue(drawing), drawing.inline(), tabindex=0),
        _why_one_leaf(model) if model.n_leaves == 1 else "",
    )


def _why_one_leaf(model: Model) -> str:
    is_cautious = model.algorithm.name == "C4.5" and len(model.classes) > 1
    reason, advice = why_node(model, model.root).body, notice(TOO_TINY)
    return tag("h4", say("Why a single leaf?")) + reason + advice * is_cautious


def compare(work: Work) -> str:
    if not work.study.folds:
        return paragraph(work.summary())
    results, n_rows = {name: work.held_out(name) for name in OPTIONS}, len(work.study.y)
    rows = []
    for name, (_, n_right, by_fold) in results.items():
        right = say("{n:,} of {total:,}", n=n_right, total=n_rows)
        shares = [f"{share:.1%}" for share in (n_right / n_rows, *by_fold)]
        rows.append([name, work.model(name).n_leaves, right, *shares])
    folds = [say("fold {fold}", fold=fold + 1) for fold in range(work.study.folds.n_splits)]
    ours = results.pop(work.algorithm).by_fold
    verdicts = [comparison(work.algorithm, k, ours - v.by_fold) for k, v in results.items()]
    rule = say(
        "Each tree has its settings from the Tree tab, and all meet the same folds. As a "
        "rough guide, a lead is clear if the mean difference is over two standard errors."
    )
    header = [say("tree"), say("leaves"), say("held-out rows right"), say("accuracy")]
    table = html_table(header + folds, rows)
    return scrolling(table) + "".join(map(paragraph, [*verdicts, rule]))


def confusion(work: Work) -> str:
    if not work.study.folds:
        return paragraph(work.summary())
    names, counts = work.study.confusion(work.held_out(work.algorithm))
    shown = names[:MAX_CLASSES]
    rows = [[name, *counts[place, :MAX_CLASSES].tolist()] for place, name in enumerate(shown)]
    about = say("What {tree} predicts for each row while it is held out.", tree=work.algorithm)
    table = scrolling(html_table([say("true ↓  predicted →"), *shown], rows))
    rest = say("Only the first {n} classes are shown.", n=MAX_CLASSES)
    return paragraph(about) + table + paragraph(rest) * (shown != names)


def row_form(work: Work) -> str:
    """Ask about the columns that this tree tests, highest first."""
    study, model = work.study, work.model()
    row: dict[Hashable, Any] = dict.fromkeys(study.X)
    fields, remarks, unknown = [], [], say("unknown")
    for name in dict.fromkeys(node.column for node in model.nodes if not node.is_leaf):
        cells, typed = study.X[name], work.answers.get(name, "")
        key = f"answer:{list(study.loaded.table).index(name)}"
        values = encode_column(cells, missing_is_value=False)[0].values
        if (cells.are_amounts and name not in study.codes) or len(values) > MAX_MENU:
            fields.append(labelled(name, field(key, "text", value=typed, placeholder=unknown)))
            row[name], remark = _meant(cells, typed.strip())
            remarks.append(remark)
        else:
            value_of = {label(value): value for value in values.tolist()}
            fields.append(menu(key, name, {"": unknown} | {v: v for v in value_of}, typed))
            row[name] = value_of.get(typed)
    try:
        path = why_row(model, {name: Cells.of(name, [value]) for name, value in row.items()}).body
    except ValueError as error:
        path = notice(str(error))
    return box("form", *fields) + box("remarks", *remarks) + path


def _meant(cells: Cells, typed: str) -> tuple[Any, str]:
    """The value, and a remark unless it is just as typed."""
    if typed in ("", "?") or (cells.are_amounts and is_gap(typed)):
        return None, ""
    if cells.values.dtype.kind not in "iuf":
        return typed, ""
    if not (marks := "." if typed.isdecimal() else decimal_marks([typed])):
        words = later("“{name}” needs a number, so “{typed}” counts as unknown.")
        return None, notice(words.with_values(name=cells.name, typed=typed))
    value = parsed([typed], marks[0]).item()
    if label(value) == typed:
        return value, ""
    words = later("For “{name}”, {typed} was read as {value}.")
    return value, paragraph(words.with_values(name=cells.name, typed=typed, value=label(value)))


def python(work: Work) -> str:
    about = say(
        "The workbench forgets your choices when Python restarts. To keep this tree, paste this "
        "code into a cell. An upload, or pasted cells, are copied to the file that it names."
    )
    return paragraph(about) + listing(script(work)) + box("row", button("save", SAVE))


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


TABS: dict[str, tuple[Text, Callable[[Work], str]]] = {
    "columns": (later("Columns"), columns),
    "gains": (later("Gains"), gains),
    "tree": (later("Tree"), tree),
    "compare": (later("Compare"), compare),
    "confusion": (later("Confusion"), confusion),
    "row": (later("Try a row"), row_form),
    "python": ("Python", python),
}
