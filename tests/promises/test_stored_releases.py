"""A plan and a release of version 1 keep opening. The files in release-1/, on simulated records, never change."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import visualizer as sw
from visualizer.reading.plans.file import plan_text, read_plan


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("release-1"), tmp_path / "stored"))


def test_a_stored_release_gives_the_same_score():
    assert sw.score("calls.csv", "release/counts.csv", plan="plan.toml").total == pytest.approx(5.536674, abs=1e-6)


def test_a_stored_plan_gives_a_release_of_the_same_form():
    sw.release("calls.csv", "plan.toml", since="2021-01", until="2021-06", output="again")
    before, now = (json.loads(Path(folder, "release.json").read_text()) for folder in ("release", "again"))
    reworded = {"statement", "unit_of_privacy", "margins", "libraries", "version"}
    assert {key: type(now[key]) for key in before} == {key: type(value) for key, value in before.items()}
    assert [key for key in before.keys() - reworded if now[key] != before[key]] == []
    for name in ("counts.csv", "totals.csv"):
        old, new = (pd.read_csv(Path(folder, name)) for folder in ("release", "again"))
        new = new.iloc[:, : len(old.columns)]
        assert old.dtypes.equals(new.dtypes)
        assert old.iloc[:, :-2].equals(new.iloc[:, :-2])


def test_a_star_in_a_stored_plans_condition_is_still_no_pattern():
    plan = Path("plan.toml")
    plan.write_text(plan.read_text().replace("[reading]", '[reading]\nwhere = ["kind!=T*"]'))
    for _ in range(2):
        assert sw.score("calls.csv", "release/counts.csv", plan=plan).total == pytest.approx(5.536674, abs=1e-6)
        plan.write_text(plan_text(read_plan(plan)))
