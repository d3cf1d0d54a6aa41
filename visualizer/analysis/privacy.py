"""What a release costs in privacy, and what may be done with its scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from visualizer.analysis.sampling import working_rows
from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth
from visualizer.wording import amount, counted, listed, percent

CONFIDENTIAL = (
    "Scores, verdicts and true pies come from the confidential ground truth. Publishing them, withholding segments "
    "by them, or choosing an algorithm by them is outside the privacy guarantee."
)
SAFE_RULE = (
    "A rule on published totals costs no privacy, if its cutoff is chosen on public or simulated data, such as an "
    "earlier year."
)
NO_PROOF = (
    "A verdict speaks of the pie and the total, never of rare types or of privacy. No warning is no proof of privacy."
)
_SHARED = 0.9
_LEAST_CELLS = 30


def total_epsilon(card: Scorecard) -> float | None:
    epsilons = [run.epsilon for run in card.runs if run.epsilon is not None]
    return sum(epsilons) if len(epsilons) == len(card.runs) else None


def cost_sentence(card: Scorecard) -> str:
    total, name = total_epsilon(card), card.submission.name
    if total is None:
        return f"{name} states no epsilon, so its cost in privacy is unknown."
    if len(card.runs) == 1:
        return f"{name} states that it costs ε {total:g}. Each further release of the same data adds its own epsilon."
    epsilons = listed([run.epsilon_label for run in card.runs])
    return f"Runs add up: releasing {name} at ε {epsilons} together costs ε {total:g}."


@dataclass(frozen=True)
class Cutoff:
    """What is kept by publishing only the segments whose published total is `least` or more."""

    least: float
    segments: int
    share_of_segments: float
    share_of_records: float
    share_faithful: float


def publishing_curve(run: ScoredRun, faithful: Array) -> tuple[Cutoff, ...]:
    published, true = run.segments.submission_total, run.truth.totals
    round_numbers = (step * 10.0**power for power in range(16) for step in (1, 1.5, 2, 3, 4, 5, 6, 8))
    cutoffs: dict[int, Cutoff] = {}
    for least in (0.0, *(number for number in round_numbers if published.min() < number <= published.max())):
        kept = published >= least
        records = float(true[kept].sum() / (true.sum() or 1))
        cutoff = Cutoff(least, int(kept.sum()), float(kept.mean()), records, float(faithful[kept].mean()))
        cutoffs.setdefault(cutoff.segments, cutoff)
    return tuple(cutoffs.values())


def useful_cutoff(curve: Sequence[Cutoff]) -> Cutoff | None:
    return next((cutoff for cutoff in curve if cutoff.share_faithful >= 0.8 and cutoff.share_of_records >= 0.1), None)


def rule_sentence(curve: Sequence[Cutoff]) -> str:
    good = useful_cutoff(curve)
    if good is None:
        return "No cutoff on the published total keeps a tenth of the records in segments that are 80% faithful."
    if not good.least:
        return f"No cutoff is needed: {percent(good.share_faithful)} of all segments are faithful."
    return (
        f"A published total of {amount(good.least)} or more keeps {counted(good.segments, 'segment')} with "
        f"{percent(good.share_of_records)} of the records, and {percent(good.share_faithful)} of them are faithful."
    )


@dataclass(frozen=True)
class SharedNoise:
    first: str
    second: str
    correlation: float
    code = "shared_noise"

    @property
    def message(self) -> str:
        return (
            f"{self.first} and {self.second} seem to share their noise: their errors correlate at "
            f"{self.correlation:.3f}. Released together, they could give back true counts. Draw fresh noise for each."
        )


def find_shared_noise(truth: GroundTruth, runs: Sequence[ScoredRun]) -> tuple[SharedNoise, ...]:
    rows, types = working_rows(truth), len(truth.types)
    true = truth.counts[rows]
    if true.size < _LEAST_CELLS:
        return ()
    cells = slice(None, None, true.size // 200_000 + 1)
    basis, weights = _explanations(truth, rows, cells)
    noises = []
    for run in runs:
        error = (run.counts[rows, :types].ravel()[cells].astype(float) - true.ravel()[cells]) * weights
        noise = error - basis @ (basis.T @ error)
        size = np.linalg.norm(noise)
        noises.append(noise / size if size > 1e-6 * np.linalg.norm(error) else noise * 0)
    return tuple(
        SharedNoise(first.title, second.title, correlation)
        for (first, one), (second, other) in combinations(zip(runs, noises, strict=True), 2)
        # A second copy of one run reveals nothing more.
        if abs(correlation := float(one @ other)) >= _SHARED and not np.array_equal(first.run.counts, second.run.counts)
    )


def _explanations(truth: GroundTruth, rows: Array | slice, cells: slice) -> tuple[Array, Array]:
    """An orthonormal basis for the errors that the truth explains, and the weight of each cell.

    Independent runs of one algorithm share its bias: clipping lifts small counts, and smoothing pulls toward
    averages. That is taken out first, so that what is left is noise.
    """
    true = truth.counts[rows].astype(float)
    _, region, periods = np.unique(truth.region_of[rows], return_inverse=True, return_counts=True)
    usual = (np.add.reduceat(true, np.cumsum(periods) - periods) / periods[:, None])[region]
    totals = true.sum(axis=1, keepdims=True)
    mixes = usual / np.maximum(usual.sum(axis=1, keepdims=True), 1e-9), true.sum(axis=0) / max(true.sum(), 1e-9)
    count, usual, *expected = (part.ravel()[cells] for part in (true, usual, *(totals * mix for mix in mixes)))
    weights = 1 / np.sqrt(1 + usual + count)
    features = [np.ones_like(count), count, usual, *expected, *(np.exp(-count / scale) for scale in (1, 4, 16))]
    basis, sizes, _ = np.linalg.svd(np.column_stack(features) * weights[:, None], full_matrices=False)
    return basis[:, sizes > 1e-9 * sizes[0]], weights
