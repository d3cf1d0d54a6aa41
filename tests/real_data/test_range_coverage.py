"""How often ranges hold Baltimore's real counts, with simulated noise. docs/guarantee.md gives these figures."""

from functools import partial

import numpy as np
import pytest

from tests.support import ROOT
from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.mechanisms.ranges import with_ranges
from visualizer.mechanisms.rounding import whole_counts
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions


@pytest.mark.parametrize(
    ("mechanism", "max_records", "epsilon", "widest"),
    [("adaptive", 20, 1, 100), ("adaptive", 20, 10, 10), ("shrinkage", 20, 1, 93), ("shrinkage", 3, 1, 14)],
)
def test_ranges_hold_large_counts_and_spikes(real, mechanism, max_records, epsilon, widest):
    privatizer = Privatizer(Loader.read(real / "baltimore" / "ground_truth.csv", DataOptions()).truth, max_records)
    truth, rng = privatizer.cube(privatizer.truth).counts, np.random.default_rng(0)
    large = truth >= 30
    spikes = large & (truth >= 3 * np.median(truth, axis=1, keepdims=True) + 10)
    figures = []
    for _ in range(5):
        estimate, measured = privatizer.measured(mechanism, None, partial(Budget, epsilon, rng), rng)
        _, low, high = with_ranges(whole_counts(estimate, rng), measured[-1])
        held, alone = (low <= truth) & (truth <= high), measured[-1].alone(truth.shape)
        figures.append(
            [alone.mean(), held.mean(), held[large].mean(), held[spikes].mean(), np.median((high - low)[large])]
        )
    *shares, width = np.mean(figures, axis=0)
    assert spikes.sum() == 417 and min(shares[1:]) >= 0.88 and width <= widest
    row = " | ".join(
        [f"`{mechanism}`", f"{max_records}", f"{epsilon}", *(f"{share:.0%}" for share in shares), f"{width:.0f}"]
    )
    assert f"| {row} |" in (ROOT / "docs" / "guarantee.md").read_text("utf-8"), row
