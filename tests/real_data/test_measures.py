"""The measures of the baseline on Baltimore, from the command line, in Python and on the pages."""

import numpy as np
import pytest

import visualizer as sw
from tests.support import serving
from visualizer.measures.measure import ERRORS

KNOWN = {
    "tvd": [0.745540, 0.667855, 0.407623],
    "mae": [10.570923, 5.440370, 1.182673],
    "rmse": [20.204921, 10.196403, 2.138211],
    "mean_error": [9.430838, 4.563668, 0.796995],
}


@pytest.fixture(scope="module")
def files(real):
    return real / "baltimore/ground_truth.csv", real / "baltimore/submissions/lap.csv"


def test_the_command_and_python(files, cli):
    runs = cli("score", *files, "--json").json["runs"]
    assert [run["close_calls"] for run in runs] == [1, 20, 227]
    for found in ([run["measures"] for run in runs], [run.measures for run in sw.score(*files).runs]):
        for key, known in KNOWN.items():
            assert [measures[key] for measures in found] == pytest.approx(known, abs=1e-6)


def test_the_pages(files, visit):
    with serving(*files) as address:
        tab = visit(address + "compare?rank=tvd")
        for key, known in KNOWN.items():
            tab.choose("rank", key)
            header, *_ = tab.page.locator("#ranking thead").all_inner_texts()
            assert ERRORS[key].title.lower() in header.lower() and ERRORS[key].name in tab.text("h1")
            assert [float(row[1]) for row in tab.rows("#ranking")] == pytest.approx(known[::-1], abs=5e-4)
        assert tab.count(".disagreement") == 0

        tab.page.goto(address + "?epsilon=10&colour=rmse")
        tab.settle()
        shown = [float(region["caption"].rpartition(": ")[2]) for region in tab.regions().values()]
        assert len(shown) == 278 and np.mean(np.square(shown)) ** 0.5 == pytest.approx(KNOWN["rmse"][2], abs=5e-4)
