"""The explorers' script, used by mouse, finger and keyboard."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from teachlib.course.explorers import EXPLORERS
from teachlib.course.explorers.controls import Free, Menu, Slider, Switch
from teachlib.course.explorers.registry import Explorer
from teachlib.pictures import marks, svg
from teachlib.pictures.charts.axes import Axis
from teachlib.pictures.charts.plots import Plot
from teachlib.pictures.page import figure
from tests.browser.hosted import PHONE, Hosted, middle, swipe


@pytest.fixture(scope="module")
def laptop(browser):
    return Hosted(browser)


@pytest.fixture(scope="module")
def phone(browser):
    return Hosted(browser, PHONE, reduced_motion="reduce")


def tick(hosted, words):
    """The middle of a tick's label on the first chart's x axis."""
    return middle(
        hosted.root.locator("svg")
        .first.locator("text[text-anchor=middle]")
        .get_by_text(words, exact=True)
    )


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=8)
    page.mouse.up()


def test_dragging_the_picture_moves_the_slider_and_hands_it_the_keys(laptop):
    laptop.show(EXPLORERS["binary_entropy"].make())
    (start, y), (end, _) = tick(laptop, "0.25"), tick(laptop, "0.75")
    drag(laptop.page, (start, y - 100), (end, y - 500))
    expect(laptop.root).to_contain_text("At p = 0.75")
    expect(laptop.root.get_by_role("slider", name="chance of heads, p")).to_have_value("75")
    laptop.page.keyboard.press("ArrowRight")
    expect(laptop.root).to_contain_text("At p = 0.76")


def test_a_finger_drags_sideways_and_scrolls_upwards(phone):
    phone.show(EXPLORERS["binary_entropy"].make())
    phone.page.evaluate("document.body.style.height = '3000px'")
    (start, y), (end, _) = tick(phone, "0.25"), tick(phone, "0.75")
    swipe(phone.page, (start, y - 80), (end, y - 70))
    expect(phone.root).to_contain_text("At p = 0.75")
    swipe(phone.page, (start, y - 40), (start, y - 190))
    phone.page.wait_for_function("scrollY > 50")
    expect(phone.root).to_contain_text("At p = 0.75")
    phone.page.evaluate("document.body.style.height = ''")


def test_the_tails_point_drags_the_other_way(laptop):
    laptop.show(EXPLORERS["information"].make())
    tails = middle(laptop.root.locator("[data-words='chance of tails']"))
    drag(laptop.page, tails, (tick(laptop, "0.25")[0], tails[1]))
    expect(laptop.root).to_contain_text("Tails has probability 0.25")


@pytest.mark.parametrize("by", ["mouse", "finger"])
def test_the_row_that_is_dragged_is_the_one_that_moves(laptop, phone, by):
    hosted, move = (laptop, drag) if by == "mouse" else (phone, swipe)
    hosted.show(EXPLORERS["deal"].make())
    row, right = (
        hosted.root.locator("[data-name='refuse 0']"),
        hosted.root.locator("[data-place=right]"),
    )
    home = middle(row)
    move(hosted.page, home, (home[0], home[1] - 140))  # dropped on nothing
    assert middle(row) == pytest.approx(home)
    move(hosted.page, home, middle(right))
    expect(hosted.root).to_contain_text("2/8 × 1.000 + 6/8 × 0.918")
    expect(row.get_by_role("button")).to_have_accessible_name("move refuse row 1 to the left")
    row.click() if by == "mouse" else row.tap()
    expect(hosted.root).to_contain_text("3/8 × 0.918 + 5/8 × 0.971")


def test_marks_are_reached_by_keyboard_and_keep_the_focus(laptop):
    laptop.show(EXPLORERS["deal"].make())
    laptop.root.locator("input").last.focus()
    for key in ["Tab", "ArrowRight", "Enter"]:
        laptop.page.keyboard.press(key)
    expect(laptop.root.get_by_role("button", name="move agree row 2 to the right")).to_be_focused()
    assert Axe().run(laptop.page, ".tl-explorer").response["violations"] == []
    laptop.page.keyboard.press("Space")
    expect(laptop.root.get_by_role("button", name="move agree row 2 to the left")).to_be_focused()


def test_named_marks_glide_unless_motion_is_reduced(laptop, phone):
    for hosted, glides in [(laptop, ["agree 1"]), (phone, [])]:
        hosted.show(EXPLORERS["deal"].make())
        moving = hosted.page.evaluate(
            """async () => {
                const painted = () => new Promise(requestAnimationFrame);
                await painted();
                hosted.set({ agree: 2 });
                do await painted(); while (document.querySelector("[aria-busy=true]"));
                await painted();
                return document.getAnimations().flatMap(({ effect }) => effect.target.dataset.name ?? []);
            }"""
        )
        assert moving == glides


def test_a_mark_that_is_sent_back_on_its_way_does_not_jump(laptop):
    laptop.show(EXPLORERS["deal"].make())
    laptop.set({"agree": 2})
    laptop.set({"agree": 1})
    home, on_its_way, turned = laptop.page.evaluate(
        """async () => {
            const painted = () => new Promise(requestAnimationFrame);
            const x = () => document.querySelector("[data-name='agree 1']").getBoundingClientRect().x;
            async function xAfter(settings, time) {
                hosted.set(settings);
                await painted();
                for (const glide of document.getAnimations()) glide.pause(), (glide.currentTime = time);
                return x();
            }
            return [await xAfter({}, 450), await xAfter({ agree: 2 }, 100), await xAfter({ agree: 1 }, 0)];
        }"""
    )
    assert 20 < home - on_its_way < 190
    assert turned == pytest.approx(on_its_way, abs=1)


@pytest.mark.parametrize(
    "change", ["main.style.width = '280px'", "main.querySelector('svg').parentNode.scrollLeft = 40"]
)
def test_a_mark_does_not_glide_because_the_page_moved_it(laptop, change):
    def picture(n):
        dot = marks.named("still", svg.dot(900, 100, "red"))
        return figure(f"n is {n}", svg.Drawing(1200, 200, [dot], "wide"))

    laptop.show(Explorer(picture, {"n": Slider("n", range(3), 0)}))
    laptop.set({"n": 1})
    glides = laptop.page.evaluate(
        """async change => {
            const main = document.querySelector("main"), width = main.style.width;
            const painted = async () => { for (const _ of "abc") await new Promise(requestAnimationFrame) };
            await painted();
            eval(change);
            await painted();
            hosted.set({ n: 0 });
            await painted();
            const glides = main.querySelector("[data-name]").getAnimations().length;
            main.style.width = width;
            return glides;
        }""",
        change,
    )
    assert glides == 0


def test_errors_never_exceed_rows(laptop):
    laptop.show(EXPLORERS["error_bound"].make(), {"rows": 9, "errors": 5})
    rows, errors, _ = laptop.root.locator("input").all()
    rows.fill("1")
    expect(laptop.root).to_contain_text("2 errors in 2 rows")
    expect(errors).to_have_attribute("aria-valuetext", "2")
    expect(errors).to_have_attribute("max", "2")


def test_every_state_works_once_python_stops_answering(laptop):
    explorer = Explorer(
        lambda a, b: figure(f"{a} and {b}"),
        {"a": Slider("a", range(30), 0), "b": Menu("b", "xyz", "x")},
    )
    laptop.show(explorer, ahead=True)
    while len(laptop.answered) < 89:
        laptop.page.wait_for_timeout(50)
    laptop.page.evaluate("() => { window.ask = () => new Promise(() => {}) }")
    laptop.root.locator("input").press("End")
    laptop.root.locator("select").select_option(label="z")
    expect(laptop.root).to_contain_text("29 and z")


def test_a_slow_answer_never_overtakes_a_newer_picture(laptop):
    laptop.show(Explorer(lambda a: figure(f"a is {a}"), {"a": Slider("a", range(9), 0)}))
    laptop.page.evaluate(
        "() => { window.ask = (states, urgent) => urgent ? new Promise(go => window.go = () => go(python(states))) : [] }"
    )
    laptop.root.locator("input").press("End")
    expect(laptop.root).to_have_attribute("aria-busy", "true")
    laptop.root.locator("input").press("Home")
    laptop.page.evaluate("async () => { go(); await python([]); }")
    expect(laptop.root.locator(".tl-caption")).to_have_text("a is 0")


def test_a_frame_that_fails_says_so_and_the_next_one_works(laptop):
    laptop.show(Explorer(lambda on: figure(f"{1 / (1 - on)} <b>"), {"on": Switch("<i>on")}))
    laptop.root.get_by_label("<i>on").check()
    expect(laptop.root.get_by_role("alert")).to_contain_text(
        "could not be drawn. ZeroDivisionError"
    )
    laptop.root.get_by_label("<i>on").uncheck()
    expect(laptop.root.locator(".tl-caption")).to_have_text("1.0 <b>")


def test_free_values_buttons_and_a_control_with_no_input(laptop):
    def picture(moves, x):
        plot = Plot(Axis("x", range(5)), Axis("y", range(2)))
        plot.drag("the point", plot.track("x", range(5)))
        buttons = marks.button("Add", {"moves": [*moves, {"at": x}]})
        buttons += marks.button("Undo", {"moves": moves[:-1]} if moves else None)
        return figure(f"{moves} at {x}", plot.drawn("a plot"), buttons=buttons)

    laptop.show(
        Explorer(picture, {"moves": Free("moves", []), "x": Slider("x", range(5), 0, hidden=True)})
    )
    expect(laptop.root.locator("input")).to_have_count(0)
    add, undo = (laptop.root.get_by_role("button", name=name) for name in ("Add", "Undo"))
    add.click()
    laptop.wait()
    laptop.root.get_by_role("slider", name="the point").press("End")
    laptop.wait()
    add.press("Enter")
    expect(laptop.root).to_contain_text("[{'at': 0}, {'at': 4}] at 4")
    expect(add).to_be_focused()
    undo.click()
    expect(laptop.root).to_contain_text("[{'at': 0}] at 4")


def test_a_wide_drawing_stays_where_it_was_swiped_to(phone):
    def picture(n):
        return figure(f"n is {n}", svg.Drawing(1200, 200, [svg.text(600, 100, n)], "wide"))

    phone.show(Explorer(picture, {"n": Slider("n", range(3), 0)}))
    panel = phone.root.locator(".tl-panels > *")
    panel.evaluate(
        "panel => new Promise(done => { panel.onscroll = () => done(); panel.scrollLeft = 300 })"
    )
    phone.set({"n": 2})
    expect(phone.root).to_contain_text("n is 2")
    expect(panel).to_have_js_property("scrollLeft", 300)


def test_the_layout_sweep_notices_each_fault(phone):
    parts = [
        svg.text(50, 50, "one"),
        svg.text(55, 55, "two"),
        svg.text(398, 90, "edge"),
        svg.text(50, 200, "tiny", font_size=9),
    ]
    phone.show(Explorer(lambda: figure("faults", svg.Drawing(400, 330, parts, "faults")), {}))
    assert phone.faults() == [
        '"two" covers "one"',
        '"edge" is cut off',
        '"tiny" is only 7.0 pixels',
    ]
