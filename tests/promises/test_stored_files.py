"""What users stored with a release opens whole. The files in version-1/ were written by it, and never change."""

import json
import shutil
from pathlib import Path

import pytest

import visualizer as sw

STORED = Path(__file__).with_name("version-1")
RESUMED = {
    "maps": "bench maps truth.csv --epsilon 1 --trials 2 --workers 1 --mechanisms laplace,adaptive",
    "ranges": "bench ranges --data bell --domain 8 --scale 100 --trials 2 --workers 1 --algorithms h",
}


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))


def test_a_config_with_every_key_gives_the_same_scores(stored, cli):
    before, now = (
        json.loads(Path("every-key-score.json").read_text()),
        cli("score", "--config", "every-key.toml", "--json"),
    )
    assert now.json["parameters"] == before["parameters"]
    assert (now.json["score"], now.json["max_score"]) == (pytest.approx(before["score"]), before["max_score"])
    assert sw.score("records.csv", "published.csv", config="every-key.toml").total == pytest.approx(before["score"])


@pytest.mark.parametrize("kind", RESUMED)
def test_results_open_whole(stored, kind):
    saved, opened = json.loads(Path(f"{kind}.json").read_text()), sw.load_results(f"{kind}.json")
    assert opened.rows == saved["results"] and opened.regret == saved["regret"]
    assert opened.conditions == saved["conditions"] and opened.fingerprints == saved["fingerprints"]


@pytest.mark.parametrize(("kind", "added"), [("maps", "pooled"), ("ranges", "hb")])
def test_a_run_resumes_from_saved_results(stored, cli, kind, added):
    saved = json.loads(Path(f"{kind}.json").read_text())
    resumed = cli(*f"{RESUMED[kind]},{added} -o {kind}.json --json".split()).json
    # A row that was run again would have taken another time.
    kept = [row for row in saved["results"] if row.get("mechanism") != "adaptive"]
    assert {row["seconds_per_run"] for row in kept} < {row["seconds_per_run"] for row in resumed["results"]}
    assert set(sw.load_results(f"{kind}.json").regret) == {*saved["regret"], added}


@pytest.mark.parametrize("asked", ["laplace,adaptive", "laplace"])
def test_results_of_a_changed_mechanism_are_set_aside(stored, cli, asked):
    command = [*RESUMED["maps"].split()[:-1], asked, "--json"]
    old = [row for row in json.loads(Path("maps.json").read_text())["results"] if row["mechanism"] == "adaptive"]
    resumed, fresh = cli(*command, "-o", "maps.json").json, cli(*command).json
    assert resumed["regret"] == pytest.approx(fresh["regret"])
    assert "1 saved result of adaptive" in resumed["notices"][-1]
    assert set(sw.load_results("maps.json").regret) == set(asked.split(","))
    again = cli(*command, "-o", "maps.json").json
    assert again["results"] == resumed["results"] and again["notices"] == fresh["notices"]
    assert sw.load_results("maps.json").superseded == old and again["version"] == 2


@pytest.mark.parametrize("kind", RESUMED)
def test_a_seed_gives_the_same_measurements_at_the_same_revision(stored, cli, kind):
    saved, fresh = json.loads(Path(f"{kind}.json").read_text()), cli(*RESUMED[kind].split(), "--json").json
    for before, now in zip(saved["results"], fresh["results"], strict=True):
        assert (now["losses"] == pytest.approx(before["losses"], abs=1e-6)) == (now["revision"] == 1)
