"""The Counts page on Baltimore, in a browser."""

import re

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


def test_the_known_answers_of_each_use(app, visit):
    tab = visit(app + "counts?types=43&epsilon=10")
    assert "off by 7.8 on average, and by 51.0%" in tab.text(".accuracy")
    assert "over 10% off in 84 of 274 neighborhoods, and over 5% off in 115" in tab.text(".accuracy")
    assert "4 neighborhoods with a true 0" in tab.text(".accuracy")
    assert tab.count("#error-against-size .point") == 274

    tab.choose("use", "rate")
    assert "rate is off by" in tab.text(".outcome")
    tab.choose("use", "cutoff")
    tab.choose("per", "all")
    find(tab, "cutoff", "0.1")
    assert re.match(r"82 neighborhoods truly .* loses 34 .* adds none", tab.text(".outcome"))
    tab.click("#save-question button")

    tab.click(".counting .chip")
    tab.choose("per", "")
    # Straight from the field to the button, which must not save the question before this one.
    tab.page.fill("input[name=cutoff]", "5,000")
    tab.click("#save-question button")
    assert re.match(r"95 neighborhoods truly .* loses none, .* adds 38", tab.text(".outcome"))
    assert [row[-1] for row in tab.rows("#use-table")] == ["Gained"] * 38
    assert tab.text("#questions-saved li:last-child").endswith("cutoff 5,000 Remove")

    tab.choose("use", "allocate")
    find(tab, "allocate", "-5")
    assert "above 0" in tab.text("#use-picker .problem") and tab.count(".outcome") == 0
    find(tab, "allocate", "1000000")
    assert "108,407" in tab.text(".outcome") and "98 neighborhoods lose" in tab.text(".outcome")
    assert tab.rows("#use-table")[0][-1] == "6,703.21"

    tab.choose("use", "by")
    find(tab, "edges", "0,1000,10000")
    assert [(row[1], row[3]) for row in tab.rows("#use-table")] == [("46", "716%"), ("193", "65.1%"), ("39", "9.1%")]

    tab.click("nav a:has-text('Data')")
    tab.click("nav a:has-text('Counts')")
    tab.click("#questions-saved li:last-child .remove")
    tab.click("#questions-saved li button")
    assert tab.count("#questions-saved li") == 1 and tab.text(".outcome").startswith("82 neighborhoods")
    assert tab.text("#save-question") == "Saved for the report"
