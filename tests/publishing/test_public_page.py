"""A release's public page, as a resident uses it."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe

import visualizer as sw
from tests.support import squares
from visualizer.model.atlas import Atlas
from visualizer.model.axes import axis_of_periods
from visualizer.publishing import page_words
from visualizer.publishing.page import public_page
from visualizer.publishing.release import Release
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.plan import Entry, Listing, Plan

WARDS = ("Harbour", "Mill Park", "Old Town")
TYPES = ("Fire", "Noise", "Theft")
COUNTS = [
    [[10, 20, 70], [0, 150, 50]],
    [[0, 0, 0], [0, 1, 0]],
    [[400, 300, 500], [400, 300, 505]],
]


def release_of(counts=COUNTS, regions=WARDS, types=TYPES, atlas=None, **changes):
    """Each count has a margin of 3, and each total of 8."""
    counts = np.array(counts)
    listings = [
        Listing(noun, tuple(entry if isinstance(entry, Entry) else Entry(entry) for entry in entries))
        for noun, entries in (("ward", regions), ("type", types))
    ]
    plan = replace(Plan(DataOptions(), *listings, "month", "adaptive", 1, 2), **changes)
    periods = axis_of_periods([f"2024-{month + 1:02}" for month in range(counts.shape[1])])
    margins = np.full(counts.shape, 3), np.full(counts.shape[:2], 8)
    return Release(
        plan,
        plan.regions.grouped.axis,
        periods,
        plan.types.grouped.axis,
        counts,
        *margins,
        plan.epsilon,
        atlas or Atlas(),
    )


@pytest.fixture(scope="module")
def atlas(tmp_path_factory):
    shapes = tmp_path_factory.mktemp("map") / "wards.geojson"
    shapes.write_text(json.dumps(squares(*WARDS)))
    records = pd.DataFrame({"region": WARDS, "year": 2024, "month": 1, "Fire": 1, "Noise": 2})
    return sw.open(records, boundaries=shapes).atlas


@pytest.fixture
def publish(visit, tmp_path):
    def open_page(release, width=1440):
        (tmp_path / "index.html").write_text(public_page(release), "utf-8")
        return visit((tmp_path / "index.html").as_uri(), width)

    return open_page


def find(tab, text):
    tab.page.fill("#find input", text)
    tab.page.press("#find input", "Enter")
    tab.settle()


def check_access(tab):
    assert [
        (fault["id"], fault["nodes"][0]["html"][:200]) for fault in Axe().run(tab.page).response["violations"]
    ] == []
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_resident_finds_their_ward_and_reads_it(publish, atlas):
    tab = publish(release_of(atlas=atlas))
    assert tab.text("h1") == "Records by ward and month"
    assert tab.text("#places") == " ".join(WARDS)
    check_access(tab)

    find(tab, "harb")
    assert (tab.text("#place-name"), tab.text("#headline")) == ("Harbour", "About 200 records in February 2024")
    assert tab.text("#range") == "Give or take 8, so likely 192 to 208."
    assert tab.rows("#slices") == [["Noise", "75%", "150", "147 to 153"], ["Theft", "25%", "50", "47 to 53"]]
    assert tab.rows("#trend-table") == [["January 2024", "100", "92 to 108"], ["February 2024", "200", "192 to 208"]]
    assert tab.text("#trend-sentence").endswith("(200). Lowest: January 2024 (100). Their ranges do not overlap.")
    assert tab.count(".caution:visible") == 0
    assert [label for label, region in tab.regions().items() if region["selected"]] == ["Harbour"]
    # Clockwise from the top, the larger slice takes three quarters, and leaves the upper left to the other.
    inside = "(wedges) => wedges.map((w) => [[-40, 40], [-40, -40]].map((at) => w.isPointInFill(new DOMPoint(...at))))"
    assert tab.page.locator("#pie path").evaluate_all(inside) == [[True, False], [False, True]]
    noise, theft = (wedge.get_attribute("fill") for wedge in tab.page.locator("#pie path").all())

    tab.click("#trend .column")
    assert tab.page.input_value("select[name=period]") == "2024-01"
    assert [wedge.get_attribute("fill") for wedge in tab.page.locator("#pie path").all()][:2] == [theft, noise]
    tab.click("#slices >> text=Fire")
    assert tab.page.evaluate("document.activeElement.value") == "Fire"
    assert tab.text("#headline") == "About 10 records of Fire in January 2024"
    assert tab.regions()["Old Town"]["caption"] == "About 400, likely 397 to 403"

    tab.choose("type", "")
    tab.click_region("Old Town")
    assert tab.text("#trend-sentence").endswith("Their ranges overlap, so the difference may be noise alone.")
    tab.page.reload()
    tab.settle()
    assert tab.text("#headline") == "About 1,200 records in January 2024"
    tab.page.go_back()
    tab.settle()
    assert tab.text("#place-name") == "Harbour"
    tab.click("nav >> text=Download")
    assert "region=Harbour" in tab.page.url
    links = [link.get_attribute("href") for link in tab.page.locator("a[download]").all()]
    assert links == ["counts.csv", "totals.csv", "release.json"]


def test_on_a_phone_small_numbers_come_with_cautions(publish, atlas):
    tab = publish(release_of(atlas=atlas), 390)
    tab.click("#places >> text=Mill Park")
    assert 0 < tab.page.locator("#headline").bounding_box()["y"] < 800
    assert tab.text("#headline") == "About 1 record in February 2024"
    assert tab.text("#range") == "Give or take 8, so likely 0 to 9."
    assert tab.text("#caution") == "The true number could be 0."
    assert tab.text("#pie-caution").startswith("This pie is rough")
    tab.page.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
    check_access(tab)
    tab.choose("period", "2024-01")
    assert (tab.count("#pie path"), tab.text("#pie-title")) == (0, "There is no pie, since every estimate is 0.")
    tab.choose("type", "Fire")
    assert tab.text("#trend-sentence").startswith("The estimate is the same throughout.")
    tab.click("#all-places")
    assert tab.page.is_visible("#places")


def test_without_a_map_a_merged_ward_is_found_by_its_own_name_and_labels_stay_text(publish):
    markup = "</script><img src=x onerror=alert(1)>&amp;{{ 7*7 }}#=%"
    regions = (Entry("1", "Harbour", group=markup), Entry("2", "Mill Park", group=markup), Entry("3", "Old Town"))
    types = (markup, Entry("Flood", group="Rare"), Entry(f"{markup}!", group="Rare"))
    tab = publish(release_of([[[50, 50], [50, 50], [60, 60]]] * 2, regions, types, title=markup), 390)
    assert tab.text("#places") == "Harbour Mill Park Old Town"
    find(tab, "mill park")
    assert (tab.page.title(), tab.text("h1"), tab.text("#place-name")) == (markup,) * 3
    assert tab.text("#members") == "Counted together: Harbour, Mill Park."
    assert {row[0] for row in tab.rows("#slices")} == {markup, "Rare"}
    tab.choose("type", markup)
    assert tab.text("#trend-title") == f"{markup}, month by month"
    assert "Highest: March 2024 (60). Lowest: January 2024 and 1 more (50)." in tab.text("#trend-sentence")
    assert f"Rare: Flood; {markup}!" in tab.page.text_content("#accuracy")
    assert tab.count("img, canvas") == 0


def test_one_region_and_one_period_need_no_choosing(publish):
    tab = publish(release_of([[range(10, 110, 10)]], ["Town"], list("ABCDEFGHIJ")))
    assert tab.text("#headline") == "About 550 records"
    assert tab.count("#find, #trend, select[name=period]") == 0
    assert tab.rows("#slices")[-2:] == [["C", "5%", "30", "27 to 33"], ["All remaining types", "5%", "30", "–"]]
    assert tab.rows("#every-type")[-1] == ["A", "2%", "10", "7 to 13"]


def test_the_page_is_light_and_holds_no_path_or_notice(atlas):
    page = public_page(release_of(atlas=atlas))
    assert len(page) < 150_000
    noted = replace(atlas, notices=("A notice",), without_data=("A",), without_shape=("B",), key="C")
    reading = DataOptions(boundaries="/home/analyst/wards.geojson")
    assert public_page(release_of(atlas=noted, reading=reading, public_data="/home/analyst/2023.csv")) == page


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ("Only the total was measured", {"mechanism": "public-prior"}),
        ("changes within a year do not show", {"mechanism": "pooled"}),
        ("The estimates are smoothed", {"mechanism": "shrinkage"}),
        ("the margins do not allow for them", {"reading": DataOptions(person="Caller")}),
        ("all but certain", {"epsilon": 10}),
    ],
)
def test_a_caveat_stands_only_where_it_holds(words, changes):
    assert words in public_page(release_of(**changes))
    assert words not in public_page(release_of(mechanism="laplace"))


def test_the_notes_give_this_release_s_own_figures(atlas):
    assert "is 200, give or take 8. So its likely range is 192 to 208." in page_words.accuracy(release_of())[0]
    assert "at most 74% sure" in " ".join(page_words.privacy(release_of()))
    for person, is_said in ((None, True), ("Caller", False)):
        words = page_words.privacy(release_of(reading=DataOptions(person=person)))
        assert words[-1].endswith("Someone with more than 2 records is protected less.") == is_said
    assert "Not on the map" not in page_words.map_footnote(release_of(atlas=atlas))
    assert "Grey" not in page_words.map_footnote(release_of(atlas=atlas))
    partial = page_words.map_footnote(release_of(atlas=replace(atlas, drawn=(0, 1))))
    assert partial.endswith("Not on the map, but found by name: Old Town. Grey areas have no numbers.")


def test_the_scope_counts_regions_only_when_there_are_several():
    assert page_words.scope(release_of(np.ones((2, 2, 2)), "AB", "xy")) == "2 wards · January 2024 to February 2024"
    assert page_words.scope(release_of(np.ones((1, 1, 2)), "A", "xy")) == "January 2024"
