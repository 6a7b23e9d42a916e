"""How values, numbers and sentences are written, and in which language."""

import datetime
import gettext
import math
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

TRANSLATIONS = Path(__file__).with_name("translations")

_language, _catalog = "en", gettext.NullTranslations()


def languages() -> list[str]:
    return ["en", *sorted(path.parts[-3] for path in TRANSLATIONS.glob("*/*/teachlib.mo"))]


def language(code: str | None = None) -> str | None:
    """Use this language from now on, such as "zh". With no code, give the one in use."""
    global _language, _catalog
    if code is None:
        return _language
    if code not in languages():
        raise value_error(
            "There is no language {code!r}. Choose from {codes}.", code=code, codes=languages()
        )
    _language = code
    _catalog = gettext.translation("teachlib", TRANSLATIONS, [code], fallback=code == "en")
    return None


def say(sentence: str, /, **values: Any) -> str:
    """The sentence in the reader's language, with the values put in its {places}."""
    return _catalog.gettext(sentence).format(**values)


class later:
    """A sentence that is written down before the language is chosen. str() then says it."""

    def __init__(self, sentence: str, /, **values: Any) -> None:
        self.sentence, self.values = sentence, values

    def __str__(self) -> str:
        return say(self.sentence, **self.values)

    def with_values(self, **values: Any) -> str:
        return say(self.sentence, **self.values, **values)


Text = str | later


def retold(sentence: str) -> str:
    """A sentence of ours that was saved in any language, in the one in use. Other text is kept."""
    for code in languages()[1:]:
        sentence = _in_english(code).get(sentence, sentence)
    return _catalog.gettext(sentence) if sentence else ""


@cache
def _in_english(code: str) -> dict[str, str]:
    pairs = vars(gettext.translation("teachlib", TRANSLATIONS, [code]))["_catalog"].items()
    return {said: english for english, said in pairs if isinstance(english, str)}


def value_error(sentence: str, /, **values: Any) -> ValueError:
    return ValueError(say(sentence, **values))


def plural(count: float, one: str, many: str) -> str:
    """Such as plural(3, "{n} leaf", "{n} leaves"). The count may be a weight, such as 2.5."""
    n = f"{count:,}" if isinstance(count, int) else number(count, 2)
    form = 1 if n == "1" else count if isinstance(count, int) else 2
    return _catalog.ngettext(one, many, form).format(n=n)


def sentences(*parts: Text) -> str:
    """One after another, leaving out any that are empty. A wide full stop brings its own space."""
    said = filter(None, map(str, parts))
    return "".join(part if part[-1] in "。？！：）" else part + " " for part in said).rstrip()


def label(value: Any) -> str:
    """A cell's value as it is shown."""
    if value is None:
        return say("(missing)")
    if isinstance(value, float):
        return str(value + 0).removesuffix(".0")  # + 0 turns -0.0 into 0.0
    if isinstance(value, datetime.datetime | datetime.timedelta):
        return str(value).removesuffix(" 00:00:00").removesuffix(", 0:00:00")
    return str(value)


def number(value: float, places: int = 6) -> str:
    """Up to `places` decimals, with no trailing zeros."""
    text = f"{value:.{places}f}"
    text = text.rstrip("0").removesuffix(".") if places else text
    return "0" if text == "-0" else text


def two_places(weight: float) -> float:
    """A weight of rows, with a half rounded up."""
    return math.floor(weight * 100 + 0.5 + 1e-9) / 100


def amount(value: Any) -> str:
    """A threshold with all its digits: 0.00005, and not 5e-05. It may be a date."""
    if isinstance(value, float) and 1e-12 <= abs(value) < 1:
        return format(Decimal(repr(value)), "f")
    return label(value)
