"""What the Plan page takes for public, and what its command and its checks know of the data and of earlier releases."""

import re
import shlex
import time
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pandas as pd
import pytest

from tests.app.test_odd_data import drawn
from tests.planning.test_held_back import COLUMNS, calls
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import plan, plan_questions, plan_release
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.planning import search
from visualizer.planning.space import Space
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.file import read_plan
from visualizer.workspace import browser_workspaces
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset


@pytest.fixture
def opened(write, monkeypatch):
    monkeypatch.setattr(search, "run_tasks", lambda tasks, *_: [task.setting | task.work() for task in tasks])
    monkeypatch.setattr(plan_questions, "Space", partial(Space, mechanisms=("laplace",), trials=2))
    with ExitStack() as stack:

        def workspace(*submissions, data="calls.csv", **options):
            dataset = open_dataset(data, submissions, DataOptions(**COLUMNS | options), Parameters(), for_views=True)
            return stack.enter_context(closing(BrowserWorkspaces(dataset))).shared

        yield workspace


def searched(workspace, **query):
    """The plan file, and the end of the page."""
    plan.start_plan(ViewState(workspace, query), None)
    query["option"] = workspace.planner.job.future.result().search.options[0].key
    while "Reading the data as" in (shown := str(drawn(plan_release.plan_release, workspace, query))):
        time.sleep(0.02)
    return plan_release.plan_file(ViewState(workspace, query)), shown


def command(shown):
    return shlex.split(re.search(r"'slicewise (release [^']*)'", shown)[1])


def is_public(workspace, until):
    return plan_questions.answers(ViewState(workspace, {"public": until})).said.public


@pytest.mark.parametrize(
    ("query", "public", "last"),
    [
        ({}, False, "2020-01"),
        ({"public": "none", "until": "2020-03"}, False, "2020-03"),
        ({"public": "2020-02"}, True, "2020-02"),
    ],
)
def test_data_is_public_only_by_an_answer(opened, query, public, last):
    calls((1, {"kind": "Secret", "date": "2020-01-15"}))
    workspace = opened()
    text, shown = searched(workspace, **query)
    assert ("Secret" in text) == ("public = true" in text) == public and f'"{last}"]' in text
    assert ("does not have the period to release" in shown) == (last == "2020-03")
    assert ViewState(workspace, query).address("/data") == "/data"


def test_a_click_adds_a_label_and_another_takes_it_back(opened):
    calls((1, {"kind": "Rare, but known", "date": "2020-01-15"}))
    workspace, query = opened(), {}
    searched(workspace)
    assert "type=Rare, but known" in str(drawn(plan.plan_results, workspace, {}))
    for label in ("type=Rare, but known", None):
        query = dict(parse_qsl(urlsplit(plan.include_label(ViewState(workspace, query), label)).query))
        workspace.planner.job.future.result()
        assert ("Rare, but known" in plan_release.plan_file(ViewState(workspace, query))) == bool(label)
        assert "for other answers" not in str(drawn(plan.plan_results, workspace, query))


@pytest.mark.parametrize("renamed", [0, 400])
def test_the_page_shows_the_checks_that_its_command_meets(opened, write, cli, renamed):
    calls((renamed, {"kind": "Larceny"}))
    text, shown = searched(opened())
    write("plan.toml", text)
    assert cli(*command(shown)).code == (2 if renamed else 0)
    assert ("1 check fails" in shown) == ("Larceny" in shown) == ("All checks pass" not in shown) == bool(renamed)


def test_released_months_are_neither_offered_again_nor_taken_for_public(opened, write, cli):
    calls()
    workspace = opened()
    write("plan.toml", searched(workspace)[0])
    assert is_public(workspace, "2020-02")
    assert not cli(
        "release", "calls.csv", "--plan", "plan.toml", "--since", "2020-02", "--until", "2020-02", "-o", "release"
    ).code
    assert is_public(workspace, "2020-01") and not is_public(workspace, "2020-02")
    assert not is_public(opened("release/counts.csv", plan="plan.toml"), "2020-02")
    assert not is_public(opened(plan="plan.toml"), "2020-01")

    Path("elsewhere").mkdir()
    copy = write("elsewhere/calls.csv", Path("calls.csv").read_text())
    assert is_public(opened(data=copy), "2020-02")
    # Without these bounds, the release would keep the data to its own month.
    with_release = opened("release/counts.csv", data=copy, since="2020-01", until="2020-03")
    for known in (workspace, with_release, opened(data=copy, plan="plan.toml")):
        again = command(searched(known)[1])
        assert again[-6:] == ["--since", "2020-03", "--until", "2020-03", "-o", "release-2020-03"]
        assert not is_public(known, "2020-03")
    assert not cli(*again).code


def test_data_with_no_periods_gets_no_second_command(opened, write, cli):
    calls()
    workspace = opened(time="none")
    text, shown = searched(workspace)
    write("plan.toml", text)
    assert not cli(*command(shown)).code
    shown = searched(workspace)[1]
    assert "has been released" in shown and "slicewise release" not in shown


def test_the_page_starts_a_series_and_then_adds_to_it(opened, write, cli):
    calls()
    workspace, texts = opened(), {"heading": 'Calls "2020"', "publisher": "The town", "description": "Each call"}
    text, shown = searched(workspace, every="month", **texts)
    made = read_plan(write("plan.toml", text))
    assert (made.every, made.title, made.publisher, made.description) == ("month", *texts.values())
    assert "for each month" in shown and "--add --until 2020-04 -o release" in shown
    assert command(shown)[-6:] == ["--since", "2020-02", "--until", "2020-03", "-o", "release"]
    assert not cli(*(part.replace("2020-03", "2020-02") for part in command(shown))).code

    other = searched(workspace, every="month", records="7")[1]
    assert "cannot continue" in other and command(other)[-1] == "release-2020-03"
    assert "--add" not in searched(workspace)[1]
    shown = searched(workspace, every="month")[1]
    assert command(shown)[-5:] == ["--add", "--until", "2020-03", "-o", "release"]
    assert "All checks pass for March 2020" in shown and "cannot continue" not in shown
    assert "Added March 2020" in cli(*command(shown)).out


def test_a_series_by_quarter_releases_whole_quarters_of_months(opened, write, cli):
    table = calls()
    later = table.assign(date=table.date.str.replace(r"-0(\d)-", lambda month: f"-0{int(month[1]) + 3}-", regex=True))
    pd.concat([table, later, table[table.date < "2020-02"].assign(date="2020-07-15")]).to_csv("calls.csv", index=False)
    text, shown = searched(opened(), every="quarter", until="2020-02")
    assert read_plan(write("plan.toml", text)).period == "month" and "--add --until 2020-Q3" in shown
    assert command(shown)[-6:-2] == ["--since", "2020-Q2", "--until", "2020-Q2"] and "All checks pass" in shown
    assert "3 months" in cli(*command(shown)).out


def test_the_last_search_counts_toward_the_servers_memory(opened, monkeypatch):
    calls().to_csv("calls.csv", index=False)
    monkeypatch.setattr(browser_workspaces, "MOST_COUNT_BYTES", 0)
    with closing(BrowserWorkspaces(opened().dataset)) as workspaces:
        idle, searching = map(workspaces.to_change, ("idle", "searching"))
        workspaces.trim()
        assert workspaces.to_read("idle") is idle
        workspaces.to_read("searching")
        plan.start_plan(ViewState(searching, {"spend": "0.5"}), None)
        # No request follows: the search's end is what closes the other workspace.
        deadline = time.monotonic() + 60
        while len(workspaces._own) > 1 and time.monotonic() < deadline:
            time.sleep(0.02)
        assert workspaces.to_read("idle") is workspaces.shared and workspaces.to_read("searching").planner.result
