"""The navigation, the folded cards, and what the sample shows off."""

import re
import time
from contextlib import closing

import pytest

from visualizer.app.pages import PAGES
from visualizer.app.server import create_app
from visualizer.figures import theme
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import sample_dataset
from visualizer.workspace.views import GROUPED, View


@pytest.fixture(scope="module")
def sample():
    return sample_dataset(DataOptions(), Parameters())


@pytest.fixture(scope="module")
def client(sample):
    with closing(BrowserWorkspaces(sample)) as workspaces:
        yield create_app(workspaces).test_client()


def test_the_navigation_follows_the_work():
    assert [page.title for page in PAGES if not page.minor] == [
        "Explore",
        "Counts",
        "Assess",
        "Compare",
        "Plan",
        "Data",
    ]
    assert [page.path for page in PAGES[-2:] if page.minor] == ["/tune", "/benchmark"]


def test_the_sample_has_every_switch_and_its_groups_lose_no_record(sample, client):
    switches = client.get("/panel/view-switches").text
    assert all(option in switches for option in ("Groups of types", "By quarter", "Districts"))
    grouped = sample.viewed(View(types=GROUPED, level=GROUPED))
    assert (len(grouped.truth.regions), len(grouped.truth.types), len(grouped.atlas.drawn)) == (9, 8, 9)
    assert grouped.truth.totals.sum() == sample.truth.totals.sum()
    assert "one district in one month" in client.get("/panel/worst?level=grouped").text


def test_a_folded_card_does_no_work_until_it_is_opened(client, monkeypatch):
    def refuse(*_):
        raise AssertionError

    closed = client.get("/panel/verdict-grid?open=rule").text
    assert re.search(r"open\W+grid,rule\W", closed) and "Graph" not in closed
    opened = client.get("/panel/verdict-grid?open=grid,rule&grain=year&level=grouped")
    while opened.json["pending"]:
        opened = client.get(opened.request.full_path)
    assert re.search(r"open\W+rule\W", opened.text) and "Graph" in opened.text
    monkeypatch.setattr("visualizer.app.core.view_state.ViewState.assessed", property(refuse))
    for name in ("yardsticks", "verdict-grid", "unfit-list", "merge-list", "publishing-rule", "privacy-cost"):
        assert "unfold" in client.get(f"/panel/{name}").text


def test_text_on_any_score_has_the_contrast_that_wcag_asks():
    for step in range(101):
        fill = theme.score_colour(step / 100)
        red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in bytes.fromhex(fill[1:]))
        light = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        assert {"black": light / 0.05, "white": 1.05 / light}[theme.ink_on(fill)] >= 4.5
    assert [theme.score_colour(0), theme.score_colour(1)] == [theme.SCORE_SCALE[0], theme.SCORE_SCALE[-1]]


def test_compare_adds_up_the_runs_of_a_submission_that_has_several(client):
    while (ranking := client.get("/panel/ranking?level=grouped")).json["pending"]:
        time.sleep(0.02)
    assert "over all of a submission" in ranking.text
