"""Writing files so that nothing is lost: not to a full disk, and not by replacing someone's own."""

import csv
import hashlib
import io
import os
import re
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from teachlib.words import say

RECORD = ".teachlib-made"  # a line for each file that we wrote: its fingerprint and its name
# What a spreadsheet would turn into a formula, a number, a date or a truth value, even in quotes.
NOT_KEPT = re.compile(
    r"[\W\d].*|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d[\W\d]*",
    re.IGNORECASE | re.DOTALL,
)


def write_whole(files: Mapping[Path, bytes]) -> None:
    """Write every file under a spare name, and only then rename them, in order.

    So a full disk changes nothing, and being killed cuts no file short. Renaming replaces a
    symbolic link itself, never the file that it points to.
    """
    spare = {path: spare_name(path.parent) for path in files}
    try:
        for path, content in files.items():
            with spare[path].open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        for path in files:
            spare[path].replace(path)
    finally:
        for unused in filter(Path.exists, spare.values()):
            unused.unlink()


def spare_name(folder: Path) -> Path:
    """Not tempfile, which on Windows goes on trying names in a folder that it cannot write to."""
    return folder / f".teachlib-{secrets.token_hex(8)}.part"


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write them all, or none if one would replace a file that is not just as we wrote it."""
    record = folder / RECORD
    _refuse_links(folder, RECORD)
    made = set(record.read_text("utf-8", "replace").splitlines()) if record.exists() else set()
    for name, content in files.items():
        _refuse_links(folder, name)
        if (folder / name).exists() and not _is_ours(folder, name, content, made):
            raise FileExistsError(
                say(
                    "{path} is not a file that this command made, or it has been edited since. "
                    "Nothing was written. Move it, or name another folder.",
                    path=folder / name,
                )
            )
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    # The record goes first and keeps its old lines, so it is true wherever the renaming stops.
    made |= {_line(name, content) for name, content in files.items()}
    lines = "".join(f"{line}\n" for line in sorted(made))
    write_whole({record: lines.encode()} | {folder / name: files[name] for name in files})


def _is_ours(folder: Path, name: str, content: bytes, made: set[str]) -> bool:
    if (folder / name).is_dir():
        return False
    found = (folder / name).read_bytes()
    was_cut_short = content.startswith(found) and _line(name, content) in made
    return found == content or _line(name, found) in made or was_cut_short


def _refuse_links(folder: Path, name: str) -> None:
    for part in [Path(name), *Path(name).parents[:-1]]:
        if (folder / part).is_symlink():
            raise FileExistsError(
                say(
                    "{path} is a symbolic link. Nothing was written. Move it, or name another "
                    "folder.",
                    path=folder / part,
                )
            )


def _line(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()} {name}"


def as_csv(rows: Iterable[Iterable[Any]]) -> bytes:
    """A file that Excel opens rightly. The byte order mark tells it that this is UTF-8."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_kept, row) for row in rows)
    return file.getvalue().encode("utf-8-sig", "replace")


def _kept(cell: Any) -> Any:
    """After a tab, anything stays text. A long whole number needs that too, or it is rounded."""
    if isinstance(cell, float):
        return round(cell, 6)
    if isinstance(cell, int) and cell < 10**11:
        return cell
    return f"\t{cell}" if NOT_KEPT.fullmatch(str(cell)) else str(cell)
