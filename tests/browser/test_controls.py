"""The pickers, Find, number boxes and downloads do what people expect of them, with a mouse, keys or a finger."""

import json
from pathlib import Path

import pytest

from tests.browser.test_refresh import TRY_AGAIN, Server
from tests.support import Tab, squares
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.loading import open_dataset

REGIONS = ("Belair-Edison", "Mount Vernon", "Butcher's Hill", "St. Agnes", "Downtown", "Downtown West", "Bjørn & Café")
FIND, FT = "input[name=region]", "input[name=ft]"
# The app's time limits are whole minutes. This makes each of them a third of a second.
IMPATIENT = """() => {
    const wait = (window.patient = window.setTimeout);
    window.setTimeout = (then, time) => wait(then, time >= 60000 ? 300 : time);
}"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("controls")

    def counts(name, *epsilons):
        rows = [
            f"{epsilon}{region},{year},{90 * at + 9},{40 + len(name)}"
            for epsilon in [f"{epsilon}," for epsilon in epsilons] or [""]
            for at, region in enumerate(REGIONS)
            for year in ("2015-16", "2016-17")
        ]
        header = ("epsilon," if epsilons else "") + "neighborhood,year,Theft,Noise"
        (folder / name).write_text("\n".join([header, *rows]), "utf-8")
        return str(folder / name)

    # The shape with no data makes a notice.
    (folder / "map.geojson").write_text(json.dumps(squares(*REGIONS, "Harbor")))
    submissions = [counts("noisy.csv", 1, 2), counts("wider.csv", 1, 2, 10), counts("año 2; b.csv", 4)]
    options = DataOptions(boundaries=str(folder / "map.geojson"))
    server = Server(open_dataset(counts("true.csv"), submissions, options, Parameters()))
    server.start()
    yield server.address
    server.stop()


def epsilon_shown(tab):
    return tab.text("button[name=epsilon][aria-pressed=true]")


def test_changing_the_submission_keeps_the_epsilon(address, visit):
    tab = visit(address)
    tab.choose("submission", "wider")
    assert epsilon_shown(tab) == "2" and tab.count(".toolbar .tag") == 0
    tab.click("button[name=epsilon][value='1']")
    tab.choose("submission", "año 2; b")
    assert epsilon_shown(tab) == "4" and tab.text(".toolbar .tag") == "No run at ε 1"
    with tab.page.expect_download() as download:
        tab.page.click("text=CSV of all")
    assert download.value.suggested_filename == "año-2-b-segments.csv"
    assert Path(download.value.path()).read_text("utf-8").startswith("epsilon,region")
    tab.choose("submission", "noisy")
    assert epsilon_shown(tab) == "1" and tab.count(".toolbar .tag") == 0


def test_a_link_may_write_its_values_another_way(address, visit):
    tab = visit(address + "?epsilon=1.0&region=belair edison&period=2016-17")
    assert tab.query == {"epsilon": "1", "region": "Belair-Edison", "period": "2016/17"}
    assert epsilon_shown(tab) == "1" and tab.text(".pies-card h2") == "Belair-Edison, 2016/17"
    assert tab.count(".once:visible") == 0


def test_find(address, visit):
    tab = visit(address)

    def enter(text):
        tab.page.fill(FIND, text)
        tab.page.press(FIND, "Enter")
        tab.page.wait_for_selector(f"{FIND}:not([aria-busy])")
        return tab.page.evaluate("slicewise.view.get('region')")

    meant = {
        "Belair Edison": "Belair-Edison",
        "Mt Vernon": "Mount Vernon",
        "Butcher’s Hill": "Butcher's Hill",
        "saint agnes": "St. Agnes",
        "bel air–edison": "Belair-Edison",
        "mt. vern": "Mount Vernon",
        "hill butchers": "Butcher's Hill",
        "mt": "Mount Vernon",
        "bjorn and cafe": "Bjørn & Café",
        "downtown w": "Downtown West",
        "downtown": "Downtown",
    }
    assert {typed: enter(typed) for typed in meant} == meant
    for typed in ("atlantis", "?"):
        assert enter(typed) == "Downtown" and tab.text(".miss") == "No such neighborhood"
    assert enter("Mount Vernon") == enter("down") and tab.text(".miss") == "2 names fit. Pick one."
    tab.click("[role=option] >> text=Downtown West")
    assert tab.text(".table-card h2") == "Downtown West" and tab.count("[role=option]") == 0
    tab.page.fill(FIND, "down")
    for key in ("ArrowUp", "ArrowDown", "Enter"):
        tab.page.press(FIND, key)
    assert tab.page.evaluate("slicewise.view.get('region')") == "Downtown"


def test_find_fetches_many_names_once_and_shows_a_few(address, visit):
    tab, fetched = visit(address), []

    def many_names(route):
        fetched.append(route.request.url)
        route.fulfill(json=[[str(code), f"Tract {code}"] for code in range(85_000)])

    tab.page.route("**/regions.json*", many_names)
    assert "Mount Vernon" not in tab.page.inner_html(".toolbar")
    for typed, said in {"tract": "85,000 names fit. Pick one, or type more.", "tract 8499": "names fit"}.items():
        tab.page.fill(FIND, typed)
        tab.settle()
        assert said in tab.text(".miss") and tab.count("[role=option]") == 8
    assert tab.text("[role=option]") == "Tract 8499" and len(fetched) == 1


def test_number_boxes_step_as_their_sliders_and_reset_resets(address, visit):
    tab = visit(address + "tune")
    tab.page.press(FT, "ArrowUp")
    tab.settle()
    assert tab.query == {"ft": "0.055"}
    for typed, query in [("0.0123", {"ft": "0.0123"}), ("5", {}), ("", {})]:
        tab.page.fill(FT, typed)
        tab.page.press(FT, "Enter")
        tab.settle()
        assert tab.query == query
        tab.click("text=Reset parameters")
        assert tab.query == {} and tab.page.input_value(FT) == "0.05"
    # Reset comes while the thumb has not yet rested.
    tab.page.evaluate("""() => {
        const slider = document.querySelector("[name=ft-slider]");
        slider.value = 0.2;
        slider.dispatchEvent(new Event("input"));
        document.querySelector(".toolbar [data-set]").click();
    }""")
    tab.page.wait_for_timeout(400)
    assert tab.query == {} and tab.page.input_value(FT) == "0.05"

    tab.page.click(".popover summary")
    tab.page.focus(".popover .notices")
    tab.page.keyboard.press("Escape")
    assert tab.count(".popover[open]") == 0 and tab.count(".popover summary:focus") == 1


def test_a_request_that_hangs_ends_in_a_failure(address, visit):
    tab = visit(address)
    tab.page.evaluate(IMPATIENT)
    tab.page.route("**/panel/headline*", lambda route: None, times=1)
    tab.click("button[name=epsilon][value='1']")
    assert "has not answered for a minute" in tab.text(".toast") and tab.count("#headline[data-outdated]") == 1
    tab.page.evaluate("() => { window.setTimeout = patient; }")
    tab.click(TRY_AGAIN)
    assert "at ε 1 " in tab.text("h1") and tab.count(".toast, [data-outdated]") == 0


def test_on_a_phone_find_shows_its_result_and_charts_let_the_page_scroll(address, browser):
    tab = Tab(browser.new_context(has_touch=True), address, 390, 700)
    with tab.page.context:
        tab.page.tap(FIND)
        tab.page.keyboard.type("vern")
        tab.page.tap("[role=option]")
        tab.settle()
        heading = tab.page.locator(".pies-card h2")
        assert heading.inner_text().startswith("Mount Vernon") and 0 <= heading.bounding_box()["y"] < 600

        tab.page.locator("#by-size .chart").last.evaluate("(chart) => chart.scrollIntoView({ block: 'center' })")
        before, finger = tab.page.evaluate("scrollY"), tab.page.context.new_cdp_session(tab.page)
        for kind, y in [("touchStart", 350), *(("touchMove", y) for y in range(330, 230, -20))]:
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 200, "y": y}]})
        tab.page.wait_for_timeout(200)
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        tab.settle()
        assert tab.page.evaluate("scrollY") > before + 50

        tab.page.locator("#by-size .scatter .point").first.tap(force=True)
        tab.settle()
        assert "period" in tab.query and tab.faults == []
