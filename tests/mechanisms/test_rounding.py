import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from visualizer.mechanisms.rounding import whole_counts


@settings(max_examples=40)
@given(arrays(float, array_shapes(min_dims=3, max_dims=3), elements=st.floats(0, 1e6)), st.integers(0, 100))
def test_counts_and_totals_move_by_less_than_one(estimate, seed):
    counts = whole_counts(estimate, np.random.default_rng(seed))
    assert counts.dtype.kind == "u"
    assert np.abs(counts - estimate).max() < 1
    assert np.abs(counts.sum(axis=2) - estimate.sum(axis=2)).max() < 1


def test_rare_types_keep_their_records():
    rates = np.array([0.02, 0.3, 7.45, 0, 0.1])
    counts = whole_counts(np.tile(rates, (200, 100, 1)), np.random.default_rng(0))
    np.testing.assert_allclose(counts.mean(axis=(0, 1)), rates, atol=0.01)


def test_whole_counts_stay_beside_huge_ones():
    estimate = np.tile([2.0**53, 1, 0, 3], (50, 1, 1))
    assert (whole_counts(estimate, np.random.default_rng(0)) == estimate).all()


def test_a_negative_estimate_is_no_records():
    assert whole_counts(np.array([[[-2.5, 4]]]), np.random.default_rng(0)).tolist() == [[[0, 4]]]
