"""What is exactly at a limit is taken, and what is just past it is refused."""

import gzip
import json
import re
from contextlib import closing

import pytest

import visualizer as sw
from tests.planning.test_search import search, town
from tests.support import SUBMISSION, TRUTH, squares
from visualizer import limits
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import benchmark
from visualizer.reading.options import DataOptions
from visualizer.reading.tables import text_table
from visualizer.report import page, views
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.jobs import LatestWork
from visualizer.workspace.loading import open_dataset


@pytest.mark.parametrize(
    ("limit", "needed", "refusal"),
    [("TYPES", 3, "3 types"), ("UNPACKED_BYTES", len(TRUTH), "Unpack it first")],
)
def test_a_table(write, monkeypatch, limit, needed, refusal):
    name = write("t.csv.gz", gzip.compress(TRUTH.encode()))
    monkeypatch.setattr(limits, limit, needed)
    assert sw.open(name).truth.counts.shape == (4, 3)
    monkeypatch.setattr(limits, limit, needed - 1)
    with pytest.raises(sw.InputError, match=refusal):
        sw.open(name)


def test_a_count(write):
    assert sw.open(write("t.csv", f"region,a,b\nA,{2**53},0.5\n"), columns="a,b").truth.counts.max() == 2**53
    with pytest.raises(sw.InputError, match="row 3"):
        sw.open(write("t.csv", f"region,a,b\nA,1,0.5\nB,{2**54},1\n"), columns="a,b")


def test_a_row_may_be_longer_than_a_chunk_but_not_than_the_limit(write, monkeypatch):
    name = write("t.csv", f"region,a,b\n{'x' * 3000},1,2\nB,3,4\n")
    monkeypatch.setattr(text_table, "CHUNK_BYTES", 400)
    monkeypatch.setattr(limits, "LINE_BYTES", 4000)
    assert sw.open(name).truth.counts.sum() == 10
    monkeypatch.setattr(limits, "LINE_BYTES", 1000)
    with pytest.raises(sw.InputError, match="a row is longer"):
        sw.open(write("long.csv", "x" * 3000))


@pytest.mark.parametrize(("limit", "needed"), [("DRAWN_REGIONS", 2), ("DRAWN_VERTICES", 10), ("READ_VERTICES", 10)])
def test_a_map_at_its_limit_is_drawn(write, monkeypatch, limit, needed):
    card, shapes = sw.score(write("t.csv", TRUTH), "t.csv"), write("m.json", json.dumps(squares("Old Town", "New Bay")))
    monkeypatch.setattr(limits, limit, needed)
    assert len(sw.load_map(card, shapes).drawn) == 2


@pytest.mark.parametrize(("limit", "needed"), [("SEARCH_OPTIONS", 3), ("SEARCH_RUNS", 6), ("SEARCH_CELLS", 6 * 40)])
def test_the_planners_search(monkeypatch, limit, needed):
    """Three epsilons, tried twice each on 40 cells."""
    truth = town(months=1)
    monkeypatch.setattr(limits, limit, needed)
    assert len(search(truth, merge="none").options) == 3
    monkeypatch.setattr(limits, limit, needed - 1)
    with pytest.raises(sw.InputError, match="too large: 3 options × 2 trials"):
        search(truth, merge="none")


def test_the_benchmark_page_starts_nothing_past_its_limit(write, monkeypatch):
    dataset, started = open_dataset(write("t.csv", TRUTH), [], DataOptions(), sw.Parameters()), []
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        monkeypatch.setattr(LatestWork, "start", lambda _, work: started.append(work()))
        many = {"trials": "1000", "epsilons": ",".join(map(str, range(1, 52)))}
        with pytest.raises(sw.InputError, match="past this page's limit of 50,000"):
            benchmark.start_benchmark(ViewState(workspaces.shared, many), None)
        assert not started
        benchmark.start_benchmark(ViewState(workspaces.shared, {"trials": "2", "epsilons": "1"}), None)
    assert [results.conditions["trials"] for results in started] == [2]


@pytest.mark.parametrize(("most", "kept"), [(8, 2), (7, 1), (1, 1)])
def test_the_runs_of_a_report_share_its_segments(write, cli, monkeypatch, most, kept):
    """Two runs of two regions in two months. Old Town costs more, and one region is always kept."""
    assert views.MOST_SEGMENTS <= 40_000
    drawn, run_views = [], views.run_views
    monkeypatch.setattr(views, "MOST_SEGMENTS", most)
    monkeypatch.setattr(views, "run_views", lambda *given: drawn.append(run_views(*given)) or drawn[-1])
    monkeypatch.setattr(page, "single_file", lambda *_, **__: "")
    twice = SUBMISSION + re.sub("(?m)^1.0", "2.0", SUBMISSION.partition("\n")[2])
    assert cli("report", write("t.csv", TRUTH), write("s.csv", twice), "-o", "r.html").code == 0
    assert [list(run["regions"]) for run in drawn] == [["Old Town", "New Bay"][:kept]] * 2
    assert ("To stay small" in drawn[0]["footnote"]) == (kept == 1)
    assert drawn[0]["first"] == "Old Town"


def test_a_report_opens_on_a_region_that_it_has_kept(write, monkeypatch):
    assessed = sw.assess(write("t.csv", TRUTH), write("s.csv", SUBMISSION)).run()
    monkeypatch.setattr(views, "default_region", lambda run: run.truth.regions.position["New Bay"])
    assert [views.run_views(assessed.run, most)["first"] for most in (4, 2)] == ["New Bay", "Old Town"]
