"""Repairs in words: what a file looks like, what was done to it, and what that gained."""

from visualizer.repairs.diagnosis import Diagnosis
from visualizer.repairs.gains import RepairTrials
from visualizer.repairs.methods import NONE, PRUNED_SCALES
from visualizer.wording import amount, capital, counted, epsilon_label, listed, percent, times

TITLES = {
    NONE: "As it is",
    "denoise": "Take out the noise",
    "average": "Average the periods",
    "prune": "Drop the small counts",
}
_DEEDS = {
    "denoise": "undoes the raising of negatives to 0, and pulls each count toward what is usual for its place and type",
    "average": "gives every period the mean of all periods, which hides any change over time",
    "prune": f"sets counts under {PRUNED_SCALES} times the noise's scale to 0",
}
_LOOKS = {
    "estimates": "it has fractions and shows no plain noise, as when counts are already smoothed",
    "little_noise": "its rarest counts are mostly 0, so it is not plain noise that could be taken out",
    "unclear": "its rarest counts do not look like noise with negatives raised to 0",
    "too_small": "it has too few counts to tell what was done to them",
}
NO_COST = "A repair reads only the published counts, so it costs no privacy."
USES_TRUTH = "Choosing by score uses the ground truth: for a real release, choose on public data."


def diagnosis_sentence(found: Diagnosis) -> str:
    if found.kind != "clipped":
        return f"{capital(_LOOKS[found.kind])}."
    source = "measured from its rarest counts" if found.measured else "as its epsilon implies"
    return f"It looks like Laplace noise of scale {found.scale:.3g}, {source}, with negatives raised to 0."


def outcome_sentence(epsilon: float | None, found: Diagnosis, repair: str, before: float, after: float) -> str:
    looks = ("" if epsilon is None else f"Epsilon {epsilon_label(epsilon)}: ") + diagnosis_sentence(found)
    if repair == NONE:
        return f"{looks} Left as it is."
    return f"{looks} Applied {repair}, which {_DEEDS[repair]}. Total: {amount(before)} before, {amount(after)} after."


def cannot_take_sentence(repair: str, epsilon: float | None, max_records: int | None) -> str:
    if repair == "average":
        return "it has one period, so there is nothing to average. Choose another --repair."
    needed = {"`--stated-epsilon`": epsilon, "`--max-records`": max_records}
    lacking = [option for option, value in needed.items() if not value]
    return f"{repair} needs the size of the noise, which its counts do not show. Give {listed(lacking)}."


def repair_advice(trials: RepairTrials, faithful: float, faithful_now: float, *, flags: bool) -> tuple[str, str]:
    best, now = trials.best, trials.unrepaired
    about = "about " if trials.estimated else ""
    title = f"Gain {about}{counted(round(trials.points(best), 1), 'point')}: {TITLES[best.name].lower()}"
    option = "" if best.name == trials.default else f" --repair {best.name}"
    text = (
        f"Then {about}{percent(faithful)} of the segments are faithful, against {percent(faithful_now)} now. The mean "
        f"score goes from {now.mean:.3f} to {best.mean:.3f}, and the total from {times(now.total_ratio)} to "
        f"{times(best.total_ratio)} of the true one. "
    )
    if option:
        text += f"The repair {_DEEDS[best.name]}. Its score picked it, which uses the ground truth."
    else:
        text += "It costs no privacy: the file alone calls for it."
    return title, f"{text} Run slicewise improve{option}." if flags else text


def points_text(points: float) -> str:
    return ("−" if points < 0 else "+") + amount(size) if (size := round(abs(points), 1)) else "0"


def trials_sentence(trials: RepairTrials) -> str:
    """The sentence beside the list of repairs. It says whether any helps, and how far to trust the choice."""
    if len(trials.repairs) == 1:
        return "No repair could be tried: there is one period, and the size of the noise is not known."
    return USES_TRUTH if trials.helps else f"No repair adds 0.01 to the mean score and keeps the total. {USES_TRUTH}"


def estimated_sentence(trials: RepairTrials) -> str:
    return "The repairs were tried on a part of the regions, so their gains are estimates." if trials.estimated else ""
