import json
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import SUBMISSION, TRUTH, squares
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset
from visualizer.workspace.watching import WARY_SECONDS, Watcher

TWO_RUNS = SUBMISSION + SUBMISSION.partition("\n")[2].replace("1.0,", "2.0,")


@pytest.fixture
def after(write):
    """Lets some seconds pass, and gives each submission's number of runs and first count."""
    dataset = open_dataset(write("t.csv", TRUTH), [write("s.csv", TWO_RUNS)], DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        watcher, clock = Watcher(workspaces), iter(range(1000))

        def wait(seconds):
            for _ in range(int(seconds)):
                watcher.look(next(clock))
            return {
                item.name: (len(item.runs), item.runs[0].counts.max()) for item in workspaces.shared.dataset.submissions
            }

        yield wait


def test_a_saved_file_is_read_and_the_old_one_kept(after, write):
    write("s.csv", TWO_RUNS.replace("1900", "17000"))
    assert after(1) == {"s": (2, 1900)}
    assert after(2) == {"s": (2, 17000), "s (previous)": (2, 1900)}


def test_a_half_written_file_changes_nothing(after, write):
    write("s.csv", TWO_RUNS[:-40])
    assert after(30) == {"s": (2, 1900)}
    Path("s.csv").unlink()
    assert after(30) == {"s": (2, 1900)}
    write("s.csv", TWO_RUNS.replace("1900", "1700"))
    assert after(3)["s"] == (2, 1700)


def test_a_file_that_lost_a_run_is_given_longer(after, write):
    write("s.csv", SUBMISSION)
    assert after(WARY_SECONDS - 1) == {"s": (2, 1900)}
    assert after(5)["s"] == (1, 1900)


def test_watching_goes_on_after_a_map_is_added(write):
    dataset = open_dataset(write("t.csv", TRUTH), [write("s.csv", TWO_RUNS)], DataOptions(), Parameters())
    shapes = Path(write("map.geojson", json.dumps(squares("Old Town", "New Bay"))))
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        watcher, own = Watcher(workspaces), workspaces.to_change("a browser")
        own.amend(lambda description: description.with_files("boundaries", [shapes]))
        write("s.csv", TWO_RUNS.replace("1900", "17000"))
        for second in range(3):
            watcher.look(second)
        assert own.dataset.submission("s").runs[0].counts.max() == 17000 and own.dataset.atlas.key == "name"
