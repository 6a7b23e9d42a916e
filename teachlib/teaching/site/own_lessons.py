"""A teacher's edited and added lessons, run and made ready for the site."""

import base64
import html
import mimetypes
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote, unquote

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from teachlib.classroom.showing import KEEP_TABLES
from teachlib.course.exercises import EXERCISES
from teachlib.course.explorers import EXPLORERS
from teachlib.teaching.files import RECORD
from teachlib.teaching.own_course import DRAFTS
from teachlib.teaching.site.decks import Cell, Slide, tags_of
from teachlib.teaching.site.lessons import Lesson, check_in, saved_with
from teachlib.words import languages, say, value_error

SECONDS_A_CELL = 300
LOCAL_FILE = re.compile(r'(<(?:img|a)\b[^>]*?\s)(src|href)=(["\'])(?![a-z]+:|#|//)(.+?)\3')


@contextmanager
def working_copy(folder: Path) -> Iterator[tuple[Path, Path]]:
    """A lesson may write files, so we work in a copy of the teacher's folder.

    This gives the copy, which has any course.py, and the folder above each language's lessons.
    They differ when the folder is itself a language's, as `teachlib mine --lang zh` makes mine/zh.
    """
    places = [folder, *(folder / code for code in languages())]
    with_lessons = [place for place in places if any(place.glob("*.ipynb"))]
    if not with_lessons:
        raise value_error("There are no lessons in {folder}.", folder=folder)
    folder = folder if (folder / "course.py").exists() else with_lessons[0]
    with TemporaryDirectory(ignore_cleanup_errors=True) as spare:
        top, name = Path(spare, "lessons").resolve(), folder.resolve().name
        copy = top / name if name in languages()[1:] else top
        shutil.copytree(folder, copy, ignore=_left_behind, copy_function=shutil.copyfile)
        try:
            with chdir(copy):
                yield copy, top
        except ValueError as error:
            raise ValueError(str(error).replace(str(copy), str(folder))) from None


def _left_behind(parent: str, names: list[str]) -> list[str]:
    """Hidden files, broken links, built sites and Python environments."""
    signs = (RECORD, "pyvenv.cfg", "conda-meta")
    return [
        name
        for name in names
        if name.startswith((".", "__pycache__"))
        or not Path(parent, name).exists()
        or any(os.path.lexists(Path(parent, name, sign)) for sign in signs)
    ]


def own_lessons(folder: Path, ours: Path) -> list[Lesson]:
    paths = [path for path in sorted(folder.glob("*.ipynb")) if not path.name.startswith(DRAFTS)]
    return [OwnLesson(path, ours / path.name) for path in paths]


class OwnLesson(Lesson):
    """`path` is in our copy of the folder. `original` is the course's own, if that exists."""

    def __init__(self, path: Path, original: Path) -> None:
        self.path = path
        notebook = _read(path)
        saved = _code_cells(_read(original)) if original.exists() else []
        if [cell.source for cell in saved] == [cell.source for cell in _code_cells(notebook)]:
            for cell, ours in zip(_code_cells(notebook), saved, strict=True):
                cell.outputs = ours.outputs
        else:
            _run(notebook, path)
        for number, cell in enumerate(notebook.cells, 1):
            try:
                self._prepare(cell, number)
            except ValueError as error:
                raise _fault(path, number, cell, error) from None
        super().__init__(path, notebook)

    def _prepare(self, cell: Any, number: int) -> None:
        if cell.cell_type == "raw":
            cell.update(cell_type="markdown", source=_raw_as_markdown(cell))
        self._save_attachments(cell, number)
        if cell.cell_type == "code" and "notebook-only" not in tags_of(cell):
            # Warnings are for the author, and name this computer's folders.
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
            _check_names(cell)

    def _save_attachments(self, cell: Any, number: int) -> None:
        """A picture that was pasted into a cell becomes a file, like any other picture."""
        for place, (name, kinds) in enumerate(cell.pop("attachments", {}).items()):
            [(kind, content), *_] = kinds.items()
            file = f".{self.path.stem}-{number}-{place}{mimetypes.guess_extension(kind)}"
            is_text = content.lstrip().startswith("<")
            data = content.encode() if is_text else base64.b64decode(content)
            self.path.with_name(file).write_bytes(data)
            for spelling in (name, quote(name)):
                cell.source = cell.source.replace(f"attachment:{spelling}", quote(file))

    @property
    def body(self) -> str:
        return self._with_files(super().body)

    @property
    def slides(self) -> list[Slide]:
        try:
            slides = super().slides
        except ValueError as error:
            raise ValueError(f"{self.path.name}: {error}") from None
        for slide in slides:
            for part in slide.parts:
                part.html = self._with_files(part.html)
        return slides

    def _with_files(self, page: str) -> str:
        """Put each picture, and each file that is linked to, into the page itself."""
        lesson = self.path.name

        def inside(found: re.Match[str]) -> str:
            name = unquote(html.unescape(found[4]))
            file, is_link = self.path.parent / name, found[2] == "href"
            if is_link and not file.is_file():
                return found[0]
            if not file.is_file():
                raise value_error(
                    "{lesson} shows {file}, which is not in its folder.", lesson=lesson, file=name
                )
            kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
            download = f' download="{html.escape(file.name)}"' if is_link else ""
            content = base64.b64encode(file.read_bytes()).decode()
            return f'{found[1]}{found[2]}="data:{kind};base64,{content}"{download}'

        return LOCAL_FILE.sub(inside, page)


def _read(path: Path) -> Any:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        raise value_error("{lesson} cannot be read as a notebook.", lesson=path.name) from None


def _code_cells(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _fault(path: Path, number: int, cell: Cell, why: object) -> ValueError:
    place = say("{lesson}, cell {number}:", lesson=path.name, number=number)
    start = "".join(f"\n    {line}" for line in cell["source"].splitlines()[:6])
    return ValueError(f"{place}{start}\n{why}")


@contextmanager
def client_for(notebook: Any, **options: Any) -> Iterator[NotebookClient]:
    """A client whose execute() runs the notebook in this Python, which is sure to have teachlib."""
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, kernel, **options)
    client.owns_km = True  # so that it stops the kernel afterwards
    # Its stand-in for an Output widget writes to a busy kernel, which can then hang.
    client.comm_open_handlers.clear()
    with TemporaryDirectory() as private:
        if os.name == "posix":  # through a file, which no other user of this computer can reach
            kernel.transport, kernel.ip = "ipc", f"{private}/kernel"
        yield client


def _run(notebook: Any, path: Path) -> None:
    print(say("Running {lesson}", lesson=path.name), flush=True)
    started: list[int] = []
    try:
        with client_for(notebook, timeout=SECONDS_A_CELL) as client:
            client.on_cell_start = lambda cell, cell_index: started.append(cell_index)
            client.execute(cwd=path.parent, env=os.environ | {KEEP_TABLES: "1"})
        return
    except CellExecutionError as error:
        why = f"{error.ename}: {error.evalue}"
    except CellTimeoutError:
        why = say("It was still running after {seconds} seconds.", seconds=SECONDS_A_CELL)
    except DeadKernelError:
        why = say("Python stopped while running it.")
    raise _fault(path, started[-1] + 1, notebook.cells[started[-1]], why)


def _raw_as_markdown(cell: Any) -> str:
    """As in Jupyter's export: HTML goes in as it is, and what is for other formats stays out."""
    kind = cell.metadata.get("raw_mimetype", "").lower()
    if kind in ("text/html", "text/markdown"):
        return cell.source
    is_shown = cell.source.strip() and kind in ("", "text/plain")
    return f"<pre>{html.escape(cell.source)}</pre>" if is_shown else ""


def _check_names(cell: Any) -> None:
    """Tag an exercise, and see that the site will know it. So too for an explorer."""
    about = saved_with(cell)
    exercise = about.get("exercise")
    if exercise and not exercise.startswith("sheet-"):
        cell.metadata.tags = [*tags_of(cell), "exercise"]
        if not check_in(cell):
            raise value_error('Give an exercise a cell that ends in tl.check("name", answer).')
    unknown = {about.get("explorer")} - {None, *EXPLORERS}
    if (check := check_in(cell)) and check.name not in EXERCISES:
        unknown.add(check.name)
    if unknown:
        raise value_error("The site needs {name!r} to be defined in course.py.", name=unknown.pop())
