"""Margins on simulated tables. Their coverage of real counts is in tests/real_data/test_margin_coverage.py."""

import tracemalloc
from dataclasses import astuple

import numpy as np
import pytest

from benchmarks.margins import coverage, input_for, simulated_release
from visualizer.mechanisms.maps import MECHANISMS, Cube
from visualizer.publishing import margins_simulation
from visualizer.publishing.margins import Method, with_margins

ONE_YEAR = np.array([0])


def simulated_cube(regions, periods, types, size=40):
    rng = np.random.default_rng(0)
    usual = rng.lognormal(0, 1, (regions, 1, 1)) * size / np.arange(1, types + 1)
    counts = rng.poisson(usual * rng.gamma(10, 0.1, (regions, periods, types)))
    return Cube(counts, 20, np.arange(0, periods, 12))


@pytest.fixture
def few_rehearsals(monkeypatch):
    monkeypatch.setattr(margins_simulation, "_MOST", 3)


@pytest.mark.usefixtures("few_rehearsals")
@pytest.mark.parametrize("mechanism", MECHANISMS)
@pytest.mark.parametrize("shape", [(1, 2, 1), (3, 26, 4)])
@pytest.mark.parametrize("epsilon", [1e-6, 1, 1e9])
def test_every_value_gets_a_whole_margin(mechanism, shape, epsilon):
    cube = input_for(mechanism, simulated_cube(*shape))
    release = simulated_release(cube, mechanism, epsilon, 0)
    assert release.counts.shape == release.margins.shape == cube.counts.shape
    assert release.total_margins.shape == cube.counts.shape[:2]
    assert (release.totals == release.counts.sum(axis=2)).all()
    assert {values.dtype.kind for values in astuple(release)} == {"u"}
    assert min(release.margins.min(), release.total_margins.min()) >= 1


def test_the_output_and_the_generator_decide_everything():
    estimate, method = simulated_cube(9, 12, 5).counts + 0.3, Method("shrinkage", 1, 20, ONE_YEAR)
    before = estimate.copy()
    first, again, other = (astuple(with_margins(estimate, method, np.random.default_rng(seed))) for seed in (0, 0, 1))
    assert all(map(np.array_equal, first, again))
    assert not any(map(np.array_equal, first, other))
    assert (estimate == before).all()


def test_plain_noise_gets_the_margin_that_theory_gives():
    """Nine in ten Laplace draws lie within ln 10 scales."""
    release = with_margins(np.full((20, 12, 5), 1e5), Method("laplace", 0.5, 20, ONE_YEAR), np.random.default_rng(0))
    assert release.margins.mean() == pytest.approx(40 * np.log(10), rel=0.05)


@pytest.mark.parametrize("rehearsals", [3, 40])
def test_one_giant_count_has_a_margin_of_its_own(rehearsals, monkeypatch):
    monkeypatch.setattr(margins_simulation, "_MOST", rehearsals)
    estimate = simulated_cube(30, 2, 5).counts.astype(float)
    estimate[0, :, 0] = 1e6
    margins = with_margins(estimate, Method("pooled", 10, 20, ONE_YEAR), np.random.default_rng(0)).margins
    assert margins[estimate == 1e6].min() > 2e4
    assert margins[estimate < 1e6].max() < 500


@pytest.mark.parametrize("mechanism", ["capped", "adaptive"])
def test_an_empty_release_is_only_as_sure_as_the_noise_allows(mechanism):
    def total_margin(epsilon):
        method, measurements = Method(mechanism, epsilon, 20, ONE_YEAR), [np.array([-5.0]), np.zeros(120)]
        return with_margins(np.zeros((2, 12, 5)), method, np.random.default_rng(0), measurements).total_margins.min()

    assert total_margin(0.1) > 30
    assert total_margin(1000) == 1


def test_capped_is_less_sure_when_it_kept_fewer_records():
    estimate, method = simulated_cube(9, 12, 5).counts, Method("capped", 1, 20, ONE_YEAR)
    few, all_of_them = (
        with_margins(estimate, method, np.random.default_rng(0), [np.array([estimate.sum()]), share * estimate]).margins
        for share in (0.25, 1)
    )
    assert few.mean() > 1.3 * all_of_them.mean()


@pytest.mark.parametrize("mechanism", ["laplace", "adaptive"])
def test_a_part_of_the_table_stands_for_the_whole(mechanism, monkeypatch):
    monkeypatch.setattr(margins_simulation, "_CELLS_AT_ONCE", 3000)
    monkeypatch.setattr(margins_simulation, "_MOST", 10)
    shares = coverage(simulated_cube(100, 36, 6), mechanism, 4, range(1))
    assert shares.xs("all", level="size")[0].between(0.85, 0.97).all()


def test_a_large_table_is_never_copied_as_fractions(monkeypatch):
    monkeypatch.setattr(margins_simulation, "_CELLS_AT_ONCE", 20_000)
    monkeypatch.setattr(margins_simulation, "_MOST", 3)
    monkeypatch.setattr("visualizer.model.arrays._CHUNK_CELLS", 20_000)
    estimate = np.full((400, 100, 100), 3, np.uint8)
    tracemalloc.start()
    try:
        with_margins(estimate, Method("laplace", 10, 20, ONE_YEAR), np.random.default_rng(0))
        assert tracemalloc.get_traced_memory()[1] < 6 * estimate.size
    finally:
        tracemalloc.stop()
