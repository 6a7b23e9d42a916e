"""An exercise as a form. The page looks plain answers up, and gives Python the rest."""

import json
from typing import Any

from teachlib.course.exercises.kinds import Choice, Exercise
from teachlib.course.exercises.numbers import NOT_YET, Number
from teachlib.pictures.svg import escape, tag
from teachlib.words import say

PLAIN_TYPING = 'autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"'
SYMBOLS = ':()[]{}="'


def json_script(data: Any) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json">{text}</script>'


def exercise_form(
    exercise: Exercise, name: str, starter: str, which: dict[str, Any], judged: str = "answer"
) -> str:
    """The answer is remembered under `name`. `which` and `judged` come back with it to `jobs`."""
    data: dict[str, Any] = {"exercise": which, "judged": judged}
    check = tag("button", say("Check"), **{"class": "main"})
    if isinstance(exercise, Number):
        box = f'<input type="text" {PLAIN_TYPING}>'
        ask = tag("label", say("Your answer") + " " + box) + "\n" + check
        data |= {"intervals": exercise.intervals(), "otherwise": str(NOT_YET)}
    elif isinstance(exercise, Choice):
        ask = "".join(_option(option) for option in exercise.options())
        data["choices"] = {option: exercise.judge(option)[:2] for option in exercise.options()}
    else:
        ask = _editor(starter, check)
    return (
        f'<div class="exercise" id="{escape(name)}">{json_script(data)}<form>{ask}</form>'
        '<p role="status"></p><pre class="printed" tabindex="0" hidden></pre>'
        f'<div class="evidence"></div>{exercise.folded_help()}</div>'
    )


def _editor(starter: str, check: str) -> str:
    label = say("Your code")
    shortcuts = say("Shift+Enter checks. Tab indents. Esc, then Tab, moves on.")
    keys = [
        _key("⇤", value="outdent", aria_label=say("Less indent")),
        _key("⇥", value="indent", aria_label=say("More indent")),
        *map(_key, SYMBOLS),
    ]
    return f"""<div class="editor"><div class="sheet"><div class="numbers" aria-hidden="true"></div>
<textarea aria-label="{label}" wrap="off" {PLAIN_TYPING}>{escape(starter)}</textarea></div>
<div class="keys">{"".join(keys)}</div></div>{check}
<span class="aside shortcuts">{shortcuts}</span>"""


def _key(sign: str, **attributes: Any) -> str:
    return tag("button", escape(sign), type="button", tabindex=-1, **attributes)


def _option(option: str) -> str:
    words = f"({option})" if len(option) == 1 else option
    return tag("button", escape(words), value=option, aria_pressed="false")
