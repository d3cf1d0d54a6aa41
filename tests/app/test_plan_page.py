"""What the Plan page may read, and which periods its command releases."""

import csv
import re
import time
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from visualizer.app.pages import plan_questions
from visualizer.app.server import create_app
from visualizer.figures.merged_areas import area_colours
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.model.atlas import Atlas, Drawing
from visualizer.model.axes import Axis
from visualizer.model.grouping import Grouping, group_labels
from visualizer.model.spans import first_periods
from visualizer.planning.drafting import draft_plan
from visualizer.planning.page_words import public_help, span_sentence
from visualizer.planning.space import Space
from visualizer.planning.words import release_command
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.file import plan_text
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.dataset import Simulation
from visualizer.workspace.loading import open_dataset, sample_dataset
from visualizer.workspace.planner import first_part, possible_ends, usual_end
from visualizer.workspace.release_span import ReleaseSpan, release_span

RECORDS = """region,date,type,who
North,2020-01-05,Theft,a
South,2020-01-06,Noise,a
South,2020-02-05,Theft,b
Hidden,2020-03-05,Secret,c
North,2020-03-06,Theft,a
"""


@pytest.fixture
def dataset(write):
    return open_dataset(write("records.csv", RECORDS), [], DataOptions(person="who"), Parameters(), for_views=True)


def plan_of(dataset):
    return draft_plan(dataset.loader, Grouping(), mechanism="laplace", epsilon=1, max_records=1)


def test_a_plan_names_nothing_that_only_later_records_have(dataset):
    whole, early = (plan_text(plan_of(first_part(dataset, until))) for until in ("2020-03", "2020-02"))
    assert "Secret" in whole
    assert "Hidden" in whole
    assert "Secret" not in early
    assert "Hidden" not in early
    assert 'planned_on = ["2020-01", "2020-02"]' in early


def test_the_first_periods_keep_their_people_in_the_right_cells(dataset):
    early = first_periods(dataset.truth, 2)
    assert early.counts.sum() == len(early.people.cell) == 3
    assert early.counts.ravel()[early.people.cell].tolist() == [1, 1, 1]


def test_data_without_dates_is_public_as_a_whole(write):
    path = write("waves.csv", "region,period,x,y\nA,first,1,2\nA,second,3,4\n")
    dataset = open_dataset(path, [], DataOptions(), Parameters())
    assert possible_ends(dataset) == dataset.truth.periods.labels[-1:]


@pytest.mark.parametrize(
    ("ends", "usual"),
    [
        (("2020-Q1", "2020-Q2", "2020-Q3", "2020-Q4"), "2020-Q2"),
        (("2019-Q4", "2020-Q1", "2020-Q2", "2020-Q3"), "2019-Q4"),
        (("all",), "all"),
    ],
)
def test_the_usual_public_part_leaves_something_to_release(ends, usual):
    assert usual_end(ends) == usual


@pytest.mark.parametrize(
    ("period", "planned", "held", "span"),
    [
        ("month", "2020-06", "2020-12", ("2020-07", "2020-12", True)),
        ("quarter", "2020-05", "2021-02", ("2020-Q3", "2020-Q4", True, "2020-Q2")),
        ("quarter", "2020-Q2", "2020-08", ("2020-Q3", "2020-Q3", False)),
        ("year", "2020-06", "2020-12", ("2021", "2021", False, "2020")),
        ("week", "2020-W52", "2021-W02", ("2020-W53", "2021-W02", True)),
        ("all", "2020-06", "2020-12", ("2020-07", "2020-12", True)),
        ("month", "2020-12", "2020-12", ("2021-01", "2021-01", False)),
    ],
)
def test_the_command_releases_whole_periods_that_planning_did_not_see(dataset, period, planned, held, span):
    plan = replace(plan_of(dataset), period=period, planned_on=("2020-01", planned))
    assert release_span(plan, held) == ReleaseSpan(*span)


@pytest.mark.parametrize(
    ("released", "span"),
    [
        ([("2019", "2019")], ("2020-Q2", "2020-Q4", True, None, False)),
        ([("2020-Q4", "2020-Q4")], ("2020-Q2", "2020-Q3", True, None, True)),
        ([("2020-07", "2020-07"), ("2020-Q2", "2020-Q2")], ("2020-Q4", "2020-Q4", True, None, True)),
        ([("2020", "2020"), ("2021-Q1", "2021-Q1")], ("2021-Q2", "2021-Q2", False, None, True)),
    ],
)
def test_the_command_repeats_no_released_day(dataset, released, span):
    plan = replace(plan_of(dataset), period="quarter")
    assert release_span(plan, "2020-12", released) == ReleaseSpan(*span)


def test_the_command_follows_the_plans_own_weeks(dataset):
    """In 2015 the CDC's weeks start six days after ISO's."""
    plan = replace(plan_of(dataset), period="week", planned_on=("2015-W01", "2015-W02"))
    plan = replace(plan, reading=replace(plan.reading, date_format="mmwr-weeks"))
    span = release_span(plan, "2015-W09", [("2015-01-18", "2015-01-31")])
    assert (span.since, span.until) == ("2015-W05", "2015-W09")


def test_a_plan_that_lists_its_periods_gets_no_bounds(dataset):
    plan = replace(plan_of(dataset), period="listed", periods=("first",), planned_on=("first", "first"))
    assert release_span(plan, "first") is None and release_command("-my data.csv", None) == (
        "slicewise release './-my data.csv' --plan plan.toml -o release"
    )


def test_the_page_says_what_is_left_to_release(dataset):
    periods = dataset.truth.periods
    assert "leave out February 2020 to March 2020" in public_help(periods, "2020-01", public=True, simulated=False)
    assert "read all of this data" in public_help(periods, "2020-03", public=True, simulated=False)
    assert "does not cover" in span_sentence("2021", "2021", None, at_hand=False)
    assert "does not cover" not in span_sentence("2021", "2021", None, at_hand=True)
    assert "passes over 2020," in span_sentence("2021", "2021", "2020", at_hand=True)
    assert "passes over" not in span_sentence("2021", "2021", None, at_hand=True)


def test_areas_that_touch_differ_in_colour():
    regions = Axis("region", tuple(map(str, range(40))))
    areas = group_labels(regions, {label: f"area {int(label) // 2}" for label in regions.labels})
    touching = tuple((at, at + step) for step in (1, 16) for at in range(40 - step))
    colours = area_colours(areas, Atlas(lambda: Drawing(neighbours=touching)))
    assert all(colours[one // 2] != colours[other // 2] for one, other in touching if one // 2 != other // 2)


def test_the_sample_comes_with_a_file_that_its_command_releases(write, cli, monkeypatch):
    monkeypatch.setattr(
        plan_questions, "Space", partial(Space, grains=("quarter",), merge="none", mechanisms=("laplace",))
    )
    with closing(BrowserWorkspaces(sample_dataset(DataOptions(), Parameters()))) as workspaces:
        client = create_app(workspaces).test_client()
        query = "?public=2019-09&spend=0.5"
        assert client.post(f"/act/start-plan{query}", json=0).json == {"go": None}
        while (answer := client.get(f"/panel/plan-release{query}")).json["pending"]:
            time.sleep(0.1)
        for name in ("plan.toml", "sample-counts.csv"):
            write(name, client.get(f"/download/{name}{query}").text)
        true_total = workspaces.shared.dataset.truth.totals.sum()
    assert sum(int(row["count"]) for row in rows_of("sample-counts.csv")) == true_total
    cli(*re.search(r'"slicewise (release [^"]*)"', answer.text)[1].split())
    totals = rows_of("release/totals.csv")
    assert len(totals) == 278
    assert {row["period"] for row in totals} == {"2019-Q4"}


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines()))


def test_a_run_that_is_made_from_a_simulation_joins_it(dataset):
    early = first_part(dataset, "2020-02")
    holding = dataset.with_simulation("key", Simulation(early, ""))
    joined = holding.with_submission(Privatizer(early.truth).submission(seed=0))
    assert (len(joined.submissions), len(joined.simulations["key"].dataset.submissions)) == (0, 1)
    beside = holding.with_submission(Privatizer(dataset.truth).submission(seed=0))
    assert (len(beside.submissions), len(beside.simulations["key"].dataset.submissions)) == (1, 0)
