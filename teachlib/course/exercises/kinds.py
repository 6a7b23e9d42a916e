"""What every exercise has: a verdict on an answer, a hint and a worked solution."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from teachlib.pictures.page import Picture, paragraph
from teachlib.pictures.svg import GREEN, GREY, ORANGE, Drawing, escape, tag
from teachlib.words import Text, label, later, say


class Verdict(NamedTuple):
    correct: bool | None  # None while there is no answer
    message: str
    evidence: Picture | None = None  # the case on which a function went wrong


CORRECT = later("Correct.")
RECORD_VERSION = 1  # of what a check saves in a notebook, for teachlib-mark to read


@dataclass
class Exercise:
    answer: Any
    _: KW_ONLY
    hint: Text
    solution: Text
    retired: bool = False  # no longer in a lesson, but still in readers' saved copies

    def judge(self, answer: Any) -> Verdict:
        raise NotImplementedError

    def worked(self) -> str:
        return paragraph(str(self.solution))

    def feedback(self, answer: Any, name: str | None = None) -> "Feedback":
        if answer is ... or answer is None:
            return Feedback(self, Verdict(None, say("Not answered yet.")), name, "")
        return Feedback(self, self.judge(answer), name, self.written(answer))

    def written(self, answer: Any) -> str:
        """An answer as text, to be handed in."""
        return str(answer)

    def folded_help(self) -> str:
        folds = {say("Hint"): paragraph(str(self.hint)), say("Solution"): self.worked()}
        return "".join(
            tag("details", tag("summary", title, style="cursor:pointer") + body)
            for title, body in folds.items()
        )


@dataclass
class Choice(Exercise):
    """One of a few options. `mistakes` is {wrong option: why it is wrong}."""

    answer: str
    mistakes: Mapping[str, Text]

    def options(self) -> list[str]:
        return sorted([self.answer, *self.mistakes])

    def judge(self, answer: Any) -> Verdict:
        for spelling in (str, _loosely):  # exactly first, in case two options differ only in case
            for option in self.options():
                if spelling(option) == spelling(answer):
                    is_right = option == self.answer
                    return Verdict(is_right, str(CORRECT if is_right else self.mistakes[option]))
        offer = ", ".join(f'"{option}"' for option in self.options())
        return Verdict(False, say("Answer with one of {offer}.", offer=offer))


def _loosely(option: Any) -> str:
    """ "(C)", "c." and a full-width "ｃ" all mean c."""
    return unicodedata.normalize("NFKC", str(option)).strip(" ().。、,\"'“”‘’").casefold()


@dataclass
class TreeAsDict(Exercise):
    answer: dict[str, Any]

    def judge(self, answer: Any) -> Verdict:
        if not isinstance(answer, dict):
            return Verdict(
                False, say("Write the tree as a dict: {{column: {{value: class or subtree}}}}.")
            )
        yours, ours = _spelt(answer), _spelt(self.answer)
        if yours.keys() != ours.keys():
            return Verdict(False, say("The root is not right."))
        [(column, values)], [branches], [right] = self.answer.items(), yours.values(), ours.values()
        for value, (key, below) in zip(values, right.items(), strict=True):
            if not isinstance(branches, dict) or branches.get(key) != below:
                branch = f"{column} {value}" if key[:1] in "<>" else f"{column} = {value}"
                fault = say("The root is right, but a branch under it is not.")
                return Verdict(False, fault + "\n" + say("Look again at {branch}.", branch=branch))
        if yours != ours:
            return Verdict(False, say("The root has a branch too many."))
        return Verdict(True, str(CORRECT))

    def written(self, answer: Any) -> str:
        return repr(_spelt(answer, label))


def _compact(value: Any) -> str:
    """1 and "1" are one value, and "≤7.50" and "＜＝７．５" are the cut "<= 7.5"."""
    text = label(value).strip()
    typed = unicodedata.normalize("NFKC", text).replace("≤", "<=").replace("。", ".")
    cut = re.fullmatch(r"(<=|>)\s*(-?\d*\.?\d+)", typed)
    return f"{cut[1]} {float(cut[2])}" if cut else text


def _spelt(tree: Any, spell: Callable[[Any], str] = _compact, depth: int = 20) -> Any:
    """A tree with text for every key and leaf. The depth stops one that contains itself."""
    if not isinstance(tree, dict) or not depth:
        return spell(tree)
    return {spell(key): _spelt(below, spell, depth - 1) for key, below in tree.items()}


class Feedback(Picture):
    """The verdict on an answer, with the hint and the solution folded away under it."""

    def __init__(self, exercise: Exercise, verdict: Verdict, name: str | None, answer: str) -> None:
        self.correct, self.message, self.evidence = verdict
        self.record: dict[str, Any] = {
            "version": RECORD_VERSION,
            "exercise": name,
            "answer": answer[:10_000],
            "correct": self.correct,
            "message": self.message,
        }
        mark = {True: "✓ ", False: "✗ ", None: ""}[self.correct]
        said = tag("div", escape(mark + self.message), style="font-weight:600;white-space:pre-wrap")
        shown = self.evidence or Picture([], "")
        words = f"{self.message}\n{shown.words}".strip()
        super().__init__([said, *shown.parts, exercise.folded_help()], words)

    def _inside(self, write: Callable[[Drawing], str]) -> str:
        colour = {True: GREEN, False: ORANGE, None: GREY}[self.correct]
        style = f"border-left:5px solid {colour};padding:4px 12px"
        return tag("div", super()._inside(write), style=style)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return super()._repr_mimebundle_(**options), {"teachlib": self.record}
