"""What to try next, chosen from what was measured. assessment/advice_words.py words it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from visualizer.assessment.privacy_cost import Cutoff
from visualizer.assessment.remedy_trials import TriedLevel
from visualizer.assessment.submission_size import OtherSize
from visualizer.assessment.verdicts import FAITHFUL, IMPROVABLE, TOTAL_OFF, VerdictTally
from visualizer.findings.blank_pies import BlankTruth
from visualizer.repairs.gains import RepairTrials

# A change helps when it makes this much more of the segments faithful.
CLEAR_GAIN = 0.1
_FEW_UNFIT = 0.05
# Coarser segments tell a reader less, so a milder level wins if it brings this much of the best gain.
_NEARLY_BEST = 0.75


@dataclass(frozen=True)
class Evidence:
    """`repaired` is the share of the segments that are faithful after the best of the `repairs`.

    `small_groups` has the types that the warning of that code names.
    """

    tally: VerdictTally
    levels: Sequence[TriedLevel]
    epsilon: float | None
    epsilon_for_half: float | None
    cutoff: Cutoff | None = None
    privacy_in_doubt: bool = False
    blank_truth: BlankTruth | None = None
    other_size: OtherSize | None = None
    repairs: RepairTrials | None = None
    repaired: float = 0
    small_groups: tuple[int, ...] = ()


@dataclass(frozen=True)
class CheckPrivacy:
    key: ClassVar[str] = "check_privacy"


@dataclass(frozen=True)
class GetPies:
    key: ClassVar[str] = "get_pies"
    blank: BlankTruth


@dataclass(frozen=True)
class Rescale:
    key: ClassVar[str] = "rescale"
    size: OtherSize
    now: float


@dataclass(frozen=True)
class RepairIt:
    key: ClassVar[str] = "repair"
    trials: RepairTrials
    faithful: float
    now: float


@dataclass(frozen=True)
class LittleToGain:
    key: ClassVar[str] = "little_to_gain"
    tally: VerdictTally


@dataclass(frozen=True)
class CheckSmallGroups:
    key: ClassVar[str] = "check_small_groups"
    types: tuple[int, ...]


@dataclass(frozen=True)
class BaselineDoesBetter:
    key: ClassVar[str] = "baseline_does_better"
    baseline: float
    now: float


@dataclass(frozen=True)
class AddUp:
    key: ClassVar[str] = "add_up"
    level: TriedLevel
    now: float


@dataclass(frozen=True)
class PrivatizeCoarser:
    """Advice to privatize at a coarser level. The baseline's faithful share is `coarser` there, else `unchanged`."""

    key: ClassVar[str] = "privatize_coarser"
    level: TriedLevel
    coarser: float
    unchanged: float


@dataclass(frozen=True)
class KeepSegments:
    key: ClassVar[str] = "keep_segments"
    baseline_tried: bool


@dataclass(frozen=True)
class MoreEpsilon:
    """Advice to raise epsilon. At `needed`, half of the baseline's segments are faithful; None if none is enough."""

    key: ClassVar[str] = "more_epsilon"
    needed: float | None
    beats_baseline: bool
    repairable: bool


@dataclass(frozen=True)
class LargeTotalsOnly:
    key: ClassVar[str] = "large_totals_only"
    cutoff: Cutoff


@dataclass(frozen=True)
class OtherAlgorithm:
    key: ClassVar[str] = "other_algorithm"
    savable: int


@dataclass(frozen=True)
class NothingFound:
    key: ClassVar[str] = "nothing_found"


Step = (
    CheckPrivacy
    | GetPies
    | Rescale
    | RepairIt
    | LittleToGain
    | CheckSmallGroups
    | BaselineDoesBetter
    | AddUp
    | PrivatizeCoarser
    | KeepSegments
    | MoreEpsilon
    | LargeTotalsOnly
    | OtherAlgorithm
    | NothingFound
)


def next_steps(evidence: Evidence) -> list[Step]:
    """What to try next, the most important first. Advice that rests on misleading verdicts is left out."""
    tally = evidence.tally
    first: list[Step] = [CheckPrivacy()] if evidence.privacy_in_doubt else []
    if evidence.blank_truth:
        return [*first, GetPies(evidence.blank_truth)]
    repairs, nearly_all_fit = evidence.repairs, tally.unfit <= _FEW_UNFIT * tally.judged
    repair = None
    # A file that is already faithful should not give up detail for points, as it would by averaging its periods.
    keeps_detail = repairs and repairs.best.name == repairs.default
    if repairs and repairs.helps and not evidence.other_size and (keeps_detail or not nearly_all_fit):
        repair = RepairIt(repairs, evidence.repaired, tally.share(FAITHFUL))
        first.append(repair)
    if nearly_all_fit and evidence.small_groups:
        return [*first, CheckSmallGroups(evidence.small_groups)]
    if nearly_all_fit:
        return first or [LittleToGain(tally)]
    if evidence.other_size:
        return [*first, Rescale(evidence.other_size, tally.share(FAITHFUL))]
    return first + _improvements(evidence, repair) or [NothingFound()]


def _improvements(evidence: Evidence, repair: RepairIt | None) -> list[Step]:
    """Each of these costs privacy, detail or work, so it has to beat what the repair gives for free."""
    tally, epsilon, needed = evidence.tally, evidence.epsilon, evidence.epsilon_for_half
    unchanged, *coarser = evidence.levels
    now, baseline = tally.share(FAITHFUL), _by_baseline(unchanged)
    free = max(now, repair.faithful) if repair else now
    steps: list[Step] = []
    if baseline >= free + CLEAR_GAIN:
        steps.append(BaselineDoesBetter(baseline, now))
    # Averaging the periods gives up detail too, so coarser segments need not beat it.
    detailed = now if repair and repair.trials.best.name == "average" else free
    if step := _coarser_step(coarser, now, detailed, baseline):
        steps.append(step)
    elif coarser and not _coarser_step(coarser, now, now, baseline):
        steps.append(KeepSegments(baseline_tried=coarser[0].privatized is not None))
    if epsilon is not None and free < 0.5 and not evidence.privacy_in_doubt and (needed is None or needed > epsilon):
        steps.append(MoreEpsilon(needed, beats_baseline=now >= baseline + CLEAR_GAIN, repairable=free > now))
    if evidence.cutoff and evidence.cutoff.least and evidence.cutoff.share_faithful >= free + CLEAR_GAIN:
        steps.append(LargeTotalsOnly(evidence.cutoff))
    savable = tally.segments[TOTAL_OFF] + tally.segments[IMPROVABLE]
    if savable > (free - now) * tally.judged:
        steps.append(OtherAlgorithm(savable))
    return steps


def _by_baseline(level: TriedLevel) -> float:
    return level.privatized.share_faithful if level.privatized else 0


def _coarser_step(levels: Sequence[TriedLevel], now: float, free: float, baseline: float) -> Step | None:
    """The mildest level that helps clearly. Adding up comes first: it is the submission's own, and costs no privacy."""
    helpful: list[tuple[float, AddUp | PrivatizeCoarser]] = []
    for level in levels:
        summed, again = level.summed.share_faithful, _by_baseline(level)
        # The baseline must beat itself too, or the gain comes from its noise and not from the coarser segments.
        if again >= max(free, baseline, summed) + CLEAR_GAIN:
            helpful.append((again - now, PrivatizeCoarser(level, again, baseline)))
        elif summed >= free + CLEAR_GAIN:
            helpful.append((summed - now, AddUp(level, now)))
    if not helpful:
        return None
    best = max(gain for gain, _ in helpful)
    return max((step for gain, step in helpful if gain >= _NEARLY_BEST * best), key=lambda step: step.level.segments)
