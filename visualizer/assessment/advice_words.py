"""What to try next, in words."""

from collections.abc import Iterable

from visualizer.assessment import advice as facts
from visualizer.assessment.remedy_trials import EPSILON_RANGE, TriedLevel, Untried
from visualizer.assessment.verdicts import BLANK
from visualizer.assessment.words import baseline_name, size_text, type_name
from visualizer.findings.blank_pie_words import blank_truth_advice
from visualizer.model.counts import GroundTruth
from visualizer.model.periods import WHOLE
from visualizer.repairs.words import repair_advice
from visualizer.wording import amount, capital, counted, listed, percent, shell_command


def level_title(level: TriedLevel, truth: GroundTruth) -> str:
    merge = f"merge small {truth.regions.nouns}"
    if level.period is None:
        return f"{capital(merge)}, leaving {counted(level.areas, 'area')}" if level.areas else "As it is"
    longer = f"Publish all {truth.periods.nouns} together" if level.period == WHOLE else f"Publish by {level.period}"
    return f"{longer}, and {merge}" if level.areas else longer


def untried_sentence(untried: Untried, truth: GroundTruth) -> str:
    return {
        "one_period": f"There is only one {truth.periods.noun}, so longer periods were not tried.",
        "nothing_to_merge": f"No small {truth.regions.noun} touches another, so merging was not tried.",
        "no_map": f"There is no map, so merging {truth.regions.nouns} was not tried.",
        "no_epsilon": "The submission states no epsilon, so the baseline was not tried.",
    }[untried]


def advice(steps: Iterable[facts.Step], truth: GroundTruth, max_records: int, *, flags: bool = False) -> dict[str, str]:
    """Each step in a sentence or two, under its title. `flags` spells the options for a terminal."""
    return dict(_worded(step, truth, baseline_name(max_records), flags) for step in steps)


def _worded(step: facts.Step, truth: GroundTruth, baseline: str, flags: bool) -> tuple[str, str]:
    match step:
        case facts.CheckPrivacy():
            return "Check its privacy before you publish", (
                "It is closer to the ground truth than a private file should be. Find out how it was made: until "
                "then, a good score is no good news."
            )
        case facts.GetPies(blank):
            return "Get pies that have slices", blank_truth_advice(blank, flags=flags)
        case facts.Rescale(size, now):
            how = "Add --rescale." if flags else "Use --rescale, or “Submission's size” on the Data page."
            return "Scale it to the true size", (
                f"It has {size_text(size.ratio)}, as a sample or a synthetic file may. Scaled to the true total, "
                f"{_change(size.rescaled.share_faithful, now)}. {how}"
            )
        case facts.RepairIt(trials, faithful, now):
            return repair_advice(trials, faithful, now, flags=flags)
        case facts.LittleToGain(tally):
            which = "that have a true pie" if tally.segments[BLANK] else "with records"
            if not tally.unfit:
                return "Little is left to gain", f"No segment {which.replace('have', 'has')} is unfit."
            return "Little is left to gain", f"Of the segments {which}, all but {tally.unfit:,} are faithful."
        case facts.CheckSmallGroups(types):
            names = listed([type_name(truth.types, kind) for kind in types])
            how = f" Ask with slicewise query --types {shell_command([truth.types.labels[types[0]]])} --by size."
            return "Check the small groups before you publish", (
                f"The verdicts cover only the pies and the totals. See whether the counts of {names} are close enough "
                f"for those who will use them.{how if flags else ''}"
            )
        case facts.BaselineDoesBetter(share, now):
            return "Plain noise would do better", (
                f"With {baseline} at the same epsilon, {_change(share, now)}. Check that this is the most records "
                "that one person has."
            )
        case facts.AddUp(level, now):
            return level_title(level, truth), (
                f"Add up this submission's own counts, and {_change(level.summed.share_faithful, now)}. That costs "
                f"no more privacy{', if you choose the areas on public data' if level.areas else ''}."
            )
        case facts.PrivatizeCoarser(level, coarser, unchanged):
            return level_title(level, truth), (
                f"Then privatize again. With {baseline} in place of your algorithm, that lifts the faithful segments "
                f"from {percent(unchanged)} to {percent(coarser)}. Only adding up the published counts gives "
                f"{percent(level.summed.share_faithful)}."
            )
        case facts.KeepSegments(baseline_tried):
            return (
                "Keep these segments",
                "Adding up this submission's counts into coarser ones brings no clear gain."
                + (f" Nor does privatizing coarser ones with {baseline}." if baseline_tried else ""),
            )
        case facts.MoreEpsilon():
            return _more_epsilon(step, baseline)
        case facts.LargeTotalsOnly(cutoff):
            return "Publish only the large totals", (
                f"Keep the {counted(cutoff.segments, 'segment')} with a published total of {amount(cutoff.least)} or "
                f"more: {percent(cutoff.share_faithful)} are faithful, and they hold "
                f"{percent(cutoff.share_of_records)} of the records. For a real release, choose the cutoff on "
                "public data."
            )
        case facts.OtherAlgorithm(savable):
            return "Try another algorithm", (
                f"The noise is at fault in {counted(savable, 'segment')}, where the true pie is stable or only the "
                "total is off."
            )
        case facts.NothingFound():
            return "No remedy was found", (
                "No coarser segments could be tried. Broader record types, or more records, may give steadier pies."
            )


def _more_epsilon(step: facts.MoreEpsilon, baseline: str) -> tuple[str, str]:
    if step.needed is None:
        return "Epsilon is not enough", (
            f"Even at ε {EPSILON_RANGE[1]:,g}, {baseline} makes fewer than half of the segments faithful."
        )
    text = f"{capital(baseline)} needs ε {step.needed:,g} to make half of the segments faithful."
    if step.repairable:
        return "After the repair, spend more privacy", f"{text} With the repair it may need less."
    better = " This submission does better than the baseline, so it may need less." if step.beats_baseline else ""
    return "Spend more privacy", text + better


def _change(share: float, now: float) -> str:
    return f"{percent(share)} of the segments would be faithful, against {percent(now)} now"
