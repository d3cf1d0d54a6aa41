"""Every page is free of serious accessibility faults, and fits the screen."""

import pytest
from axe_playwright_python.sync_playwright import Axe

import visualizer as sw
from tests.support import SUBMISSION, TRUTH, Tab
from visualizer.app.pages import PAGES

PATHS = [*(page.path[1:] for page in PAGES if page.path not in ("/tune", "/benchmark")), "tune?experiments=on"]

TOO_WIDE = """[...document.querySelectorAll("[data-widget=table] .scroll")]
    .filter((frame) => frame.scrollWidth > frame.clientWidth).map((frame) => frame.ariaLabel)"""


def check(tab):
    found = Axe().run(tab.page).response["violations"]
    assert [
        (fault["id"], fault["nodes"][0]["html"][:200]) for fault in found if fault["impact"] in ("serious", "critical")
    ] == []
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert tab.page.evaluate(TOO_WIDE) == []


@pytest.mark.parametrize("width", [1440, 390])
@pytest.mark.parametrize("path", PATHS)
def test_a_page(visit, sample_app, path, width):
    tab = visit(sample_app + path, width)
    assert tab.count(".problem") == 0
    check(tab)


@pytest.mark.parametrize("path", ["benchmark", "benchmark?bench=ranges&trials=2"])
def test_a_benchmarks_results(visit, sample_app, path):
    narrow = visit(sample_app + path, 390)
    narrow.click("text=Run the benchmark")
    for tab in (narrow, Tab(narrow.page.context, sample_app + path, 1440, 900)):
        assert tab.count(".problem") == 0 < tab.count("#benchmark-results td")
        check(tab)
        assert tab.faults == []


@pytest.mark.parametrize("width", [1440, 390])
def test_the_report(visit, write, tmp_path, width):
    sw.write_report(write("t.csv", TRUTH), write("s.csv", SUBMISSION), "t.csv", output="r.html")
    check(visit((tmp_path / "r.html").as_uri(), width))


def test_the_keyboard_reaches_every_page(visit, sample_app):
    tab = visit(sample_app)
    for title in ("Assess", "Compare", "Tune", "Benchmark", "Data", "Explore"):
        for _ in range(12):
            tab.page.keyboard.press("Shift+Tab" if tab.page.url != sample_app else "Tab")
            if tab.page.evaluate("document.activeElement.textContent") == title:
                break
        tab.page.keyboard.press("Enter")
        tab.settle()
        assert tab.text("nav [aria-current=page]") == title
        assert tab.page.evaluate("document.activeElement.tagName") == "MAIN"
