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
from visualizer.workspace.dataset import open_dataset


@pytest.mark.parametrize("rescale", [False, True])
def test_it_has_what_improve_gives_unless_the_true_total_went_into_it(rescale):
    dataset = open_dataset(wide(TRUE), [NOISY], DataOptions(rescale=rescale), sw.Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        text = create_app(workspaces).test_client().get("/download/repaired.csv").text
    assert ("true total" in text) == rescale
    if not rescale:
        assert np.allclose(pd.read_csv(io.StringIO(text)).filter(like="kind"), sw.improve(NOISY).filter(like="kind"))
