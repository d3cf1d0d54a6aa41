"""Assess, Compare, Tune and Benchmark, as a user works them."""

import json
from pathlib import Path

import pytest

import visualizer as sw
from tests.support import SUBMISSION, TRUTH, serving, squares


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    contents = {
        "truth.csv": TRUTH,
        "noisy.csv": SUBMISSION,
        "exact.csv": TRUTH,
        "map.json": json.dumps(squares("Old Town", "New Bay")),
    }
    for name, content in contents.items():
        (folder / name).write_text(content.replace("Fire", "</script><b>Fire"))
    return [folder / name for name in contents]


@pytest.fixture(scope="module")
def app(files):
    with serving(*files[:3], "--boundaries", files[3]) as address:
        yield address


def type_in(tab, name, value):
    tab.page.fill(f"input[name={name}]", value)
    tab.page.keyboard.press("Enter")
    tab.settle()


def test_assess(visit, app):
    tab = visit(app)
    assert "a random sample of" in tab.text("#standing")
    tab.click("nav >> text=Assess")
    assert tab.text("h1").startswith("50% of segments are faithful in noisy at ε 1: 2 of 4")
    type_in(tab, "trust", "0.5")
    assert "25% total off" in tab.text("#verdict-counts")
    type_in(tab, "tolerance", "0.5")
    assert tab.text("h1").startswith("75% of") and tab.query == {"trust": "0.5", "tolerance": "0.5"}
    tab.page.focus("input[name=trust-slider]")
    tab.page.keyboard.press("End")
    tab.settle()
    assert tab.text("h1").startswith("25% of")
    tab.click(".largest_slice summary")
    tab.click(".largest_slice td button")
    assert tab.text(".pies-card h2") == "Old Town, January 2019"


def test_compare(visit, app):
    tab = visit(app + "compare?period=2019-01")
    assert [row[0] for row in tab.rows("#ranking")] == ["1. exact", "2. noisy at ε 1"]
    tab.click_region("Old Town")
    tab.choose("a", "noisy@1")
    tab.choose("b", "exact")
    assert tab.pies() == [[60, 40], [40, 60], [60, 40]]
    tab.click("#ranking td button")
    assert tab.pies() == [[60, 40], [60, 40], [40, 60]] and "exact wins 3 segments, loses 0" in tab.text(
        "#pair-headline"
    )


def test_tune_is_honoured_by_every_page(visit, app, files):
    tab = visit(app + "tune")
    type_in(tab, "bp", "0")
    mean = f"{sw.score(*files[:2], bias_penalty=0).mean:.3f}"
    assert mean in tab.text("h1")
    tab.click("text=Run the experiments")
    assert tab.count("#experiments .chart") == 8
    for page in ("Explore", "Assess", "Compare"):
        tab.click(f"nav >> text={page}")
        assert mean in tab.text("main")
    tab.click("text=other parameters")
    tab.click("text=Reset parameters")
    assert mean not in tab.text("h1") and "bp" not in tab.query


def test_the_report_opens_from_a_file(visit, app, tmp_path):
    tab = visit(app + "assess")
    with tab.page.expect_download() as download:
        tab.page.click("text=Save report")
    download.value.save_as(tmp_path / "report.html")
    report = visit((tmp_path / "report.html").as_uri())
    assert report.text(".problem").startswith("Confidential") and len(report.regions()) == 2
    report.click_region("New Bay")
    report.click(".periods >> text=Jan")
    assert report.pies() == [[19, 1], [19, 7]] and "</script><b>Fire is invented" in report.text(".sentence")
    assert "−0.200" in report.text(".step.mpp")
    report.page.select_option("#pickers select[name=run]", "1")
    report.click("button[value=verdict]")
    assert report.pies() == [[19, 1], [19, 1]] and report.text("#map .keys") == "Faithful"


def test_watch(visit, write):
    with serving(write("truth.csv", TRUTH), write("noisy.csv", SUBMISSION), "--watch") as address:
        tab = visit(address)
        before, comparing = tab.text("h1"), visit(address + "compare")
        Path("noisy.csv").write_text(SUBMISSION[:90])
        tab.page.wait_for_selector("#news >> text=cannot be read")
        assert tab.text("h1") == before
        Path("noisy.csv").write_text(SUBMISSION.replace("40,60", "60,40"))
        tab.page.wait_for_selector("#news >> text=was saved again")
        tab.settle()
        assert tab.text("h1") != before
        tab.click("text=Compare the two versions")
        assert "noisy at ε 1 wins 1 segment, loses 0" in tab.text("#pair-headline")
        comparing.page.wait_for_selector("#pair-headline >> text=(previous)")
        comparing.settle()
        for watching in (tab, comparing):
            watching.page.goto("about:blank")


def test_benchmark_of_maps(visit, app, tmp_path):
    tab = visit(app + "benchmark")
    assert "is not private" in tab.text(".caution")
    tab.click("text=Run the benchmark")
    rows = tab.rows("#benchmark-results")
    assert len(rows) == 12
    with tab.page.expect_download() as download:
        tab.page.click("text=Save results")
    download.value.save_as(tmp_path / "saved.json")
    tab.click("td >> text=pooled")
    assert tab.text("h1").startswith("pooled (benchmark) at ε 1 scores")
    other = visit(app + "benchmark")
    assert other.count("td") == 0
    other.upload("results", tmp_path / "saved.json")
    assert other.rows("#benchmark-results") == rows


def test_benchmark_of_histograms(visit, app):
    tab = visit(app + "benchmark?bench=ranges&trials=100")
    tab.page.click("text=Run the benchmark")
    tab.page.wait_for_selector("progress[aria-label='Running the grid']")
    tab.page.click("text=Cancel")
    tab.settle()
    assert tab.text("h1").startswith("Which algorithm")
    for name, value in (("trials", "2"), ("scales", "1000")):
        type_in(tab, name, value)
    tab.click("text=Run the benchmark")
    assert "overall" in tab.text("h1") and tab.count("#benchmark-results .chart") == 4
    for domain in ("256", "32x32"):
        tab.choose("domain", domain)
        area = tab.page.locator("#benchmark-preview .nsewdrag").first
        area.scroll_into_view_if_needed()
        box = area.bounding_box()
        tab.page.mouse.move(box["x"] + 1, box["y"] + 1)
        tab.page.mouse.down()
        tab.page.mouse.move(box["x"] + box["width"] + 9, box["y"] + box["height"] + 9, steps=5)
        tab.page.mouse.up()
        tab.settle()
        assert tab.query["range"] in ("0-255", "0-31,0-31") and "holds 10,000 records" in tab.text(
            "#benchmark-preview .sentence"
        )
