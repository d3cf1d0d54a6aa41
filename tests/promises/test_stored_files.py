"""What users stored with a release opens whole. The files in version-1/ were written by it, and never change."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import nbinom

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
    assert {row["seconds_per_run"] for row in saved["results"]} < {row["seconds_per_run"] for row in resumed["results"]}
    assert set(sw.load_results(f"{kind}.json").regret) == {*saved["regret"], added}


def coarse_means(observed, mean, shape, scale):
    """The release's posterior means, from a grid that was too coarse and too narrow."""
    step = max(round(scale / 2), 1)
    counts = np.maximum(np.rint(observed) - 10 * step, 0) + step * np.arange(21)[:, None]
    weights = softmax(nbinom.logpmf(counts, shape, shape / (mean + shape)) - abs(observed - counts) / scale, axis=0)
    return SimpleNamespace(means=lambda: (weights * counts).sum(axis=0))


@pytest.mark.parametrize("kind", RESUMED)
def test_a_seed_gives_the_same_measurements(stored, cli, kind, monkeypatch):
    # The last step of `adaptive` was wrong and has been corrected. With it put back, nothing else may differ.
    monkeypatch.setattr("visualizer.mechanisms.smoothing.Posteriors", coarse_means)
    # A worker process would not see that.
    monkeypatch.setattr("visualizer.bench.runner._executor", lambda *_: nullcontext((ThreadPoolExecutor(1), 1)))
    saved, fresh = json.loads(Path(f"{kind}.json").read_text()), cli(*RESUMED[kind].split(), "--json").json
    for before, now in zip(saved["results"], fresh["results"], strict=True):
        assert now["losses"] == pytest.approx(before["losses"], abs=1e-6)
