"""What the metric's parameters do to a score and to a ranking, in words."""

from collections.abc import Sequence

from visualizer.measures.pie_chart.scorecard import Scorecard, ScoredRun
from visualizer.tuning.experiments import NOISE_SCALES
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
