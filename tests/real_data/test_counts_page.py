"""The Counts page on Baltimore, in a browser."""

import pytest

from tests.support import serving

MAPS = [f"#{name}-count-map [data-widget=map]" for name in ("true", "published", "difference")]


@pytest.fixture(scope="module")
def app(real):
    files = "ground_truth.csv submissions/lap.csv --boundaries baltimore.geojson"
    with serving(*files.split(), cwd=real / "baltimore") as address:
        yield address


def find(tab, key, text):
    tab.page.fill(f"input[name={key}]", text)
    tab.page.keyboard.press("Enter")
    tab.settle()


def test_the_warning_on_rare_types_leads_to_the_homicides(app, visit):
    tab = visit(app + "assess")
    tab.click(".rare_types a:has-text('HOMICIDE')")
    assert tab.text("nav [aria-current=page]") == "Counts"
    assert "publishes 3,380 records of CrimeReport_HOMICIDE for a true 333: 10 times too many" in tab.text("h1")
    true, published = (tab.regions(selector) for selector in MAPS[:2])
    assert len(true) == len(published) == 278
    for regions in (true, published):
        assert len({region["colour"] for region in regions.values()}) > 3
    assert sum(true[label]["colour"] != published[label]["colour"] for label in true) > 250


def test_burglary_in_remington_and_hampden_by_the_controls(app, visit):
    tab = visit(app + "counts")
    tab.page.set_default_timeout(8000)
    # The opening question is written into the URL, and is taken apart chip by chip.
    assert tab.query["types"]
    while tab.count("button.chip"):
        tab.click("button.chip")
    assert tab.query == {"types": "*"}
    find(tab, "types", "burglary")
    tab.choose("from", "2019-06")
    tab.choose("to", "2019-08")
    find(tab, "regions", "hampden")
    tab.click_region("213")
    assert tab.query["regions"] == "106,213"
    for selector in MAPS:
        assert {label for label, region in tab.regions(selector).items() if region["selected"]} == {"106", "213"}
    for epsilon, published in (("1", 62), ("2", 49), ("10", 45)):
        tab.click(f"button[name=epsilon][value='{epsilon}']")
        assert f"publishes {published} records of Burglary" in tab.text("h1") and "for a true 45" in tab.text("h1")
    tab.click_region("213")
    assert tab.query["regions"] == "106"
    tab.page.go_back()
    tab.settle()
    assert tab.page.locator("button.chip").count() == 4
