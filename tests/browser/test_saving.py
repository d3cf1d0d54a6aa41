"""Every chart saves as SVG and PNG, and every table as CSV. `visit` fails a test on any outside request."""

import csv
import io
import struct
from xml.etree import ElementTree

import pytest

from tests.support import SUBMISSION, TRUTH, serving
from visualizer.app.pages import PAGES

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = "=1+1 <b>&é"
# Found by what is drawn, and not by the marks that the menu goes by.
PICTURES = ".js-plotly-plot, .map-drawing, .breakdown"


def saved(tab, button):
    """The name and the bytes of a button's file. Its menu stays shut, which spares scrolling and painting."""
    # Chromium drops all but ten of a page's downloads in one second.
    tab.page.wait_for_timeout(110)
    with tab.page.expect_download() as download:
        button.dispatch_event("click")
    return download.value.suggested_filename, download.value.path().read_bytes()


def fill_menus(tab):
    tab.page.evaluate("document.querySelectorAll('.save summary').forEach((menu) => (menu.click(), menu.click()))")


def save(tab, label):
    fill_menus(tab)
    return saved(tab, tab.page.locator(f'.save [aria-label="{label}"]'))


def words_in(picture):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]


def rows_in(table):
    return list(csv.DictReader(io.StringIO(table.decode())))


@pytest.fixture(scope="module")
def small_app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saving")
    for name, content in {"truth": TRUTH, "mine": SUBMISSION, "exact": TRUTH}.items():
        (folder / f"{name}.csv").write_text(content.replace("Theft", HOSTILE), encoding="utf-8")
    with serving("truth.csv", "mine.csv", "exact.csv", cwd=folder) as address:
        yield address


def test_every_chart_and_table_of_every_page_can_be_saved(visit, small_app):
    tab = visit(small_app + "?trials=2&records=1")
    for page in PAGES:
        tab.click(f'nav a:text-is("{page.title}")')
        if start := {"/benchmark": "Run the benchmark", "/plan": "Find the options"}.get(page.path):
            tab.click(f"text={start}")
        check_every_download(tab)


def check_every_download(tab):
    fill_menus(tab)
    offered = {kind: tab.page.locator(f'.save button:text-is("{kind}")').all() for kind in ("SVG", "PNG", "CSV")}
    assert len(offered["SVG"]) == len(offered["PNG"]) == tab.count(PICTURES)
    # The Data page lays out its form of roles as a table, which holds no results to save.
    assert len(offered["CSV"]) == tab.count("table:not(.roles)")
    files = [saved(tab, button) for button in offered["SVG"] + offered["CSV"]]
    assert len(dict(files)) == len(files) > 0
    for name, content in files:
        assert len(words_in(content)) > 2 if name.endswith(".svg") else rows_in(content), name


def test_pictures_stand_alone(visit, small_app):
    tab = visit(small_app + "?region=Old+Town&period=2019-01&ft=0.04", 390)

    name, picture = save(tab, "Score by neighborhood as SVG")
    assert name == "mine-epsilon-1-january-2019-ft-0.04-score-by-neighborhood.svg"
    words = words_in(picture)
    assert words[:2] == ["Score by neighborhood", "January 2019."]
    assert {"Old Town", "0 worst", "1 best", "mine at ε 1 · Data: truth · January 2019 · FT 0.04"} <= set(words)
    fills = {path.get("fill") for path in ElementTree.fromstring(picture).iter(f"{SVG}path")}
    assert fills == {region["colour"] for region in tab.regions().values()}

    name, picture = save(tab, "Pies as SVG")
    assert name == "mine-epsilon-1-ft-0.04-old-town-january-2019-pies.svg"
    words = words_in(picture)
    assert words[words.index(HOSTILE) :][:5] == [HOSTILE, "60%", "60", "40%", "40"]
    assert picture.count(b'class="slice"') == 4

    words = words_in(save(tab, "Breakdown as SVG")[1])
    assert words[words.index("Score") + 1] == tab.text(".step.score b")
    assert {"The pie differs (JSD)", "Jan", "Feb"} <= set(words_in(save(tab, "Points lost by month as SVG")[1]))

    name, pixels = save(tab, "Points lost by month as PNG")
    assert name == "mine-epsilon-1-all-months-ft-0.04-points-lost-by-month.png"
    assert pixels.startswith(b"\x89PNG") and struct.unpack(">I", pixels[16:20]) == (3 * 808,)
    colours = """async (bytes) => {
        const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context.drawImage(image, 0, 0);
        return [...new Set(new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer))];
    }"""
    found = [struct.pack("<I", colour).hex() for colour in tab.page.evaluate(colours, list(pixels))]
    assert found[0] == "ffffffff" and "e0962fff" in found


def test_the_keyboard_saves_a_table_of_the_chosen_pair(visit, small_app):
    tab = visit(small_app + "compare?region=New+Bay&period=2019-01")
    tab.page.locator(".pies-card .save summary").focus()
    with tab.page.expect_download() as download:
        for key in ("Enter", "Tab", "Tab", "Tab", "Enter"):
            tab.page.keyboard.press(key)
    assert download.value.suggested_filename == "exact-vs-mine-epsilon-1-new-bay-january-2019-slices.csv"
    rows = {row["Record type"]: row for row in rows_in(download.value.path().read_bytes())}
    assert set(rows) == {f"'{HOSTILE}", "Noise", "Fire"}
    assert float(rows["Fire"]["Published share of pie (mine at ε 1)"]) == 7 / 26
    assert tab.page.evaluate("document.activeElement.matches('.save:not([open]) summary')")
