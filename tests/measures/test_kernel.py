import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial.distance import jensenshannon

from visualizer.errors import InputError
from visualizer.measures.pie_chart.arrays import score_counts
from visualizer.measures.pie_chart.kernel import score_filled
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.arrays import FilledCells
from visualizer.model.counts import compact


@pytest.mark.parametrize(
    ("truth", "private", "expected"),
    [
        ([0, 2, 28, 20], [26, 0, 2, 22], (0.750477, 0.2, 0, 0.049523)),
        ([0, 0, 0, 0], [0, 0, 0, 0], (0, 0, 0, 1)),
        ([0, 0, 0, 0], [1, 0, 0, 0], (0.740807, 0.2, 0, 0.059193)),
        ([5, 0, 0, 0], [0, 0, 0, 0], (0.740807, 0, 0, 0.259193)),
        ([5, 5, 5, 5], [0, 0, 0, 0], (0, 0, 0, 1)),
        ([1, 19], [0, 19], (0.159570, 0, 0, 0.840430)),
        ([0.1, 1.9], [0, 19], (0.159570, 0, 0, 0.840430)),
        ([100, 100], [350, 350], (0, 0, 0, 1)),
        ([100, 100], [351, 350], (0.000606, 0, 0.25, 0.749394)),
        ([30, 70], [3, 7], (0, 0, 0, 1)),
        ([1, 7], [2, 14], (0, 0, 0, 1)),
        ([600, 400], [300, 700], (0.258174, 0, 0, 0.741826)),
    ],
)
def test_known_answers(truth, private, expected):
    result = score_counts(truth, private)
    assert (result.jsd, result.mpp, result.bp, result.score) == pytest.approx(expected, abs=1e-6)


def with_scipy(truth, private, parameters):
    pies = []
    for counts in (truth.tolist(), private.tolist()):
        total = sum(counts) or 1
        pies.append(np.array([n if n / total >= parameters.frequency_threshold else 0 for n in counts]))
    with np.errstate(invalid="ignore"):
        distance = jensenshannon(pies[0] + 1e-9, pies[1] + 1e-9, 2 if parameters.log_base == "2" else None)
    invented = sum(a == 0 and b > 0 for a, b in zip(*pies, strict=True))
    biased = abs(sum(truth.tolist()) - sum(private.tolist())) > parameters.bias_threshold
    return np.nan_to_num(distance), invented * parameters.presence_penalty, biased * parameters.bias_penalty


PARAMETERS = st.builds(
    Parameters,
    st.sampled_from([0, 0.01, 0.03, 0.05, 0.07, 0.1, 0.5, 1]),
    st.floats(0, 1),
    st.integers(0, 1000),
    st.floats(0, 1),
    st.sampled_from(["2", "e"]),
)


def pairs(dtype, elements):
    return st.tuples(st.just(2), st.integers(1, 4), st.integers(1, 40)).flatmap(
        lambda shape: arrays(dtype, shape, elements=elements)
    )


WHOLE = pairs(np.int64, st.integers(0, 20) | st.integers(0, 255) | st.integers(0, 100_000))


@given(WHOLE, PARAMETERS, st.sampled_from([compact, np.asarray, np.float64]))
def test_agrees_with_scipy(pair, parameters, store):
    result = score_counts(store(pair[0]), store(pair[1]), parameters)
    for row, (truth, private) in enumerate(zip(*pair, strict=True)):
        found = result.jsd[row], result.mpp[row], result.bp[row]
        assert found == pytest.approx(with_scipy(truth, private, parameters), abs=1e-7)


@given(pairs(np.float64, st.floats(0, 1e290)), PARAMETERS)
def test_scores_stay_in_range_and_breakdowns_add_up(pair, parameters):
    result = score_counts(*pair, parameters)
    assert ((result.score >= 0) & (result.score <= 1)).all()
    assert sum(result.lost().values()) == pytest.approx(1 - result.score)
    assert (score_counts(pair[0], pair[0], parameters).score == 1).all()


@given(WHOLE, st.integers(0, 1000))
def test_order_does_not_matter(pair, seed):
    rng = np.random.default_rng(seed)
    rows, types = rng.permutation(pair.shape[1]), rng.permutation(pair.shape[2])
    shuffled = score_counts(*pair[:, rows][:, :, types])
    assert shuffled.score == pytest.approx(score_counts(*pair).score[rows], abs=1e-7)


def test_a_threshold_past_the_storage_type_leaves_a_blank_pie():
    assert score_counts(np.full(40, 255, np.uint8), np.zeros(40, np.uint8)).truth_slices == 0


def test_chunks_do_not_change_scores(monkeypatch):
    pair = np.random.default_rng(0).poisson(2, (2, 50, 9))
    whole = score_counts(*pair).score
    monkeypatch.setattr("visualizer.model.arrays._CHUNK_CELLS", 30)
    assert (score_counts(*pair).score == whole).all()


def test_leading_axes_broadcast():
    assert score_counts(np.ones((3, 4)), np.ones((2, 3, 4))).score.shape == (2, 3)
    assert score_counts(np.ones((0, 4)), np.ones((0, 4))).score.shape == (0,)


def test_natural_log():
    assert score_counts([1, 0], [0, 1], log_base="e").jsd == pytest.approx(math.sqrt(math.log(2)), abs=1e-6)


@pytest.mark.parametrize("private", [[1, -1], [1, np.nan], [np.inf, 1], [1], [1, 2, 3], ["a", "b"], 3, [1, None]])
def test_bad_arrays_are_refused(private):
    with pytest.raises(InputError, match="private"):
        score_counts([1, 2], private)


@pytest.mark.parametrize(
    "setting", [{"frequency_threshold": 5}, {"bias_threshold": -1}, {"log_base": 10}, {"bias_penalty": math.nan}]
)
def test_bad_parameters_name_their_option(setting):
    (keyword,) = setting
    with pytest.raises(InputError, match=f"`{keyword}`") as refusal:
        Parameters(**setting)
    assert "--" + keyword.replace("_", "-") in refusal.value.with_flags


@pytest.mark.parametrize(("dtype", "largest"), [(np.uint8, 255), (np.uint16, 3000)])
@pytest.mark.parametrize("threshold", [0, 0.05, 0.5])
def test_the_filled_cells_alone_give_the_same_scores(dtype, largest, threshold):
    rng, parameters = np.random.default_rng(0), Parameters(frequency_threshold=threshold)
    table = (largest * rng.random((60, 40)) ** 8 * (rng.random((60, 40)) < rng.random((60, 1)))).astype(dtype)
    table[[0, 30, -1]] = 0
    first, second = rng.binomial(table, 0.5, (2, *table.shape)).astype(dtype)
    found = score_filled(FilledCells(table), first[table > 0], second[table > 0], parameters)
    assert found.to_frame().equals(score_counts(first, second, parameters).to_frame())
