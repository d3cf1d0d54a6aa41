"""The five questions that the metric's authors leave open, each answered in a sentence and the lines of a chart."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from visualizer import progress
from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.assessment.words import NO_SAMPLING
from visualizer.findings.yardsticks import Sampling, half_against_half, working_counts, working_rows
from visualizer.measures.pie_chart.kernel import score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.mechanisms.budget import generator
from visualizer.mechanisms.privatizing import laplace_baseline
from visualizer.model.arrays import Array
from visualizer.model.counts import group_means
from visualizer.tuning.experiments import NOISE_SCALES, noise_in_epsilons
from visualizer.wording import amount, counted, percent

TYPE_COUNTS = (5, 10, 20, 50, 100, 200, 500)
PENALTIES = (0, 0.2, 0.4, 0.6, 0.8, 1)
FACTORS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 1, 1.4, 2, 3, 5, 10, 20, 50, 100)
_THRESHOLDS = (0.03, 0.1, 0.2)
# A higher FT helps when it adds more than this to the mean score.
_HELPS = 0.02
_BENCHMARK = "Sampling benchmark"
_SIZE_TITLE = "True records in the segment"


@dataclass(frozen=True)
class AnsweredQuestion:
    """A question, its answer in a sentence and, if there are `lines`, a chart of them over `x`.

    `key` names the question, and stays the same when its wording changes.
    """

    sentence: str
    x_title: str = ""
    x: list[float] = field(default_factory=list)
    lines: dict[str, list[float]] = field(default_factory=dict)
    level: tuple[float, str] | None = None
    y_title: str = "Mean score"
    question: str = ""
    key: str = ""


def answer_questions(run: ScoredRun, sampling: Sampling | None, settings: AssessmentSettings) -> list[AnsweredQuestion]:
    questions: list[tuple[str, Callable[..., AnsweredQuestion], tuple[object, ...]]] = [
        ("What happens as record types grow in number?", more_types, (settings,)),
        ("What if an invented slice cost a whole point?", harsher_penalty, (settings.seed,)),
        ("How wrong may one slice be?", one_wrong_slice, (sampling,)),
        ("How sensitive are small segments, and does a higher FT help?", small_segments, ()),
        (
            "What score is trustworthy, and which segments can be privatized at all?",
            feasible,
            (sampling, settings.trust),
        ),
    ]
    empty = None if run.truth.totals.any() else AnsweredQuestion("The ground truth has no records.")
    return [
        replace(empty or answer(run, *arguments), question=question, key=answer.__name__)
        for question, answer, arguments in progress.steps(questions, "Answering the questions")
    ]


def more_types(run: ScoredRun, settings: AssessmentSettings) -> AnsweredQuestion:
    """The baseline on a simulated power law: for each noise scale, a mean score at each of TYPE_COUNTS."""
    rng = generator(settings.seed, "types")
    totals = np.sort(run.truth.counts.sum(axis=0, dtype=float))[::-1]
    totals = totals[totals > 0]
    if len(totals) < 2:
        return AnsweredQuestion("The ground truth has records of one type only, so there is no mix of types to extend.")
    exponent = -np.polyfit(np.log(np.arange(1, len(totals) + 1)), np.log(totals), 1, w=np.sqrt(totals))[0]
    sizes = np.ceil(rng.choice(run.truth.totals, 600)).astype(np.int64)
    means: dict[float, list[float]] = {scale: [] for scale in NOISE_SCALES}
    for types in TYPE_COUNTS:
        shape = np.arange(1, types + 1) ** -exponent
        counts = rng.multinomial(sizes, shape / shape.sum())
        for scale, line in means.items():
            noisy = laplace_baseline(counts, scale, rng)
            line.append(float(score_segments(counts, noisy, run.parameters).score.mean()))
    scale, line = next(iter(means.items()))
    sentence = (
        f"The baseline scores {line[0]:.2f} with {TYPE_COUNTS[0]} types and {line[-1]:.2f} with {TYPE_COUNTS[-1]}. "
        f"That is at noise scale {scale:g} ({noise_in_epsilons([scale], settings.max_records)}), on simulated counts "
        f"whose types thin out as this data's do (a power law with exponent {abs(exponent):.2f})."
    )
    lines = {f"Noise scale {scale:g}": line for scale, line in means.items()}
    return AnsweredQuestion(sentence, "Record types", list(TYPE_COUNTS), lines)


def harsher_penalty(run: ScoredRun, seed: int) -> AnsweredQuestion:
    """The mean scores of the run and of the sampling benchmark, at each of PENALTIES."""
    usual = Parameters().presence_penalty

    def change(means: list[float]) -> str:
        before, after = f"{means[PENALTIES.index(usual)]:.2f}", f"{means[-1]:.2f}"
        return f"stays at {after}" if before == after else f"falls from {before} to {after}"

    own = [float(replace(run.segments, mpp=run.segments.invented * penalty).score.mean()) for penalty in PENALTIES]
    sentence = f"As MPP goes from {usual:g} to 1, the mean score of {run.title} {change(own)}."
    lines = {run.title: own}
    if not run.truth.fractional:
        counts = working_counts(run.truth)
        variations = (replace(run.parameters, presence_penalty=penalty) for penalty in PENALTIES)
        lines[_BENCHMARK] = [half_against_half(counts, varied, seed, 5).mean for varied in variations]
        sentence += f" The sampling benchmark {change(lines[_BENCHMARK])}."
    return AnsweredQuestion(sentence, "MPP: the cost of an invented slice", list(PENALTIES), lines)


def one_wrong_slice(run: ScoredRun, sampling: Sampling | None) -> AnsweredQuestion:
    """The mean scores when each segment's largest slice is multiplied by each of FACTORS."""
    counts = run.truth.counts[working_rows(run.truth)]
    largest, wrong = (np.arange(len(counts)), counts.argmax(axis=1)), counts.astype(float)
    scores, distances = [], []
    for factor in FACTORS:
        wrong[largest] = counts[largest] * float(factor)
        segments = score_segments(counts, wrong, run.parameters)
        scores.append(float(segments.score.mean()))
        distances.append(float(segments.jsd.mean()))
    sentence = f"Doubling each segment's largest slice costs {distances[FACTORS.index(2)]:.2f} points in JSD."
    sentence += f" {_allowed_factors(scores, sampling.mean)}" if sampling else ""
    lines, level = {"Score": scores, "JSD": distances}, (sampling.mean, _BENCHMARK) if sampling else None
    return AnsweredQuestion(sentence, "The largest slice, times its true size", list(FACTORS), lines, level, "Mean")


def _allowed_factors(scores: list[float], benchmark: float) -> str:
    low = high = FACTORS.index(1)
    while low > 0 and scores[low - 1] >= benchmark:
        low -= 1
    while high < len(scores) - 1 and scores[high + 1] >= benchmark:
        high += 1
    if low == high:
        return "Even the smallest error tried takes the score below the sampling benchmark."
    span = f"from {FACTORS[low]:g} to {FACTORS[high]:g} times its true size"
    if (low, high) == (0, len(FACTORS) - 1):
        return f"No error tried, {span}, takes the score below the sampling benchmark."
    return f"That slice can be {span} and still score as well as the sampling benchmark."


def _size_groups(totals: Array) -> tuple[Array, Array, list[float]]:
    """The segments that have records, the tenth by size that each falls in, and each tenth's median size."""
    kept = np.flatnonzero(totals > 0)
    tenths = np.searchsorted(np.quantile(totals[kept], np.arange(1, 10) / 10), totals[kept])
    groups = np.unique(tenths, return_inverse=True)[1]
    return kept, groups, [float(np.median(totals[kept][groups == group])) for group in range(groups.max() + 1)]


def small_segments(run: ScoredRun) -> AnsweredQuestion:
    """For each FT, the mean score at each size."""
    kept, groups, sizes = _size_groups(run.truth.totals)
    given, means = run.parameters.frequency_threshold, {}
    for threshold in sorted({given, *_THRESHOLDS}):
        scores = score_segments(run.truth.counts, run.counts, replace(run.parameters, frequency_threshold=threshold))
        means[threshold] = group_means(groups, scores.score[kept], len(sizes)).tolist()
    now, which = means[given], "the smallest" if len(sizes) > 1 else "them"
    sentence = f"The segments are too alike in size to compare. They score {now[0]:.2f}."
    if len(sizes) > 1:
        sentence = (
            f"The smallest segments (about {counted(sizes[0], 'record')}) score {now[0]:.2f}, and the largest (about "
            f"{amount(sizes[-1])}) score {now[-1]:.2f}."
        )
    best = max((higher for higher in means if higher > given), key=lambda higher: means[higher][0], default=None)
    if best is None:
        sentence += f" No FT above {given:g} was tried."
    elif means[best][0] > now[0] + _HELPS:
        sentence += f" FT {best:g} lifts {which} to {means[best][0]:.2f}, but only by leaving more out of their pies."
    else:
        sentence += f" Raising FT as far as {max(means):g} does not help {which}."
    return AnsweredQuestion(sentence, _SIZE_TITLE, sizes, {f"FT {ft:g}": line for ft, line in means.items()})


def feasible(run: ScoredRun, sampling: Sampling | None, trust: float) -> AnsweredQuestion:
    """A stable segment has a true pie, and reaches the trust level under sampling. Empty segments do not count."""
    if sampling is None:
        return AnsweredQuestion(NO_SAMPLING)
    totals = run.truth.totals
    kept, groups, sizes = _size_groups(totals)
    own, halves = (
        group_means(groups, scores[kept], len(sizes)) for scores in (run.segments.score, sampling.by_segment)
    )
    # Two blank pies score 1, which is no sign of a stable pie.
    stable = (sampling.by_segment >= trust) & (run.segments.truth_slices > 0)
    sentence = f"Two random halves of the true records score {sampling.mean:.2f} against each other."
    steady = f"a pie steady enough to reach the trust level of {trust:g} in that test."
    if not stable.any():
        sentence += f" No segment has {steady}"
    else:
        sentence += (
            " A submission that scores as much is no worse than sampling error. Of the segments with records, "
            f"{percent(stable[kept].mean())} have {steady} They hold {percent(totals[stable].sum() / totals.sum())} "
            "of the records."
        )
        if halves[-1] >= trust > halves[0]:
            needed = sizes[np.flatnonzero(halves < trust)[-1] + 1]
            sentence += f" A segment typically needs about {counted(needed, 'record')} for that."
    lines = {run.title: own.tolist(), _BENCHMARK: halves.tolist()}
    return AnsweredQuestion(sentence, _SIZE_TITLE, sizes, lines, (trust, "Trust level"))
