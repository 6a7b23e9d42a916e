"""Keep a translation in step with the English. docs/translating.md explains the commands."""

import argparse
import ast
import hashlib
import io
import re
import tokenize
from collections.abc import Iterator
from pathlib import Path

import nbformat
from babel.messages import Catalog, extract, mofile, pofile

from teachlib.teaching.site.your_table import table_explorers

ROOT = Path(__file__).parents[1]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
SOURCES = [
    ("**.py", "python"),
    ("**.html", "jinja2.ext:babel_extract"),
    ("**/site/assets/*.js", "javascript"),
]
KEYWORDS = {"say": None, "later": None, "value_error": None, "plural": (2, 3)}
SHOWS_LABELS = {"print", "plt.xlabel", "plt.ylabel"}
HEADER = re.compile(r"^<!-- (\S+) (\w{8}) -->\n", re.MULTILINE)

Units = dict[tuple[str, str], str]  # (key, fingerprint of the English): some text


def fingerprint(english: str) -> str:
    return hashlib.sha256(english.encode()).hexdigest()[:8]


def parsed(text: str) -> Units:
    _, *parts = HEADER.split(text)
    return {(k, f): body.strip("\n") for k, f, body in zip(*[iter(parts)] * 3, strict=True)}


def written(units: Units) -> str:
    return "\n".join(f"<!-- {key} {mark} -->\n{text}\n" for (key, mark), text in units.items())


# ---- Messages: the sentences in the package


def catalog_path(language: str) -> Path:
    return ROOT / "teachlib" / "translations" / language / "LC_MESSAGES" / "teachlib.po"


def catalog(language: str) -> Catalog:
    """Every message in the source, with whatever translation it has."""
    path = catalog_path(language)
    old = pofile.read_po(io.BytesIO(path.read_bytes())) if path.exists() else Catalog(language)
    new = Catalog(language, project="teachlib", fuzzy=False, header_comment="# Model-made.")
    new.mime_headers = old.mime_headers  # with their dates, so that only real changes show
    found = [*extract.extract_from_dir(ROOT / "teachlib", SOURCES, {}, KEYWORDS)]
    found += [("teaching/site/your_table.py", 0, summary) for summary in table_explorers().values()]
    for file, _, english, *_ in found:
        known = old.get(english)
        new.add(english, known.string if known else None, locations=[(file, None)])
    return new


def english_of(message) -> str:
    """A message with plural forms is written with a line for each."""
    return "\n".join(message.id) if message.pluralizable else message.id


def translation_of(message) -> str:
    return "\n".join(message.string).strip() if message.pluralizable else message.string or ""


def message_key(message) -> tuple[str, str]:
    return "message", fingerprint(english_of(message))


def compiled(messages: Catalog) -> tuple[bytes, bytes]:
    po, mo = io.BytesIO(), io.BytesIO()
    pofile.write_po(po, messages, width=0, sort_by_file=True, include_lineno=False)
    mofile.write_mo(mo, messages)
    return po.getvalue(), mo.getvalue()


# ---- Lessons: prose, comments, labels, and the words in each cell's metadata


def wording(code: ast.AST) -> Iterator[ast.Constant]:
    """The strings that are only there to be read: docstrings, and the labels that are shown."""
    for node in ast.walk(code):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            yield node.body[0].value
        elif isinstance(node, ast.Call) and ast.unparse(node.func) in SHOWS_LABELS:
            for argument in node.args:
                for part in argument.values if isinstance(argument, ast.JoinedStr) else [argument]:
                    if isinstance(part, ast.Constant) and isinstance(part.value, str):
                        yield part


def has_words(code: str) -> bool:
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    has_comment = any(token.type == tokenize.COMMENT for token in tokens)
    return has_comment or any(re.search("[a-z]{2}", s.value) for s in wording(ast.parse(code)))


def places(notebook: nbformat.NotebookNode) -> Iterator[tuple[str, dict, str]]:
    """Each piece of English: its key, the dict that holds it, and its name there."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown" or has_words(cell.source):
            yield cell.id, cell, "source"
        for holder in (cell.metadata, cell.metadata.get("slideshow", {})):
            for name in ("alt", "site", "headline", "text"):
                if name in holder:
                    yield f"{cell.id}/{name}", holder, name


def english_units(lesson: Path) -> Units:
    found = places(nbformat.read(lesson, as_version=4))
    return {(key, fingerprint(holder[name])): holder[name] for key, holder, name in found}


def text_path(language: str, lesson: Path) -> Path:
    return ROOT / "notebooks" / language / "text" / f"{lesson.stem}.md"


def translated_units(language: str, lesson: Path) -> Units:
    path = text_path(language, lesson)
    return parsed(path.read_text(encoding="utf-8")) if path.exists() else {}


def built(language: str, lesson: Path) -> nbformat.NotebookNode:
    """The lesson in that language. A cell with no translation stays in English."""
    notebook, units = nbformat.read(lesson, as_version=4), translated_units(language, lesson)
    for key, holder, name in list(places(notebook)):
        holder[name] = units.get((key, fingerprint(holder[name])), holder[name])
    setup = next(cell for cell in notebook.cells if "import teachlib as tl" in cell.source)
    imports = re.match(r"(?s).*^(?:import|from) [^\n]*", setup.source, re.MULTILINE)[0]
    setup.source = f'{imports}\n\ntl.language("{language}")' + setup.source.removeprefix(imports)
    return notebook


# ---- The commands


def chosen(numbers: list[str]) -> list[Path]:
    """The lessons with these numbers, or all if there are none."""
    return [lesson for lesson in LESSONS if lesson.name.startswith(tuple(numbers) or "")]


def todo(language: str, only: list[str]) -> None:
    """Print the English that has no translation. A cell that changed comes with its old one."""
    for message in catalog(language):
        files = [file for file, _ in message.locations]
        is_wanted = not only or any(part in file for part in only for file in files)
        if message.id and not translation_of(message) and is_wanted:
            print(written({message_key(message): english_of(message)}))
    for lesson in chosen(only):
        done = translated_units(language, lesson)
        stale = {key: text for (key, _), text in done.items()}
        for (key, mark), english in english_units(lesson).items():
            if (key, mark) not in done:
                before = f"\n(It was: {stale[key]})" if key in stale else ""
                print(written({(key, mark): english + before}))


def add(language: str, files: list[str]) -> None:
    """Take in translations, drop the messages that have gone, and compile."""
    new: Units = {}
    for file in files:
        new |= parsed(Path(file).read_text(encoding="utf-8"))
    add_messages(language, new)
    for lesson in LESSONS:
        add_cells(language, lesson, new)


def add_messages(language: str, new: Units) -> None:
    messages = catalog(language)
    for message in messages:
        if text := new.get(message_key(message)):
            message.string = tuple(text.split("\n")) if message.pluralizable else text
    catalog_path(language).parent.mkdir(parents=True, exist_ok=True)
    for suffix, content in zip((".po", ".mo"), compiled(messages), strict=True):
        catalog_path(language).with_suffix(suffix).write_bytes(content)


def add_cells(language: str, lesson: Path, new: Units) -> None:
    known, kept = translated_units(language, lesson), {}
    for key, mark in english_units(lesson):
        # A stale translation stays until it is replaced, for its translator to start from.
        stale = {unit: text for unit, text in known.items() if unit[0] == key}
        kept |= {(key, mark): new[key, mark]} if (key, mark) in new else stale
    if kept:
        text_path(language, lesson).parent.mkdir(parents=True, exist_ok=True)
        text_path(language, lesson).write_text(written(kept), encoding="utf-8")


def build(language: str, only: list[str]) -> None:
    """Make the translated notebooks, and run them."""
    from refresh_lessons import refresh

    for lesson in chosen(only):
        path = ROOT / "notebooks" / language / lesson.name
        print(path.name, flush=True)
        nbformat.write(built(language, lesson), path)
        refresh(path)


if __name__ == "__main__":
    commands = {command.__name__: command for command in (todo, add, build)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("language")
    parser.add_argument("rest", nargs="*", help="lesson numbers or source paths; for add, files")
    options = parser.parse_args()
    commands[options.command](options.language, options.rest)
