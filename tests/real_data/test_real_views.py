"""Views of the real files give what separate runs give."""

from collections import Counter
from functools import partial

import pytest

import visualizer as sw
from visualizer.reading import tallying

BY_QUARTER = [131.737659, 215.559074, 676.500679]


def test_three_views_of_the_acs_files_are_read_once(real, cli, monkeypatch):
    truth, files = real / "acs" / "national2019.csv", sorted((real / "acs" / "deidentified").glob("*.csv"))
    opened = Counter()

    def counting(opening, source, *how):
        opened[source.path.name] += 1
        return opening(source, *how)

    for name in ("open_table", "open_submission"):
        monkeypatch.setattr(tallying, name, partial(counting, getattr(tallying, name)))
    views = ["--view", "SEX,RAC1P", "--view", "EDU", "--view", "AGEP", "--bin", "AGEP=5"]
    found = cli("compare", truth, *files, "--region", "PUMA", *views, "--json").json["views"]
    assert opened == {path.name: 1 for path in (truth, *files)}
    aim, no_puma, pategan = files
    assert [view["view"] for view in found] == ["SEX,RAC1P", "EDU", "AGEP"]
    assert [run["score"] for run in found[0]["ranking"]] == pytest.approx([18.595656, 5.143004], abs=1e-6)
    for view in found:
        bins = "AGEP=5" if view["view"] == "AGEP" else None
        alone = sw.compare(truth, aim, pategan, region="PUMA", type=view["view"], bin=bins)
        assert [run["score"] for run in view["ranking"]] == pytest.approx([run.total for run in alone.runs], abs=1e-9)
        assert view["left_out"] == {no_puma.stem: "it has no 'PUMA' column"}


def test_baltimore_by_quarter(real, cli):
    files = real / "baltimore" / "ground_truth.csv", real / "baltimore" / "submissions" / "lap.csv"
    runs = cli("score", *files, "--period", "quarter", "--json").json["runs"]
    assert [run["score"] for run in runs] == pytest.approx(BY_QUARTER, abs=1e-6)
