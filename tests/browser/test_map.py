"""The map widget, judged by the pixels on its canvas and by real mouse, touch and key input."""

import pytest

from tests.support import serving
from visualizer.figures.theme import DIVERGING_SCALE, SCORE_SCALE, VERDICT_COLOURS

PIXELS = """() => {
    const canvas = document.querySelector(".map canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const hex = (part) => part.toString(16).padStart(2, "0");
    window.colourAt = (at) => "#" + [...data.slice(at, at + 3)].map(hex).join("");
    return [canvas, data];
}"""
SHARE_PAINTED = f"""(colour) => {{
    const [, data] = ({PIXELS})();
    const painted = [];
    for (let at = 0; at < data.length; at += 4 * 7) if (data[at + 3]) painted.push(colourAt(at));
    return painted.filter((found) => found === colour).length / painted.length;
}}"""
PAINTED_AT = f"""([x, y]) => {{
    const [canvas] = ({PIXELS})();
    const box = canvas.getBoundingClientRect();
    const density = canvas.width / box.width;
    return colourAt(4 * (Math.floor((y - box.y) * density) * canvas.width + Math.floor((x - box.x) * density)));
}}"""
REGION = "(label) => slicewise.map.regions(document.querySelector('[data-widget=map]'))[label]"


def region(tab, label):
    return tab.page.evaluate(REGION, label)


def is_in_view(tab, label):
    box, plot = region(tab, label)["box"], tab.page.locator(".map .plot").bounding_box()
    return all(
        plot[start] <= box[start] and box[start] + box[size] <= plot[start] + plot[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_twelve_thousand_regions_are_all_drawn(write, visit):
    def counts(first, even):
        rows = (f"r{number},{'600,400' if number % 2 else even}\n" for number in range(1, 12_000))
        return f"region,Theft,Noise\nMarsh,{first}\n" + "".join(rows)

    with serving(write("truth.csv", counts("0,0", "600,400")), write("half.csv", counts("1000,832", "0,1000"))) as app:
        tab = visit(app + "?colour=totals")
        assert tab.page.evaluate(PAINTED_AT, tab.point_in("Marsh")) == DIVERGING_SCALE[0]
        tab.click_region("r7")
        tab.click_region("Marsh")
        assert tab.query["region"] == "Marsh"
        assert tab.text(".map-tip") == "Marsh Inflated: 1,832 published, 0 true"

        tab.choose("colour", "score")
        assert tab.page.evaluate(SHARE_PAINTED, SCORE_SCALE[-1]) == pytest.approx(0.5, abs=0.02)
        tab.click("nav >> text=Assess")
        assert tab.page.evaluate(SHARE_PAINTED, VERDICT_COLOURS["faithful"]) == pytest.approx(0.5, abs=0.02)


def test_recolouring_keys_find_and_paper(sample_app, visit):
    tab = visit(sample_app + "?region=213")
    fetched, before = [], region(tab, "213")
    tab.page.on("request", lambda request: fetched.append(request.url))
    tab.choose("period", "2019-03")
    after = region(tab, "213")
    assert before["colour"] != after["colour"] == tab.page.evaluate(PAINTED_AT, after["point"])
    assert fetched and not any("/shapes/" in url for url in fetched)

    tab.page.focus(".map .plot")
    tab.page.keyboard.press("ArrowRight")
    tab.page.keyboard.press("Enter")
    tab.settle()
    chosen = region(tab, tab.query["region"])
    assert chosen["selected"] and chosen["point"][0] > after["point"][0] and tab.text(".map-tip b") == chosen["name"]

    tab.page.keyboard.type("++++")
    far = next(label for label, drawn in tab.regions().items() if drawn["name"] == "Hawkins Point")
    assert not is_in_view(tab, far)
    tab.page.fill("input[name=region]", "Hawkins Point")
    tab.page.keyboard.press("Enter")
    tab.settle()
    zoomed = region(tab, far)
    assert zoomed["selected"] and is_in_view(tab, far) and not is_in_view(tab, "213")

    # Paper gets the whole map, and the screen gets its zoom back.
    watch = """addEventListener("beforeprint", () => {
        const regions = Object.values(slicewise.map.regions(document.querySelector("[data-widget=map]")));
        const { height } = document.querySelector(".map canvas");
        window.printed = [regions.filter((region) => region.point).length, height];
    })"""
    tab.page.evaluate(watch)
    tab.page.pdf(page_ranges="1")
    shown, height = tab.page.evaluate("printed")
    assert shown == 278 and height > 2000
    assert region(tab, far)["box"]["width"] == pytest.approx(zoomed["box"]["width"])


def test_fingers_scroll_the_page_and_pinch_and_pan_the_map(sample_app, visit):
    tab = visit(sample_app + "?region=213", 390, 844)
    device = tab.page.context.new_cdp_session(tab.page)
    device.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})

    def swipe(*fingers):
        """Each finger is its start and its movement, in pixels from the middle of the map."""
        tab.page.evaluate("document.querySelector('.map .plot').scrollIntoView({ block: 'center' })")
        before, plot = tab.page.evaluate("scrollY"), tab.page.locator(".map .plot").bounding_box()
        middle = complex(plot["x"] + plot["width"] / 2, plot["y"] + plot["height"] / 2)
        for step in range(5):
            places = [middle + start + movement * step / 4 for start, movement in fingers]
            points = [{"x": place.real, "y": place.imag, "id": at} for at, place in enumerate(places)]
            device.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
            )
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        tab.settle()
        return tab.page.evaluate("scrollY") - before

    whole = region(tab, "213")["box"]
    assert swipe((-30, -60), (30, 60)) == 0
    zoomed = region(tab, "213")["box"]
    assert zoomed["width"] == pytest.approx(3 * whole["width"], rel=0.05)
    assert swipe((0, 40 - 80j)) == 0
    panned = region(tab, "213")["box"]
    assert (panned["x"] - zoomed["x"], panned["y"] - zoomed["y"]) == pytest.approx((40, -80), abs=2)
    tab.click("[aria-label='Show the whole map']")
    assert swipe((0, -120j)) > 50
    assert tab.query == {"region": "213"}
