import pandas as pd
import pytest


def test_the_sample_says_what_it_is_and_fits_one_screen(sample_app, visit):
    tab = visit(sample_app)
    assert len(tab.regions()) == 278
    assert "simulated counts" in tab.text("header")
    assert "Approximate borders" in tab.text("#score-map")
    for view in (".map", ".periods", ".pies", ".breakdown"):
        box = tab.page.locator(view).bounding_box()
        assert box["y"] + box["height"] <= 900


def test_the_url_holds_the_view(sample_app, visit):
    tab = visit(sample_app)
    tab.click_region("213")
    tab.click("button[name=epsilon][value='2']")
    tab.click(".periods tr[data-period='2019-05']")
    assert tab.query == {"region": "213", "epsilon": "2", "period": "2019-05"}
    assert "May 2019" in tab.text("#score-map .note")
    pasted = visit(tab.page.url)
    assert pasted.text(".pies-card") == tab.text(".pies-card")
    assert pasted.page.input_value("select[name=period]") == "2019-05"
    for _ in range(2):
        tab.page.go_back()
    tab.settle()
    assert "at ε 10" in tab.text("h1")
    assert tab.text("button[name=epsilon][aria-pressed=true]") == "10"
    assert tab.text(".table-card h2") == "Remington (213)"


def test_zoom_and_outline_survive_updates(sample_app, visit):
    tab = visit(sample_app + "?region=213")
    whole = tab.regions()["213"]
    tab.click("[aria-label='Zoom in']")
    zoomed = tab.regions()["213"]["box"]
    assert zoomed["width"] > whole["box"]["width"] * 1.3
    tab.choose("period", "2019-02")
    tab.click("button[name=epsilon][value='1']")
    assert tab.regions()["213"]["colour"] != whole["colour"]
    tab.choose("colour", "jsd")
    now = tab.regions()["213"]
    assert now["selected"] and now["box"] == pytest.approx(zoomed, abs=1)
    tab.click("[aria-label='Show the whole map']")
    assert tab.regions()["213"]["box"] == pytest.approx(whole["box"], abs=1)


def test_search_and_table_by_keyboard(sample_app, visit):
    tab = visit(sample_app + "?period=2019-01")
    tab.page.focus("input[name=region]")
    tab.page.keyboard.type("remin\n")
    tab.settle()
    tab.page.focus(".periods [aria-current=true] button")
    for _ in range(2):
        tab.page.keyboard.press("ArrowDown")
    tab.settle()
    assert tab.text(".pies-card h2") == "Remington, March 2019"
    tab.page.focus("input[name=region]")
    tab.page.keyboard.type("atlantis\n")
    assert tab.text(".miss") == "No such neighborhood"


def test_a_worst_segment_or_a_point_selects_everywhere(sample_app, visit):
    tab = visit(sample_app)
    name = tab.text("#worst tbody button")
    tab.click("#worst tbody button")
    assert tab.text(".pies-card h2") == name
    point = tab.page.locator("#by-size .scatter .point").nth(100)
    point.hover(force=True)
    tab.page.wait_for_timeout(200)
    hovered = tab.page.locator("#by-size .hovertext").text_content()
    point.click(force=True)
    tab.settle()
    assert hovered.startswith(tab.text(".pies-card h2"))
    assert tab.count(".point.selected") == sum(region["selected"] for region in tab.regions().values()) == 1


def test_the_download_follows_the_view(sample_app, visit):
    tab = visit(sample_app + "?bp=0.5")
    with tab.page.expect_download() as download:
        tab.page.click("text=CSV of all")
    frame = pd.read_csv(download.value.path())
    assert len(frame) == 10_008
    assert set(frame.bp) == {0, 0.5}


def test_a_stale_link_says_what_was_ignored(sample_app, visit):
    tab = visit(sample_app + "?region=atlantis&ft=lots")
    assert "region 'atlantis'" in tab.text(".once")
    assert "ft 'lots'" in tab.text(".once")
    assert tab.count(".slice") > 0
