from contextlib import closing

import pytest

from tests.app.data_page import Page
from tests.support import SUBMISSION, TRUTH
from visualizer.app.server import create_app
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset


@pytest.fixture
def page(write):
    dataset = open_dataset(write("own.csv", TRUTH), [write("noisy.csv", SUBMISSION)], DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        yield Page(create_app(workspaces).test_client())
