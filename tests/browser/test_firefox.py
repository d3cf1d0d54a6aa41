"""In Firefox too, every page opens, maps and pies draw, and a click selects."""

import json
from pathlib import Path

import pytest

import visualizer as sw
from tests.browser.firefox import running_firefox
from tests.publishing.town import COMMAND, write_town
from tests.support import PRINTED, SUBMISSION, TRUTH, serving, squares
from visualizer.app.pages import PAGES

# The colour of the top canvas that is opaque at a point of the screen.
PAINTED = """(node, [x, y]) => [...node.querySelectorAll("canvas")].map((canvas) => {
    const box = canvas.getBoundingClientRect(), scale = canvas.width / box.width;
    return [...canvas.getContext("2d").getImageData((x - box.x) * scale, (y - box.y) * scale, 1, 1).data];
}).findLast((pixel) => pixel[3] === 255)?.slice(0, 3)"""
CHANNELS = """(colour) => {
    const pen = document.createElement("canvas").getContext("2d");
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}"""


@pytest.fixture(scope="module")
def firefox():
    with running_firefox() as tab:
        yield tab


@pytest.fixture
def tab(firefox):
    """The test fails on an error in the console."""
    firefox.faults.clear()
    yield firefox
    assert firefox.faults == []


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    shapes = json.dumps(squares("Old Town", "New Bay"))
    contents = {"truth.csv": TRUTH, "noisy.csv": SUBMISSION, "exact.csv": TRUTH, "map.json": shapes}
    for name, content in contents.items():
        (folder / name).write_text(content)
    return [folder / name for name in contents]


@pytest.fixture(scope="module")
def app(firefox, files):
    with serving(*files[:3], "--boundaries", files[3]) as address:
        firefox.driver.get(PRINTED[address])
        yield address.rstrip("/")
        firefox.driver.get("about:blank")


def check_map(tab, label):
    """The region is painted in its colour, and a click selects it."""
    region = tab.region(label)
    painted = tab.evaluate(PAINTED, tab.all("[data-widget=map]")[-1], region["point"])
    assert painted == tab.evaluate(CHANNELS, region["colour"]) and not region["selected"]
    tab.click_region(label)
    assert tab.region(label)["selected"]


def wedges(tab, selector):
    return sum(min(wedge.size.values()) > 10 for wedge in tab.all(selector))


@pytest.mark.parametrize("path", [page.path for page in PAGES])
def test_a_page_opens(tab, app, path):
    tab.open(app + path)
    assert tab.text("h1") and not tab.all(".problem, .toast")
    assert tab.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


def test_explore(tab, app):
    tab.open(app + "/?submission=noisy&region=New Bay&period=2019-01")
    check_map(tab, "Old Town")
    assert tab.text(".pies-card h2") == "Old Town, January 2019" and wedges(tab, ".pies .slice path") == 4


def test_the_report(tab, files, tmp_path):
    sw.write_report(*files[:2], boundaries=files[3], output=tmp_path / "report.html")
    tab.open((tmp_path / "report.html").as_uri())
    label = "New Bay" if tab.region("Old Town")["selected"] else "Old Town"
    check_map(tab, label)
    assert tab.text(".pies-card h2").startswith(label) and wedges(tab, ".pies .slice path") >= 2


def test_the_public_page(tab, write, cli):
    write_town()
    assert cli(*COMMAND).code == 0
    tab.open(Path("out/index.html").resolve().as_uri())
    check_map(tab, "Park")
    assert "The Park" in tab.text("#place-name") and wedges(tab, "#pie path") >= 2
