"""Explore makes good use of the screen, and leads on to Counts."""

from urllib.parse import urlsplit

from tests.support import serving

HIDDEN_HEIGHT = "(frame) => frame.scrollHeight - frame.clientHeight"


def test_december_and_every_slice_show_at_1366_by_768(sample_app, visit):
    # A low threshold makes a long legend, and a capped loss adds a note under the table.
    tab = visit(sample_app + "?region=213&epsilon=1&ft=0.02", 1366, 768)
    assert len(tab.rows(".legend")) > 8 and tab.count(".legend .tag.invented")
    for frame in (".periods-frame", ".legend-frame"):
        assert tab.page.locator(frame).evaluate(HIDDEN_HEIGHT) <= 1
    december = tab.page.locator(".periods tr[data-period='2019-12']").bounding_box()
    assert december["y"] + december["height"] <= 768
    assert tab.text("#segment-verdict").startswith("Verdict for ")
    stops = "[...document.querySelectorAll('main *')].filter((e) => e.tabIndex >= 0 && e.checkVisibility()).length"
    assert tab.page.evaluate(stops) < 60


def test_with_one_period_the_map_takes_the_tables_room_and_no_chart_is_over_time(write, visit):
    truth, noisy = "region,a,b\nHere,5,5\nThere,90,10\n", "region,a,b\nHere,9,1\nThere,80,20\n"
    with serving(write("truth.csv", truth), write("noisy.csv", noisy)) as address:
        tab = visit(address)
        assert not tab.page.is_visible(".periods") and not tab.count("#by-component")
        assert tab.page.locator("#score-map").bounding_box()["width"] > 1440 / 2
        assert tab.page.is_visible(".step.score") and tab.page.is_visible(".legend")
        asked = []
        tab.page.on("request", lambda request: asked.append(urlsplit(request.url).path))
        tab.click("#worst button:text-is('Here')")
        assert tab.text(".table-card h2") == "Here"
        # These two alone, since the map and the ranking take longer the more regions there are.
        assert set(asked) == {"/panel/segment", "/panel/segment-verdict"}


def test_a_type_opens_its_counts(sample_app, visit):
    tab = visit(sample_app)
    name = tab.text("#by-type tbody button")
    tab.click("#by-type tbody button")
    assert urlsplit(tab.page.url).path == "/counts" and name.lower() in tab.text("h1").lower()
