"""A table's CSV file has every row, unrounded."""

import csv
import io
from contextlib import closing

import pytest

import visualizer as sw
from tests.support import SUBMISSION, TRUTH
from visualizer.app.components.offers import shown_columns
from visualizer.app.pages import assess_folds
from visualizer.app.server import create_app
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset


@pytest.fixture
def client(write):
    submissions = [write("mine.csv", SUBMISSION), write("exact.csv", TRUTH)]
    dataset = open_dataset(write("truth.csv", TRUTH), submissions, DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        yield create_app(workspaces).test_client()


def table(client, panel, item, **view):
    answer = client.get(f"/download/{panel}/table", query_string={"item": item, **view})
    assert answer.status_code == 200, answer.text
    return list(csv.DictReader(io.StringIO(answer.text)))


def test_numbers_are_not_rounded(client):
    run = sw.score("truth.csv", "mine.csv").run()
    own = run.to_frame().query("region == 'Old Town'")
    periods = table(client, "segment", "Scores by period", region="Old Town")
    assert [float(row["Score"]) for row in periods] == own["score"].tolist()
    best, second = table(client, "ranking", "Ranking")
    assert (best["Submission"], best["Gap to the best"]) == ("exact", "")
    assert float(second["Mean score"]) == run.mean
    assert float(second["Gap to the best"]) == pytest.approx(run.mean - 1, abs=1e-12)


def test_rows_that_the_page_leaves_out_are_there(client, monkeypatch):
    monkeypatch.setattr(assess_folds, "_LISTED", 1)
    assert len(table(client, "unfit-list", "Unfit segments", trust="1", open="unfit")) == 3


def test_a_table_that_has_gone_is_refused_in_words(client):
    answer = client.get("/download/ranking/table?item=Other")
    assert (answer.status_code, answer.text[:36]) == (400, "This table is no longer on the page.")


def test_shown_numbers_are_made_plain_and_labels_are_left_alone():
    rows = [[{"text": "1,200", "set": {}, "path": None}, "1,200", "−0.175"], ["b", "×1.32", "n/a"]]
    assert shown_columns(["Name", "N", "N"], rows, 1) == {
        "Name": ["1,200", "b"],
        "N": ["1200", "1.32"],
        "N (3)": ["-0.175", "n/a"],
    }
