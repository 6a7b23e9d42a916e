"""Fitting a reader's names into a small space, so that they can still be told apart."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from os.path import commonprefix

from teachlib.pictures.svg import SMALL, shortened, text, text_width
from teachlib.words import label

# A line may end after a space, hyphen or underscore, or after a Chinese character and its stop.
CHINESE = "\u2e80-\ud7ff"
PIECE = re.compile(rf"[{CHINESE}][，。、？！：；）?]*\s*|\S+?(?:[-_/]\s*|\s+|$|(?=[{CHINESE}]))")
LONGEST = 600  # letters; more could never be shown


def wrapped(words: str, room: float, n_lines: int = 4, size: float = 15) -> list[str]:
    """Lines that fit the room. If there are too many, the middle goes and both ends stay."""
    words = words if len(words) <= LONGEST else words[: LONGEST // 2] + words[-LONGEST // 2 :]
    if text_width(words, size) <= room and "\n" not in words:
        return [words]
    lines = [line for part in words.splitlines() for line in _lines(part, room, size)] or [""]
    if len(lines) <= n_lines:
        return lines
    if n_lines > 1:
        return [*lines[: n_lines - 1], _ending(words, room, size)]
    start = shortened(words, room / 2, size).removesuffix("…")
    return [start + _ending(words, room - text_width(start, size), size)]


def _ending(words: str, room: float, size: float) -> str:
    return shortened(words[::-1], room, size)[::-1]


def _lines(words: str, room: float, size: float) -> list[str]:
    lines = [""]
    for piece in PIECE.findall(words):
        for part in [piece] if text_width(piece.rstrip(), size) <= room else piece:
            if text_width(lines[-1] + part.rstrip(), size) > room:
                lines.append("")
            lines[-1] += part
    return [line.strip() for line in lines]


def told_apart(
    names: Iterable[Hashable], room: float, n_lines: int = 1, size: float = 15
) -> dict[Hashable, list[str]]:
    """Each name's lines. Names that would be cut to the same words keep the part that differs."""
    lines = {name: wrapped(label(name), room, n_lines, size) for name in names}
    alike = defaultdict(list)
    for name, cut in lines.items():
        alike[tuple(cut)].append(name)
    for group in (group for group in alike.values() if len(group) > 1):
        texts = [label(name) for name in group]
        start = _shared(texts)
        end = _shared([words[start:][::-1] for words in texts])
        if start + end:
            rests = [
                f"{'…' * bool(start)}{w[start : len(w) - end]}{'…' * bool(end)}" for w in texts
            ]
            shorter = told_apart(rests, room, n_lines, size)
            lines |= {name: shorter[rest] for name, rest in zip(group, rests, strict=True)}
    return lines


def _shared(texts: list[str]) -> int:
    """How many letters they all start with, in whole words. 0 if that is too few to leave out."""
    length = len(re.sub(r"(?<=\s)\S{1,12}$", "", commonprefix(texts)))
    return length if length > 2 else 0


def footnote(words: str, top: float, width: float) -> tuple[str, float]:
    """A sentence under a drawing. Also gives where it ends."""
    lines = wrapped(words, width - 16, size=SMALL) if words else []
    parts = [
        text(8, top + 18 * i, line, "start", font_size=SMALL) for i, line in enumerate(lines, 1)
    ]
    return "".join(parts), top + 18 * len(lines) + 8 * bool(lines)
