"""Warnings: the faults that a score does not show, in words."""

from dataclasses import dataclass, field
from typing import assert_never

from visualizer.assessment import blind_spots as faults
from visualizer.assessment.small_groups import FAR_OFF, SmallGroups
from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.assessment.words import type_name
from visualizer.findings.missing_noise import LARGE_COUNT, LowNoise, TooGood, find_missing_noise
from visualizer.findings.shared_noise import SharedNoise
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.arrays import Array
from visualizer.wording import amount, counted, listed, percent

TITLES = {
    "too_good": "Too good to be private",
    "low_noise": "Less noise than its epsilon needs",
    "shared_noise": "Shared noise",
    "rare_types": "Rare types inflated",
    "totals_off": "Totals far off",
    "small_groups": "Small groups far off",
    "blank_pies": "Blank pies",
    "largest_slice": "Largest slice changed",
    "region_ranking": "Ranking changed",
    "trends": "Trends reversed",
}
# The warnings that put a run's privacy in doubt. They belong beside any praise of its score.
PRIVACY_CODES = (TooGood.code, LowNoise.code)


@dataclass(frozen=True, eq=False)
class BlindSpot:
    """A fault that the score hides. `segments` show it, the plainest first, and `types` are the types that it names."""

    code: str
    title: str
    message: str
    segments: Array = field(repr=False)
    types: tuple[int, ...] = field(default=(), repr=False)


def run_warnings(run: ScoredRun, settings: AssessmentSettings) -> tuple[BlindSpot, ...]:
    return tuple(_worded(fault, run) for fault in faults.find_blind_spots(run, settings))


def privacy_warning(run: ScoredRun, max_records: int) -> BlindSpot | None:
    """The run's `too_good` or `low_noise` warning, without the work of the other checks."""
    fault = find_missing_noise(run, max_records)
    return _worded(fault, run) if fault else None


def unchecked(run: ScoredRun) -> str:
    """Which checks make no sense for this data, in a sentence."""
    reasons = {
        "trends": f"trends (there is one {run.truth.periods.noun})",
        "region_ranking": f"the ranking (there is one {run.truth.regions.noun})",
        "low_noise": "the amount of noise (no epsilon is stated)",
    }
    skipped = [reasons[code] for code in faults.skipped_checks(run)]
    return f"Not checked: {listed(skipped)}." if skipped else ""


def shared_noise_message(fact: SharedNoise) -> str:
    return (
        f"{fact.first.title} and {fact.second.title} seem to share their noise: their errors correlate at "
        f"{fact.correlation:.3f}. Anyone who has both could cancel much of it. Release only one, or draw fresh noise "
        "for each."
    )


def _worded(fault: faults.Fault, run: ScoredRun) -> BlindSpot:
    types = tuple(kind for kind, _, _ in fault.examples) if isinstance(fault, faults.RareTypes | SmallGroups) else ()
    return BlindSpot(fault.code, TITLES[fault.code], _message(fault, run), fault.segments, types)


def _message(fault: faults.Fault, run: ScoredRun) -> str:
    truth, segments = run.truth, counted(len(fault.segments), "segment")
    match fault:
        case TooGood():
            return _too_good(fault, run)
        case LowNoise():
            return (
                f"Counts of {LARGE_COUNT} or more are off by {amount(round(fault.error, 2))} on average. At ε "
                f"{run.epsilon_label} and {counted(fault.max_records, 'record')} a person, the baseline's noise is "
                f"about {amount(fault.scale)}. Unless each person had far fewer records, or was capped at far fewer, "
                "this run is less private than it states."
            )
        case faults.RareTypes():
            cases = [
                f"“{truth.types.names[kind]}” goes from {amount(true)} to {amount(published)} records"
                for kind, true, published in fault.examples
            ]
            return (
                f"The published count is at least double the true one for {counted(fault.types, 'rare record type')}. "
                f"{listed(cases)}."
            )
        case faults.TotalsOff():
            return f"The total is more than {percent(fault.tolerance)} off in {segments}. {_charged(fault)}"
        case SmallGroups():
            return _small_groups(fault, run)
        case faults.BlankPies():
            points = round(fault.points)
            earned = f" The metric still awards {counted(points, 'point')} there." if points else ""
            return f"In {segments} with records, the true or the published pie has no slice to show.{earned}"
        case faults.LargestSlice():
            return f"In {segments}, a reader would name the wrong record type as the most common."
        case faults.ReorderedRegions():
            return (
                f"When the {len(truth.regions):,} {truth.regions.nouns} are ranked by their records, {fault.moved:,} "
                f"{'moves' if fault.moved == 1 else 'move'} by at least {counted(fault.places, 'place')}. "
                f"{truth.regions.names[fault.farthest]} goes from {fault.before:,} to {fault.after:,} in the ranking."
            )
        case faults.Trends():
            return (
                f"Where the true total clearly rises or falls from one {truth.periods.noun} to the next, the "
                f"published total stays level or goes the other way {percent(fault.share)} of the time."
            )
    assert_never(fault)


def _too_good(fault: TooGood, run: ScoredRun) -> str:
    if fault.reason == "copy":
        return "Every count is exactly the true one. Publishing this run would publish the ground truth itself."
    exact = f"Of the counts of {LARGE_COUNT} or more, {percent(fault.share)} are exactly right"
    if fault.allowed is None:
        return f"{exact}, and no epsilon is stated. This run gives little or no privacy."
    # `percent` would give "about <1%" and "about >99%".
    allowed = f"{max(100 * fault.allowed, 0.01):.{2 if fault.allowed < 0.995 else 6}g}%"
    return (
        f"{exact}. Noise at ε {run.epsilon_label} would leave at most about {allowed} right, so this "
        "run is very likely not private."
    )


def _small_groups(fault: SmallGroups, run: ScoredRun) -> str:
    truth, (first, *others) = run.truth, fault.examples
    lead = f"Over all {truth.periods.nouns}, the" if len(truth.periods) > 1 else "The"
    where = "each" if first.hidden == first.off else f"{first.hidden:,}"
    text = (
        f"{lead} count of {type_name(truth.types, first.kind)} is more than {percent(FAR_OFF)} off in "
        f"{first.off:,} of {counted(fault.regions, truth.regions.noun)}. In {where} of them it is too small for "
        "the pies."
    )
    also = [f"{type_name(truth.types, other.kind)} (in {other.off:,})" for other in others]
    if unnamed := fault.types - len(fault.examples):
        also.append(counted(unnamed, "more small group"))
    return f"{text} Also far off: {listed(also)}." if also else text


def _charged(fault: faults.TotalsOff) -> str:
    if not fault.charged:
        return "The score takes no bias penalty for that."
    which = "each" if fault.charged == len(fault.segments) else f"{fault.charged:,}"
    return f"The score takes the bias penalty in {which} of them."
