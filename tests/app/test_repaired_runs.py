"""A repair is made at its file's own level, follows its source, and gives what the advice foretold."""

from contextlib import closing

import numpy as np
import pytest

import visualizer as sw
from tests.cli.test_improve import NOISY, TRUE, wide
from tests.repairs.test_methods import noisy
from tests.workspace.test_watch_news import Watched
from visualizer.app.core.downloads import finished
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.assess_advice import compare_repair, next_steps
from visualizer.app.server import create_app
from visualizer.reading.options import DataOptions
from visualizer.repairs import methods
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset


@pytest.fixture
def workspaces(write):
    truth, given = write("t.csv", wide(TRUE).to_csv(index=False)), write("s.csv", NOISY.to_csv(index=False))
    with closing(BrowserWorkspaces(open_dataset(truth, [given], DataOptions(), sw.Parameters()))) as opened:
        yield opened


def holds_what_improve_gives(workspaces, given):
    counts = workspaces.shared.dataset.submission("s (repaired)").runs[0].counts
    return counts.shape == (720, 20) and np.allclose(counts, sw.improve(given).filter(like="kind"))


@pytest.mark.parametrize("view", [{}, {"grain": "quarter"}, {"grain": "year"}])
def test_in_every_view_it_is_the_monthly_repair_and_does_as_foretold(workspaces, view):
    before = ViewState(workspaces.shared, view)
    advised = finished(lambda: before.assessed.steps[0])
    compare_repair(before, advised.trials.best.name)
    assert holds_what_improve_gives(workspaces, NOISY)
    after = ViewState(workspaces.shared, view | {"submission": "s (repaired)"})
    assert after.run.mean == pytest.approx(advised.trials.best.mean)
    assert finished(after.assessed.tally).share(0) == pytest.approx(advised.faithful)


def test_merged_regions_and_types_draw_on_every_part_of_a_large_file(monkeypatch):
    monkeypatch.setattr(methods, "_PART_CELLS", 8000)

    def regrouped(submission):
        data = sw.open(wide(TRUE), submission).regroup(regions={"000": "A", "001": "A"})
        return data.regroup(period="quarter", types={"kind a": "B", "kind b": "B"})

    trials = regrouped(NOISY).assess().run().repair_trials
    assert trials.best.mean == pytest.approx(regrouped(sw.improve(NOISY)).score().mean) and not trials.estimated


def test_it_follows_a_watched_file(workspaces):
    watched, newer = Watched(workspaces), wide(noisy(5), epsilon=2)
    compare_repair(ViewState(workspaces.shared, {}), "denoise")
    assert not holds_what_improve_gives(workspaces, newer)
    watched.save("s.csv", newer.to_csv(index=False))
    assert holds_what_improve_gives(workspaces, newer)


@pytest.mark.parametrize(
    ("asked", "name"),
    [
        ("repaired.csv?grain=year", "s-repaired.csv"),
        ("unfit-segments.csv?period=2020-06", "s-epsilon-2-june-2020-unfit-segments.csv"),
    ],
)
def test_a_file_is_named_for_what_it_holds(workspaces, asked, name):
    assert create_app(workspaces).test_client().get(f"/download/{asked}").headers["Content-Disposition"].endswith(name)


def test_an_unknown_repair_is_refused(workspaces):
    with pytest.raises(sw.InputError, match="does not apply"):
        compare_repair(ViewState(workspaces.shared, {}), "magic")


def test_the_page_names_one_epsilon_that_is_needed(workspaces):
    state = ViewState(workspaces.shared, {"trust": "0.95"})
    assert str(finished(lambda: next_steps.draw(state))).count("needs ε") == 1


@pytest.mark.parametrize(("stated", "tried"), [({}, False), ({"max_records": 20}, True)])
def test_pruning_assumes_no_bound_on_records(stated, tried):
    quiet = wide(TRUE + (TRUE > 20), epsilon=2)
    assert ("prune" in [repair.name for repair in sw.assess(wide(TRUE), quiet, **stated).run().repairs]) == tried


def test_pruning_takes_the_noise_that_the_file_shows():
    counts = sw.improve(wide(noisy(3), epsilon=1), "prune").filter(like="kind").to_numpy()
    assert counts[counts > 0].min() in (9, 10)
