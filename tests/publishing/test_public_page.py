"""A release's public page, as a resident uses it."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe

import visualizer as sw
from tests.publishing.pages import COUNTS, WARDS, release_of
from tests.support import squares
from visualizer.maps.merging import merge_shapes
from visualizer.publishing import page_words
from visualizer.publishing.page import public_page
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.plan import Entry, Listing

HOLDS = "Such a range holds the true number at least 9 times in 10."


@pytest.fixture(scope="module")
def atlas(tmp_path_factory):
    shapes = tmp_path_factory.mktemp("map") / "wards.geojson"
    shapes.write_text(json.dumps(squares(*WARDS)))
    records = pd.DataFrame({"region": WARDS, "year": 2024, "month": 1, "Fire": 1, "Noise": 2})
    return sw.open(records, boundaries=shapes).atlas


@pytest.fixture
def publish(visit, tmp_path):
    def open_page(release, width=1440, link=""):
        (tmp_path / "index.html").write_text(public_page(release), "utf-8")
        return visit((tmp_path / "index.html").as_uri() + link, width, 900 if width > 600 else 664)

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
    assert (tab.text("#place-name"), tab.text("#headline")) == (
        "All wards",
        "About 2,706 records in 2024, January to February",
    )
    assert tab.rows("#trend-table") == [
        ["January 2024", "1,300", "1,290 to 1,310"],
        ["February 2024", "1,406", "1,396 to 1,416"],
    ]
    assert tab.rows("#slices")[0] == ["Theft", "42%", "1,125", "1,117 to 1,133"]
    assert tab.regions()["Harbour"]["caption"] == "About 300, likely 292 to 308"
    check_access(tab)

    tab.choose("period", "2024-02")
    find(tab, "harb")
    assert (tab.text("#place-name"), tab.text("#headline")) == ("Harbour", "About 200 records in February 2024")
    assert tab.text("#range") == f"Likely 194 to 206. {HOLDS}"
    assert tab.rows("#slices") == [["Noise", "75%", "150", "147 to 153"], ["Theft", "25%", "50", "47 to 53"]]
    assert tab.rows("#trend-table") == [["January 2024", "100", "94 to 106"], ["February 2024", "200", "194 to 206"]]
    assert tab.text("#trend-sentence").endswith("(100). Noise alone is unlikely to explain the difference.")
    assert tab.count(".caution:visible, .origin, #instead:visible, #pie-marks:visible, .modelled") == 0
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
    assert tab.text("#trend-sentence") == "The ups and downs may be noise alone."
    tab.page.reload()
    tab.settle()
    assert tab.text("#headline") == "About 1,200 records in January 2024"
    tab.page.go_back()
    tab.settle()
    assert tab.text("#place-name") == "Harbour"
    tab.click("nav >> text=Download")
    assert "region=Harbour" in tab.page.url
    links = [link.get_attribute("href") for link in tab.page.locator("a[download]").all()]
    assert links == ["counts.csv", "totals.csv", "measurements.csv", "release.json"]


def test_on_a_phone_small_numbers_come_with_cautions(publish, atlas):
    tab = publish(release_of(atlas=atlas), 390, "#period=2024-02")
    tab.click("#places >> text=Mill Park")
    assert 0 < tab.page.locator("#headline").bounding_box()["y"] < 300
    assert tab.text("#headline") == "About 1 record in February 2024"
    assert tab.text("#range") == f"Likely 0 to 7. {HOLDS}"
    assert tab.text("#caution") == "The true number could be 0."
    assert tab.text("#pie-caution").startswith("This pie is rough")
    tab.page.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
    check_access(tab)
    tab.choose("period", "2024-01")
    assert (tab.count("#pie path"), tab.text("#pie-title")) == (0, "There is no pie, since every estimate is 0.")
    tab.choose("type", "Fire")
    assert tab.text("#trend-sentence").startswith("The estimate is the same throughout.")
    tab.click("#all-places")
    assert tab.text("#place-name") == "All wards"
    assert not tab.page.is_visible("#all-places")


def test_without_a_map_a_merged_ward_is_found_by_its_own_name_and_labels_stay_text(publish):
    markup = "</script><img src=x onerror=alert(1)>&amp;{{ 7*7 }}#=%"
    regions = (Entry("1", "Harbour", group=markup), Entry("2", "Mill Park", group=markup), Entry("3", "Old Town"))
    types = (markup, Entry("Flood", group="Rare"), Entry(f"{markup}!", group="Rare"))
    tab = publish(
        release_of(
            [[[50, 50], [50, 50], [90, 90]]] * 2, regions, types, title=markup, publisher=markup, description=markup
        ),
        390,
    )
    assert tab.text("#places") == "Harbour Mill Park Old Town"
    find(tab, "mill park")
    assert (tab.page.title(), tab.text("h1"), tab.text("#place-name")) == (markup,) * 3
    assert tab.text(".description") == markup
    assert tab.text(".lede").startswith(f"Published by {markup}.")
    assert tab.text("#members") == "Counted together: Harbour, Mill Park."
    assert {row[0] for row in tab.rows("#slices")} == {markup, "Rare"}
    tab.choose("type", markup)
    assert tab.text("#trend-title") == f"{markup}, month by month"
    assert "Highest estimate: March 2024 (90). Lowest: January 2024 and 1 more (50)." in tab.text("#trend-sentence")
    assert f"Rare: Flood; {markup}!" in tab.page.text_content("#counted")
    assert tab.count("img, canvas") == 0


def test_one_region_and_one_period_need_no_choosing(publish):
    tab = publish(release_of([[range(10, 110, 10)]], ["Town"], list("ABCDEFGHIJ")))
    assert tab.text("#headline") == "About 550 records"
    assert tab.count("#find, #trend, #all-places:visible, select[name=period]") == 0
    assert tab.rows("#slices")[-2:] == [["C", "5%", "30", "27 to 33"], ["All remaining types", "5%", "30", "–"]]
    assert tab.rows("#every-type")[-1] == ["A", "2%", "10", "7 to 13"]


def test_the_page_is_light_and_holds_no_path_or_notice(atlas):
    page = public_page(release_of(atlas=atlas))
    assert len(page) < 150_000
    noted = replace(atlas, notices=("A notice",), without_data=("A",), without_shape=("B",), key="C")
    reading = DataOptions(boundaries="/home/analyst/wards.geojson")
    assert public_page(release_of(atlas=noted, reading=reading, public_data="/home/analyst/2023.csv")) == page


def test_a_type_that_was_measured_by_year_leads_with_its_year_and_has_no_trend(publish, atlas):
    counts = [[[50, 5, 100 * ward]] * 5 for ward in (1, 2, 3)]
    months = ["2023-11", "2023-12", "2024-01", "2024-02", "2024-03"]
    tab = publish(
        release_of(counts, atlas=atlas, periods=months, yearly=[0]), 390, "#region=Harbour&period=2024-02&type=Fire"
    )
    assert tab.text("#headline") == "About 150 records of Fire in 2024, January to March"
    assert tab.text("#range").startswith("Likely 147 to 153.")
    assert (
        tab.text("#instead") == "February 2024 was not measured by itself. Its share: 50 (modelled), likely 0 to 153."
    )
    assert tab.text("#trend-sentence") == "This was not measured month by month, so there is no trend to draw."
    assert tab.count("#trend svg") == 0
    assert [row[1:] for row in tab.rows("#trend-sums")] == [["100", "97 to 103"], ["150", "147 to 153"]]
    assert [row[2] for row in tab.rows("#slices")] == ["100", "50*", "5"]
    assert tab.page.is_visible("#pie-marks")
    assert "February 2024 · modelled" in tab.text("#map")
    assert tab.regions()["Harbour"]["caption"] == "About 50 (modelled), likely 0 to 153"
    assert tab.text("#map-caution").startswith("Do not read much into these colours")
    check_access(tab)

    tab.choose("type", "Theft")
    assert tab.count("#trend svg") == 1
    assert tab.count("#map-caution:visible, #instead:visible, #trend-sums table, .modelled") == 0
    assert "modelled" not in tab.text("#map")

    tab.choose("type", "")
    assert tab.text("#headline") == "About 155 records in February 2024 partly modelled"
    assert tab.text("#range").startswith("Likely 101 to 261.")
    assert tab.text("#trend-sentence").startswith("This line rests on a model")
    assert (tab.text("#trend-key"), tab.rows("#trend-table")[0][1]) == ("Modelled estimate", "155*")
    assert "February 2024 · partly modelled" in tab.text("#map")


def test_a_range_that_says_little_points_to_a_better_sum_if_there_is_one(publish):
    counts, wide = np.full((3, 4, 3), 50), "This range is so wide that it says little."
    tab = publish(release_of(counts, yearly=[0, 1]), link="#region=Harbour&period=2024-02")
    assert tab.text("#caution") == f"{wide} Better known: About 600 records in 2024, January to April (592 to 608)"
    tab.click("#caution button")
    assert (tab.text("#headline"), tab.count("#caution:visible")) == ("About 600 records in 2024, January to April", 0)
    tab = publish(release_of(counts, noise={"least_weight": 0.2}), link="#region=Harbour&period=2024-02")
    assert tab.text("#caution") == wide


def test_under_laplace_a_sum_is_not_pushed_up_by_counts_that_were_raised_to_0(publish):
    noisy = np.tile([[[20.0, 100]], [[-20, 100]], [[5, 100]]], (1, 2, 1))
    release = release_of(noisy.clip(0).astype(int), types="AB", noise={"values": noisy}, mechanism="laplace")
    tab = publish(release, link="#type=A")
    assert (tab.text("#headline")[:16], tab.text("#range")[:15]) == ("About 10 records", "Likely 2 to 18.")
    assert tab.count("#pie-caution:visible") == 0
    tab.choose("type", "")
    find(tab, "mill")
    assert (tab.text("#headline")[:9], tab.rows("#slices")) == ("About 160", [["B", "100%", "200", "196 to 204"]])
    assert tab.text("#pie-caution").endswith("its slices add up to more than the total.")


def test_types_that_were_never_measured_are_modelled_in_a_year_too(publish):
    totals = np.sum(COUNTS, axis=2, keepdims=True, dtype=float)
    tab = publish(release_of(noise={"values": totals, "starts": totals >= 0}), link="#region=Harbour&type=Noise")
    assert tab.text("#headline") == "About 170 records of Noise in 2024, January to February modelled"
    assert tab.text("#range").startswith("Likely 0 to 304.")
    assert tab.text("#caution").endswith("About 300 records in 2024, January to February (296 to 304)")


def test_ranges_that_barely_miss_each_other_among_many_prove_nothing(publish):
    tab = publish(release_of([[[50, 50]] * 11 + [[60, 70]]], ["Town"], "AB"), link="#type=A")
    assert [row[2] for row in tab.rows("#trend-table")[-2:]] == ["47 to 53", "57 to 63"]
    assert tab.text("#trend-sentence") == "The ups and downs may be noise alone."
    tab.choose("type", "B")
    assert tab.text("#trend-sentence").endswith("Noise alone is unlikely to explain the difference.")


def test_on_a_phone_a_shared_link_opens_at_its_answer(publish, atlas):
    release = release_of(atlas=atlas, every="month", description="Calls that residents made. " * 20)
    tab = publish(release, 390)
    assert (tab.page.evaluate("scrollY"), tab.text("#headline")) == (0, "About 1,406 records in February 2024")
    tab.page.goto(tab.page.url + "#region=Harbour")
    tab.settle()
    for each in (tab, *(publish(release, 390, link) for link in ("#type=Fire", "#period=2024-01"))):
        assert 60 < each.page.locator("#place-name").bounding_box()["y"] < 150


def test_find_knows_the_name_on_the_map(publish, write):
    shapes = write("wards.geojson", json.dumps(squares("Docks", "MILL PARK", "Old Town")))
    records = pd.DataFrame({"region": WARDS, "year": 2024, "month": 1, "Fire": 1, "Noise": 2})
    atlas = sw.open(records, boundaries=shapes, aliases=write("aliases.csv", "Harbour,Docks\n")).atlas
    assert atlas.map_names == ((0, "Docks"),)
    tab = publish(release_of(atlas=atlas))
    for typed, name, note in [
        ("docks", "Harbour", "Also called Docks."),
        ("mill", "Mill Park", ""),
        ("harb", "Harbour", "Also called Docks."),
    ]:
        find(tab, typed)
        assert (tab.text("#place-name"), tab.text("#members")) == (name, note)
    merged = Listing("ward", (Entry("Harbour", group="West"), Entry("Mill Park", group="West"), Entry("Old Town")))
    assert merge_shapes(atlas, merged.grouped).map_names == ((1, "Docks"),)


def test_the_map_s_footnote_names_what_it_lacks(atlas):
    assert "Not on the map" not in page_words.map_footnote(release_of(atlas=atlas))
    assert "Grey" not in page_words.map_footnote(release_of(atlas=atlas))
    partial = page_words.map_footnote(release_of(atlas=replace(atlas, drawn=(0, 1))))
    assert partial.endswith("Not on the map, but found by name: Old Town. Grey areas have no numbers.")
