"""The question in Counts' URL, and the links that ask one."""

import csv
import io
import json
from contextlib import closing

import flask
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import SUBMISSION, TRUTH
from visualizer.app.core.panel_downloads import PanelDownload
from visualizer.app.core.question_keys import listed_runs, written_list
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.assess import links_to_counts
from visualizer.app.pages.counts import true_count_map
from visualizer.app.pages.counts_details import count_errors, counts_over_time, detail_panels, every_type, hot_spots
from visualizer.app.pages.counts_question import absent_picks, asked, chips, counts_pickers
from visualizer.assessment.warning_words import BlindSpot
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.axes import Axis
from visualizer.queries.question import Query
from visualizer.queries.worst_question import worst_query
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset


@pytest.fixture
def view(write):
    dataset = open_dataset(write("t.csv", TRUTH), [write("s.csv", SUBMISSION)], DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        yield lambda keys: ViewState(workspaces.shared, keys)


def correction(state):
    marks = [getattr(item, "data-correction", None) for item in chips(state).children]
    return json.loads(marks[-1])["meant"] if marks and marks[-1] else None


@given(st.dictionaries(st.text("a,~*\\ \n", min_size=1, max_size=3), st.booleans(), max_size=12))
def test_any_labels_come_back_from_the_url(picks):
    axis = Axis("type", tuple(picks))
    picked = [at for at, is_picked in enumerate(picks.values()) if is_picked]
    runs = listed_runs(written_list(axis, picked))
    assert [at for first, last in runs for at in range(axis.position[first], axis.position[last] + 1)] == picked


def test_a_long_run_of_labels_is_short():
    assert written_list(Axis("tract", tuple(map(str, range(9000)))), [1, *range(5, 9000)]) == "1,5~8999"


def set_by(button):
    return json.loads(getattr(button, "data-set"))


def remarks(state):
    return [remark.children[0].strip() for remark in absent_picks(state)]


def test_it_opens_on_all_records_with_the_worst_question_a_click_away(view):
    opening = view({})
    assert asked(opening).query == Query() and correction(view(correction(opening))) is None
    assert asked(view(set_by(counts_pickers.draw(opening)[-1]))).query == worst_query(opening.run) != Query()


def test_it_opens_on_the_region_from_explore_until_that_is_removed(view):
    keys = {"region": "New Bay"}
    assert asked(view(keys)).true == 35
    keys |= correction(view(keys))
    assert asked(view(keys)).true == 35
    assert asked(view(keys | set_by(chips(view(keys)).children[0]))).query == Query()


def test_names_and_backward_periods_are_understood(view):
    state = view({"types": "theft,FIRE", "regions": "old town", "from": "2019-02", "to": "2019-01"})
    assert (asked(state).true, asked(state).published, state.ignored) == (1360, 2050, {})
    assert [correction(state)[key] for key in ("regions", "from", "to")] == ["Old Town", "2019-01", "2019-02"]
    assert correction(view({"types": "*", "from": "2019-02", "to": "2019-01"}))["from"] == "2019-01"
    assert remarks(state) == []


def test_a_pick_that_the_data_lacks_is_said_and_costs_no_other_pick(view):
    state = view({"types": "Theft,Piracy", "regions": "Atlantis", "to": "1066"})
    assert asked(state).query == asked(view({"types": "Theft"})).query != Query()
    assert remarks(state) == [
        "This data has no month '1066', so the answer ends with the last.",
        "This data has no type 'Piracy', so the answer is for your other picks.",
        "This data has no neighborhood 'Atlantis', so the answer is for all neighborhoods.",
    ]
    assert correction(state) is None
    assert set_by(chips(state).children[0]) == {"types": "Piracy"}
    assert set_by(absent_picks(state)[1].children[1]) == {"types": "Theft"}


def test_a_type_of_one_submission_outlasts_a_look_at_another(write):
    head = "region,type,count\nA,x,5\nA,y,6\nB,x,7\nB,y,8\n"
    files = [write("plain.csv", head), write("more.csv", head + "A,z,3\n")]
    with closing(BrowserWorkspaces(open_dataset(write("t.csv", head), files, DataOptions(), Parameters()))) as spaces:
        plain, more = (ViewState(spaces.shared, {"types": "x,z", "submission": name}) for name in ("plain", "more"))
        assert (asked(plain).published, len(remarks(plain)), correction(plain)) == (12, 1, None)
        assert (asked(more).published, remarks(more)) == (15, [])


@pytest.mark.parametrize(
    ("panel", "picks", "when"),
    [
        (true_count_map, "Theft", "February 2019"),
        (counts_over_time, "Theft in Old Town", "All months"),
        (count_errors, "Theft in Old Town", "February 2019"),
        (hot_spots, "Theft", "February 2019"),
        (every_type, "All records in Old Town", "February 2019"),
    ],
)
def test_a_card_and_its_files_name_the_picks_that_it_follows(view, panel, picks, when):
    keys = {"types": "Theft", "regions": "Old Town", "from": "2019-02"}
    card, caption = str(panel.content(view(keys))), PanelDownload(view(keys), panel, "x", "").caption()
    assert f"'{when}." in card and f"{picks}." in card
    assert f" · {picks} · {when}" in caption["source"]
    assert f"{picks} {when}".lower().replace(" ", "-") in caption["name"]


@pytest.mark.parametrize("panel", [hot_spots, every_type])
def test_a_download_equals_its_table(write, panel):
    def counts(step):
        return "region,x,y\n" + "".join(f"R{at},{at * step % 11},{at}\n" for at in range(12))

    dataset = open_dataset(write("t.csv", counts(3)), [write("s.csv", counts(7))], DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as spaces, flask.Flask(__name__).test_request_context():
        state = ViewState(spaces.shared, {"types": "x"})
        table = json.loads(getattr(panel.draw(state)[-1], "data-spec"))
        saved = PanelDownload(state, panel, table["label"], "").csv()
        saved.direct_passthrough = False
    shown = [[name["text"], *(cell.lstrip("×") for cell in rest)] for name, *rest in table["rows"]]
    assert list(csv.reader(io.StringIO(saved.get_data().decode("utf-8-sig")))) == [table["header"], *shown]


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
