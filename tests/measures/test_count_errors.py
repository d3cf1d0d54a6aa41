"""Each measure against a plain pandas version of its definition."""

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.support import SUBMISSION, TRUTH
from visualizer.measures import count_errors
from visualizer.measures.measure import ERRORS

KEYS = ["region", "year"]


def random_counts(rng, shape):
    counts = rng.integers(0, rng.choice([2, 256, 70_000, 2**40]), shape) * (rng.random(shape) < rng.random())
    counts[rng.random(shape[0]) < 0.25] = 0
    return counts / 8 if rng.random() < 0.3 else counts


def plain_tvd(true, published):
    if not true.sum() or not published.sum():
        return float(true.sum() != published.sum())
    return (true / true.sum() - published / published.sum()).abs().sum() / 2


def plain_measures(true, published):
    errors = (published - true).stack()
    return {
        "tvd": np.mean([plain_tvd(true.loc[segment], published.loc[segment]) for segment in true.index]),
        "mae": errors.abs().mean(),
        "rmse": errors.pow(2).mean() ** 0.5,
        "mean_error": errors.mean(),
    }


@pytest.mark.parametrize("seed", range(20))
def test_each_measure_of_a_run_a_region_and_a_segment_is_as_pandas_finds(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    monkeypatch.setattr(count_errors, "_CHUNK_CELLS", int(rng.integers(1, 40)))
    index = pd.MultiIndex.from_product([["East", "North", "West"], [2019, 2020]], names=KEYS)
    types = list("abcdefg")[: rng.integers(2, 8)]
    true, published = (pd.DataFrame(random_counts(rng, (6, len(types))), index, types) for _ in range(2))
    run = sw.score(true.reset_index(), published.reset_index(), columns=types).run()
    true, published = true.astype(float), published.astype(float)

    assert run.measures == pytest.approx(plain_measures(true, published))
    for segment, row in zip(index, run.to_frame()[list(ERRORS)].to_dict("records"), strict=True):
        assert row == pytest.approx(plain_measures(true.loc[[segment]], published.loc[[segment]]))
    for at, region in enumerate(run.truth.regions.labels):
        found = {key: measure.by_region(run.truth, run.by_segment(key))[at] for key, measure in ERRORS.items()}
        assert found == pytest.approx(plain_measures(true.loc[[region]], published.loc[[region]]))


def test_the_command_gives_them_as_text_json_and_csv(write, cli):
    files = write("truth.csv", TRUTH), write("noisy.csv", SUBMISSION)
    card = sw.score(*files)
    assert [run["measures"] for run in cli("score", *files, "--json").json["runs"]] == [
        run.measures for run in card.runs
    ]
    lines = cli("score", *files, "--segments", "segments.csv").out.splitlines()
    (line,) = [line for line in lines if line.startswith("Typical error in a count (MAE)")]
    assert line.split()[6:] == [f"{run.measures['mae']:,.3f}" for run in card.runs]
    pd.testing.assert_frame_equal(
        pd.read_csv("segments.csv")[list(ERRORS)], card.to_frame()[list(ERRORS)], check_dtype=False
    )
    with pytest.raises(sw.InputError, match="must be one of pie, tvd, mae, rmse, mean_error, not 'mse'"):
        card.run().by_segment("mse")
