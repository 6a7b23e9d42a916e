"""The site with no Python, opened from a folder: pages, sliders and plain answers."""

import gzip
import json
import re

import pytest
from playwright.sync_api import expect

import teachlib as tl
from teachlib.course.exercises import EXERCISES
from tests.browser.student import LESSONS, ROOT, UNREADABLE, answer, serious_faults

OWN = ["index", "your-table", "practice", "manual", "glossary"]
MANUAL = [
    "about",
    "tables",
    "changelog",
    *(p.name.split(".")[0] for p in sorted(ROOT.glob("docs/*.md"))),
]
PAGES = list(dict.fromkeys([*OWN, *LESSONS, *MANUAL]))
SAMPLE = ["index", "02_entropy", "04_conditional_entropy", "12_id3_vs_c45"]


def sampled(names):
    """A few run every time, and all of them with --slow."""
    return [pytest.param(name, marks=[] if name in SAMPLE else pytest.mark.slow) for name in names]


MOVE_EVERY_CONTROL = """async () => {
    const results = [];
    for (const input of document.querySelectorAll(".tl-controls :is(input, select)")) {
        if (!input.checkVisibility({ visibilityProperty: true })) continue;
        const root = input.closest(".tl-explorer"), seen = new Set();
        const last = input.type == "checkbox" ? 1 : Number(input.max ?? input.length - 1);
        const start = input.type == "checkbox" ? input.checked : input.value;
        for (const place of [...Array(last + 1).keys(), start]) {
            input.type == "checkbox" ? (input.checked = place) : (input.value = place);
            input.dispatchEvent(new Event("input", { bubbles: true }));
            do await new Promise((done) => scheduler.postTask(done));
            while (root.ariaBusy == "true");
            const frame = root.querySelector(".tl-canvas").innerHTML;
            if (/needs Python|could not be/.test(frame)) results.push(`no frame for ${input.labels[0].textContent}`);
            if (window.overflows?.()) results.push("overflow");
            seen.add(frame);
        }
        results.push(seen.size > 1 || !last ? "moves" : `frozen: ${input.labels[0].textContent}`);
    }
    return results;
}"""


@pytest.mark.parametrize("name", sampled(PAGES))
def test_a_page(visit, name):
    page = visit(f"{name}.html", width=1280, served=False)
    assert set(page.evaluate(MOVE_EVERY_CONTROL)) <= {"moves"}
    prose = page.inner_text("article")
    for example in page.locator(
        "article pre code"
    ).all_inner_texts():  # these may show LaTeX as typed
        prose = prose.replace(example.strip(), "")
    assert not re.search(r"\\(log|frac|text)|\$\$", prose)
    if name in LESSONS:
        assert not re.search(r"three dots|press Shift", page.inner_text("article"))
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    for width, scheme in [(1280, "light"), (390, "dark"), (320, None)]:
        page.set_viewport_size({"width": width, "height": 720})
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(UNREADABLE) == [], width
        assert not scheme or serious_faults(page) == []


OVERFLOWS = """() => { window.overflows = () => {
    const slide = document.querySelector(".slide:not([hidden])"), edge = slide.getBoundingClientRect();
    const { right, bottom } = slide.querySelector(".parts").getBoundingClientRect();
    const clipped = [...slide.querySelectorAll(":not(textarea)")].some(box => box.checkVisibility()
        && getComputedStyle(box).overflowX == "auto" && box.scrollWidth > box.clientWidth + 1);
    return clipped || right > edge.right || bottom > document.querySelector(".slide-bar").getBoundingClientRect().top;
}}"""
SMALLEST_TYPE = """() => Math.min(99, ...[...document.querySelectorAll(".slide :is(p, li, pre, td)")]
    .filter(box => box.checkVisibility())
    .map(box => parseFloat(getComputedStyle(box).fontSize) * box.currentCSSZoom))"""


@pytest.mark.parametrize("name", sampled(LESSONS))
def test_every_slide_fits_wherever_its_controls_are(visit, name):
    page = visit(f"{name}.html?slides", width=1280, served=False)
    page.wait_for_selector(".deck")
    page.evaluate(OVERFLOWS)
    place = None
    while page.url != place:
        place = page.url
        assert not page.evaluate("overflows()"), place
        assert page.evaluate(SMALLEST_TYPE) >= 14, place
        assert set(page.evaluate(MOVE_EVERY_CONTROL)) <= {"moves"}, place
        page.evaluate(
            "document.querySelectorAll('.slide:not([hidden]) details').forEach(d => d.open = true)"
        )
        assert not page.evaluate("overflows()"), place
        page.keyboard.press("PageDown")
        page.evaluate("0")  # by now the page has told us its new address
    assert re.fullmatch(r"(\d+) / \1", page.inner_text(".count"))


def test_the_front_page_has_the_arch_to_drag_and_a_start(visit):
    page = visit("index.html", served=False)
    assert not re.search(r"pip |uv run", page.inner_text("body"))
    arch = page.locator(".tl-canvas svg").first
    arch.scroll_into_view_if_needed()
    arch.hover()
    page.mouse.down()
    page.mouse.move(389, arch.bounding_box()["y"] + 100, steps=3)
    page.mouse.up()
    expect(page.locator(".tl-caption")).to_contain_text("At p = 1.00")
    page.get_by_role("link", name="Start", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("00")


def test_a_chart_fits_the_smallest_phone(visit):
    page = visit("index.html", width=320, served=False)
    chart = page.locator(".tl-canvas svg").first
    assert chart.evaluate("svg => svg.parentNode.scrollWidth <= svg.parentNode.clientWidth")


def test_on_a_phone_the_contents_are_in_reach_and_make_way(visit):
    page = visit("02_entropy.html", served=False)
    answer(page, "bent_coin", "0.469")
    expect(page.get_by_role("link", name="中文")).to_be_in_viewport()
    page.get_by_text("Contents", exact=True).tap()
    page.get_by_role("link", name="Continue").tap()
    expect(page.locator("nav details")).not_to_have_attribute("open", "")
    expect(page.locator(".exercise").first).to_be_in_viewport()


def test_plain_answers_get_pythons_verdict_without_python(visit):
    page = visit("04_conditional_entropy.html", served=False)
    name = "character_conditional"
    for typed in ["0.485", "0,607", "607/1000", "０.６１", "−0.607", "6.07e-1", "0.6", "1/0.1"]:
        assert answer(page, name, typed)[2:] == tl.check(name, typed).message
    assert "plain average" in answer(page, name, "0.485")
    assert "Type a number" in answer(page, name, " ")
    assert "plain number" in answer(page, name, "(3/8) * 2")
    assert "plain number" in answer(page, name, "1/0")
    assert answer(page, name, "0.607") == "✓ Correct."
    page.locator(f"#{name} input").fill("99")
    expect(page.locator(f"#{name} [role=status]")).to_be_empty()
    expect(page.locator(".exercise.right")).to_have_count(0)

    for option, mark in [("b", "✗"), ("a", "✓")]:
        assert answer(page, "house_slip", option).startswith(mark)
        expect(page.locator("#house_slip [aria-pressed=true]")).to_have_text(f"({option})")
    assert "web server" in answer(page, "write_conditional_entropy", "pass")


@pytest.mark.parametrize("edition", ["", "zh"])
def test_pages_are_small_linked_and_complete(site, edition):
    pages = {path.stem: path.read_text("utf-8") for path in (site / edition).glob("*.html")}
    assert sorted(pages) == sorted(PAGES)
    shared = [*site.glob("*.js"), *site.glob("*.css")]
    room = 500_000 - sum(len(gzip.compress(path.read_bytes(), 6)) for path in shared)
    assert [name for name in LESSONS if len(gzip.compress(pages[name].encode(), 6)) > room] == []
    links = set(re.findall(r'(?:href|src)="([^":?#]+)["#?]', "".join(pages.values())))
    assert [link for link in links if not (site / edition / link).exists()] == []

    lessons = "".join(pages[name] for name in LESSONS)
    asked = re.findall(r'class="exercise" id="(\w+)"', lessons)
    assert sorted(asked) == sorted(name for name, e in EXERCISES.items() if not e.retired)
    assert lessons.count('<pre class="unrun">') == 1
    for name in LESSONS:
        cells = json.loads((ROOT / f"notebooks/{name}.ipynb").read_bytes())["cells"]
        code = "".join("".join(c["source"]) for c in cells if c["cell_type"] == "code")
        called = re.findall(r"tl\.explore\.(?!workbench)(\w+)", code)
        assert re.findall(r'"which":{"name":"(\w+)"', pages[name]) == called, name
