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


def downloaded(truth, submission):
    with closing(BrowserWorkspaces(open_dataset(truth, [submission], DataOptions(), sw.Parameters()))) as workspaces:
        return create_app(workspaces).test_client().get("/download/repaired.csv").text


def test_it_does_not_tell_which_regions_or_types_the_truth_lacks():
    truth = long(wide(TRUE))
    assert "slicewise improve" in downloaded(truth[truth["region"] != "000"], NOISY)
    for submission in (NOISY, long(NOISY)):
        whole, lacking = (downloaded(part, submission) for part in (truth, truth[truth["type"] != "kind a"]))
        assert "kind a" in whole and lacking == whole
