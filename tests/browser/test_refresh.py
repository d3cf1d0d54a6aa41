"""The page shows what its URL says, or says why not, however late, mixed up or lost the answers are."""

import json
import random
import threading
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from werkzeug.serving import make_server

from tests.support import ROOT, familiar_port, squares
from visualizer.app.server import create_app
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset

SAVED = ROOT / "tests" / "promises" / "version-1"
TRY_AGAIN = ".toast button:text-is('Try again')"
REGIONS = ("Old Town", "New Bay", "Hill")

# Abort signals are withheld, so that answers to older views do arrive. `fate(url)` gives [delay, dropped].
UNRELIABLE = """() => {
    const fetchNow = window.fetch;
    window.fate = () => [0, false];
    window.underWay = window.dropped = 0;
    window.fetch = async (url, options) => {
        const [delay, dropped] = fate(url);
        window.underWay += 1;
        const response = await fetchNow(url, { ...options, signal: null });
        await new Promise((resolve) => setTimeout(resolve, delay));
        window.underWay -= 1;
        window.dropped += dropped;
        if (dropped) throw new TypeError("Failed to fetch");
        return response;
    };
}"""
# Each card's words, controls and charts, and its map's regions. Words inside charts depend on their size.
ON_SCREEN = """() => Object.fromEntries([...document.querySelectorAll("header, main > *, .panel")].map((part, at) => {
    const all = (selector) => [...part.querySelectorAll(selector)];
    const words = part.cloneNode(true);
    for (const chart of words.querySelectorAll(".js-plotly-plot")) chart.remove();
    return [part.id || at, {
        words: words.textContent,
        controls: all("select, input, [aria-pressed=true]").map((control) => control.value),
        charts: all(".js-plotly-plot").map((plot) => JSON.stringify(
            plot.data.map(({ x, y, z, values, labels }) => [x, y, z, values, labels]))),
        maps: all("[data-widget=map]").map((node) => Object.entries(slicewise.map.regions(node) ?? {}).map(
            ([label, { colour, caption, selected }]) => [label, colour, caption, selected])),
    }];
}))"""
# A step is what to do (Back, Forward or a kind of control), which such control to use, and the pause after it.
BURST = """async (steps) => {
    const kinds = ["nav a", "[name=epsilon]", "select, [name=period]", ".periods button, #worst button"];
    for (const [kind, which, pause] of steps) {
        const found = [...document.querySelectorAll(kinds[kind] ?? "none")];
        const control = found[which % found.length];
        if (kind === "back" && navigation.canGoBack) history.back();
        else if (kind === "forward") history.forward();
        else if (control?.options) {
            control.selectedIndex = Math.floor(which / 7) % control.options.length;
            control.dispatchEvent(new Event("change", { bubbles: true }));
        } else control?.click();
        await new Promise((resolve) => setTimeout(resolve, pause));
    }
}"""


def table(epsilons=(None,), seed=0):
    rng = random.Random(seed)
    rows = [
        [*([epsilon] if epsilon else []), region, 2019, month, *(rng.randrange(900) for _ in range(3))]
        for epsilon in epsilons
        for region in REGIONS
        for month in (1, 2, 6)
    ]
    header = ("epsilon," if epsilons[0] else "") + "neighborhood,year,month,Theft,Noise,Fire"
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


class Server:
    """The app in this process, which is quick to stop and to start again on the same port."""

    def __init__(self, dataset):
        self.dataset, self.port = dataset, familiar_port()

    def start(self):
        self.running = ExitStack()
        workspaces = self.running.enter_context(closing(BrowserWorkspaces(self.dataset)))
        server = make_server("127.0.0.1", self.port, create_app(workspaces), threaded=True)
        self.running.callback(server.server_close)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        self.running.callback(server.shutdown)
        self.address = f"http://127.0.0.1:{self.port}/"

    def stop(self):
        self.running.close()


@pytest.fixture
def server(write):
    submissions = [write("noisy.csv", table((1, 2, 10), 1)), write("other.csv", table((1, 10), 2))]
    options = DataOptions(boundaries=write("map.geojson", json.dumps(squares(*REGIONS))))
    server = Server(open_dataset(write("truth.csv", table()), submissions, options, Parameters()))
    server.start()
    yield server
    server.stop()


def assert_fresh(tab, other=None):
    """The tab shows what a new load of its URL shows, in the same browser."""
    shown, other = tab.page.evaluate(ON_SCREEN), other or tab
    other.page.goto(tab.page.url)
    other.settle()
    assert shown == other.page.evaluate(ON_SCREEN), tab.page.url


def wait_for_every_answer(tab):
    tab.settle()
    while tab.page.evaluate("underWay"):
        tab.settle()


def forgive_refused_connections(tab):
    tab.faults[:] = [fault for fault in tab.faults if "ERR_CONNECTION_REFUSED" not in fault]


def test_back_twice_before_the_next_page_arrives(server, visit):
    tab = visit(server.address)
    before = tab.page.evaluate(ON_SCREEN)
    tab.click("button[name=epsilon][value='1']")
    tab.page.evaluate(UNRELIABLE)
    tab.page.evaluate("() => { fate = () => [600, false]; }")
    tab.page.evaluate(BURST, [[0, 1, 50], ["back", 0, 50], ["back", 0, 50]])
    wait_for_every_answer(tab)
    assert "at ε 10" in tab.text("h1") and tab.page.evaluate(ON_SCREEN) == before


def test_a_click_that_failed_is_made_good_by_the_next(server, visit):
    tab = visit(server.address)
    server.stop()
    tab.click("button[name=epsilon][value='1']")
    tab.click("button[name=period][value='2019-02']")
    assert "does not answer" in tab.text(".toast") and tab.count("#headline[data-outdated]") == 1
    server.start()
    tab.click("button[name=period][value='2019-06']")
    assert "at ε 1 " in tab.text("h1") and tab.count(".toast, [data-outdated]") == 0
    assert_fresh(tab)
    forgive_refused_connections(tab)


def test_a_download_a_page_and_an_action_can_be_tried_again(server, visit):
    def fail_then_retry(selector):
        server.stop()
        tab.click(selector)
        tab.click(TRY_AGAIN)
        assert "does not answer" in tab.text(".toast")
        server.start()
        tab.click(TRY_AGAIN)
        assert tab.count(".toast") == 0

    tab = visit(server.address)
    with tab.page.expect_download() as download:
        fail_then_retry("text=CSV of all")
    assert Path(download.value.path()).read_text("utf-8-sig").startswith("epsilon,region")
    fail_then_retry("nav >> text=Assess")
    assert "faithful" in tab.text("h1")
    tab.click("nav >> text=Data")
    fail_then_retry("[aria-label='Remove other']")
    assert "with 1 submission" in tab.text("#open-summary")
    forgive_refused_connections(tab)


def test_a_map_whose_shapes_were_lost_can_be_tried_again(server, visit):
    tab = visit(server.address + "data")
    tab.page.route("**/shapes/*", lambda route: route.abort("connectionrefused"))
    tab.click("nav >> text=Explore")
    tab.page.unroute("**/shapes/*")
    tab.click(TRY_AGAIN)
    assert len(tab.regions()) == 3 and tab.count(".toast") == 0
    forgive_refused_connections(tab)


def test_the_map_and_the_headline_do_not_wait_for_plotly(server, visit):
    tab, held = visit(server.address + "data"), []
    tab.page.route("**/plotly/*", lambda route: held.append(route))
    tab.page.goto(server.address, wait_until="commit")
    tab.page.wait_for_selector(".map canvas")
    assert "noisy at ε 10 scores" in tab.text("h1") and "Hill" not in tab.text(".pies-card h2")
    assert len({region["colour"] for region in tab.regions().values()}) == 3
    tab.page.mouse.click(*tab.point_in("Hill"))
    tab.page.wait_for_selector(".pies-card h2:has-text('Hill')")
    assert tab.regions()["Hill"]["selected"] and tab.page.evaluate("typeof Plotly") == "undefined"
    place = tab.page.locator(".pies").bounding_box()

    tab.page.route("**/plotly/*", lambda route: route.continue_())
    held.pop().abort("connectionrefused")
    tab.click(TRY_AGAIN)
    assert tab.count(".slice") and tab.count(".toast") == 0 and tab.page.locator(".pies").bounding_box() == place
    assert tab.query == {"region": "Hill"}
    assert_fresh(tab)
    forgive_refused_connections(tab)


def test_dropped_results_of_the_other_kind_are_shown(server, visit):
    tab = visit(server.address + "benchmark")
    tab.click("button[value=ranges]")
    tab.upload("results", SAVED / "maps.json")
    assert tab.query == {"bench": "maps"} and "Score against epsilon" in tab.text("#benchmark-results")
    assert_fresh(tab)


def test_nothing_is_left_over_from_the_last_page(server, visit):
    tab = visit(server.address + "benchmark?trials=2&epsilons=1")
    tab.click("text=Run the benchmark")
    tab.upload("results", SAVED / "ranges.json")
    for kind in ("maps", "ranges", "maps"):
        tab.click(f"button[value={kind}]")
        assert_fresh(tab)
    tab.click("td >> text=pooled")
    assert tab.text("h1").startswith("pooled (benchmark)") and tab.count(".zone") == 0
    assert_fresh(tab)


def test_parameters_are_kept_when_the_files_are_reopened(server, visit):
    tab = visit(server.address + "tune?period=2019-06")
    tab.page.fill("input[name=ft]", "0.1")
    tab.page.keyboard.press("Enter")
    tab.click("nav >> text=Data")
    tab.upload("truth", "truth.csv")
    tab.upload("submissions", "noisy.csv")
    tab.choose("period", "quarter")
    tab.click("text=Open these files")
    assert "2 quarters" in tab.text("#open-summary")
    assert (
        tab.query == {"ft": "0.1", "data": "truth"}
        and " 0.1" in tab.text("#command")
        and "other parameters" in tab.text("header")
    )


def test_a_month_cannot_be_picked_while_quarters_are_on_their_way(server, visit):
    tab = visit(server.address)
    tab.page.evaluate("""() => {
        slicewise.view.set({ grain: "quarter" });
        slicewise.view.set({ period: "2019-01", region: "Hill" });
    }""")
    tab.settle()
    assert tab.query == {"grain": "quarter", "region": "Hill"}


def test_bursts_of_clicks_on_a_bad_connection(server, visit):
    rng = random.Random(9)
    tab, fresh = visit(server.address), visit(server.address)
    tab.page.evaluate(UNRELIABLE)
    paths = set()
    for _ in range(6):
        fates = [[rng.choice([0, 20, 150, 500]), rng.random() < 0.2] for _ in range(97)]
        tab.page.evaluate("(fates) => { let at = 0; fate = () => fates[at++ % fates.length]; }", fates)
        kinds = [0, 0, 1, 1, 2, 2, 3, "back", "back", "forward"]
        steps = [[rng.choice(kinds), rng.randrange(1000), rng.choice([10, 40, 200])] for _ in range(10)]
        # Each burst ends with clicks within one of the four pages that have most panels.
        steps += [[0, rng.randrange(4), 300], *([rng.choice([1, 2]), rng.randrange(1000), 20] for _ in range(3))]
        tab.page.evaluate(BURST, steps)
        tab.page.evaluate("() => { fate = () => [0, false]; }")
        wait_for_every_answer(tab)
        if tab.count(".toast"):
            tab.click(TRY_AGAIN)
        assert tab.count(".toast") == 0
        assert_fresh(tab, fresh)
        paths.add(tab.page.evaluate("location.pathname"))
    assert tab.page.evaluate("dropped") > 0 and len(paths) > 1
