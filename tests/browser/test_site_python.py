"""Python in a phone's browser, with every other host cut off."""

import io
import json

import openpyxl
import pytest
from playwright.sync_api import expect

import teachlib as tl
from teachlib.course.exercises import EXERCISES
from teachlib.course.explorers import EXPLORERS
from teachlib.course.practice.sheets import TOPICS
from tests.answers import ANSWERS
from tests.browser.student import LESSONS, UNREADABLE, answer, saved, serious_faults, upload

pytestmark = pytest.mark.usefixtures("with_python")
RIGHT = "def surprise(p):\n    return -math.log2(p) if p else math.inf"


def test_code_and_arithmetic_are_judged_by_python(visit):
    page = visit("01_information.html")
    assert answer(page, "ace_surprise", "3.7").startswith("✓") and not page.workers
    box = page.locator("#write_surprise")
    box.get_by_role("button", name="Check").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(box.get_by_role("status")).to_contain_text("Not answered yet")
    expect(box.locator(".printed")).to_be_hidden()
    for typed in ["-math.log2(1 / 13)", "3.7 bits", "370%", "37/(4+6)"]:
        assert answer(page, "ace_surprise", typed) == "✓ Correct."
    assert "natural logarithm" in answer(page, "ace_surprise", "math.log(13)")

    for source, verdict, shown in [
        ("def surprise(p)\n    return 1", "cannot read", "line 1:"),
        ("def surprise(p):\n    return math.lg(p)", "error", "line 2:  return math.lg(p)"),
        ("def surprise(p):\n    while True: pass", "does not finish", "smallest"),
        ("def other(p): pass", "looks for surprise", ""),
        ("import pandas", "not pandas", "line 1:"),
        (f"{RIGHT}\nprint('<b>hi</b>')\nsurprise(0.25)", "✓", "<b>hi</b> 2.0"),
        (RIGHT.replace("return", "print('p is', p); return"), "✓", "p is 0.5"),
    ]:
        assert verdict in answer(page, "write_surprise", source)
        expect(box).to_contain_text(shown)
    assert len(page.workers) == 1 and page.evaluate(UNREADABLE) == []


@pytest.mark.slow
def test_an_endless_loop_is_stopped_and_the_next_try_works(visit):
    page = visit("01_information.html")
    assert "8 seconds" in answer(page, "write_surprise", "while True: print('again')")
    assert 100 < len(page.inner_text("#write_surprise .printed")) < 5000
    assert answer(page, "write_surprise", RIGHT).startswith("✓")


@pytest.mark.slow
@pytest.mark.parametrize("lost", ["worker.js*", "*.wasm", "numpy*", "teachlib.zip*"])
def test_when_python_fails_to_load_the_rest_works_and_so_does_the_next_try(visit, lost):
    page = visit("01_information.html")
    page.context.route(f"**/{lost}", lambda route: route.abort())
    assert "could not be loaded" in answer(page, "write_surprise", RIGHT)
    assert answer(page, "ace_surprise", "3.7").startswith("✓")
    page.context.unroute(f"**/{lost}")
    assert answer(page, "write_surprise", RIGHT).startswith("✓")


def test_the_editor_by_keyboard_and_by_touch(visit):
    page = visit("01_information.html", served=False)
    box, press = page.locator("#write_surprise"), page.keyboard.press
    code = box.get_by_label("Your code")
    code.click()
    code.clear()
    page.keyboard.type("def f(p):\nif p:  # why\nreturn 1\n")
    press("Backspace")
    page.keyboard.type("return 2")
    written = "def f(p):\n    if p:  # why\n        return 1\n    return 2"
    expect(code).to_have_value(written)
    press("ControlOrMeta+a")
    press("Tab")
    expect(code).to_have_value("    " + written.replace("\n", "\n    "))
    press("Shift+Tab")
    press("ArrowRight")
    for key in ("Less indent", "More indent", "Less indent", "("):
        box.get_by_role("button", name=key, exact=True).tap()
    expect(code).to_have_value(written.replace("    return 2", "return 2("))
    press("ControlOrMeta+z")
    expect(code).not_to_have_value(written.replace("    return 2", "return 2("))
    press("Shift+Enter")
    expect(box.get_by_role("status")).to_contain_text("needs Python")
    press("Escape")
    press("Tab")
    expect(box.get_by_role("button", name="Check")).to_be_focused()
    press("Shift+Tab")
    press("Tab")  # passing through changes nothing
    expect(box.get_by_role("button", name="Check")).to_be_focused()
    code.clear()
    page.keyboard.insert_text("if p:\n\xa0\xa0return 1")
    expect(code).to_have_value("if p:\n  return 1")
    code.clear()
    code.blur()
    assert code.input_value().startswith("def surprise(p):")


@pytest.mark.slow
def test_every_exercise_can_be_done(visit, address):
    page, done = visit("index.html"), []
    for lesson in LESSONS:
        page.goto(f"{address}{lesson}.html")
        for box in page.locator(".exercise:has(form)").all():
            name = box.get_attribute("id")
            if name in ANSWERS:
                typed = str(ANSWERS[name])
            else:  # the solution as the page prints it, after any helpers that the box came with
                solution = box.locator("details pre").last.text_content()
                typed = f"{box.get_by_role('textbox').input_value()}\n\n{solution}"
            assert answer(page, name, typed).startswith("✓"), name
            done.append(name)
    assert {name for name, e in EXERCISES.items() if not e.retired} - set(done) == {"write_id3"}
    page.goto(address)
    expect(page.locator("main .go-on")).to_contain_text("All done")
    answers = json.loads(saved(page, "Save to a file"))["answers"]
    assert [entry["name"] for entry in answers if entry["correct"]] == sorted(done)


def workbook(table):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [list(table), *table.to_numpy().tolist()]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def test_a_homework_table_is_solved(visit):
    page = visit("your-table.html")
    weather = tl.load("weather").replace("sunny", "<img src=x>").rename(columns={"play": "<b>go"})
    weather.insert(0, "day", range(1, 15))
    page.get_by_label("Paste the cells").fill(weather.to_csv(sep="\t", index=False))
    page.get_by_role("button", name="Use these cells").click()
    expect(page.get_by_text("Left out: day.")).to_be_visible()
    page.get_by_text("Choose the columns").click()
    page.locator("#uses").get_by_label("day").select_option("codes")
    expect(page.locator("#text")).to_contain_text("day = 9: yes (1.0)\nday = 10: yes")
    page.locator("#uses").get_by_label("day").select_option("leave out")
    expect(page.locator("#text")).to_contain_text("outlook = overcast: yes (4.0)")
    expect(page.locator("#solution")).to_contain_text("0.2467")  # Quinlan's gain of outlook
    expect(page.locator("#tree")).to_contain_text("<img src=x>")
    assert page.locator("article img[src=x]").count() == 0
    assert page.evaluate(UNREADABLE) == [] and serious_faults(page) == []
    assert saved(page, "Save the picture").startswith(b"\x89PNG")
    assert b"&lt;img src=x&gt;" in saved(page, "Save as SVG")
    without_day = weather.drop(columns="day")
    assert saved(page, "as LaTeX").decode() == tl.solve(without_day).to_latex()

    for name, model in [("C4.5", tl.C45()), ("CART", tl.CART())]:
        page.get_by_label("Algorithm", exact=True).select_option(name)
        expect(page.locator("#solution")).to_contain_text(f"{name} predicts <b>go")
        tree = model.fit(without_day.iloc[:, :-1], without_day["<b>go"])
        assert page.text_content("#text") == tree.to_text()
    page.get_by_label("Class", exact=True).select_option("windy")
    expect(page.locator("#solution")).to_contain_text("CART predicts windy")

    page.get_by_label("Explorer").select_option("build")
    caption = page.locator("#explored .tl-caption")
    before = caption.text_content()
    page.locator('#explored [data-sets][data-words*="outlook"]').first.tap()
    expect(caption).not_to_have_text(before)
    expect(page.locator("#explored [role=alert]")).to_have_count(0)

    page.get_by_text("Was it read wrongly?").click()
    page.get_by_role("button", name="Read it again").click()
    page.get_by_label("Class", exact=True).select_option("windy")
    expect(caption).to_have_text(before)

    melons = tl.load("watermelon")
    arff = b"@relation r\n@attribute size numeric\n@attribute ripe {y,n}\n@data\n1,y\n2,n\n"
    for content, where, shown in [
        (workbook(melons), "#solution", "predicts 好瓜"),
        (arff, "#solution", "predicts ripe"),
        (melons.to_csv(index=False).encode("gbk"), "#solution", "predicts 好瓜"),
        (b"a,b\n1,0.5\n2,0.7\n", "#solving", "continuous"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(99), "#said", "not a table"),
        (b"a,b\n" + b"1,x\n" * 10_001, "#said", "up to 10,000 rows"),
        (b"a,b\n" + b"1,x\n" * 500_000, "#said", "limit of 2 MB"),
    ]:
        upload(page, "Choose a file", content)
        expect(page.locator(where)).to_contain_text(shown)
        expect(page.locator("#results")).to_be_visible(visible=where == "#solution")
    upload(page, "Choose a file", b"sky,go\nSun,y\nsun,n\nrain,n\n")
    page.locator("#reading select").select_option("merge")  # the refusal has unfolded this
    page.get_by_role("button", name="Read it again").click()
    expect(page.locator("#solution")).to_contain_text("predicts go")
    page.reload()
    assert "<img src=x>" in page.get_by_label("Paste the cells").input_value()


@pytest.mark.slow
def test_every_table_explorer_takes_a_readers_table(visit):
    page = visit("your-table.html")
    upload(page, "Choose a file", tl.load("penguins").to_csv(index=False).encode())
    for name in [name for name, recipe in EXPLORERS.items() if recipe.factory]:
        page.get_by_label("Explorer").select_option(name)
        expect(page.locator("#explored")).not_to_have_text("Drawing…")
        expect(page.locator("#explored")).not_to_contain_text("Error")
        assert page.locator(
            "#explored svg, #explored .tl-panels, #explored [role=alert]"
        ).count(), name
        assert page.evaluate(UNREADABLE) == [], name


@pytest.mark.slow
def test_a_practice_sheet_is_answered_and_remembered(visit):
    page = visit("practice.html")
    page.get_by_label("Sheet number").fill("7")
    page.get_by_role("button", name="Open").click()
    expect(page.get_by_role("heading", name="Sheet 7")).to_be_visible()
    assert "root is not right" in answer(page, "sheet-7-8", "answer = {'x': {}}")
    for number, right in tl.practice(7).answers.items():
        typed = f"answer = {right}" if isinstance(right, dict) else str(right)
        assert answer(page, f"sheet-7-{number}", typed).startswith("✓")
    assert answer(page, "sheet-7-1", f"{tl.practice(7).answers[1]:.3f} bits").startswith("✓")
    assert page.evaluate(UNREADABLE) == [] and serious_faults(page) == []
    page.reload()
    expect(page.locator(".exercise.right")).to_have_count(9)
    for topic in list(TOPICS)[1:]:
        sheet = tl.practice(7, topic)
        page.get_by_label("Topic").select_option(topic)
        page.get_by_role("button", name="Open").click()
        expect(page.locator("#sheet h2")).to_have_text(sheet.title)
        for number, right in sheet.answers.items():
            typed = f"answer = {right}" if isinstance(right, dict) else str(right)
            assert answer(page, sheet.name(number), typed).startswith("✓")
