"""The Counts page on Baltimore, in a browser."""

import pytest

from tests.support import serving

MAPS = [f"#{name}-count-map [data-widget=map]" for name in ("true", "published", "difference")]


@pytest.fixture(scope="module")
def app(real):
    files = "ground_truth.csv submissions/lap.csv --boundaries baltimore.geojson"
    with serving(*files.split(), cwd=real / "baltimore") as address:
        yield address


def drawn(tab, selector, field):
    """One field of each region. Finding a point in every region would be slow."""
    script = "(node, field) => Object.entries(slicewise.map.regions(node)).map(([label, at]) => [label, at[field]])"
    return dict(tab.page.locator(selector).evaluate(script, field))


def picked(tab, selector):
    return {label for label, selected in drawn(tab, selector, "selected").items() if selected}


def find(tab, key, text):
    tab.page.fill(f"input[name={key}]", text)
    tab.page.keyboard.press("Enter")
    tab.settle()


def test_the_warning_on_rare_types_leads_to_the_homicides(app, visit):
    tab = visit(app + "assess")
    tab.click(".rare_types summary")
    tab.click(".rare_types a:has-text('HOMICIDE')")
    assert tab.text("nav [aria-current=page]") == "Counts"
    assert "publishes 3,380 records of CrimeReport_HOMICIDE for a true 333: 10 times too many" in tab.text("h1")
    assert tab.count(".problem") == 0 and tab.count(".count-details .main-svg") > 0
    true, published = (drawn(tab, selector, "colour") for selector in MAPS[:2])
    assert len(true) == len(published) == 278
    assert len(set(true.values())) > 3 and len(set(published.values())) > 3
    assert sum(true[label] != published[label] for label in true) > 250


def test_burglary_in_remington_and_hampden_by_the_controls(app, visit):
    tab = visit(app + "counts")
    assert tab.query == {"types": "*"}
    find(tab, "types", "burglary")
    tab.page.select_option("select[name=from]", "2019-06")
    tab.page.select_option("select[name=to]", "2019-08")
    find(tab, "regions", "hampden")
    tab.click_region("213")
    assert tab.query["regions"] == "106,213"
    assert [picked(tab, selector) for selector in MAPS] == [{"106", "213"}] * 3
    for epsilon, published in (("1", 62), ("2", 49), ("10", 45)):
        tab.click(f"button[name=epsilon][value='{epsilon}']")
        assert f"publishes {published} records of Burglary" in tab.text("h1") and "for a true 45" in tab.text("h1")

    # A drag adds regions, a click takes one away again, and Back undoes that.
    box = tab.page.locator(f"{MAPS[0]} .plot").bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] * 0.2, box["y"] + box["height"] * 0.3)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + box["width"] * 0.8, box["y"] + box["height"] * 0.6, steps=2)
    tab.page.mouse.up()
    tab.settle()
    dragged = picked(tab, MAPS[1])
    assert dragged > {"106", "213"} and "~" in tab.query["regions"]
    assert f"in {len(dragged)} neighborhoods" in tab.text("h1")
    tab.click_region("213")
    assert picked(tab, MAPS[1]) == dragged - {"213"}
    tab.page.go_back()
    tab.settle()
    assert picked(tab, MAPS[1]) == dragged


def test_a_long_table_is_one_stop_for_the_tab_key(app, visit):
    tab = visit(app + "counts")
    assert tab.count("#every-type tbody button") > 150
    assert tab.count(":is(a, button, input, select, summary, [tabindex]):not([tabindex='-1']):visible") < 60
    tab.page.locator("#every-type tbody button").first.focus()
    tab.page.keyboard.press("ArrowDown")
    second = tab.rows("#every-type")[1][0]
    tab.page.keyboard.press("Enter")
    tab.settle()
    assert second in tab.text("h1")
