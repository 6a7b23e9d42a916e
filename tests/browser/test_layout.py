"""Every explorer, at both ends of every control, on a laptop and on a phone."""

import pytest

import teachlib as tl
from teachlib.course.explorers import EXPLORERS
from teachlib.pictures.marks import plain
from tests.browser.hosted import LAPTOP, PHONE, Hosted, ends


@pytest.fixture(scope="module", params=[LAPTOP, PHONE], ids=["laptop", "phone"])
def hosted(browser, request):
    return Hosted(browser, request.param, reduced_motion="reduce")


@pytest.mark.parametrize("name", EXPLORERS)
def test_it_fits_and_every_word_can_be_read(hosted, name):
    explorer = EXPLORERS[name].make()
    hosted.show(explorer)
    for state in ends(explorer):
        hosted.set(plain(state))
        assert hosted.faults() == [], state


@pytest.mark.slow
@pytest.mark.parametrize("name", EXPLORERS)
def test_it_fits_in_chinese_too(hosted, name, chinese):
    test_it_fits_and_every_word_can_be_read(hosted, name)


@pytest.mark.parametrize(("width", "is_cut"), [(390, True), (1366, False)])
def test_a_wide_tree_says_that_it_scrolls_only_where_it_does(browser, width, is_cut):
    page = browser.new_page(viewport={"width": width, "height": 700})
    page.set_content(tl.draw({"n": dict.fromkeys(range(8), "a class")}).html)
    assert page.get_by_text("Scroll sideways").is_visible() == is_cut
    page.close()
