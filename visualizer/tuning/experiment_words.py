"""What the metric's parameters do to a score and to a ranking, in words."""

from collections.abc import Sequence

from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun
from visualizer.tuning.experiments import NOISE_SCALES, RankingUnderChanges, Variation
from visualizer.wording import counted, listed

PARAMETER_NAMES = {
    "frequency_threshold": "FT",
    "presence_penalty": "MPP",
    "bias_threshold": "BPT",
    "bias_penalty": "BP",
    "log_base": "log base",
}


def noise_in_epsilons(scales: Sequence[float], max_records: int) -> str:
    epsilons = listed([f"{max_records / scale:g}" for scale in scales])
    return f"ε {epsilons} at {counted(max_records, 'record')} a person"


def baseline_note(max_records: int) -> str:
    return (
        f"The baseline adds Laplace noise to every count. Noise scales {listed([f'{s:g}' for s in NOISE_SCALES])} "
        f"are {noise_in_epsilons(NOISE_SCALES, max_records)}."
    )


def total_sentence(card: Scorecard) -> str:
    """The challenge's score: a point for each segment at each epsilon."""
    runs = f"Over its {len(card.runs)} epsilons" if len(card.runs) > 1 else "In total"
    return f"{runs}, {card.submission.name} scores {card.total:,.2f} of {card.maximum:,}."


def change_sentence(card: Scorecard, run: ScoredRun, usual: Scorecard) -> str:
    """Say how the parameters change the score. `usual` is the same submission under the challenge's parameters."""
    if card.parameters == usual.parameters:
        return "Move a slider to see how much the score depends on the parameters."
    return (
        f"With the challenge's parameters, the mean is {usual.run(run.epsilon).mean:.3f} and the total is "
        f"{usual.total:,.2f}. Every page now uses yours."
    )


def variation_name(variation: Variation | None) -> str:
    if variation is None:
        return "As set"
    return f"{PARAMETER_NAMES[variation.parameter].removesuffix(' base')} {variation.value}"


def ranking_sentence(ranking: RankingUnderChanges) -> str:
    if len(ranking.runs) < 2:
        return "There is one run, so there is no ranking to change."
    changes = f"{len(ranking.variations) - 1} changes to a parameter"
    if ranking.all_tie:
        return f"There is no ranking: the runs tie, and they still do under each of {changes}."
    if not (swaps := ranking.swaps):
        return f"The ranking survives. No run passes another under any of {changes}."
    passed, passing, where = swaps[0]
    names = listed([variation_name(ranking.variations[at]) for at in where], 3)
    changed = {at for swap in swaps for at in swap.where}
    leader = f" No run ever passes {ranking.runs[0].title}." if passed else ""
    return (
        f"The ranking changes under {len(changed)} of {changes}. {ranking.runs[passing].title} passes "
        f"{ranking.runs[passed].title} with {names}.{leader}"
    )
