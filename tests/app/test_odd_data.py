"""Every panel, download and mechanism copes with data of any odd shape."""

import time
from contextlib import closing

import pytest

from visualizer.app.core.panels import PANELS
from visualizer.app.core.view_state import ViewState
from visualizer.app.server import create_app
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.jobs import Pending
from visualizer.workspace.loading import open_dataset

FOLDS = "yardsticks,grid,unfit,merge,rule,privacy"
TABLES = {
    "missing segments": "region,year,month,x,y\nA,2019,11,50,3\nA,2020,1,7,9\nB,2019,12,0,0\nC,2020,1,900,70000\n",
    "one cell": "type,count\nx,5\n",
    "no records": "region,x,y\nA,0,0\nB,0,0\n",
    "fractions": "region,period,x,y\nA,2019-Q1,0.5,0.25\nA,2019-Q2,1.5,0\nB,2019-Q1,0,0\nB,2019-Q2,3,0.001\n",
    "weeks of one region": "period,x,y\n2019-W52,5,3\n2020-W01,8,1\n2020-W02,80,1\n",
    "blank pies": "region," + ",".join(f"t{n}" for n in range(30)) + "\nA" + ",4" * 30 + "\nB" + ",9" * 30 + "\n",
    "huge counts": "region,x,y\nA,4000000000000,3\nB,1,900000000000\n",
}


def drawn(panel, workspace, query):
    while True:
        try:
            return panel.content(ViewState(workspace, query))
        except Pending:
            time.sleep(0.02)


@pytest.mark.parametrize("case", TABLES)
def test_odd_data(write, case):
    dataset = open_dataset(write("t.csv", TABLES[case]), ["t.csv"], DataOptions(), Parameters())
    privatizer = Privatizer(dataset.truth)
    for mechanism in privatizer.choose(None):
        dataset = dataset.with_submission(privatizer.submission(mechanism, [0.01], seed=0))
    last = dataset.truth.periods.labels[-1]
    queries = [
        {"experiments": "on"},
        {"experiments": "on", "submission": "laplace", "period": last, "ft": "0", "colour": "totals", "trust": "1"},
        {"submission": "adaptive", "period": last, "ft": "1", "bench": "ranges", "domain": "32x32", "a": "t"},
    ]
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        for query in queries:
            for panel in PANELS.values():
                content = drawn(panel, workspaces.shared, query | {"open": FOLDS})
                assert "NaN" not in str(content).replace(" nan", "NaN"), panel.name
        assert create_app(workspaces).test_client().get("/download/report.html").status_code == 200


@pytest.mark.parametrize("query", [{}, {"types": "made up"}])
def test_a_type_that_only_the_submission_has_is_on_every_page(write, query):
    truth = write("t.csv", "region,type,count\nA,x,50\nA,y,30\nB,x,40\n")
    published = write("s.csv", "region,type,count\nA,x,50\nA,y,30\nB,x,40\nB,made up,900\n")
    with closing(BrowserWorkspaces(open_dataset(truth, [published, truth], DataOptions(), Parameters()))) as workspaces:
        shown = {name: str(drawn(panel, workspaces.shared, query | {"open": FOLDS})) for name, panel in PANELS.items()}
    listing = ["every-type", "type-finder", "by-type", *(["counts-headline"] if query else [])]
    assert [name for name in listing if "made up" not in shown[name]] == []
