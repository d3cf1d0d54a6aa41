"""The question in Counts' URL, and the links that ask one."""

import json
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import SUBMISSION, TRUTH
from visualizer.app.core.question_keys import listed_runs, written_list
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.counts_details import counts_over_time, detail_panels, hot_spots
from visualizer.app.pages.counts_links import links_to_counts
from visualizer.app.pages.counts_question import asked, chips
from visualizer.assessment.warning_words import BlindSpot
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.axes import Axis
from visualizer.queries.question import Query
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset


@pytest.fixture
def view(write):
    dataset = open_dataset(write("t.csv", TRUTH), [write("s.csv", SUBMISSION)], DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        yield lambda keys: ViewState(workspaces.shared, keys)


def correction(state):
    marks = [getattr(item, "data-correction", None) for item in chips(state, asked(state).query).children]
    return json.loads(marks[-1])["meant"] if marks[-1] else None


@given(st.dictionaries(st.text("a,~*\\ \n", min_size=1, max_size=3), st.booleans(), max_size=12))
def test_any_labels_come_back_from_the_url(picks):
    axis = Axis("type", tuple(picks))
    picked = [at for at, is_picked in enumerate(picks.values()) if is_picked]
    runs = listed_runs(written_list(axis, picked))
    assert [at for first, last in runs for at in range(axis.position[first], axis.position[last] + 1)] == picked


def test_a_long_run_of_labels_is_short():
    assert written_list(Axis("tract", tuple(map(str, range(9000)))), [1, *range(5, 9000)]) == "1,5~8999"


def test_with_no_question_the_worst_is_asked_and_written_down(view):
    opening = view({})
    meant = correction(opening)
    assert asked(opening).query != Query()
    assert asked(view(meant)).query == asked(opening).query
    assert correction(view(meant)) is None
    assert asked(view({"types": "*"})).query == Query()


def test_names_and_backward_periods_are_understood(view):
    state = view({"types": "theft,FIRE", "regions": "old town", "from": "2019-02", "to": "2019-01"})
    assert (asked(state).true, asked(state).published, state.ignored) == (1360, 2050, {})
    assert correction(state)["regions"] == "Old Town"


def test_what_does_not_fit_is_reported_and_gives_way_to_all(view):
    state = view({"types": "Theft,Piracy", "regions": "New Bay", "to": "1066"})
    assert asked(state).true == 35
    assert state.ignored == {"types": "'Piracy'", "to": "'1066'"}
    assert correction(state) == {"types": "*", "from": None, "to": None, "regions": "New Bay"}


@pytest.mark.parametrize(
    ("code", "true"), [("totals_off", 1600), ("trends", 1700), ("region_ranking", 1700), ("too_good", 1735)]
)
def test_a_warning_leads_to_its_plainest_case(view, code, true):
    truth = view({}).truth
    february = truth.grid[truth.regions.position["Old Town"], 1]
    _, link = links_to_counts(truth, BlindSpot(code, "", "", np.array([february]))).children
    assert asked(view(json.loads(getattr(link, "data-go")))).true == true


def test_one_period_has_no_chart_over_time(view, write):
    timeless = open_dataset(write("one.csv", "region,x,y\nA,1,2\nB,3,4\n"), [], DataOptions(), Parameters()).truth
    assert counts_over_time in detail_panels(view({}).truth)
    assert counts_over_time not in detail_panels(timeless) and hot_spots in detail_panels(timeless)
