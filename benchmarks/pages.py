"""Explore in Chromium, against a bare Dash page. Each time ends with the frame that shows the result."""

import shutil
import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.inputs import Inputs
from benchmarks.measuring import Figure, serve_command, server

# `when(test)` gives the time at which the first frame that passes the test has been painted.
_WATCH = """window.when = (test, end = performance.now() + 30000) => new Promise((resolve, reject) => {
    const look = () => {
        if (test()) setTimeout(() => resolve(performance.now()));
        else performance.now() < end ? requestAnimationFrame(look) : reject(new Error(`never true: ${test}`));
    };
    requestAnimationFrame(look);
});
window.all = (selector) => [...document.querySelectorAll(selector)];
window.painted = when(() => all(".slice").length && (!all(".map").length || all(".map canvas").length));
for (const kind of ["mouseup", "change"]) addEventListener(kind, (event) => (window.began = event.timeStamp), true);"""
_ARM = """(withMap) => {
    // Plotly draws at once, and a pie of one slice or none looks the same for other counts.
    const pies = () => JSON.stringify(all(".js-plotly-plot").find((plot) => plot.data[0].type === "pie")._fullData.map(
        (trace) => [trace.values, trace.hovertext],
    )) + all(".pie-captions")[0]?.textContent;
    // The note is set in the same task as the canvas is painted, and reading it costs nothing.
    const map = () => all(".map .note")[0]?.textContent;
    const [oldPies, oldMap] = [pies(), map()];
    window.redrawn = when(() => pies() !== oldPies && (!withMap || map() !== oldMap)).then((end) => end - began);
}"""
_ANOTHER_REGION = """(turn) => Object.values(slicewise.map.regions(all("[data-widget=map]")[0])).slice(20 * turn)
    .find((region) => !region.selected && region.box.width > 5 && region.point).point"""
_IDLE = "() => window.slicewise?.scheduler.isIdle() ?? true"
_ROUNDS = 11


def _open(browser: Browser, address: str) -> Page:
    """In a new profile, so that nothing is cached."""
    page = browser.new_context(viewport={"width": 1440, "height": 900}).new_page()
    page.set_default_timeout(300_000)
    page.add_init_script(_WATCH)
    page.goto(address)
    return page


def _first_paint(browser: Browser, address: str) -> float:
    page = _open(browser, address)
    time = float(page.evaluate("painted"))
    page.context.close()
    return time


def _at_rest(browser: Browser, address: str) -> Page:
    page = _open(browser, address)
    page.evaluate("painted")
    page.wait_for_function(_IDLE)
    page.wait_for_timeout(2000)
    return page


def _redraw(page: Page, act: Callable[[], object], *, with_map: bool = False) -> float:
    page.wait_for_timeout(400)
    page.evaluate(_ARM, with_map)
    act()
    return float(page.evaluate("redrawn"))


def _click(page: Page, x: float, y: float) -> float:
    def press() -> None:
        page.mouse.down()
        page.mouse.up()

    page.mouse.move(x, y)
    return _redraw(page, press)


def _one_round(bare: Page, page: Page, turn: int) -> tuple[float, float, float]:
    return (
        _redraw(bare, lambda: bare.click("#redraw")),
        _click(page, *page.evaluate(_ANOTHER_REGION, turn)),
        _redraw(page, lambda: page.select_option("select[name=period]", index=turn + 1), with_map=True),
    )


def measure(inputs: Inputs) -> Iterator[Figure]:
    with sync_playwright() as playwright, ExitStack() as stack:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        bare_address, _ = stack.enter_context(server(sys.executable, "-m", "benchmarks.bare_dash"))
        for size, (truth, submission, borders), most in (
            ("Baltimore", inputs.baltimore, 2),
            ("3,200 regions", inputs.counties(), 4),
        ):
            with server(*serve_command(truth, submission, "--boundaries", borders)) as (address, _):
                page, bare = _at_rest(browser, address + "?period=2019-12"), _at_rest(browser, bare_address)
                base, click, month = map(
                    statistics.median, zip(*(_one_round(bare, page, turn) for turn in range(_ROUNDS)), strict=True)
                )
                for done in (page, bare):
                    done.context.close()
                if size == "Baltimore":
                    paints = [
                        [_first_paint(browser, where) for where in (address, bare_address)] for _ in range(_ROUNDS)
                    ]
                    ours, theirs = map(statistics.median, zip(*paints, strict=True))
                    yield Figure("First paint of Explore, real borders", "ms", ours, theirs, 1.5)
                yield Figure(f"{size}: click until the pies are redrawn", "ms", click, base, most)
                yield Figure(f"{size}: change of month, map and pies", "ms", month, base, most)
