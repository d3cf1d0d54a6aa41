"""How a URL may write its values, and what downloads are called."""

from contextlib import closing

import numpy as np
import pytest

from tests.support import SUBMISSION, TRUTH
from visualizer.app.core.downloads import CsvDownload
from visualizer.app.core.spellings import label_named, same_number
from visualizer.app.core.view_state import ViewState
from visualizer.app.server import create_app
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.axes import Axis, axis_of_periods
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.jobs import Pending
from visualizer.workspace.loading import open_dataset


@pytest.mark.parametrize(
    ("written", "meant"),
    [("1.0", "1"), ("1e1", "10"), (".50", "0.5"), ("a@b@1.0", "a@b@1"), ("b@1", None), ("3", None), ("one", None)],
)
def test_numbers(written, meant):
    assert same_number(written, ["none", "0.5", "1", "10", "a@b@1"]) == meant


@pytest.mark.parametrize(
    ("written", "meant"),
    [("butcher’s hill", "1"), ("Salem", None), ("Salem (3)", "3"), ("Peña", "4"), ("PENA", None), ("?", None)],
)
def test_a_name_must_fit_one_region(written, meant):
    regions = Axis("region", tuple("123456"), ("Butcher's Hill", "Salem", "Salem", "Peña", "Pena", "-"))
    assert label_named(regions, written) == meant


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2015-16", "2015/16"),
        ("march 2019", "2019-03"),
        ("2011-12", None),
    ],
)
def test_periods(written, meant):
    assert label_named(axis_of_periods(["2010/11", "2015/16", "FY2015", "2019-03"]), written) == meant


@pytest.fixture
def workspaces(write):
    submission = write('..a "b"; =c.csv', SUBMISSION)
    dataset = open_dataset(write("truth.csv", TRUTH), [submission], DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        yield workspaces


def test_downloads_are_named_for_what_they_hold(workspaces):
    client = create_app(workspaces).test_client()
    names = {"segments.csv": "a-b-c-segments.csv", "report.html": "a-b-c-epsilon-1-report.html"}
    for file, name in names.items():
        assert client.get(f"/download/{file}").headers["Content-Disposition"] == f"attachment; filename={name}"
    assert client.get("/download/other.csv").status_code == 404
    assert "epsilon '7'" in client.get("/page/?epsilon=7").json["ignored"]


def test_a_download_waits_for_long_work(workspaces):
    class Working:
        what, share = "Counting", 0.5

    waits = [Pending(Working)]

    def columns(state):
        if waits:
            raise waits.pop()
        return {"region": np.array(["=1+1"], dtype=object)}

    with create_app(workspaces).test_request_context():
        response = CsvDownload("slow", columns, ViewState.subject).response(ViewState(workspaces.to_read("anyone"), {}))
    assert b"".join(response.response) == b"region\n'=1+1\n"
    assert response.headers["Content-Disposition"] == "attachment; filename=slow.csv"
