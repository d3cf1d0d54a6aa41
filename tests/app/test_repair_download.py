"""The repaired run as a file to publish."""

import io
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.cli.test_improve import NOISY, TRUE, wide
from visualizer.app.server import create_app
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset


@pytest.mark.parametrize("rescale", [False, True])
def test_it_has_what_improve_gives_unless_the_true_total_went_into_it(rescale):
    dataset = open_dataset(wide(TRUE), [NOISY], DataOptions(rescale=rescale), sw.Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        text = create_app(workspaces).test_client().get("/download/repaired.csv").text
    assert ("true total" in text) == rescale
    if not rescale:
        assert np.allclose(pd.read_csv(io.StringIO(text)).filter(like="kind"), sw.improve(NOISY).filter(like="kind"))


def long(table):
    keys = [title for title in table if not title.startswith("kind")]
    return table.melt(keys, var_name="type", value_name="count")


def downloaded(truth, submission, query=""):
    with closing(BrowserWorkspaces(open_dataset(truth, [submission], DataOptions(), sw.Parameters()))) as workspaces:
        return create_app(workspaces).test_client().get(f"/download/repaired.csv{query}").text


@pytest.mark.parametrize("shape", [lambda table: table, long], ids=["wide", "long"])
def test_it_has_every_epsilon_and_the_files_own_empty_types(shape):
    given = pd.concat([NOISY, wide(TRUE, epsilon=50)]).assign(**{"kind t": 0})
    truth = long(wide(TRUE).assign(**{"kind secret": 1}))
    text = downloaded(truth, shape(given), "?epsilon=2")
    assert "kind t" in text and "secret" not in text
    saved, improved = (sw.score(truth, table).runs for table in (pd.read_csv(io.StringIO(text)), sw.improve(given)))
    assert [run.epsilon for run in saved] == [2, 50]
    assert all(np.allclose(one.counts, other.counts) for one, other in zip(saved, improved, strict=True))


def test_beside_true_counts_an_empty_type_stays_out():
    both = long(NOISY).assign(true=long(wide(TRUE))["count"])
    both = pd.concat([both, both[:1].assign(type="secret", count=0, true=1)])
    dataset = open_dataset(both, [both], DataOptions(count="true", submission_count="count"), sw.Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        text = create_app(workspaces).test_client().get("/download/repaired.csv").text
    assert "kind a" in text and "secret" not in text


def test_it_does_not_tell_which_regions_or_types_the_truth_lacks():
    truth = long(wide(TRUE))
    assert "slicewise improve" in downloaded(truth[truth["region"] != "000"], NOISY)
    for submission in (NOISY, long(NOISY)):
        whole, lacking = (downloaded(part, submission) for part in (truth, truth[truth["type"] != "kind a"]))
        assert "kind a" in whole and lacking == whole
