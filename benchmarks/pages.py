"""Explore in Chromium, against a bare Dash page. Each time ends with the frame that shows the result."""

import re
import shutil
import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.inputs import Inputs
from benchmarks.measuring import Figure, serve_command, server
from visualizer.figures.scores import COLOURINGS

# `when(test)` gives the time at which the first frame that passes the test has been painted.
_WATCH = """window.when = (test, end = performance.now() + 30000) => new Promise((resolve, reject) => {
    const look = () => {
        if (test()) setTimeout(() => resolve(performance.now()));
        else performance.now() < end ? requestAnimationFrame(look) : reject(new Error(`never true: ${test}`));
    };
    requestAnimationFrame(look);
});
window.all = (selector) => [...document.querySelectorAll(selector)];
// A map's canvas is coloured in the task that puts it on the page. The bare page has only its pie, and Counts has none.
const hasPies = () => all(".slice").length;
const hasAnswer = () => (window.slicewise ? all(".map canvas").length && all("h1")[0]?.textContent : hasPies());
window.painted = when(hasAnswer);
window.complete = when(() => hasAnswer() && (hasPies() || location.pathname === "/counts"));
for (const kind of ["mouseup", "change"]) addEventListener(kind, (event) => (window.began = event.timeStamp), true);"""
_ARM = """([withPies, withMap]) => {
    // Plotly draws at once, and a pie of one slice or none looks the same for other counts.
    const pies = () => JSON.stringify(all(".js-plotly-plot").find((plot) => plot.data[0].type === "pie")._fullData.map(
        (trace) => [trace.values, trace.hovertext],
    )) + all(".pie-captions")[0]?.textContent;
    // These are set in the same task as the canvas is painted, and reading them costs nothing.
    const map = () => all(".map h2, .map .note").map((text) => text.textContent).join();
    const [oldPies, oldMap] = [pies(), map()];
    const isRedrawn = () => (!withPies || pies() !== oldPies) && (!withMap || map() !== oldMap);
    window.redrawn = when(isRedrawn).then((end) => end - began);
}"""
_ANOTHER_REGION = """(turn) => Object.values(slicewise.map.regions(all("[data-widget=map]")[0])).slice(20 * turn)
    .find((region) => !region.selected && region.box.width > 5 && region.point).point"""
IDLE = "() => window.slicewise?.scheduler.isIdle() ?? true"
ROUNDS, _PAINTS = 11, 5


class _Load(NamedTuple):
    """Milliseconds until the map and the headline are painted, and until the pies are too."""

    painted: float
    complete: float


def _open(browser: Browser, address: str) -> Page:
    """In a new profile, so that nothing is cached."""
    page = browser.new_context(viewport={"width": 1440, "height": 900}).new_page()
    page.set_default_timeout(300_000)
    page.add_init_script(_WATCH)
    page.goto(address)
    return page


def _load(browser: Browser, address: str) -> _Load:
    page = _open(browser, address)
    times = _Load(*page.evaluate("Promise.all([painted, complete])"))
    page.context.close()
    return times


def at_rest(browser: Browser, address: str) -> Page:
    page = _open(browser, address)
    page.evaluate("complete")
    page.wait_for_function(IDLE)
    page.wait_for_timeout(2000)
    return page


def redraw(page: Page, act: Callable[[], object], *, with_pies: bool = True, with_map: bool = False) -> float:
    page.wait_for_timeout(400)
    page.evaluate(_ARM, [with_pies, with_map])
    act()
    time = float(page.evaluate("redrawn"))
    # Panels that come later must not slow the next turn, which may be the baseline's.
    page.wait_for_function(IDLE)
    return time


def _click(page: Page, x: float, y: float) -> float:
    def press() -> None:
        page.mouse.down()
        page.mouse.up()

    page.mouse.move(x, y)
    return redraw(page, press)


def _change_month(page: Page, turn: int) -> float:
    return redraw(page, lambda: page.select_option("select[name=period]", index=turn + 1), with_map=True)


def _recolour(page: Page, turn: int) -> float:
    """Through every colouring in turn."""
    colour = list(COLOURINGS)[(turn + 1) % len(COLOURINGS)]
    return redraw(page, lambda: page.select_option("select[name=colour]", colour), with_pies=False, with_map=True)


def _redraws(browser: Browser, address: str, bare_address: str, change: Callable[[Page, int], float]) -> list[float]:
    """The median times of the bare callback, a click, and the change."""
    page, bare = at_rest(browser, address), at_rest(browser, bare_address)
    rounds = [
        (
            redraw(bare, lambda: bare.click("#redraw")),
            _click(page, *page.evaluate(_ANOTHER_REGION, turn)),
            change(page, turn),
        )
        for turn in range(ROUNDS)
    ]
    for done in (page, bare):
        done.context.close()
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def _median_loads(browser: Browser, *addresses: str) -> list[_Load]:
    rounds = [[_load(browser, address) for address in addresses] for _ in range(_PAINTS)]
    return [_Load(*map(statistics.median, zip(*loads, strict=True))) for loads in zip(*rounds, strict=True)]


@contextmanager
def browser_and_baseline() -> Iterator[tuple[Browser, str]]:
    with sync_playwright() as playwright, server(sys.executable, "-m", "benchmarks.bare_dash") as (address, _):
        path = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"]), address


def measure(inputs: Inputs) -> Iterator[Figure]:
    with browser_and_baseline() as (browser, bare):
        for size, (truth, submission, borders), most in (
            ("Baltimore", inputs.baltimore, 2),
            ("3,200 regions", inputs.counties(), 4),
        ):
            with server(*serve_command(truth, submission, "--boundaries", borders)) as (address, _):
                base, click, month = _redraws(browser, address + "&period=2019-12", bare, _change_month)
                if size == "Baltimore":
                    ours, theirs = _median_loads(browser, address, bare)
                    first = "First paint of Explore's map and headline, real borders"
                    yield Figure(first, "ms", ours.painted, theirs.complete, 0.7)
                    yield Figure("The same, until the pies are there too", "ms", ours.complete, theirs.complete, 1.5)
                yield Figure(f"{size}: click until the pies are redrawn", "ms", click, base, most)
                yield Figure(f"{size}: change of month, map and pies", "ms", month, base, most)


def measure_nation(inputs: Inputs) -> Iterator[Figure]:
    truth, submission, borders = inputs.tracts()
    command = serve_command(truth, submission, "--boundaries", borders)
    with browser_and_baseline() as (browser, bare), server(*command) as (address, pid):
        base, click, colour = _redraws(browser, address, bare, _recolour)
        yield Figure("85,000 regions: click until the pies are redrawn", "ms", click, base, 4)
        yield Figure("The same: change of colours", "ms", colour, base, 12)
        ours, theirs = _median_loads(browser, address, bare)
        yield Figure("The same: first paint, with the pies", "ms", ours.complete, theirs.complete, 4)
        peak = int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024
        yield Figure("The same: the server's peak memory against 2 GB", "MiB", peak, 2e9 / 2**20, 1)
