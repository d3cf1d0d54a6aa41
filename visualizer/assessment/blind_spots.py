"""What the score hides. Each check gives a fact with the segments behind it, the plainest case first, or nothing."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from visualizer.assessment.small_groups import SmallGroups, find_small_groups
from visualizer.assessment.verdicts import AssessmentSettings, total_is_close
from visualizer.findings.missing_noise import LowNoise, TooGood, find_missing_noise
from visualizer.findings.overview import summarize_types
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array, chunks

# A fault in a smaller share of the segments is not worth a warning.
_NOTABLE = 0.01


@dataclass(frozen=True, eq=False)
class RareTypes:
    """`types` counts the rare types that are at least doubled. An example is a type, its true and published count."""

    code: ClassVar[str] = "rare_types"
    segments: Array
    types: int
    examples: tuple[tuple[int, float, float], ...]


@dataclass(frozen=True, eq=False)
class TotalsOff:
    """Some totals are outside the `tolerance`. `charged` counts those of them that pay the bias penalty."""

    code: ClassVar[str] = "totals_off"
    segments: Array
    tolerance: float
    charged: int


@dataclass(frozen=True, eq=False)
class BlankPies:
    """Segments with true records have a blank pie on either side, and still earn `points`."""

    code: ClassVar[str] = "blank_pies"
    segments: Array
    points: float


@dataclass(frozen=True, eq=False)
class LargestSlice:
    code: ClassVar[str] = "largest_slice"
    segments: Array


@dataclass(frozen=True, eq=False)
class ReorderedRegions:
    """`moved` counts the regions whose rank changed by `places` or more. `farthest` went from `before` to `after`."""

    code: ClassVar[str] = "region_ranking"
    segments: Array
    moved: int
    places: int
    farthest: int
    before: int
    after: int


@dataclass(frozen=True, eq=False)
class Trends:
    """This `share` of the clear changes from one period to the next is reversed or lost."""

    code: ClassVar[str] = "trends"
    segments: Array
    share: float


Fault = TooGood | LowNoise | RareTypes | SmallGroups | TotalsOff | BlankPies | LargestSlice | ReorderedRegions | Trends


def find_blind_spots(run: ScoredRun, settings: AssessmentSettings) -> tuple[Fault, ...]:
    found = (
        find_missing_noise(run, settings.max_records),
        _rare_types(run),
        _totals_off(run, settings),
        find_small_groups(run),
        _blank_pies(run),
        _largest_slice(run),
        _region_ranking(run),
        _trends(run),
    )
    return tuple(fault for fault in found if fault)


def skipped_checks(run: ScoredRun) -> list[str]:
    """The codes of the checks that make no sense for this data."""
    skipped = {
        Trends.code: len(run.truth.periods) == 1,
        ReorderedRegions.code: len(run.truth.regions) == 1,
        LowNoise.code: run.epsilon is None,
    }
    return [code for code, holds in skipped.items() if holds]


def _ranked(chosen: Array, weight: Array) -> Array:
    found = np.flatnonzero(chosen)
    return found[np.argsort(-weight[found], kind="stable")]


def _blank_pies(run: ScoredRun) -> BlankPies | None:
    segments = run.segments
    blank = (segments.truth_total > 0) & ((segments.submission_slices == 0) | (segments.truth_slices == 0))
    return BlankPies(_ranked(blank, run.truth.totals), float(segments.score[blank].sum())) if blank.any() else None


def _totals_off(run: ScoredRun, settings: AssessmentSettings) -> TotalsOff | None:
    segments = run.segments
    off = ~total_is_close(segments, settings)
    if off.mean() < _NOTABLE:
        return None
    unnoticed = segments.score * np.abs(segments.submission_total - segments.truth_total)
    return TotalsOff(_ranked(off, unnoticed), settings.total_tolerance, int((off & (segments.bp > 0)).sum()))


def _rare_types(run: ScoredRun) -> RareTypes | None:
    types = summarize_types(run)
    true, private = types.true_records, types.private_records
    rare = types.true_slices <= _NOTABLE * run.maximum
    inflated = rare & (private >= 2 * true) & (private - true >= 20)
    if not inflated.any():
        return None
    # The examples are the commonest of the types that grow tenfold, which a reader is likeliest to know.
    order = np.lexsort((true, inflated & (private >= 10 * true) & (true > 0), inflated))[::-1][: min(inflated.sum(), 2)]
    counts = run.counts
    excess = np.concatenate(
        [
            counts[rows][:, inflated].sum(axis=1, dtype=float)
            - run.truth.counts[rows][:, inflated].sum(axis=1, dtype=float)
            for rows in chunks(counts)
        ]
    )
    examples = tuple((kind, float(true[kind]), float(private[kind])) for kind in order.tolist())
    return RareTypes(_ranked(excess > 0, excess), int(inflated.sum()), examples)


def _largest_slice(run: ScoredRun) -> LargestSlice | None:
    true, segments = run.truth.counts, run.segments
    changed = true[np.arange(len(true)), run.counts.argmax(axis=1)] < true.max(axis=1)
    changed &= (segments.truth_slices > 0) & (segments.submission_slices > 0)
    return None if changed.mean() < _NOTABLE else LargestSlice(_ranked(changed, run.truth.totals))


def _mean_ranks(values: Array) -> Array:
    """As scipy.stats.rankdata, whose import would nearly double the time of `assess`."""
    _, places, ties = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((ties.cumsum() - (ties - 1) / 2)[places])


def _region_ranking(run: ScoredRun) -> ReorderedRegions | None:
    truth = run.truth
    true, private = (np.bincount(truth.region_of, totals) for totals in (truth.totals, run.segments.submission_total))
    moves = np.abs(_mean_ranks(true) - _mean_ranks(private))
    far = max(len(true) // 20, 1)
    moved = moves >= far
    if moved.mean() < _NOTABLE:
        return None
    region = int(moves.argmax())
    before, after = (1 + int((totals > totals[region]).sum()) for totals in (true, private))
    segments = _ranked(moved[truth.region_of], moves[truth.region_of])
    return ReorderedRegions(segments, int(moved.sum()), far, region, before, after)


def _trends(run: ScoredRun) -> Trends | None:
    truth = run.truth
    true, private = np.diff(truth.totals), np.diff(run.segments.submission_total)
    follows = (np.diff(truth.region_of) == 0) & (np.diff(truth.period_of) == 1)
    clear = follows & (np.abs(true) >= np.maximum(0.1 * truth.totals[:-1], 5))
    missed = clear & (true * private <= 0)
    if missed.sum() <= 0.05 * clear.sum():
        return None
    return Trends(_ranked(missed, np.abs(true)) + 1, float(missed.sum() / clear.sum()))
