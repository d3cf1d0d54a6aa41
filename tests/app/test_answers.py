"""Answers say what they depend on."""

import re
from contextlib import closing

import pytest

from tests.support import ROOT, SUBMISSION, TRUTH
from visualizer.app.core import answers, panels
from visualizer.app.server import create_app
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset

VIEW = {"view", "grain", "level", "simulated"}
RUN = VIEW | {"submission", "epsilon", "ft", "mpp", "bpt", "bp", "base"}


@pytest.fixture
def client(write):
    dataset = open_dataset(write("truth.csv", TRUTH), [write("noisy.csv", SUBMISSION)], DataOptions(), Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        yield create_app(workspaces).test_client()


def test_each_panel_of_a_page_names_its_own_keys(client):
    placed = {item["name"]: item["answer"] for item in client.get("/page/").json["panels"]}
    # The pickers come first and read the run too, which must not hide its keys from the others.
    assert set(placed["headline"]["keys"]) == RUN
    assert set(placed["score-map"]["keys"]) == RUN | {"period", "colour"}
    assert set(placed["segment"]["keys"]) == RUN | {"period", "region"}
    assert placed["worst"] is None


def test_keys_follow_the_branch_that_was_taken(client):
    assert set(client.get("/panel/experiments").json["keys"]) == VIEW | {"experiments"}
    assert "ft" in client.get("/panel/experiments?experiments=on").json["keys"]


def test_the_tag_changes_with_the_dataset_and_not_with_the_view(client):
    before = client.get("/panel/status").json["dataset"]
    assert client.get("/page/tune?ft=0.1").json["dataset"] == before
    client.post("/act/remove-submission", json="noisy")
    assert client.get("/panel/status").json["dataset"] != before


def test_a_name_cannot_be_taken_twice():
    def headline(state):
        return []

    with pytest.raises(ValueError, match="headline is taken"):
        panels.panel()(headline)


@pytest.mark.parametrize("kind", [answers.Answer, answers.PlacedPanel, answers.PageAnswer])
def test_the_scripts_know_the_same_fields(kind):
    declared = (ROOT / "assets" / "types" / "scheduler.d.ts").read_text()
    extends, body = re.search(rf"interface {kind.__name__} (extends Answer )?{{(.*?)}}", declared, re.S).groups()
    inherited = set(answers.Answer.__annotations__) if extends else set()
    assert set(re.findall(r"(\w+):", body)) | inherited == set(kind.__annotations__)
