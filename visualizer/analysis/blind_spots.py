"""What the score hides. Each check gives a warning with the segments behind it, or nothing."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from scipy import stats

from visualizer.analysis.overview import summarize_types
from visualizer.analysis.verdicts import AssessmentSettings, total_is_close
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array, chunks
from visualizer.wording import amount, counted, listed, percent

# A fault in a smaller share of the segments is not worth a warning.
_NOTABLE = 0.01


@dataclass(frozen=True, eq=False)
class BlindSpot:
    """`segments` are those that show it, the plainest case first."""

    code: str
    title: str
    message: str
    segments: Array = field(repr=False)


Finding = tuple[str, Array] | None


def _ranked(chosen: Array, weight: Array) -> Array:
    found = np.flatnonzero(chosen)
    return found[np.argsort(-weight[found], kind="stable")]


def _too_good(run: ScoredRun, _: AssessmentSettings) -> Finding:
    if run.epsilon is None:
        return None
    true, private = run.truth.counts, run.counts
    large = sum(int((true[rows] >= 10).sum()) for rows in chunks(true))
    exact = np.concatenate([((true[rows] >= 10) & (true[rows] == private[rows])).sum(axis=1) for rows in chunks(true)])
    # No private algorithm is exactly right more often than the geometric mechanism at one record a person.
    allowed = math.tanh(run.epsilon / 2)
    share = exact.sum() / max(large, 1)
    if share <= allowed + (1 - allowed) / 4 or stats.binom.sf(exact.sum() - 1, large, allowed) > 1e-6:
        return None
    return (
        f"{percent(share)} of the counts of 10 or more are exactly right, and privacy at ε {run.epsilon_label} allows "
        f"about {percent(allowed)}. This is very likely not private.",
        _ranked(exact > 0, exact),
    )


def _blank_pies(run: ScoredRun, _: AssessmentSettings) -> Finding:
    segments = run.segments
    blank = (segments.truth_total > 0) & ((segments.submission_slices == 0) | (segments.truth_slices == 0))
    if not blank.any():
        return None
    earned = segments.score[blank].sum()
    return (
        f"In {counted(blank.sum(), 'segment')} with records, a pie has no slice and shows a reader nothing."
        + (f" That still earns {counted(round(earned), 'point')}." if earned >= 0.5 else ""),
        _ranked(blank, run.truth.totals),
    )


def _totals_off(run: ScoredRun, settings: AssessmentSettings) -> Finding:
    segments = run.segments
    off = ~total_is_close(segments, settings)
    charged = int((off & (segments.bp > 0)).sum())
    some = "none" if not charged else "all" if charged == off.sum() else f"{charged:,}"
    if off.mean() < _NOTABLE:
        return None
    return (
        f"The total is more than {percent(settings.total_tolerance)} off in {counted(off.sum(), 'segment')}. The "
        f"score charges for {some} of them.",
        _ranked(off, segments.score * np.abs(segments.submission_total - segments.truth_total)),
    )


def _rare_types(run: ScoredRun, _: AssessmentSettings) -> Finding:
    types = summarize_types(run)
    true, private = types.true_records, types.private_records
    rare = types.true_slices <= _NOTABLE * run.maximum
    inflated = rare & (private >= 2 * true) & (private - true >= 20)
    if not inflated.any():
        return None
    # The examples are the commonest of the types that grow tenfold, which a reader is likeliest to know.
    order = np.lexsort((true, inflated & (private >= 10 * true) & (true > 0), inflated))[::-1][: min(inflated.sum(), 2)]
    cases = listed(
        [f"{run.truth.types.names[kind]} from {amount(true[kind])} to {amount(private[kind])}" for kind in order]
    )
    counts = run.counts
    excess = np.concatenate(
        [
            counts[rows][:, inflated].sum(axis=1, dtype=float)
            - run.truth.counts[rows][:, inflated].sum(axis=1, dtype=float)
            for rows in chunks(counts)
        ]
    )
    return (
        f"Noise at least doubles {counted(inflated.sum(), 'type')} too rare for the pies: {cases}.",
        _ranked(excess > 0, excess),
    )


def _largest_slice(run: ScoredRun, _: AssessmentSettings) -> Finding:
    true, segments = run.truth.counts, run.segments
    changed = true[np.arange(len(true)), run.counts.argmax(axis=1)] < true.max(axis=1)
    changed &= (segments.truth_slices > 0) & (segments.submission_slices > 0)
    if changed.mean() < _NOTABLE:
        return None
    return (
        f"In {counted(changed.sum(), 'segment')} a reader would name the wrong type as the commonest.",
        _ranked(changed, run.truth.totals),
    )


def _region_ranking(run: ScoredRun, _: AssessmentSettings) -> Finding:
    truth = run.truth
    true, private = (np.bincount(truth.region_of, totals) for totals in (truth.totals, run.segments.submission_total))
    if len(true) < 2:
        return None
    moves = np.abs(stats.rankdata(true) - stats.rankdata(private))
    far = max(len(true) // 20, 1)
    moved = moves >= far
    if moved.mean() < _NOTABLE:
        return None
    region = int(moves.argmax())
    before, after = (1 + int((totals > totals[region]).sum()) for totals in (true, private))
    return (
        f"Ranked by records, {moved.sum():,} of {len(true):,} {truth.regions.nouns} move by at least "
        f"{counted(far, 'place')}. {truth.regions.names[region]} goes from {before:,} to {after:,}.",
        _ranked(moved[truth.region_of], moves[truth.region_of]),
    )


def _trends(run: ScoredRun, _: AssessmentSettings) -> Finding:
    truth = run.truth
    true, private = np.diff(truth.totals), np.diff(run.segments.submission_total)
    follows = (np.diff(truth.region_of) == 0) & (np.diff(truth.period_of) == 1)
    clear = follows & (np.abs(true) >= np.maximum(0.1 * truth.totals[:-1], 5))
    missed = clear & (true * private <= 0)
    if missed.sum() <= 0.05 * clear.sum():
        return None
    return (
        f"Of the clear rises and falls from one {truth.periods.noun} to the next, "
        f"{percent(missed.sum() / clear.sum())} are reversed or lost.",
        _ranked(missed, np.abs(true)) + 1,
    )


_CHECKS: dict[str, tuple[str, Callable[[ScoredRun, AssessmentSettings], Finding]]] = {
    "too_good": ("Too good to be private", _too_good),
    "rare_types": ("Rare types inflated", _rare_types),
    "totals_off": ("Totals far off", _totals_off),
    "blank_pies": ("Blank pies", _blank_pies),
    "largest_slice": ("Largest slice changed", _largest_slice),
    "region_ranking": ("Ranking changed", _region_ranking),
    "trends": ("Trends reversed", _trends),
}


def find_blind_spots(run: ScoredRun, settings: AssessmentSettings) -> tuple[BlindSpot, ...]:
    findings = ((code, title, check(run, settings)) for code, (title, check) in _CHECKS.items())
    return tuple(BlindSpot(code, title, *finding) for code, title, finding in findings if finding)


def unchecked(run: ScoredRun) -> str:
    """Which checks make no sense for this data, in a sentence."""
    reasons = {
        f"trends (one {run.truth.periods.noun})": len(run.truth.periods) == 1,
        f"the ranking (one {run.truth.regions.noun})": len(run.truth.regions) == 1,
        "whether it is too good to be private (no epsilon)": run.epsilon is None,
    }
    skipped = [reason for reason, holds in reasons.items() if holds]
    return f"Not checked: {listed(skipped)}." if skipped else ""
