"""Markdown, maths and code as HTML that needs no script, font or network."""

import re
from pathlib import PurePosixPath

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

RENAMED = {
    "README.md": "about.html",
    "data/README.md": "tables.html",
    "CHANGELOG.md": "changelog.html",
}
LINK_TO_A_SOURCE = re.compile(r'href="([^":#]+\.(?:ipynb|md))')
PUNCTUATION = "[,.:;?)，。：；？、）]+"
EQUALS, MINUS = "<mo>&#x0003D;</mo>", "&#x02212;"  # as convert writes them
RELATIONS, SIGNS = {"=", r"\approx", r"\le", r"\ge", r"\qquad"}, {"+", "-"}
OPENING, CLOSING = {"{", "(", "[", r"\left", r"\begin"}, {"}", ")", "]", r"\right", r"\end"}


def page_name(source: str) -> str:
    """The page that a notebook or a Markdown file becomes. The site has no folders."""
    source = re.sub(r"\.[a-z]{2}\.md$", ".md", source.removeprefix("../"))  # teaching.zh.md too
    return RENAMED.get(source) or PurePosixPath(source).with_suffix(".html").name


def python(source: str) -> str:
    """Coloured code. If a line has to wrap, its rest hangs further in than its start."""
    coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    lines = []
    for line in coloured.removesuffix("\n").split("\n"):
        text = re.sub("<.*?>", "", line)
        hang = len(text) - len(text.lstrip()) + 6
        lines.append(f'<span class="line" style="--hang:{hang}ch">{line}\n</span>')
    return "".join(lines)


def _maths(latex: str, options: dict[str, bool]) -> str:
    """MathML never wraps, so a formula goes in pieces: a line breaks at = if it can, else at +."""
    latex = latex.replace("{aligned}", "{align*}")  # the same, by the name that convert knows
    display = "block" if options["display_mode"] else "inline"
    sides = [
        "".join(convert(term, display=display) for term in _cut_before(SIGNS, side))
        for side in _cut_before(RELATIONS, latex)
    ]
    maths = "".join(f'<span class="side">{side}</span>' for side in sides)
    maths = maths.replace('display="block"', 'displaystyle="true"')  # large, but side by side
    maths = maths.replace(f"{EQUALS}<mo>{MINUS}", f'{EQUALS}<mo form="prefix">{MINUS}')
    return maths.replace("<msub><mi>log</mi>", '<msub class="log"><mi>log</mi>')


def _cut_before(marks: set[str], latex: str) -> list[str]:
    """Cut the formula before each of these marks that is outside every bracket."""
    pieces, depth, previous = [""], 0, "="
    for token in re.findall(r"\\[a-zA-Z]+|\\.|.", latex, flags=re.DOTALL):
        if token in marks and depth == 0 and previous not in RELATIONS | {"^", "_"}:
            pieces.append("{}")  # so that a minus is still spaced as a subtraction
        depth += (token in OPENING) - (token in CLOSING)
        pieces[-1] += token
        previous = token.strip() or previous
    return pieces


def _fenced(code: str, language: str, _: str) -> str:
    return python(code) if language in ("python", "pycon") else ""


_MARKDOWN = (
    MarkdownIt("commonmark", {"highlight": _fenced})
    .enable("table")
    .use(dollarmath_plugin, renderer=_maths)
    .use(amsmath_plugin, renderer=lambda latex: _maths(latex, {"display_mode": True}))
    .use(anchors_plugin, max_level=3)
)


def blocks(source: str) -> list[str]:
    """The Markdown of each paragraph, heading, list, formula and so on."""
    lines = source.splitlines()
    spans = [token.map for token in _MARKDOWN.parse(source) if token.level == 0 and token.map]
    return ["\n".join(lines[start:end]).rstrip() for start, end in spans]


def line(source: str) -> str:
    return _MARKDOWN.renderInline(source)


def markdown(source: str) -> str:
    html = _MARKDOWN.render(source)
    html = LINK_TO_A_SOURCE.sub(lambda link: f'href="{page_name(link[1])}', html)
    # Code and maths are set as boxes, and a line could break between a box and its comma.
    html = re.sub(f"<code>[^<]*</code>{PUNCTUATION}", r'<span class="side">\g<0></span>', html)
    html = re.sub(f"</math></span></span>({PUNCTUATION})", r"</math>\1</span></span>", html)
    html = html.replace("<table>", '<div class="wide"><table>')
    return html.replace("</table>", "</table></div>")
