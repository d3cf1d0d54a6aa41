"""Saying that a score means little because the pies behind it are blank."""

from visualizer.errors import with_flags, with_value
from visualizer.findings.blank_pies import BlankSubmission, BlankTruth, blank_submission, blank_truth
from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun

MEANS_LITTLE = "The score means little here"


def threshold_text(threshold: float) -> str:
    return f"{threshold * 100:.4g}%"


def blank_truth_headline(fact: BlankTruth) -> str:
    if fact.blank == fact.segments:
        pies = "the true pie is" if fact.segments == 1 else f"all {fact.segments:,} true pies are"
    else:
        pies = f"{fact.blank:,} of the {fact.segments:,} true pies are"
    return f"{MEANS_LITTLE}: {pies} blank, because no record type reaches {threshold_text(fact.threshold)}."


def blank_truth_advice(fact: BlankTruth, *, flags: bool = False) -> str:
    """Suggest options that give real pies, each tried on the ground truth. `flags` spells them for a terminal."""
    ways = []
    if fact.better_bins:
        column, width = fact.better_bins
        flag = with_flags(with_value("--bin", f"{column}={width}"))
        ways.append(f"group {column} in bins of {width:,}" + (f" ({flag})" if flags else ""))
    if lower := fact.better_threshold:
        flag = f"--frequency-threshold {lower:g}"
        ways.append(f"lower the frequency threshold to {threshold_text(lower)}" + (f" ({flag})" if flags else ""))
    return f"To get pies worth comparing, {', or '.join(ways) or 'use fewer, broader record types'}."


def blank_submission_warning(fact: BlankSubmission) -> str:
    why = "The metric scores a blank pie as if all record types were equally common."
    if not fact.has_records:
        if fact.empty:
            why = f"Each segment that is empty in the ground truth too scores a full point ({fact.empty:,} here). {why}"
        scored = f", yet its mean score is {fact.mean:.2f}. {why}" if round(fact.mean, 2) else "."
        return f"{MEANS_LITTLE}: the submission has no records{scored}"
    return (
        f"{MEANS_LITTLE}: the submission's pie is blank in {fact.blank:,} of the {fact.segments:,} segments that "
        f"have a true pie, yet those score {fact.mean:.2f} on average. {why}"
    )


def score_caveats(run: ScoredRun) -> list[str]:
    """What a reader must know before trusting this run's score. Usually nothing."""
    submission = blank_submission(run)
    return truth_caveat(run, flags=False) + ([blank_submission_warning(submission)] if submission else [])


def card_caveats(card: Scorecard) -> list[str]:
    """The caveats of all the runs, for a terminal. The one about the ground truth is given once."""
    caveats = truth_caveat(card.runs[0], flags=True)
    for run in card.runs:
        if submission := blank_submission(run):
            which = f"Epsilon {run.epsilon_label}. " if len(card.runs) > 1 else ""
            caveats.append(which + blank_submission_warning(submission))
    return caveats


def truth_caveat(run: ScoredRun, *, flags: bool) -> list[str]:
    fact = blank_truth(run)
    return [f"{blank_truth_headline(fact)} {blank_truth_advice(fact, flags=flags)}"] if fact else []
