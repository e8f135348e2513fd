import pytest

from tests.support.browser import browser_tab
from tests.support.reported import MARKUP


@pytest.fixture(scope="module")
def tab():
    with browser_tab() as tab:
        yield tab


@pytest.fixture
def page(tab, reported):
    """The report, newly opened. No test may cause an error, a request or a script of the text's."""
    address = reported.layout.report.as_uri()
    tab.page.set_viewport_size({"width": 1280, "height": 900})
    tab.page.goto(address)
    yield tab.page
    assert tab.errors == []
    assert set(tab.requests) == {address}
    assert tab.page.evaluate("window.ran") is None


def column(table, number):
    return table.locator(f"tbody tr:visible td:nth-child({number})").all_text_contents()


def test_a_table_sorts_numbers_as_numbers_and_filters(page):
    table = page.locator("#swh-eng-scores")
    table.get_by_role("button", name="BLEU", exact=True).click()
    scores = [float(text) for text in column(table, 5)]
    assert scores == sorted(scores, reverse=True) and min(scores) < 10 < max(scores)
    table.locator("th[aria-sort=descending]").click()
    assert [float(text) for text in column(table, 5)] == sorted(scores)

    table.get_by_role("searchbox").fill("BOOKS a")
    table.get_by_role("button", name="Condition").click()
    assert column(table, 1) == ["base", "half", "same"]
    assert table.locator("output").text_content() == "3 of 15 rows"


def test_any_two_conditions_are_compared_with_their_differences_marked(page):
    page.select_option("[name=first]", label="base")
    page.select_option("[name=second]", label="same")
    assert page.locator("#example-list li").count() == 5
    assert page.locator("#example-list mark").count() == 0

    page.select_option("[name=second]", label="w2w")
    page.select_option("[name=order]", "first")
    _, reference, first, second = page.locator("#example-list li").first.locator("p").all()
    right = first.locator("mark.right").all_text_contents()
    assert right and all(word in reference.text_content() for word in right)
    assert second.locator("mark:not(.right)").count() > first.locator("mark:not(.right)").count()

    page.click("#more-examples")
    assert page.locator("#example-list li").count() == 25


def test_search_finds_markup_and_shows_it_as_text(page):
    page.fill("[name=search]", "<IMG src")
    assert page.locator("#example-count").text_content() == "1 of 120 lines."
    assert page.locator("#example-list p").all_text_contents()[:2] == [MARKUP, MARKUP]
    assert page.locator("#example-list :is(img, script)").count() == 0


def test_one_direction_can_be_shown_and_its_text_runs_right_to_left(page):
    page.select_option("#direction", "eng-heb")
    assert page.locator("article:visible h2").all_text_contents() == ["English → Hebrew"]
    lines = page.locator("#example-list li").first.locator("p")
    directions = lines.evaluate_all("lines => lines.map(line => getComputedStyle(line).direction)")
    assert directions[:2] == ["ltr", "rtl"]


def test_the_page_fits_a_phone_and_its_figures_load(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    widths = page.locator("img").evaluate_all("images => images.map(image => image.naturalWidth)")
    assert len(widths) > 5 and all(widths)
