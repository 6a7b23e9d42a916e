"""A form for one new row, with the path that it takes down the tree."""

from collections.abc import Hashable
from typing import Any

from teachlib.classroom.workbench.inputs import box, field, labelled, menu
from teachlib.classroom.workbench.work import Work
from teachlib.pictures.page import notice, paragraph
from teachlib.pictures.working.why import why_row
from teachlib.reading.numbers import decimal_marks, is_gap, parsed
from teachlib.tables.cells import Cells
from teachlib.tables.codes import encode_column
from teachlib.words import label, later, say

MAX_MENU = 200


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
