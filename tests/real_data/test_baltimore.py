import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.support import serving
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions

TOTALS = {
    "lap": 2907.475544,
    "privatized-mediocre-quality": 1438.140680,
    "privatized-very-poor-quality": 133.312762,
    "lap_eps2": 574.487258,
    "lap_eps10": 2023.269194,
    "0.5_sampling": 2057.113924,
    "too-good": 8161.842716,
}


@pytest.fixture(scope="module")
def city(real):
    return real / "baltimore"


@pytest.fixture(scope="module")
def incidents(real, tmp_path_factory):
    path = tmp_path_factory.mktemp("records") / "incidents.csv"
    subprocess.run([sys.executable, real.parent / "tools" / "make_incidents.py", path], check=True)
    return path


@pytest.fixture(params=["counts", "records", "records with codebook"])
def truth(request, city, incidents):
    codebook = {"codebook": city / "parameters.json"} if "codebook" in request.param else {}
    return city / "ground_truth.csv" if request.param == "counts" else incidents, codebook


def test_every_segment_matches_the_challenge_scorer(city, truth):
    frame = sw.score(truth[0], city / "submissions/lap.csv", **truth[1]).to_frame()
    expected = pd.read_csv(city / "lap-expected-segments.csv")
    expected["region"] = expected["neighborhood"].astype(str)
    expected["period"] = [f"{year}-{month:02}" for year, month in zip(expected.year, expected.month, strict=True)]
    both = frame.merge(expected, on=["epsilon", "region", "period"], validate="1:1")
    assert len(both) == len(frame) == 10_008
    for name in ("jsd", "mpp", "bp", "score"):
        np.testing.assert_allclose(both[f"{name}_x"], both[f"{name}_y"], rtol=0, atol=1e-6)
    assert set(frame[frame.region == "213"].region_name) == {"Remington"}


def test_every_total(city, truth):
    for name, total in TOTALS.items():
        assert sw.score(truth[0], city / f"submissions/{name}.csv", **truth[1]).total == pytest.approx(total, abs=1e-6)


def test_other_parameters(city, truth):
    for settings, total in (
        ({"frequency_threshold": 0.03}, 2069.408027),
        ({"frequency_threshold": 0.1, "presence_penalty": 1}, 2911.876149),
        ({"bias_threshold": 100, "bias_penalty": 0.5}, 1252.563430),
    ):
        card = sw.score(truth[0], city / "submissions/lap.csv", **truth[1], **settings)
        assert card.total == pytest.approx(total, abs=1e-6)


def test_types_written_by_name_take_the_named_code(city):
    frame = pd.read_csv(city / "submissions/lap_eps10.csv")
    types = Loader.read(city / "ground_truth.csv", DataOptions()).truth.types
    named = frame.rename(columns=dict(zip(types.labels, types.names, strict=True)))
    assert sw.score(city / "ground_truth.csv", named).total == pytest.approx(TOTALS["lap_eps10"], abs=1e-6)


def test_fetched_example_opens_with_exact_borders(city, cli, visit, tmp_path, monkeypatch):
    monkeypatch.setenv("SLICEWISE_CACHE", str(tmp_path))
    assert cli("fetch", "baltimore-2019", "--from", city).code == 0
    with serving("--example", "baltimore-2019") as address:
        tab = visit(address)
        assert tab.text("h1") == "lap at ε 10 scores 2,023 of 3,336"
        assert len(tab.regions()) == 278
        assert "Approximate" not in tab.text("#score-map")


def test_remington_in_the_browser(city, visit):
    expected = pd.read_csv(city / "lap-expected-segments.csv").query("epsilon == 10 and neighborhood == 213")
    true = pd.read_csv(city / "ground_truth.csv").query("neighborhood == 213").iloc[:, 3:].to_numpy()
    private = (
        pd.read_csv(city / "submissions/lap.csv").query("epsilon == 10 and neighborhood == 213").iloc[:, 4:].to_numpy()
    )
    files = (city / "ground_truth.csv", city / "submissions/lap.csv", "--boundaries", city / "baltimore.geojson")
    with serving(*files) as address:
        tab = visit(address)
        names = {region["name"] for region in tab.regions().values()}
        assert len(names) == 278 and "Remington" in names
        tab.click_region("213")
        tab.choose("period", "2019-03")
        assert tab.text(".pies-card h2") == "Remington, March 2019"
        assert [row[1:] for row in tab.rows(".periods")] == [
            [f"{row.score:.3f}", f"{row.jsd:.3f}", f"{row.mpp:.2f}", f"{row.bp:.2f}", f"{counts.sum():,}"]
            for row, counts in zip(expected.itertuples(), true, strict=True)
        ]
        for drawn, counts in zip(tab.pies(), (true[2], private[2]), strict=True):
            assert sorted(drawn) == sorted(counts[counts / counts.sum() >= 0.05])
        march = expected.iloc[2]
        steps = [float(text.replace("−", "")) for text in tab.page.locator(".step b").all_inner_texts()]
        assert steps == pytest.approx([march.jsd, march.mpp, march.bp, march.score], abs=5e-4)
