"""A new question on Counts, against a bare Dash callback."""

import statistics
from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.inputs import Inputs
from benchmarks.measuring import Figure, serve_command, server
from benchmarks.pages import IDLE, ROUNDS, at_rest, browser_and_baseline, redraw

_QUESTIONS = {
    "types=*": "headline and three maps",
    "types=43&use=cutoff&per=all&cutoff=0.1": "with a cutoff on a rate: sentences and map",
}
# A map is painted in the task in which it stops being outdated.
_ARM = """() => {
    const headline = () => all("h1, .outcome").map((text) => text.textContent);
    const old = headline();
    const isNew = () => headline().every((text, at) => text !== old[at]);
    window.redrawn = when(() => isNew() && !all(".map[data-outdated]").length).then((end) => end - began);
}"""


def _new_question(page: Page, turn: int) -> float:
    """Each turn asks for other months, so that no answer is in the cache."""
    page.wait_for_function(IDLE)
    page.wait_for_timeout(400)
    page.evaluate(_ARM)
    page.select_option("select[name=from]", index=turn + 1)
    time = float(page.evaluate("redrawn"))
    # The charts below the fold come later, and must not slow the baseline's turn.
    page.wait_for_function(IDLE)
    return time


def measure(inputs: Inputs) -> Iterator[Figure]:
    truth, submission, borders = inputs.baltimore
    with (
        browser_and_baseline() as (browser, bare_address),
        server(*serve_command(truth, submission, "--boundaries", borders)) as (address, _),
    ):
        bare = at_rest(browser, bare_address)
        for keys, shown in _QUESTIONS.items():
            page = at_rest(browser, address.replace("/?", f"/counts?{keys}&"))
            rounds = [
                (redraw(bare, lambda: bare.click("#redraw")), _new_question(page, turn)) for turn in range(ROUNDS)
            ]
            base, question = map(statistics.median, zip(*rounds, strict=True))
            yield Figure(f"Baltimore: a new question on Counts, {shown}", "ms", question, base, 3)
