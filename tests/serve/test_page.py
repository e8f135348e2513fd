from playwright.sync_api import expect

from tests.support.browser import browser_tab

expect.set_options(timeout=30_000)


def test_the_page_works_by_keyboard_on_a_phone(address):
    with browser_tab(width=360, height=740) as tab:
        page = tab.page
        page.goto(address)
        translation = page.get_by_label("Translation")
        expect(page.get_by_label("Translate from")).to_have_value("sw")

        page.keyboard.type("Moja tatu.")
        expect(translation).to_have_text("One three.")
        expect(page.locator("#alternatives li").first).to_contain_text("%")
        expect(page.locator("#entries")).to_contain_text("one; single")
        expect(page.locator("#sentences")).to_contain_text("One three seven <b>.")
        page.get_by_text("Subwords").press("Enter")
        expect(page.locator("#source-pieces span")).to_have_text(["Moja", "tatu", "@."])

        page.get_by_label("Text to translate").focus()
        for key in ("Shift+Tab", "Shift+Tab", "Enter"):
            page.keyboard.press(key)
        expect(translation).to_have_text("Moja tatu.")
        page.get_by_label("Translate into").select_option("it")
        expect(translation).to_have_text("Uno tre.")

        page.get_by_label("Text to translate").fill("שלום")
        expect(translation).to_have_text("שלום")
        left_edge = """node => {
            const range = document.createRange();
            range.selectNodeContents(node);
            return range.getBoundingClientRect().left;
        }"""
        assert translation.evaluate(left_edge) > 180

        page.get_by_label("Text to translate").fill("ж" * 300)
        expect(translation).to_have_text("ж" * 300)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert tab.errors == []
        assert all(request.startswith(address) for request in tab.requests)

        page.get_by_label("Text to translate").fill("a" * 301)
        expect(page.get_by_role("alert")).to_contain_text("at most 300 characters")
        expect(translation).to_be_empty()
