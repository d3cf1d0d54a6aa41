"""too_good, low_noise and shared_noise: given where they are plainly due, and never to an honest mechanism."""

from dataclasses import replace

import numpy as np
import pytest

from tests.made_up import run_of, runs_of, truth_of
from visualizer.assessment.warning_words import privacy_warning, shared_noise_message
from visualizer.findings.broad_patterns import pattern_guesses
from visualizer.findings.missing_noise import find_missing_noise
from visualizer.findings.shared_noise import find_shared_noise
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.model.counts import People

MIX = np.array([60, 30, 15, 4, 1])


def town(regions=10, months=12):
    """Counts whose level changes from region to region and from year to year."""
    rng = np.random.default_rng(0)
    levels = np.repeat(rng.uniform(0.3, 2, (regions, -(-months // 12), len(MIX))), 12, axis=1)[:, :months]
    return rng.poisson(levels * MIX)


@pytest.fixture(scope="module")
def truth():
    return truth_of(town())


def noised(truth, scale, epsilon=None, seed=0, name="noisy"):
    noise = np.random.default_rng(seed).laplace(0, scale, truth.counts.shape)
    return run_of(truth, np.maximum(truth.counts + noise, 0).round(), epsilon, name)


def spoiled(truth, every, epsilon):
    """The truth, with 30 added to every so many segments."""
    return run_of(truth, truth.counts + 30 * (np.arange(len(truth.counts)) % every == 0)[:, None], epsilon)


@pytest.mark.parametrize("epsilon", [None, 1, 10, 1000])
def test_the_truth_itself_is_too_good(truth, epsilon):
    warning = privacy_warning(run_of(truth, truth.counts, epsilon), 20)
    assert warning.code == "too_good" and warning.message.startswith("Every count is exactly the true one")
    assert warning.segments[0] == truth.totals.argmax()


def test_a_near_copy_is_too_good_for_a_small_epsilon_or_none(truth):
    assert "at most about 46% right" in privacy_warning(spoiled(truth, 20, 1), 20).message
    assert "at most about 0.5% right" in privacy_warning(spoiled(truth, 20, 0.01), 20).message
    assert "95% are exactly right, and no epsilon" in privacy_warning(spoiled(truth, 20, None), 20).message
    assert find_missing_noise(spoiled(truth, 20, 10), 1) is None
    assert find_missing_noise(spoiled(truth, 2, None), 20) is None


@pytest.mark.parametrize("epsilon", [None, 1])
def test_a_few_exact_counts_may_be_luck(epsilon):
    assert find_missing_noise(run_of(truth_of([[[50, 20, 3]]]), [50, 20, 4], epsilon), 20) is None


def test_small_counts_that_are_exactly_right_prove_nothing(truth):
    run = run_of(truth, np.where(truth.counts < 10, truth.counts, noised(truth, 20).counts), epsilon=1)
    assert find_missing_noise(run, 20) is None


def test_noise_for_one_record_a_person_is_low_for_twenty(truth):
    run = noised(truth, 1, epsilon=1)
    fact, message = find_missing_noise(run, 20), privacy_warning(run, 20).message
    assert (fact.code, fact.scale) == ("low_noise", 20) and fact.error == pytest.approx(1, abs=0.15)
    assert "At ε 1 and 20 records a person, the baseline's noise is about 20" in message and "capped" in message
    assert sorted(fact.segments) == list(range(120))
    assert privacy_warning(run, 1) is None and privacy_warning(noised(truth, 1, epsilon=20), 20) is None
    assert privacy_warning(noised(truth, 1), 20) is None


@pytest.mark.parametrize("shape", [(100, 1), (1, 120)])
def test_low_noise_is_found_with_one_period_or_one_region(shape):
    assert find_missing_noise(noised(truth_of(town(*shape)), 1, epsilon=1), 20).code == "low_noise"


SHAPES = {
    "town": town(),
    "three years": town(4, 36),
    "one month": town(60, 1),
    "the same everywhere": np.tile(MIX, (10, 12, 1)),
    "steady within each year": np.repeat(town(4, 3), 12, axis=1),
    "seasons alone": np.arange(1, 11)[:, None, None] * np.arange(3, 15)[:, None] * np.array([3, 2, 1]),
    "one mix at any size": np.random.default_rng(0).integers(5, 40, (10, 12, 1)) * np.array([3, 2, 1] * 6),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_no_honest_mechanism_has_low_noise_or_shares_it(shape):
    truth = truth_of(SHAPES[shape])
    cells = np.repeat(np.arange(truth.counts.size), truth.counts.ravel())
    truth = replace(truth, people=People(np.arange(len(cells)), cells))
    privatizer = Privatizer(truth, 20, np.random.default_rng(1).poisson(truth.by_region_and_type()))
    for mechanism in MECHANISMS:
        submissions = [privatizer.submission(mechanism, [0.1, 1, 4, 10, 100], seed) for seed in range(3)]
        runs = [run for submission in submissions for run in runs_of(submission)]
        # With next to no noise a run can be the truth itself, and is rightly told so.
        noisy = [run for run in runs if not np.array_equal(run.counts, truth.counts)]
        assert [run.title for run in noisy if find_missing_noise(run, 20)] == []
        assert [(fact.first.title, fact.second.title) for fact in find_shared_noise(truth, runs)] == []


@pytest.mark.parametrize("shape", ["town", "steady within each year", "seasons alone", "one mix at any size"])
def test_regular_counts_are_guessed_from_their_patterns(shape):
    truth = truth_of(SHAPES[shape])
    guessed = any(np.allclose(guess, truth.counts) for guess in pattern_guesses(truth, slice(None)))
    assert guessed == (shape != "town")


def test_a_bias_that_no_pattern_explains_is_not_shared_noise(truth):
    by_quarter = np.repeat(truth.counts.reshape(-1, 3, 5).mean(axis=1), 3, axis=0)
    runs = [
        run_of(truth, np.abs(by_quarter + np.random.default_rng(seed).laplace(0, scale, by_quarter.shape)))
        for seed, scale in enumerate((0.05, 0.2))
    ]
    assert np.corrcoef([(run.counts - truth.counts).ravel() for run in runs])[0, 1] > 0.95
    assert find_shared_noise(truth, runs) == ()


def test_one_noise_at_two_scales_is_shared(truth):
    runs = [noised(truth, 2, name="small"), noised(truth, 5, seed=1), noised(truth, 10, name="large")]
    (fact,) = find_shared_noise(truth, runs)
    assert fact.correlation > 0.9 and shared_noise_message(fact).startswith("small and large seem to share")


def test_shared_noise_is_found_under_the_bias_of_pooling():
    truth = truth_of(town(6, 36))
    privatizer = Privatizer(truth)
    runs = [run_of(truth, privatizer.run("pooled", None, epsilon, np.random.default_rng(0))) for epsilon in (2, 10)]
    assert len(find_shared_noise(truth, runs)) == 1


def test_copies_and_a_handful_of_counts_show_no_shared_noise(truth):
    copies = [noised(truth, 2), noised(truth, 2), run_of(truth, truth.counts), run_of(truth, truth.counts * 2.0)]
    assert find_shared_noise(truth, copies) == ()
    small = truth_of(town(5, 1))
    assert find_shared_noise(small, [noised(small, 2), noised(small, 4)]) == ()
