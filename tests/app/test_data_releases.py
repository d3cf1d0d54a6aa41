"""Releases on the Data page. What one brings, or what was typed for it, goes when it goes."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

import visualizer as sw
from tests.app.data_page import Page, the_sample
from tests.publishing.town import SPAN, folder_bytes, using, write_plan, write_town
from visualizer.app.server import create_app
from visualizer.workspace.browser_workspaces import BrowserWorkspaces


def file(path):
    return {Path(path).name: Path(path).read_bytes()}


@pytest.fixture
def page(write):
    write_town()
    write_plan(("epsilon = 2", "epsilon = 1e6"), using("laplace"))
    sw.release("calls.csv", "plan.toml", **SPAN, output="out")
    sw.release("calls.csv", "plan.toml", since="2021-07", until="2021-09", output="later")
    with closing(BrowserWorkspaces(the_sample())) as workspaces:
        page = Page(create_app(workspaces).test_client())
        assert not page.drop("truth", file("calls.csv"))
        yield page


def perfect_periods(page):
    assert page.score() == len(page.segments())
    assert "These files and choices are open" in page.text("/panel/open-state")
    return sorted({row["period"] for row in page.segments()})


def test_counts_alone_wait_for_their_folder(page):
    assert not page.drop("submissions", file("out/counts.csv")) and not page.act("choose", ["type", ["kind"]])
    assert "without its plan" in page.act("open-draft")
    assert not page.drop("submissions", folder_bytes("out")) and not page.act("open-draft")
    assert perfect_periods(page) == ["2021-Q1", "2021-Q2"]
    assert "'map.geojson', which is not open" in page.text("/panel/open-notices")


def test_counts_are_scored_by_a_plan_and_their_span_does_not_stay(page):
    assert not page.drop("submissions", file("out/counts.csv")) and not page.drop("plan", file("plan.toml"))
    assert not page.act("open-draft")
    assert perfect_periods(page) == ["2021-Q1", "2021-Q2"]
    assert not page.drop("add-submissions", file("later/counts.csv"))
    assert perfect_periods(page) == ["2021-Q3"]


def test_dates_go_with_the_release_that_they_were_for(page):
    assert not page.drop("submissions", folder_bytes("out")) and not page.act("choose", ["until", "2021-Q1"])
    assert not page.act("choose", ["type", ["kind"]]) and not page.act("open-draft")
    assert perfect_periods(page) == ["2021-Q1"]
    assert "Open one at a time" in page.drop("add-submissions", folder_bytes("later"))
    assert not page.act("drop-file", ["submissions", "release"])
    assert perfect_periods(page) == ["2021-Q3"]
    assert not page.act("remove-submission", "release (2)")
    assert "9 months" in page.text("/panel/open-summary")
    assert not page.drop("add-submissions", file(shutil.make_archive("site", "zip", "out")), "add-files")
    assert perfect_periods(page) == ["2021-Q1", "2021-Q2"]
    assert not page.act("drop-file", ["submissions", "site"]) and not page.drop("add-submissions", file("calls.csv"))
    assert len(perfect_periods(page)) == 9


def test_two_release_folders_stay_apart(page, write):
    write_plan(("epsilon = 2", "epsilon = 1e5"), using("laplace"))
    sw.release("calls.csv", "plan.toml", **SPAN, output="second", again=True)

    def folder(source, name):
        return {f"{name}/{file}": Path(source, file).read_bytes() for file in ("release.json", "counts.csv")}

    assert not page.drop("submissions", folder("out", "out") | folder("second", "second"))
    assert not page.act("open-draft")
    for _ in range(2):
        assert not page.drop("add-submissions", folder("second", "out"))
        epsilons = {item.name: item.runs[0].epsilon for item in page.dataset.submissions}
        assert epsilons == {"out": 1e6, "second": 1e5, "out (2)": 1e5}
