"""The site's pages and files. Each page keeps its address from one release to the next.

An edition is the site in one language. English is at the top, and each other one has a folder.
"""

import hashlib
import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from teachlib.course.explorers import hosting
from teachlib.reading.bundled import packaged
from teachlib.teaching.site import explorers, prose, your_table
from teachlib.teaching.site.forms import json_script
from teachlib.teaching.site.lessons import Lesson
from teachlib.teaching.site.runtime import PYODIDE_FOLDER, for_the_worker
from teachlib.words import language, retold, say, value_error

HERE = Path(__file__).parent
DOCS = packaged("docs")
FOR_STUDENTS = ["your-table.html", "practice.html", "glossary.html"]
SAID_IN_A_SCRIPT = re.compile(r'\bsay\((".*?")[,)]')


@dataclass
class Page:
    name: str
    title: str
    body: str = ""
    template: str = "page.html"
    language: str = "en"  # of its body


def folder_of(code: str) -> str:
    return "" if code == "en" else f"{code}/"


def filled_in(found: dict[str, list[Lesson]]) -> dict[str, list[Lesson]]:
    """Each language that has any lessons gets them all. Of two with one name, the later stays."""
    anywhere = {lesson.name: lesson for some in reversed(found.values()) for lesson in some}
    editions = {}
    for code, some in found.items():
        by_name = anywhere | {lesson.name: lesson for lesson in some}
        if some or code == "en":
            editions[code] = [by_name[name] for name in sorted(by_name)]
    return editions


def site_files(runtime: dict[str, bytes], editions: dict[str, list[Lesson]]) -> dict[str, bytes]:
    """Every file of the site, by name. `runtime` is Python for the browser, if there is any."""
    assets = [*HERE.glob("assets/*"), *DOCS.glob("*.gif")]
    shared = {file.name: file.read_bytes() for file in assets}
    shared |= {"host.js": explorers.script().encode(), "host.css": hosting.STYLE.read_bytes()}
    shared |= {PYODIDE_FOLDER + name: content for name, content in runtime.items()}
    # An address changes with its file, so that no browser mixes an old copy with a new page.
    addresses = {name: f"{name}?{hashlib.sha256(shared[name]).hexdigest()[:8]}" for name in shared}
    templates = Environment(loader=FileSystemLoader(HERE / "templates"), autoescape=True)
    templates.globals |= {
        "say": say,
        "retold": retold,
        "json_script": json_script,
        "your_table": your_table,
        "addresses": addresses,
        "example": (packaged("data") / "weather.csv").read_text(encoding="utf-8"),
        "runtime": for_the_worker(runtime, addresses) if runtime else None,
    }
    pages: dict[str, bytes] = {}
    before = language()
    try:
        templates.globals["editions"] = [(code, folder_of(code), _name(code)) for code in editions]
        for code, lessons in editions.items():
            language(code)
            pages |= _edition(code, lessons, templates)
    finally:
        language(before)
    return shared | pages


def _name(code: str) -> str:
    language(code)
    return say("English")  # each language translates this as its own name


def _edition(code: str, lessons: list[Lesson], templates: Environment) -> dict[str, bytes]:
    root = "" if code == "en" else "../"
    arch, manual = explorers.explorer_html("binary_entropy", {}), _manual(code, root)
    pages: list[Lesson | Page] = [
        *lessons,
        Page("index.html", say("From Bits to Trees"), arch, "index.html"),
        Page("your-table.html", say("Your table"), template="your-table.html"),
        Page("practice.html", say("Practice sheets"), template="practice.html"),
        Page("manual.html", say("For teachers and programmers"), template="manual.html"),
        *manual,
    ]
    [(name, count)] = Counter(page.name.casefold() for page in pages).most_common(1)
    if count > 1:
        raise value_error(
            "The site has a page {name} already. Give that lesson another name.", name=name
        )
    on_every_page = {
        "language": code,
        "root": root,
        "script_words": script_words(),
        "lessons": lessons,
        "courses": {
            say("The course"): [lesson for lesson in lessons if not lesson.goes_further],
            say("Going further"): [lesson for lesson in lessons if lesson.goes_further],
        },
        "progress": [lesson.progress() for lesson in lessons],
        "for_students": [page for page in pages if page.name in FOR_STUDENTS],
        "manual": [page for page in manual if page.name not in FOR_STUDENTS],
    }
    files = {}
    for place, page in enumerate(pages):
        name = folder_of(code) + page.name
        print(f"[{place + 1}/{len(pages)}] {name}", flush=True)
        before = lessons[place - 1] if 0 < place < len(lessons) else None
        after = lessons[place + 1] if place + 1 < len(lessons) else None
        template = templates.get_template(page.template)
        files[name] = template.render(on_every_page, page=page, before=before, after=after).encode()
    return files


def _manual(code: str, root: str) -> list[Page]:
    """A page such as teaching.zh.md takes the place of teaching.md. Any other stays in English."""
    top, pages = DOCS.parent, []
    titles = {"about.html": say("Installing the course"), "glossary.html": say("Glossary")}
    docs = [path for path in sorted(DOCS.glob("*.md")) if len(path.suffixes) == 1]
    for english in [top / "README.md", *docs, top / "data/README.md", top / "CHANGELOG.md"]:
        translated = english.with_suffix(f".{code}.md")
        path, written_in = (translated, code) if translated.exists() else (english, "en")
        link_to_its_twin = rf"(?m)^\[\w+\]\({english.stem}[.a-z]*\.md\)$"  # the switch does that
        text = path.read_text(encoding="utf-8").replace("](docs/", "](")
        text = re.sub(link_to_its_twin, "", text)
        body = re.sub(r'src="(?=[\w-]+\.gif)', f'src="{root}', prose.markdown(text))
        name = prose.page_name(english.relative_to(top).as_posix())
        title = titles.get(name) or re.findall(r"# (.*)", text)[0]
        pages.append(Page(name, title, body, language=written_in))
    return pages


def script_words() -> dict[str, str]:
    """Each sentence that the scripts say, in the language in use."""
    source = "".join(path.read_text("utf-8") for path in sorted(HERE.glob("assets/*.js")))
    sentences = map(json.loads, SAID_IN_A_SCRIPT.findall(source))
    return {sentence: retold(sentence) for sentence in sentences}
