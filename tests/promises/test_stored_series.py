"""A plan and a release of version 2, and their ledger, keep opening. The simulated files in release-2/ never change."""

import shutil
from pathlib import Path

import pytest

import visualizer as sw


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("release-2"), tmp_path / "stored"))


def test_a_stored_series_gives_the_same_score():
    assert sw.score("calls.csv", "release").total == pytest.approx(3.029497, abs=1e-6)


def test_a_stored_series_grows_and_keeps_every_line():
    before = {path: set(path.read_text().splitlines()) for path in Path("release").glob("*.csv")}
    assert sw.release("calls.csv", "plan.toml", add=True, until="2021-06", output="release").total_epsilon == 15
    assert [lines < set(path.read_text().splitlines()) for path, lines in before.items()] == [True] * 3


def test_a_stored_ledger_still_refuses_its_periods():
    with pytest.raises(sw.InputError, match="April 2021 to May 2021 of calls"):
        sw.release("calls.csv", "plan.toml", since="2021-05", until="2021-05", output="again")
