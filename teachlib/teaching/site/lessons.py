"""A saved notebook as the body of a page."""

import ast
import base64
import json
import re
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from teachlib.course.exercises import EXERCISES
from teachlib.course.explorers import EXPLORERS
from teachlib.pictures.svg import escape, tag
from teachlib.teaching.site import prose
from teachlib.teaching.site.decks import Cell, Deck, Slide, tags_of
from teachlib.teaching.site.explorers import PAGE_ROOM, explorer_html
from teachlib.teaching.site.forms import exercise_form
from teachlib.words import languages, later

LEAST_SCALE = 0.68  # of a matplotlib figure, whose labels are then still about ten pixels tall
NEEDS_JUPYTER = later(
    'This one needs pandas, so it is checked only <a href="about.html">in Jupyter</a>. '
    "Here, you can compare your code with the solution."
)
A_STILL = later(
    'This is a still picture from Jupyter. On this site, the page <a href="your-table.html">'
    "Your table</a> grows and explores the tree of any table."
)
A_SHEET = later("Answer a practice sheet")


class Check(NamedTuple):
    """A cell that ends in tl.check(name, judged), with `starter` above that line."""

    name: str
    judged: str
    starter: str


class Lesson:
    template = "lesson.html"

    def __init__(self, path: Path, notebook: dict[str, Any] | None = None) -> None:
        notebook = notebook or json.loads(path.read_bytes())
        self.cells = [_for_the_site(cell) for cell in notebook["cells"]]
        self.name = prose.page_name(path.name)
        self.language = path.parent.name if path.parent.name in languages() else "en"
        self.goes_further = notebook["metadata"].get("teachlib", {}).get("going_further", False)
        texts = [cell["source"] for cell in self.cells if cell["cell_type"] == "markdown"]
        opening = texts[0] if texts else ""
        self.title = _first(r"(?m)^#+ +(.*)", opening) or path.stem
        self.question = _first(r"\*\*(.*?)\*\*", opening)

    def progress(self) -> dict[str, Any]:
        """What the contents need in order to show how far the reader has come."""
        exercises = [
            {
                "name": check.name,
                "label": _first(r"(\d+\.\d+)", question["source"]),
                "optional": "optional" in tags_of(cell) or _needs_jupyter(check.name),
            }
            for question, cell in pairwise([{"source": ""}, *self.cells])
            if (check := check_in(cell))
        ]
        return {"page": self.name, "title": self.title, "exercises": exercises}

    @property
    def body(self) -> str:
        room = PAGE_ROOM // (sum("explorer" in saved_with(cell) for cell in self.cells) or 1)
        cells = (_code(c, room) if c["cell_type"] == "code" else _prose(c) for c in self.cells)
        return "\n".join(
            f'<div class="cell" id="cell-{n}">{html}</div>' for n, html in enumerate(cells)
        )

    @property
    def slides(self) -> list[Slide]:
        return Deck(self.cells).slides


def _first(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    return found[1] if found else ""


def _for_the_site(cell: Cell) -> Cell:
    """A cell that is only for Jupyter gives way to its words for the site, if it has any."""
    if "notebook-only" in tags_of(cell):
        return cell | {"cell_type": "markdown", "source": cell["metadata"].get("site", "")}
    return cell | {"source": "".join(cell["source"])}


def saved_with(cell: Cell) -> dict[str, Any]:
    """What teachlib saved with the cell's outputs."""
    notes = [output.get("metadata", {}).get("teachlib", {}) for output in cell.get("outputs", [])]
    return {key: value for note in notes for key, value in note.items()}


def check_in(cell: Cell) -> Check | None:
    if cell["cell_type"] != "code" or "exercise" not in tags_of(cell):
        return None
    try:
        *_, last = ast.parse(cell["source"]).body
    except (SyntaxError, ValueError):  # it has one of IPython's % lines, or nothing
        return None
    match last:
        case ast.Expr(ast.Call(ast.Attribute(attr="check"), [ast.Constant(str(name)), judged])):
            above = "\n".join(cell["source"].splitlines()[: last.lineno - 1])
            return Check(name, ast.unparse(judged), above.rstrip())
    return None


def _needs_jupyter(name: str) -> bool:
    return getattr(EXERCISES[name], "needs_jupyter", False)


def _prose(cell: Cell) -> str:
    classes = "prose question" if "exercise" in tags_of(cell) else "prose"
    return cell["source"] and f'<div class="{classes}">{prose.markdown(cell["source"])}</div>'


def _code(cell: Cell, room: int) -> str:
    about = saved_with(cell)
    if check := check_in(cell):
        return _exercise(*check)
    if "exercise" in about:  # only a practice sheet is checked outside an exercise
        return f'<p><a class="button" href="practice.html">{A_SHEET}</a></p>'
    if about.get("explorer") in EXPLORERS:
        return explorer_html(**about, room=room)
    note = f'<p class="aside">{A_STILL}</p>' if "needs_python" in about else ""
    outputs = (_output(output, cell["metadata"].get("alt", "")) for output in cell["outputs"])
    shown = "".join(f'<div class="output wide">{output}</div>' for output in outputs if output)
    return _listing(cell["source"], "code") + note + shown


def _exercise(name: str, judged: str, starter: str) -> str:
    if not _needs_jupyter(name):
        return exercise_form(EXERCISES[name], name, starter, {"name": name}, judged)
    inside = _listing(starter, "unrun") + f'<p class="aside">{NEEDS_JUPYTER}</p>'
    return (
        f'<div class="exercise" id="{escape(name)}">{inside}{EXERCISES[name].folded_help()}</div>'
    )


def _listing(source: str, kind: str) -> str:
    return f'<pre class="{kind}"><code>{prose.python(source)}</code></pre>'


def _output(output: dict[str, Any], alt: str) -> str:
    """The richest form of an output that a page can show."""
    forms = output.get("data", {})
    data = {kind: "".join(forms[kind]) for kind in forms if "json" not in kind}
    for kind in ("image/png", "image/svg+xml", "image/jpeg"):
        if kind in data:
            return _image(kind, data[kind], alt)
    if "text/markdown" in data:
        return prose.markdown(data["text/markdown"])
    if "text/html" in data:
        html = re.sub(r"<style.*?</style>", "", data["text/html"], flags=re.DOTALL)
        return html.replace("<th></th>", "<td></td>")
    if "text/latex" in data:
        return prose.markdown(data["text/latex"])
    text = data.get("text/plain") or "".join(output.get("text", ""))
    text = f"{output['ename']}: {output['evalue']}" if "ename" in output else text
    return tag("pre", escape(text)) if text else ""


def _image(kind: str, content: str, alt: str) -> str:
    style = ""
    if kind == "image/svg+xml":  # the one kind that a notebook keeps as text
        content = base64.b64encode(content.encode()).decode()
    if kind == "image/png":
        width = int.from_bytes(base64.b64decode(content)[16:20])  # where a PNG file keeps it
        style = f' style="min-width:{width * LEAST_SCALE:.0f}px"'
    source = f"data:{kind};base64,{content.strip()}"
    return f'<img class="plot" alt="{escape(alt)}"{style} src="{source}">'
