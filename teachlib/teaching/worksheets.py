"""The `teachlib-worksheets` command: printable sheets, their keys, and a CSV of the answers."""

import argparse
import re
import sys
import warnings
from pathlib import Path
from typing import Any

from teachlib import frames
from teachlib.course.practice.own_table import OwnTable
from teachlib.course.practice.sheets import TOPICS, Sheet, new_sheet
from teachlib.pictures.svg import escape, tag
from teachlib.tables.cells import Columns
from teachlib.teaching.command_line import new_parser, reason
from teachlib.teaching.files import as_csv, write_files
from teachlib.words import later, say

PURPOSE = later(
    "Write N different worksheets and their worked keys, to print from a browser, and all their "
    "answers as a CSV file."
)
SHEETS, KEYS = later("From Bits to Trees: sheets {span}"), later("From Bits to Trees: keys {span}")
# Pictures carry their own sizes, for a screen. These rules take their place on paper.
PAGE = """<!doctype html>
<html lang="{language}"><head><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
@page {{ margin: 12mm }}
body {{ font: 10pt/1.25 system-ui, sans-serif; max-width: 186mm; margin: auto }}
section + section, .page + .page {{ break-before: page }}
@media screen {{ .page {{ padding: 1em; border-bottom: 1px solid #999 }} }}
h2 {{ font-size: 13pt; margin: 0 }}
h2 + p {{ margin: 0.4em 0 }}
div {{ max-width: none !important }}
ol {{ padding-left: 1.6em; margin: 0.4em 0 }}
svg {{ print-color-adjust: exact; display: block }}
table {{ font-size: inherit !important; margin: 2px 0 !important }}
td, th {{ padding: 0 6px !important }}
.name {{ float: right }}
.sheets .page, .sheets ol {{ display: flex; flex-direction: column; flex: 1 }}
.sheets .page {{ min-height: 245mm }}
.sheets li {{ flex: 1 }}
.sheets li.tree {{ flex: 4 }}
.keys {{ font-size: 9.1pt; line-height: 1.2 }}
.keys li {{ margin-bottom: 0.5em }}
.keys li div {{ margin-top: 0 !important; margin-bottom: 0 !important }}
.keys li > :last-child {{ font-weight: 600; background: #eee; print-color-adjust: exact }}
</style></head><body><main class="{kind}">{sections}</main></body></html>
"""
ON_SECOND_PAGE = {"id3": 3, "thresholds": 2, "gaps": 1, "pruning": 4, "gini": 3}  # questions


def main(arguments: list[str] | None = None) -> None:
    options, sheets = _options(arguments), []
    try:
        own = OwnTable(_read(options.table), options.target) if options.table else None
        for seed in range(options.first, options.first + options.count):
            sheets.append(new_sheet(seed, options.topic, own))
            if sys.stdout.isatty():
                print(say("Sheet {n} of {total}", n=len(sheets), total=options.count), end="\r")
    except (ValueError, OSError) as error:
        why = reason(error)
        sys.exit(say("Cannot make sheets from {table}. {error}", table=options.table, error=why))
    _write(sheets, options)
    n_different = len({frozenset(map(str, sheet.answers.values())) for sheet in sheets})
    if own and n_different < len(sheets):
        counts = {"n": n_different, "total": len(sheets)}
        print(say("Some sheets have the same answers: {n} of the {total} differ.", **counts))


def _options(arguments: list[str] | None) -> argparse.Namespace:
    parser = new_parser("teachlib-worksheets", PURPOSE, arguments)
    add = parser.add_argument
    add("count", type=int, metavar="N", help=say("how many sheets, up to 1,000"))
    add("folder", nargs="?", default="worksheets", type=Path, help=say("default: worksheets"))
    add("--first", type=int, default=1, metavar="SEED", help=say("the first seed; default: 1"))
    add("--topic", choices=TOPICS, default="id3", type=str.lower, help=say("default: id3"))
    add("--table", metavar="FILE", help=say("take each sheet's rows from this table"))
    add("--target", metavar="COLUMN", help=say("the class column of that table; default: the last"))
    options = parser.parse_args(arguments)
    if not 1 <= options.count <= 1000 or options.first < 0:
        parser.error(say("N must be from 1 to 1,000, and --first must be 0 or more"))
    if options.target and not options.table:
        parser.error(say("--target needs --table"))
    return options


def _read(file: str) -> Columns:
    """What the reader noticed about the file is printed plainly, and not as Python's warning."""
    with warnings.catch_warnings(action="always", category=UserWarning, record=True) as notices:
        table = frames.table_from(file)
    for notice in notices or []:
        print(notice.message)
    return table


def _write(sheets: list[Sheet], options: argparse.Namespace) -> None:
    # Another topic, table or language gets other names, so that its keys replace none of these.
    about = [Path(options.table or "").stem, options.target, options.topic.removeprefix("id3")]
    about += [options.lang.removeprefix("en"), f"{sheets[0].seed}-{sheets[-1].seed}"]
    span = re.sub(r"[^\w-]+", "_", "_".join(filter(None, about)))[-60:]
    files = {}
    for kind, write, title in [("sheets", _sheet, SHEETS), ("keys", _key, KEYS)]:
        sections = "".join(tag("section", write(sheet)) for sheet in sheets)
        parts = {"language": options.lang, "title": title.with_values(span=span), "kind": kind}
        files[f"{kind}_{span}.html"] = PAGE.format(sections=sections, **parts).encode()
    folder, answers = options.folder, f"answers_{span}.csv"
    try:
        write_files(folder, files | {answers: as_csv(_answers(sheets))})
    except OSError as error:
        why = error.strerror or error
        sys.exit(say("Cannot write the worksheets to {folder}: {why}", folder=folder, why=why))
    names = dict(zip(["sheets", "keys"], files, strict=True), folder=folder)
    print(say("Wrote {sheets} and {keys} in {folder}. Open them in a browser and print.", **names))
    print(say("All the answers are in {file}.", file=answers))


def _page(title: str, inside: str) -> str:
    return f'<div class="page">{tag("h2", title)}{inside}</div>'


def _sheet(sheet: Sheet) -> str:
    """The room that is left on the page is shared out, with most for drawing a tree."""
    questions = "".join(
        tag("li", escape(question.text), **{"class": "tree" * ("<svg" in question.working)})
        for question in sheet.questions
    )
    name = tag("span", say("Name: {blank}", blank="_" * 24), **{"class": "name"})
    return _page(name + escape(sheet.title), sheet.opening + tag("ol", questions))


def _key(sheet: Sheet) -> str:
    """Always two pages, so that a key is one leaf of paper."""
    end = len(sheet.questions) + 1
    turn = end - ON_SECOND_PAGE[sheet.topic]
    first = _page(escape(sheet.key_title), sheet.opening + sheet.worked(range(1, turn)))
    heading = say("{sheet}: page 2 of the key", sheet=sheet.label)
    return first + _page(heading, sheet.worked(range(turn, end)))


def _answers(sheets: list[Sheet]) -> list[list[Any]]:
    header = say("sheet number question answer").split()  # each word alone has other meanings
    return [header] + [
        [sheet.seed, number, question.text, question.exercise.answer]
        for sheet in sheets
        for number, question in enumerate(sheet.questions, 1)
    ]
