"""Repairs and the diagnosis, on simulated counts whose treatment is known."""

import numpy as np
import pytest

from visualizer.repairs import methods as repairs
from visualizer.repairs.methods import PublishedCounts
from visualizer.repairs.words import outcome_sentence

RNG = np.random.default_rng(0)
TRUE = RNG.poisson(RNG.gamma(2, 40, (60, 1, 1)) * 0.6 ** np.arange(20), (60, 12, 20))


def noisy(scale):
    return np.rint(np.maximum(TRUE + np.random.default_rng(1).laplace(0, scale, TRUE.shape), 0))


def published(counts, stated=None, present=None):
    return PublishedCounts(counts, np.ones(counts.shape[:2], bool) if present is None else present, stated)


@pytest.mark.parametrize(
    ("counts", "stated", "said"),
    [
        (noisy(10), 10, "scale 10, as its epsilon implies"),
        (noisy(10), 40, "measured from its rarest counts"),
        (noisy(10), None, "measured from its rarest counts"),
        (TRUE, 10, "mostly 0"),
        (noisy(10) * (noisy(10) > 30), 10, "mostly 0"),
        (TRUE + 50, 10, "do not look like noise"),
        (np.repeat(noisy(10)[:, :1], 12, axis=1), 10, "do not look like noise"),
        (TRUE * 0.9 + 0.01, 10, "has fractions"),
        (noisy(10)[:2, :2], 10, "too few counts"),
        (TRUE * 0, 10, "too few counts"),
    ],
)
def test_it_says_what_was_done_and_mends_only_clipped_noise(counts, stated, said):
    run = published(counts, stated)
    mended, clipped = run.repaired(run.default), "scale" in said or "measured" in said
    sentence = outcome_sentence(1, run.diagnosis, run.default, counts.sum(), mended.sum())
    assert said in sentence
    assert ("Applied denoise" in sentence, "Left as it is" in sentence) == (clipped, not clipped)
    if clipped:
        assert run.diagnosis.scale == pytest.approx(10, rel=0.1)
        assert mended.sum() == pytest.approx(TRUE.sum(), rel=0.1) and counts.sum() > 1.3 * TRUE.sum()
        assert np.abs(mended - TRUE).mean() < np.abs(counts - TRUE).mean() / 2
    else:
        assert np.array_equal(mended, counts)


@pytest.mark.parametrize("repair", repairs.REPAIRS)
def test_what_was_not_published_stays_empty(repair):
    counts, present = noisy(10), np.ones((60, 12), bool)
    present[5, :6] = False
    counts[~present] = counts[3] = counts[:, 4] = counts[..., 7] = 0
    mended = published(counts, 10, present).repaired(repair)
    assert mended.min() == 0 and mended[5, 6:].any()
    assert not any(part.any() for part in (mended[~present], mended[3], mended[:, 4], mended[..., 7]))


def test_average_and_prune_by_hand():
    run = published(np.array([[[2, 9], [6, 5]]]), 2)
    assert run.repaired("average").tolist() == [[[4, 7], [4, 7]]]
    assert run.repaired("prune").tolist() == [[[0, 9], [6, 0]]]


def test_a_large_file_is_mended_in_parts_about_as_well(monkeypatch):
    whole = np.abs(published(noisy(10), 10).repaired("denoise") - TRUE).mean()
    monkeypatch.setattr(repairs, "_PART_CELLS", 5000)
    run = published(noisy(10), 10)
    assert len(run.parts) == 3
    assert np.abs(run.repaired("denoise") - TRUE).mean() == pytest.approx(whole, rel=0.15)
