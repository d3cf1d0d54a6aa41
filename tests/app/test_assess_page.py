"""Assess follows the month, lists what is unfit, and warns beside its headline."""

import time
from contextlib import closing

import pytest

from tests.support import SUBMISSION, TRUTH
from visualizer.app.server import create_app
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset


@pytest.fixture
def get(write):
    submissions = [write("noisy.csv", SUBMISSION), write("copy.csv", TRUTH)]
    dataset = open_dataset(write("truth.csv", TRUTH), submissions, DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        client = create_app(workspaces).test_client()

        def finished(address):
            while "data-poll" in (text := client.get(address).text):
                time.sleep(0.02)
            return text

        yield finished


def test_a_month_narrows_the_headline_the_counts_and_the_list(get):
    months = {"": "2 of 4", "&period=2019-01": "1 of 2"}
    for query, said in months.items():
        assert said in get(f"/panel/verdict-headline?trust=0.5{query}")
    january, february = (f"?trust=0.5&period=2019-0{month}" for month in (1, 2))
    assert "50% improvable" in get(f"/panel/verdict-counts{january}")
    assert "50% total off" in get(f"/panel/verdict-counts{february}")
    listed = get(f"/panel/unfit-list{january}&open=unfit")
    assert "New Bay" in listed and "Old Town" not in listed
    _, row = get(f"/download/unfit-segments.csv{february}").splitlines()
    assert "Old Town" in row and "total_off" in row
    assert "no map" in get("/panel/merge-list?open=merge") and len(get("/download/merged-areas.csv").splitlines()) == 1


def test_a_copy_of_the_truth_is_warned_of_beside_the_headline(get):
    assert "Too good" in get("/panel/verdict-headline?submission=copy")
    assert "Too good" not in get("/panel/verdict-headline")
    assert "Little is left" not in get("/panel/next-steps?submission=copy")
    assert "There are none" in get("/panel/unfit-list?submission=copy&open=unfit")
