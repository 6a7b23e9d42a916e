"""The whole workbench as HTML: where the table comes from, what is said of it, and the tabs."""

from teachlib.classroom.workbench import inputs
from teachlib.classroom.workbench.bench import Workbench
from teachlib.classroom.workbench.inputs import READING, box, button, control, field, labelled, menu
from teachlib.classroom.workbench.sources import File
from teachlib.classroom.workbench.tabs import TABS
from teachlib.pictures.page import notice, paragraph
from teachlib.pictures.svg import tag
from teachlib.reading.bundled import table_names
from teachlib.words import say


def page(bench: Workbench) -> str:
    """Each part keeps its place even when it is empty, so that the script can patch the page."""
    reading, question = _reading(bench.file) if bench.file else [], []
    if bench.way_back:
        name = bench.way_back.study.loaded.name
        reading.append(button("back", say("Go back to {name}", name=name)))
    kept = [paragraph(say("Your choices were kept.")), button("afresh", say("Start again"))]
    if asking := bench.asking:
        words = say("Which column of {name} should the tree predict?", name=asking.name)
        choices = {"": say("choose …")} | inputs.column_choices(asking.table)
        question = [menu("ask", words, choices, ""), *(notice(n.text) for n in asking.notices)]
    return (
        box("row", *_sources(bench))
        + box("row", *reading)
        + box("row", *kept if bench.is_resumed else [])
        + box("message", notice(bench.message) if bench.message else "", *question)
        + box("work", *_work(bench) if bench.work else [])
    )


def _sources(bench: Workbench) -> list[str]:
    in_use = bench.work.study.loaded.name if bench.work and not bench.file else ""
    path = bench.file.name if bench.file and bench.file.data is None else ""
    pasted = tag("textarea", rows=2, cols=20, placeholder=say("with their header"))
    typed = field("path", "text", value=path, placeholder=say("then Enter"))
    paste = button("paste", say("Use pasted cells"))
    return [
        menu("example", say("Pick a table"), {"": "…"} | {n: n for n in table_names()}, in_use),
        labelled(say("or type a path"), typed),
        labelled(say("or upload a file"), field("upload", "file")),
        box("row", labelled(say("or paste cells"), pasted), paste),
    ]


def _reading(file: File) -> list[str]:
    chosen, first = file.options, say("the first")
    sheet = field("reading:sheet", "text", value=chosen.get("sheet", ""), placeholder=first)
    menus = [control(f"reading:{name}", c, chosen.get(name)) for name, c in READING.items()]
    again = button("again", say("Read again")) if file.data is None else ""
    about = paragraph(say("To read {name}:", name=file.name))
    return [about, *menus, labelled(say("sheet"), sheet), again]


def _work(bench: Workbench) -> list[str]:
    work, study = bench.work, bench.work.study
    names = list(study.loaded.table)
    choices = inputs.column_choices(names)
    target = menu("target", say("Column to predict"), choices, names.index(study.target))
    tabs = [
        button(f"tab:{name}", title, role="tab", aria_selected=str(name == work.tab).lower())
        for name, (title, _) in TABS.items()
    ]
    return [
        box("row", paragraph(work.showing()), target),
        box("notices", *map(notice, study.warnings)),
        box("tabs", *tabs, role="tablist"),
        box("panel", bench.shown, role="tabpanel", aria_label=TABS[work.tab][0]),
    ]
