"""A map with more regions than are painted as paths."""

import json
from importlib.resources import files
from pathlib import Path

import geopandas as gpd

from tests.browser.test_map import PAINTED_AT, region
from tests.support import serving
from visualizer.figures.theme import SCORE_SCALE

SIDE = 75


def square(name, west, south, side):
    ring = [[west, south], [west + side, south], [west + side, south + side], [west, south + side], [west, south]]
    return {"type": "Feature", "properties": {"name": name}, "geometry": {"type": "Polygon", "coordinates": [ring]}}


def test_colours_clicks_insets_and_find(write, visit):
    features = [square(f"r{x}x{y}", 10 + x / 10, 40 + y / 10, 0.1) for x in range(SIDE) for y in range(SIDE)]
    features += [square("Island", -40, 20, 0.5), square("Speck", 17.5, 44, 0.002)]
    names = [feature["properties"]["name"] for feature in features]
    wrong = {"r30x40", "Island", "Speck"}
    truth = "region,Theft,Fire,Noise\n" + "".join(f"{name},600,400,0\n" for name in names)
    noisy = "region,Theft,Fire,Noise\n" + "".join(
        f"{name},{'0,0,2000' if name in wrong else '600,400,0'}\n" for name in names
    )
    borders = write("map.geojson", json.dumps({"type": "FeatureCollection", "features": features}))
    with serving(write("truth.csv", truth), write("noisy.csv", noisy), "--boundaries", borders) as app:
        tab = visit(app + "?region=r0x0")

        def painted(name):
            return tab.page.evaluate(PAINTED_AT, region(tab, name)["point"])

        assert painted("r30x40") == painted("Island") == SCORE_SCALE[0]
        assert {painted(name) for name in ("r29x40", "r31x40", "r30x39", "r30x41")} == {SCORE_SCALE[-1]}
        assert "not to scale" in tab.text(".map .footnote")
        tab.page.mouse.click(*region(tab, "r30x40")["point"])
        tab.settle()
        assert tab.query["region"] == tab.text(".map-tip b") == "r30x40"

        assert region(tab, "Speck")["box"]["width"] < 1
        tab.page.fill("input[name=region]", "Speck")
        tab.page.keyboard.press("Enter")
        tab.page.wait_for_url("**region=Speck*")
        tab.settle()
        assert region(tab, "Speck")["box"]["width"] > 15 and painted("Speck") == SCORE_SCALE[0]


def test_find_on_the_us_counties(write, visit):
    counties = gpd.read_file(files("_plotly_geo") / "package_data" / "cb_2016_us_county_500k.shp")
    truth = write("truth.csv", "fips,Theft,Noise\n" + "".join(f"{code},60,40\n" for code in counties.GEOID))
    counties.set_geometry(counties.simplify(0.02), crs=4269).to_file("counties.gpkg")
    with serving(truth, write("noisy.csv", Path(truth).read_text()), "--boundaries", "counties.gpkg") as app:
        tab = visit(app + "?region=01001")

        def enter(text):
            tab.page.fill("input[name=region]", text)
            tab.page.keyboard.press("Enter")
            tab.page.wait_for_selector("input[name=region]:not([aria-busy])")
            return tab.page.evaluate("slicewise.view.get('region')")

        small = region(tab, "06037")["box"]["width"]
        assert enter("Los Angeles County") == "06037"
        tab.settle()
        assert region(tab, "06037")["box"]["width"] > 1.5 * small and region(tab, "06037")["point"]
        meant = {
            "Cook, IL": "17031",
            "IN Lake": "18089",
            "cook county illinois": "17031",
            "Maryland Montgomery": "24031",
            "Washington, CO": "08121",
        }
        assert {typed: enter(typed) for typed in meant} == meant
        # Many have this name, and none of them may be picked for the user.
        assert enter("Montgomery County") == enter("Washington County") == "08121"
        assert tab.text("[role=option]").startswith("Washington, ") and enter("Cook, IL") == "17031"
        tab.settle()
        assert tab.text(".table-card h2") == "Cook, IL (17031)" and region(tab, "17031")["point"]
