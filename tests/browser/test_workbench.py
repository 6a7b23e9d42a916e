import io

import nbformat
import pytest
from playwright.sync_api import expect

import teachlib as tl
from tests.browser.lab import Lab, close, command, scroll_to

MELONS = tl.load("watermelon_numeric")
SCORES = "hours,lives,score\n" + "".join(f"{n % 7},{'ab'[n % 2]},{40 + n}\n" for n in range(46))


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("home")) as running:
        sources = ["import teachlib as tl\ntl.explore.workbench('penguins')", "# mine"]
        notebook = nbformat.v4.new_notebook(
            cells=list(map(nbformat.v4.new_code_cell, sources)),
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(notebook, running.folder / "bench.ipynb")
        yield running


@pytest.fixture(scope="module")
def page(browser, lab):
    page = lab.open(browser, "bench.ipynb", height=1400)
    command(page, "notebook:run-all-cells")
    yield page
    close(page)


@pytest.fixture
def bench(page):
    bench = scroll_to(page, "explore.workbench").locator(".tl-workbench")
    bench.get_by_label("Pick a table").select_option("weather_numeric")
    expect(bench).to_contain_text("Showing weather_numeric")
    open_tab(bench, "Tree")
    return bench


def open_tab(bench, title):
    tab = bench.get_by_role("tab", name=title)
    tab.click()
    expect(tab).to_have_attribute("aria-selected", "true")


def upload(bench, name, data):
    bench.get_by_label("upload").set_input_files({"name": name, "mimeType": "", "buffer": data})


def as_workbook():
    file = io.BytesIO()
    MELONS.to_excel(file, index=False, sheet_name="Data")
    return file.getvalue()


FILES = {
    "gbk.csv": ("西瓜数据集\n" + MELONS.to_csv(index=False)).encode("gbk"),
    "semicolons.csv": MELONS.to_csv(index=False, sep=";", decimal=",").encode(),
    "book.xlsx": as_workbook(),
}


@pytest.mark.parametrize("name", FILES)
def test_an_upload_gives_the_clean_files_tree(bench, name):
    upload(bench, name, FILES[name])
    expect(bench).to_contain_text(f"Showing {name}: 17 rows")
    with bench.page.expect_download() as download:
        bench.get_by_text("Save the tree as SVG").click()
    saved = download.value.path().read_text(encoding="utf-8")
    assert saved == tl.C45().fit(MELONS.iloc[:, :-1], MELONS["好瓜"]).to_svg()
    assert "好瓜" in saved and "var(" not in saved


def test_a_large_upload_arrives(bench, tmp_path):
    rows = (b"r" * 60 + b",a\n" + b"g" * 60 + b",b\n") * 120_000
    (tmp_path / "large.csv").write_bytes(b"colour,class\n" + rows)
    bench.get_by_label("upload").set_input_files(tmp_path / "large.csv")
    expect(bench).to_contain_text("Showing large.csv: 240,000 rows")


def test_a_bad_upload_leaves_the_work_and_a_score_brings_a_question(bench):
    open_tab(bench, "Columns")
    for name in ("outlook", "windy"):
        bench.get_by_label(f"leave out {name}").click()
    for name, data, words in [
        ("empty.csv", b"", "The file is empty"),
        ("one.csv", b"pet\ncat\ndog\n", "Only one column was found in one.csv"),
        ("shop.csv", b"item,price\na,1.5\nb,2.5\na,1.5\n", "'price' is continuous"),
        ("exam.csv", SCORES.encode(), "“score”, has too many values"),
    ]:
        upload(bench, name, data)
        expect(bench).to_contain_text(words)
        expect(bench.get_by_role("checkbox", checked=True)).to_have_count(2)
    bench.get_by_label("Which column of exam.csv").select_option(label="lives")
    expect(bench).to_contain_text("Showing exam.csv")
    expect(bench.get_by_label("Column to predict")).to_have_value("1")


def test_a_new_file_starts_on_automatic(bench):
    upload(bench, "book.xlsx", FILES["book.xlsx"])
    bench.get_by_label("sheet").fill("Data")
    bench.get_by_label("sheet").press("Enter")
    bench.get_by_label("encoding").select_option(label="gbk")
    upload(bench, "school.csv", "Fächer,y\nx,u\nz,v\n".encode())
    expect(bench.get_by_label("Column to predict")).to_contain_text("Fächer")
    expect(bench.get_by_label("sheet")).to_have_value("")
    expect(bench.get_by_label("encoding")).to_have_value("0")


def test_typing_cells_and_trying_a_row(bench):
    bench.locator("textarea").click()
    bench.page.keyboard.type("age,old\n" + "20,no\n70,yes\n" * 2)
    expect(bench.locator("textarea")).to_have_value("age,old\n" + "20,no\n70,yes\n" * 2)
    bench.get_by_role("button", name="Use pasted cells").click()
    expect(bench).to_contain_text("Showing pasted.txt: 4 rows")
    for algorithm in ("ID3", "C4.5"):
        open_tab(bench, "Tree")
        bench.get_by_label("algorithm").select_option(algorithm)
        open_tab(bench, "Try a row")
    bench.get_by_role("textbox", name="age").press_sequentially("55.000")
    expect(bench).to_contain_text("55.000 was read as 55.")
    expect(bench).to_contain_text("Predicted yes, with probability 1.000")
    bench.get_by_role("textbox", name="age").fill("?")
    expect(bench).to_contain_text("with probability 0.500")


def test_a_drag_and_the_keys_move_a_slider(bench):
    bench.get_by_label("Pick a table").select_option("votes")
    expect(bench).to_contain_text("C4.5 has 6 leaves")
    slider = bench.get_by_label("pruning confidence")
    slider.hover()
    bench.page.mouse.down()
    bench.page.mouse.move(1390, slider.bounding_box()["y"], steps=30)
    bench.page.mouse.up()
    expect(bench).to_contain_text("C4.5 has 19 leaves")
    for _ in range(3):
        bench.page.keyboard.press("ArrowLeft")
    expect(slider).to_have_attribute("aria-valuetext", "0.25")
    expect(bench).to_contain_text("C4.5 has 6 leaves")


def test_tab_names_stay_whole_in_a_narrow_window(bench):
    bench.page.set_viewport_size({"width": 900, "height": 1400})
    fits = "tab => tab.scrollWidth <= tab.clientWidth && tab.getBoundingClientRect().right < 900"
    bench.page.wait_for_function(f"[...document.querySelectorAll('.bench-tabs *')].every({fits})")
    bench.page.set_viewport_size({"width": 1400, "height": 1400})


def test_the_python_runs_and_a_saved_notebook_shows_the_readers_tree(browser, lab, bench):
    upload(bench, "mine.csv", FILES["semicolons.csv"])
    expect(bench).to_contain_text("Showing mine.csv")
    bench.get_by_label("algorithm").select_option("CART")
    open_tab(bench, "Python")
    code, page = bench.locator("pre").inner_text(), bench.page
    cell = scroll_to(page, "# mine")
    cell.locator(".cm-content").fill(code)
    command(page, "notebook:run-cell")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("of 17 held-out rows right")
    expect(cell.locator(".jp-OutputArea img")).to_be_visible()

    command(page, "docmanager:save")
    (lab.folder / "copy.ipynb").write_bytes((lab.folder / "bench.ipynb").read_bytes())
    reopened = lab.open(browser, "copy.ipynb")
    still = scroll_to(reopened, "explore.workbench").locator(".tl-still")
    expect(still).to_contain_text("Showing mine.csv: 17 rows, 9 columns. The tree predicts “好瓜”.")
    expect(still).to_contain_text("CART has")
    expect(still.get_by_alt_text("纹理")).to_be_visible()
    close(reopened)


def test_running_the_cell_again_loses_nothing(bench):
    upload(bench, "again.csv", FILES["semicolons.csv"])
    bench.get_by_label("algorithm").select_option("ID3")
    expect(bench).to_contain_text("ID3 has")
    command(bench.page, "notebook:run-cell")
    expect(bench).to_contain_text("Your choices were kept.")
    expect(bench).to_contain_text("Showing again.csv")
    expect(bench).to_contain_text("ID3 has")
    bench.get_by_role("button", name="Start again").click()
    expect(bench).to_contain_text("Showing penguins")
