"""Presenting a small deck: the keys, the notes, the place and printing."""

import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from teachlib.teaching.site.own_lessons import own_lessons
from teachlib.teaching.site.pages import site_files
from tests.browser.student import answer, serious_faults
from tests.own_lessons import write_lesson

HEADLINES = ["Coins", "Guess", "Arch", "Tree", "Exercise", "Again"]


def slide(headline, source, new=new_code_cell, **plan):
    plan = {"slide_type": "slide", "headline": headline} | plan
    return new(source, id=headline, metadata={"slideshow": plan})


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, out = tmp_path_factory.mktemp("mine"), tmp_path_factory.mktemp("host") / "course"
    write_lesson(
        folder / "a.ipynb",
        slide("Coins", "# Coins\n\nWelcome the room.", new_markdown_cell, text="A *first* look"),
        slide("Guess", "Take a vote.", new_markdown_cell, text="How much?\n\n. . .\n\nOne bit."),
        slide("Arch", "import teachlib as tl\ntl.explore.binary_entropy()"),
        slide("Tree", "tl.explore.grow()"),
        slide("Exercise", 'tl.check("bent_coin", ...)'),
        slide("Again", "The end.\n\n" * 30, new_markdown_cell, text="![](#Arch)"),
    )
    write_lesson(folder / "b.ipynb", new_markdown_cell("# Dice\n\nSix faces."))
    out.mkdir()
    for name, content in site_files({}, {"en": own_lessons(folder, out)}).items():
        (out / name).write_bytes(content)
    return out


@pytest.fixture
def present(visit):
    def present(place, served=False):
        page = visit(f"a.html?slides#{place}", width=1280, served=served)
        page.wait_for_selector(".deck")
        return page

    return present


def after(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return page.evaluate("location.hash.slice(1)")  # page.url hears of a change a little later


def test_an_answer_waits_and_the_notes_follow_in_their_own_window(present):
    page = present(1)
    with page.expect_popup() as opened:
        page.keyboard.press("n")
    notes, waiting = opened.value, page.locator(".slide .words", has_text="One bit.")
    expect(notes.locator(".said")).to_contain_text("Welcome the room.")
    assert "Welcome" not in page.inner_text("body")
    notes.keyboard.press("ArrowRight")
    expect(notes.locator(".said")).to_have_text("Take a vote. One bit.", use_inner_text=True)
    expect(notes.locator("footer b")).to_have_text("Arch")
    expect(waiting).to_have_css("opacity", "0")
    assert after(page, "Space") == "2.1"
    expect(waiting).to_have_css("opacity", "1")
    assert after(page, "Shift+Space", "PageUp") == "1" and serious_faults(page) == []


def test_the_keys_turn_the_page_after_a_control_or_a_button_was_used(present):
    page = present(3)
    page.get_by_role("slider").first.click()
    assert after(page, "ArrowRight") == "4"
    box = page.get_by_role("checkbox")
    box.check()
    assert after(page, "Space", "ArrowLeft") == "4" and box.is_checked()
    page.get_by_role("combobox").first.focus()
    assert after(page, "Space") == "5"
    page.get_by_role("textbox").press_sequentially("0.469 ")
    assert after(page, "ArrowLeft", "Enter", "ArrowRight") == "6"
    page.get_by_role("button", name="Previous slide").click()
    expect(page.get_by_role("status")).to_contain_text("Correct")
    assert after(page, "Space") == "6"
    page.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement")
    assert after(page, "Home", "Space") == "2" and page.evaluate("!!document.fullscreenElement")


def test_a_slider_reached_by_tab_keeps_the_arrows_and_is_the_same_when_shown_again(present):
    page = present(3)
    assert after(page, "Tab", "ArrowRight") == "3"
    assert after(page, "Escape", "End") == "6"
    expect(page.locator(".tl-caption:visible")).to_contain_text("At p = 0.26,")
    page.get_by_role("slider").first.fill("50")
    expect(page.locator(".tl-caption:visible")).to_contain_text("At p = 0.50,")


def test_a_point_follows_the_mouse_on_a_larger_screen(present):
    page = present(3)
    page.set_viewport_size({"width": 1920, "height": 1200})
    page.wait_for_function("document.querySelector('.deck').getBoundingClientRect().width == 1920")
    chart = page.locator(".slide:visible svg").first
    tick = chart.get_by_text("0.75", exact=True).evaluate_all(
        "ticks => ticks.map(t => t.getBoundingClientRect()).sort((a, b) => b.x - a.x)[0].toJSON()"
    )
    page.mouse.click(tick["x"] + tick["width"] / 2, tick["y"] - 150)
    expect(page.locator(".tl-caption:visible")).to_contain_text("At p = 0.75,")
    assert after(page, "ArrowRight") == "4"


def test_an_explorer_that_shrank_grows_back(present):
    page = present(4)
    size = "Number(document.querySelector('.slide:not([hidden])').style.getPropertyValue('--size'))"
    start = page.evaluate(size)
    page.get_by_role("checkbox", name="list its rows").check()
    page.wait_for_function(f"{size} < {start}")
    page.get_by_role("checkbox", name="list its rows").uncheck()
    page.wait_for_function(f"{size} == {start}")


def test_an_answer_from_a_rehearsal_is_kept_but_not_shown(present):
    page = present(5)
    assert answer(page, "bent_coin", "0.469") == "✓ Correct."
    page.reload()
    expect(page.locator(".deck #bent_coin input")).to_have_value("")
    page.get_by_role("button", name="Leave").click()
    expect(page.locator("article #bent_coin input")).to_have_value("0.469")


def test_leaving_and_entering_keep_the_place_and_next_stays_in_the_slides(present):
    page = present(2.1, served=True)
    page.keyboard.press("Escape")
    expect(page.locator("article").get_by_text("Take a vote.")).to_be_in_viewport()
    page.wait_for_function("scrollY > 0")
    page.get_by_role("link", name="Present as slides").click()
    page.wait_for_url("**/a.html?slides#2.1")
    page.get_by_role("button", name="Leave").click()
    page.wait_for_function("scrollY > 0")
    page.locator("#bent_coin").evaluate("box => scrollBy(0, box.getBoundingClientRect().top - 90)")
    page.get_by_role("link", name="Present as slides").click()
    page.wait_for_url("**/a.html?slides#5")
    page.wait_for_selector(".deck")
    with page.expect_popup() as opened:
        assert after(page, "n", "End") == "6"
    page.get_by_role("link", name="Dice").click()
    expect(page.locator(".slide:visible")).to_contain_text("Six faces.")
    expect(opened.value.locator("header b")).to_contain_text("Dice")


def test_a_deck_prints_a_page_for_each_slide(present):
    pdf = present(1).pdf(prefer_css_page_size=True)
    assert re.findall(rb"/MediaBox \[0 0 (\d+) (\d+)\]", pdf) == [(b"960", b"540")] * len(HEADLINES)


def test_a_handout_leaves_out_what_waits_for_a_key_press(present):
    page = present(2.1)
    page.evaluate("() => { window.print = () => dispatchEvent(new Event('beforeprint')) }")
    page.get_by_role("button", name="Print without answers").click()
    page.emulate_media(media="print")
    expect(page.locator(".deck").get_by_text("How much?")).to_be_visible()
    expect(page.locator(".deck").get_by_text("One bit.")).to_be_hidden()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator(".deck").get_by_text("One bit.")).to_be_visible()


def test_on_a_phone_a_finger_can_turn_the_slides(visit):
    page = visit("a.html?slides", served=False)
    button = page.get_by_role("button", name="Next slide")
    assert button.bounding_box()["height"] >= 36
    button.tap()
    assert after(page) == "2"
