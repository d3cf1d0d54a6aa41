"""The Data page, driven as its controls drive it."""

import csv
import io
import json
import tomllib
from dataclasses import replace
from functools import cache

import pytest

from tests.support import squares
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.counts import Run, Submission
from visualizer.reading.options import DataOptions
from visualizer.workspace.loading import sample_dataset
from visualizer.workspace.views import View

RECORDS = 'region,year,month,type,"Age, years",x,y\n' + "".join(
    f"{region},2019,1,{kind},{age},{x},40.5\n"
    for region, kind, age, x in [("A", "Theft", 4, 10.5), ("A", "Fire", 31, 10.5), ("B", "Theft", 33, 11.5)]
)
FEWER = RECORDS.replace("Fire,31", "Theft,4")


class Page:
    def __init__(self, client):
        self.client = client

    def act(self, name, arguments=None):
        """The error, if there is one."""
        return self.client.post(f"/act/{name}", data=json.dumps(arguments), mimetype="application/json").json.get(
            "error"
        )

    def drop(self, role, files, action="draft-files"):
        for name, content in files.items():
            folder, _, file = name.rpartition("/")
            place = {"batch": "b", "name": file, "folder": folder}
            assert self.client.put("/upload", query_string=place, data=content).status_code == 204
        return self.act(action, {"role": role, "batch": "b"})

    def open(self, truth, submission, **choices):
        assert not self.drop("truth", {"t.csv": truth}) and not self.drop("submissions", {"s.csv": submission})
        for choice in choices.items():
            assert not self.act("choose", choice)
        assert not self.act("open-draft")
        assert "are open" in (state := self.text("/panel/open-state")), state

    def text(self, path):
        return json.dumps(self.client.get(path).json, ensure_ascii=False)

    @property
    def workspace(self):
        workspaces = self.client.application.config["WORKSPACES"]
        return next(iter(workspaces._own.values()), workspaces.shared)

    @property
    def dataset(self):
        return self.workspace.dataset

    def make_submission(self, **view):
        """As Benchmark and the repairs do: counts with no file, made in the view on screen."""
        self.act("discard-changes")
        truth = self.dataset.viewed(replace(View(), **view)).truth
        made = Submission("made here", truth, (Run(0.5, truth.counts[::-1] + 0.25), Run(2.0, truth.counts + 30)))
        self.workspace.change(lambda dataset: dataset.with_submission(made))
        return made.name

    def segments(self, submission="", **view):
        text = self.client.get("/download/segments.csv", query_string={"submission": submission, **view}).text
        return list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))

    def score(self, submission=""):
        return pytest.approx(sum(float(row["score"]) for row in self.segments(submission)), abs=1e-4)

    @property
    def config(self):
        return tomllib.loads(self.client.get("/download/slicewise.toml").text)


def shapes(*names):
    return json.dumps(squares(*names))


def widgets(page, *panels):
    """What each table, control and drop zone of the panels is given."""
    found = []
    for panel in panels:
        json.loads(page.text(f"/panel/{panel}"), object_hook=lambda node: found.append(node.get("data-spec")))
    return [json.loads(spec) for spec in found if spec]


@cache
def the_sample():
    """One serves every test, as it serves every browser: a change to a dataset makes a new one."""
    return sample_dataset(DataOptions(), Parameters())
