"""Every range holds the truth at least 9 times in 10, on the truths that are hardest to estimate."""

from functools import partial

import numpy as np
import pytest
from scipy.stats import binom

from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.mechanisms.measurements import Measurements
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.mechanisms.ranges import half_width, with_ranges
from visualizer.mechanisms.rounding import whole_counts
from visualizer.mechanisms.series import with_people_by_draw
from visualizer.model.axes import Axis, axis_of_periods
from visualizer.model.counts import GroundTruth, People

SHAPE, MAX_RECORDS, TRIALS = (3, 4, 3), 10, 200
PERIODS = axis_of_periods(["2020-11", "2020-12", "2021-01", "2021-02"])
SUMS = [
    {"period_starts": starts, "sum_regions": regions, "sum_types": types}
    for starts in (None, [0], [0, 2], [0, 1, 3])
    for regions in (False, True)
    for types in (False, True)
]


def spike():
    counts = np.ones(SHAPE, int)
    counts[1, 2, 0] = 5000
    return counts


def step():
    return np.broadcast_to(np.array([0, 0, 0, 400])[:, None] * [1, 2, 0], SHAPE)


def privatizer_of(counts, every=None, held=MAX_RECORDS):
    """Everyone has `held` records. With the most that are allowed, `capped` weighs them down furthest."""
    cell = np.repeat(np.arange(counts.size), counts.ravel())
    axes = Axis("region", ("A", "B", "C")), PERIODS, Axis("type", ("x", "y", "z"))
    people = People(np.arange(len(cell)) // held, cell)
    truth = GroundTruth("truth", *axes, *np.indices(SHAPE[:2]).reshape(2, -1), counts.reshape(-1, 3), people=people)
    return Privatizer(with_people_by_draw(truth, every), MAX_RECORDS, public=np.array([[1.0, 50, 900]] * 3))


def true_sums(counts, period_starts, sum_regions, sum_types):
    counts = counts.sum(axis=tuple(np.flatnonzero([sum_regions, False, sum_types])), keepdims=True)
    return np.add.reduceat(counts, period_starts or range(SHAPE[1]), axis=1)


def test_half_widths_follow_from_the_law():
    assert [half_width(n) for n in (1, 2, 3, 12, 174)] == pytest.approx([2.303, 3.272, 4.010, 8.040, 30.678], abs=5e-4)
    assert half_width(10**6) == pytest.approx(1.644854 * (2 * 10**6) ** 0.5, rel=1e-5)


@pytest.mark.parametrize("mechanism", MECHANISMS)
@pytest.mark.parametrize(
    ("counts", "epsilon", "every", "held"),
    [
        (spike(), 1, None, MAX_RECORDS),
        (np.zeros(SHAPE, int), 1, None, 1),
        (step(), 5, None, 1),
        (step() + spike(), 0.1, None, MAX_RECORDS),
        (step() + 60, 1, "quarter", 3),
    ],
    ids=["one huge spike", "all zeros", "a step", "epsilon 0.1", "a series"],
)
def test_each_count_and_sum_is_covered(mechanism, counts, epsilon, every, held):
    rng, privatizer = np.random.default_rng(19), privatizer_of(counts, every, held)
    truths, hits = [true_sums(counts, **how) for how in SUMS], 0
    for _ in range(TRIALS):
        estimate, measured = privatizer.measured(mechanism, every, partial(Budget, epsilon, rng), rng)
        published = whole_counts(estimate, rng)
        found = [with_ranges(published, measured[-1], **how) for how in SUMS]
        low, middle, high, truth = (
            np.concatenate([values.ravel() for values in side])
            for side in (*zip(*((each.low, each.counts, each.high) for each in found), strict=True), truths)
        )
        assert ((low >= 0) & (low <= middle) & (middle <= high)).all()
        hits += (low <= truth) & (truth <= high)
    # No single count or sum falls short by more than chance allows among the 5,000 that these tests look at.
    assert hits.min() >= binom.ppf(1e-6, TRIALS, 0.9)
    assert hits.mean() / TRIALS >= 0.9 - 2 * (0.09 / TRIALS / 9) ** 0.5


def test_a_sum_that_cuts_across_measurements_lies_between_those_inside_and_those_that_touch():
    starts = np.array([[True, True, True, True], [True, False, False, False]]).T[None]
    values = np.array([[100, 200, 300, 400], [1000, 0, 0, 0]], float).T[None]
    measured, published = Measurements(values, starts, 10), np.array([[100, 200, 900, 400], [250] * 4]).T[None]
    cells = with_ranges(published, measured)
    assert (cells.low[0].T.tolist(), cells.high[0].T.tolist()) == (
        [[77, 177, 277, 377], [0] * 4],
        [[123, 223, 900, 423], [1023] * 4],
    )
    assert measured.alone(published.shape)[0].T.tolist() == [[True] * 4, [False] * 4]
    halves = with_ranges(published, measured, period_starts=[0, 2], sum_types=True)
    assert (halves.low[0, 0, 0], halves.high[0, 0, 0]) == (300 - 32, 1300 + 40)
    year = with_ranges(published, measured, period_starts=[0])
    assert (year.low[0, 0, 1], year.high[0, 0, 1], year.margins[0, 0, 1]) == (977, 1023, 23)


def test_adaptive_believes_a_spike_that_stands_far_above_the_noise():
    counts = np.random.default_rng(0).poisson(60, (60, 12, 3))
    counts[7, 5, 1] = 600
    truth = GroundTruth(
        "truth",
        Axis("region", tuple(map(str, range(60)))),
        axis_of_periods([f"2021-{month:02}" for month in range(1, 13)]),
        Axis("type", ("x", "y", "z")),
        *np.indices((60, 12)).reshape(2, -1),
        counts.reshape(-1, 3),
    )
    estimate = Privatizer(truth, 20).run("adaptive", None, 1, np.random.default_rng(1)).reshape(counts.shape)
    assert estimate[7, 5, 1] == pytest.approx(600, abs=70)
