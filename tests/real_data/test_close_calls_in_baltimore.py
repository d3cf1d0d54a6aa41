"""The known close calls of the challenge's baseline, from the command line, Python and a browser."""

import pytest

import visualizer as sw
from tests.support import serving
from visualizer.figures.segment_view import SegmentViews
from visualizer.findings.close_calls import find_close_calls
from visualizer.findings.overview import default_region, worst_segments


@pytest.fixture
def files(real):
    return real / "baltimore/ground_truth.csv", real / "baltimore/submissions/lap.csv"


def test_the_command_counts_them(files, cli):
    assert [run["close_calls"] for run in cli("score", *files, "--json").json["runs"]] == [1, 20, 227]


def test_python_counts_them_and_none_is_among_the_worst(files):
    card = sw.score(*files)
    assert [run.close_calls for run in card.runs] == [1, 20, 227]
    run = card.run(10)
    close = find_close_calls(run).close
    assert close[((run.segments.score - 1) * run.truth.totals).argsort()[:10]].all()
    shown = [*worst_segments(run), SegmentViews(run).segment_for(default_region(run), None)]
    assert len(shown) == 11 and not close[shown].any()


def test_explore_counts_them_and_says_where_points_are_lost(files, visit):
    with serving(*files) as address:
        tab = visit(address)
        assert tab.text(".close-calls").startswith("227 segments are close calls")
        assert "close call" not in tab.text(".pies-card .sentence")
        tab.click("[name=epsilon][value='2']")
        assert tab.text(".close-calls").startswith("20 segments are close calls")
        tab.click("[name=epsilon][value='1']")
        assert tab.text(".close-calls").startswith("1 segment is a close call")
        assert tab.text("#by-size .note").startswith(
            "All months. 78% of the lost points are in segments under 500 records."
        )
