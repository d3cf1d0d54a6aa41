"""A map with more regions than are painted as paths."""

import json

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
    truth = "region,Theft,Noise\n" + "".join(f"{name},600,0\n" for name in names)
    noisy = "region,Theft,Noise\n" + "".join(f"{name},{'0,2000' if name in wrong else '600,0'}\n" for name in names)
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
