"""What would help, found by trying it: on the submission's own counts, and with the baseline."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from visualizer import progress
from visualizer.assessment.verdicts import AssessmentSettings, is_empty, is_faithful
from visualizer.findings.yardsticks import repeated, working_counts
from visualizer.measures.pie_chart.kernel import Components, end_to_end, score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.mechanisms.budget import generator
from visualizer.model.arrays import Array, chunks
from visualizer.model.atlas import Atlas
from visualizer.model.counts import GroundTruth
from visualizer.model.grouping import Grouping, Pairs, longer_periods
from visualizer.model.merging import merged_areas
from visualizer.model.regrouping import Regrouper
from visualizer.repairs.gains import RepairTrials

EPSILON_RANGE = (0.001, 10_000.0)
NeededEpsilons = tuple[float | None, float | None]
Untried = Literal["one_period", "nothing_to_merge", "no_map", "no_epsilon"]


@dataclass(frozen=True)
class TrialScore:
    mean: float
    share_faithful: float


@dataclass(frozen=True)
class TriedLevel:
    """Segments at one level of detail, `privatized` again by the baseline (None with no epsilon) or `summed`.

    `period` is the longer period, if any. `areas` is how many regions a merge leaves, or None with no merge.
    """

    period: str | None
    areas: int | None
    segments: int
    privatized: TrialScore | None
    summed: TrialScore

    @property
    def key(self) -> str:
        return "+".join(filter(None, [self.period, "merge" if self.areas else None])) or "unchanged"


@dataclass(frozen=True)
class TriedLevels:
    """`levels[0]` leaves the segments as they are. `merged` pairs each merged region's label with its area."""

    levels: tuple[TriedLevel, ...]
    merged: Pairs
    untried: tuple[Untried, ...]


def outcome(segments: Components, settings: AssessmentSettings) -> TrialScore:
    judged = int((~is_empty(segments)).sum())
    return TrialScore(float(segments.score.mean()), int(is_faithful(segments, settings).sum()) / (judged or 1))


def faithful_once_repaired(run: ScoredRun, trials: RepairTrials, settings: AssessmentSettings) -> float:
    """The share of the segments that are faithful after the best repair."""
    faithful, judged = is_faithful(run.segments, settings), ~is_empty(run.segments)
    counts = np.array([faithful.sum(), judged.sum()], float)
    if (tried := trials.tried) and (after := tried.after.get(trials.best.name)):
        before = [faithful[tried.rows].sum(), judged[tried.rows].sum()]
        counts += tried.weight * np.subtract([is_faithful(after, settings).sum(), (~is_empty(after)).sum()], before)
    return float(np.clip(counts[0] / max(counts[1], 1), 0, 1))


def _published(counts: Array, noise: Array) -> Array:
    """What the baseline publishes with this noise, which is overwritten."""
    noise += counts
    return np.asarray(np.rint(noise.clip(0, np.inf, out=noise), out=noise))


def needed_epsilons(truth: GroundTruth, parameters: Parameters, settings: AssessmentSettings) -> NeededEpsilons:
    """The least epsilon at which the baseline's mean reaches the trust level, and at which half is faithful."""
    counts = working_counts(truth)
    # One draw of noise serves every epsilon, so that the search sees a smooth curve.
    noise = generator(settings.seed, "needed").laplace(0, settings.max_records, counts.shape)

    # The two searches begin alike.
    @cache
    def outcome_at(epsilon: float) -> TrialScore:
        return outcome(score_segments(counts, _published(counts, noise / epsilon), parameters), settings)

    def least(measure: str, goal: float) -> float | None:
        low, high = EPSILON_RANGE
        for _ in progress.steps(range(10), "Finding the epsilon needed"):
            middle = (low * high) ** 0.5
            reached = getattr(outcome_at(middle), measure) >= goal
            low, high = (low, middle) if reached else (middle, high)
        return None if high == EPSILON_RANGE[1] else float(f"{high:.2g}")

    return least("mean", settings.trust), least("share_faithful", 0.5)


def try_levels(runs: tuple[ScoredRun, ...], atlas: Atlas, settings: AssessmentSettings) -> list[TriedLevels]:
    """For the runs of one submission, which share the work of regrouping and of drawing noise."""
    truth = runs[0].truth
    periods, merged = longer_periods(truth.periods)[:3], merged_areas(truth, atlas.neighbours)
    groupings = [Grouping(period) for period in (None, *periods)]
    untried: list[Untried] = [] if periods else ["one_period"]
    if merged:
        groupings += [Grouping(period, merged) for period in (None, *periods[:1])]
    else:
        untried.append("nothing_to_merge" if atlas.drawn else "no_map")
    if runs[0].epsilon is None:
        untried.append("no_epsilon")
    levels = [_try(runs, grouping, settings) for grouping in progress.steps(groupings, "Trying coarser segments")]
    return [TriedLevels(own, merged, tuple(untried)) for own in zip(*levels, strict=True)]


def _try(runs: tuple[ScoredRun, ...], grouping: Grouping, settings: AssessmentSettings) -> list[TriedLevel]:
    regrouper = Regrouper(runs[0].truth, grouping)
    true, areas = regrouper.truth.counts, len(regrouper.truth.regions) if grouping.regions else None
    rng = generator(settings.seed, "remedy", grouping.period or "", areas or 0)
    privatized, levels = _baselines(repeated(true), runs, settings, rng), []
    for run in runs:
        summed = outcome(score_segments(true, regrouper.counts(run.counts), run.parameters), settings)
        levels.append(TriedLevel(grouping.period, areas, len(true), privatized.get(run), summed))
    return levels


def _baselines(
    true: Array, runs: tuple[ScoredRun, ...], settings: AssessmentSettings, rng: np.random.Generator
) -> dict[ScoredRun, TrialScore]:
    """How the baseline does at the epsilon of each run that has one. One draw of noise serves them all."""
    if not (scales := {run: settings.max_records / run.epsilon for run in runs if run.epsilon}):
        return {}
    parts: dict[ScoredRun, list[Components]] = {run: [] for run in scales}
    for rows in chunks(true):
        # An exponential with a random sign is Laplace noise, in half of NumPy's own time.
        noise = rng.standard_exponential(true[rows].shape)
        noise *= rng.integers(2, size=noise.shape, dtype=bool).view(np.int8) * 2 - 1
        for run, scale in scales.items():
            parts[run].append(score_segments(true[rows], _published(true[rows], noise * scale), run.parameters))
    return {run: outcome(end_to_end(own), settings) for run, own in parts.items()}
