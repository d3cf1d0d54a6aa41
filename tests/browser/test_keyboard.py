"""The keyboard's way through a page."""

FOCUSED = "document.activeElement.textContent"


def test_a_table_is_one_stop_and_the_arrows_move_in_it(sample_app, visit):
    tab = visit(f"{sample_app}compare?level=grouped")
    links = tab.page.locator("#regions-board tbody a")
    assert links.count() > 20 and tab.count("#regions-board .scroll [tabindex='0']") == 1
    links.first.focus()
    for key in ("ArrowRight", "ArrowDown"):
        tab.page.keyboard.press(key)
    assert tab.count("#regions-board tbody tr:nth-child(2) td:nth-child(3) a:focus") == 1
    tab.page.keyboard.press("Tab")
    assert tab.count("#regions-board :focus") == 0
    tab.page.keyboard.press("Shift+Tab")
    assert tab.count("#regions-board tbody tr:nth-child(2) td:nth-child(3) a:focus") == 1


def test_the_focus_stays_when_a_panel_or_the_page_is_drawn_again(sample_app, visit):
    tab = visit(f"{sample_app}compare?level=grouped")
    tab.page.locator("#ranking tbody button").first.focus()
    before = tab.page.evaluate(FOCUSED)
    # Each changes the table's numbers, and so its elements. Under the second, its rows have other names too.
    tab.page.evaluate("slicewise.view.set({ bpt: 499 })")
    tab.settle()
    assert tab.page.evaluate(FOCUSED) == before
    tab.page.evaluate("slicewise.view.set({ grain: 'year', rank: 'mae' })")
    tab.settle()
    assert tab.count("#ranking:focus-within") == 1


def test_a_row_of_buttons_is_one_stop(sample_app, visit):
    tab = visit(f"{sample_app}tune?level=grouped")
    assert tab.count("button[name=epsilon]:not([tabindex='-1'])") == 1
    tab.page.locator("button[name=epsilon][aria-pressed=true]").focus()
    tab.page.keyboard.press("ArrowLeft")
    tab.settle()
    assert tab.query["epsilon"] == tab.page.evaluate(FOCUSED) == tab.text("button[name=epsilon][aria-pressed=true]")
