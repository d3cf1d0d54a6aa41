"""The Data page, driven as its controls drive it."""

import csv
import io
import json
import tomllib

import pytest

from tests.support import squares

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
            assert (
                self.client.put("/upload", query_string={"batch": "b", "name": name}, data=content).status_code == 204
            )
        return self.act(action, {"role": role, "batch": "b"})

    def open(self, truth, submission, **choices):
        assert not self.drop("truth", {"t.csv": truth}) and not self.drop("submissions", {"s.csv": submission})
        for choice in choices.items():
            assert not self.act("choose", choice)
        assert not self.act("open-draft")
        assert "are open" in (state := self.text("/panel/open-state")), state

    def text(self, path):
        return json.dumps(self.client.get(path).json, ensure_ascii=False)

    def segments(self, submission=""):
        text = self.client.get("/download/segments.csv", query_string={"submission": submission}).text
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
