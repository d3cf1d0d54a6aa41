"""The five questions that the metric's authors leave open, answered for the data at hand."""

from dataclasses import dataclass, field, replace

import numpy as np

from visualizer import progress
from visualizer.analysis.experiments import NOISE_SCALES
from visualizer.analysis.sampling import NO_SAMPLING, Sampling, half_against_half, working_counts, working_rows
from visualizer.analysis.verdicts import AssessmentSettings
from visualizer.measures.pie_chart.kernel import score_segments
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.mechanisms.budget import generator
from visualizer.mechanisms.privatizing import laplace_baseline
from visualizer.model.arrays import Array
from visualizer.model.counts import group_means
from visualizer.wording import amount, counted, percent

_TYPE_COUNTS = (5, 10, 20, 50, 100, 200, 500)
_PENALTIES = (0, 0.2, 0.4, 0.6, 0.8, 1)
_FACTORS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 1, 1.4, 2, 3, 5, 10, 20, 50, 100)
_SIZE_TITLE = "True records in the segment"


@dataclass(frozen=True)
class Answer:
    """A sentence and its chart: `lines` over `x`, with perhaps a labelled level. No lines, no chart."""

    question: str
    sentence: str
    x_title: str = ""
    x: list[float] = field(default_factory=list)
    lines: dict[str, list[float]] = field(default_factory=dict)
    level: tuple[float, str] | None = None
    y_title: str = "Mean score"


def answer_questions(run: ScoredRun, sampling: Sampling | None, settings: AssessmentSettings) -> list[Answer]:
    questions = {
        "What happens as record types grow in number?": _more_types,
        "What if an invented slice cost a whole point?": _harsher_penalty,
        "How wrong may one slice be?": _one_wrong_slice,
        "How sensitive are small segments, and does a higher FT help?": _small_segments,
        "What score is trustworthy, and which segments can be privatized at all?": _feasible,
    }
    if not run.truth.totals.any():
        return [Answer(question, "The ground truth has no records.") for question in questions]
    return [
        questions[question](question, run, sampling, settings)
        for question in progress.steps(list(questions), "Answering the questions")
    ]


def _more_types(question: str, run: ScoredRun, _: Sampling | None, settings: AssessmentSettings) -> Answer:
    rng = generator(settings.seed, "types")
    totals = np.sort(run.truth.counts.sum(axis=0, dtype=float))[::-1]
    totals = totals[totals > 0]
    if len(totals) < 2:
        return Answer(question, "The ground truth has one record type, so there is no shape to extend.")
    exponent = -np.polyfit(np.log(np.arange(1, len(totals) + 1)), np.log(totals), 1, w=np.sqrt(totals))[0]
    sizes = np.ceil(rng.choice(run.truth.totals, 600)).astype(np.int64)
    lines: dict[str, list[float]] = {f"Noise scale {scale:g}": [] for scale in NOISE_SCALES}
    for types in _TYPE_COUNTS:
        shape = np.arange(1, types + 1) ** -exponent
        counts = rng.multinomial(sizes, shape / shape.sum())
        for scale, means in zip(NOISE_SCALES, lines.values(), strict=True):
            means.append(
                float(score_segments(counts, laplace_baseline(counts, scale, rng), run.parameters).score.mean())
            )
    means = next(iter(lines.values()))
    sentence = (
        f"On simulated counts with this data's power law (exponent {exponent:.2f}), the baseline at noise scale "
        f"{NOISE_SCALES[0]:g} goes from {means[0]:.2f} with {_TYPE_COUNTS[0]} types to {means[-1]:.2f} with "
        f"{_TYPE_COUNTS[-1]}."
    )
    return Answer(question, sentence, "Record types", list(_TYPE_COUNTS), lines)


def _harsher_penalty(question: str, run: ScoredRun, sampling: Sampling | None, settings: AssessmentSettings) -> Answer:
    own = [float(replace(run.segments, mpp=run.segments.invented * penalty).score.mean()) for penalty in _PENALTIES]
    lines = {run.title: own}
    sentence = f"With MPP 1, the mean of {run.title} goes from {run.mean:.2f} to {own[-1]:.2f}"
    if sampling:
        counts = working_counts(run.truth)
        variations = (replace(run.parameters, presence_penalty=penalty) for penalty in _PENALTIES)
        halves = [half_against_half(counts, varied, settings.seed, 5).mean for varied in variations]
        lines["Sampling benchmark"] = halves
        sentence += f", and the sampling benchmark from {sampling.mean:.2f} to {halves[-1]:.2f}"
    return Answer(question, sentence + ".", "MPP: the cost of an invented slice", list(_PENALTIES), lines)


def _one_wrong_slice(question: str, run: ScoredRun, sampling: Sampling | None, _: AssessmentSettings) -> Answer:
    counts = run.truth.counts[working_rows(run.truth)]
    largest, wrong = (np.arange(len(counts)), counts.argmax(axis=1)), counts.astype(float)
    scores, distances = [], []
    for factor in _FACTORS:
        wrong[largest] = counts[largest] * float(factor)
        segments = score_segments(counts, wrong, run.parameters)
        scores.append(float(segments.score.mean()))
        distances.append(float(segments.jsd.mean()))
    sentence = f"Doubling each segment's largest slice gives a JSD of {distances[_FACTORS.index(2)]:.2f}"
    if sampling:
        low = high = _FACTORS.index(1)
        while low > 0 and scores[low - 1] >= sampling.mean:
            low -= 1
        while high < len(scores) - 1 and scores[high + 1] >= sampling.mean:
            high += 1
        sentence += (
            f", and the score stays at or above the sampling benchmark from ×{_FACTORS[low]:g} to ×{_FACTORS[high]:g} "
            "its true size"
        )
    lines, level = {"Score": scores, "JSD": distances}, (sampling.mean, "Sampling benchmark") if sampling else None
    return Answer(
        question, sentence + ".", "The largest slice, times its true size", list(_FACTORS), lines, level, "Mean"
    )


def _size_groups(totals: Array) -> tuple[Array, Array, list[float]]:
    """The segments that have records, the tenth by size that each falls in, and each tenth's median size."""
    kept = np.flatnonzero(totals > 0)
    tenths = np.searchsorted(np.quantile(totals[kept], np.arange(1, 10) / 10), totals[kept])
    groups = np.unique(tenths, return_inverse=True)[1]
    return kept, groups, [float(np.median(totals[kept][groups == group])) for group in range(groups.max() + 1)]


def _small_segments(question: str, run: ScoredRun, *_: object) -> Answer:
    kept, groups, sizes = _size_groups(run.truth.totals)
    given, lines = run.parameters.frequency_threshold, {}
    for threshold in sorted({given, 0.03, 0.1, 0.2}):
        scores = score_segments(run.truth.counts, run.counts, replace(run.parameters, frequency_threshold=threshold))
        lines[threshold] = group_means(groups, scores.score[kept], len(sizes)).tolist()
    now = lines[given]
    best = max((threshold for threshold in lines if threshold >= given), key=lambda threshold: lines[threshold][0])
    sentence = (
        f"Segments of about {counted(sizes[0], 'record')} score {now[0]:.2f} and those of about {amount(sizes[-1])} "
        f"score {now[-1]:.2f}; "
    )
    if lines[best][0] > now[0] + 0.02:
        sentence += f"FT {best:g} lifts the small ones to {lines[best][0]:.2f}, by leaving more out of their pies."
    else:
        sentence += "a higher FT does not help the small ones."
    return Answer(
        question, sentence, _SIZE_TITLE, sizes, {f"FT {threshold:g}": means for threshold, means in lines.items()}
    )


def _feasible(question: str, run: ScoredRun, sampling: Sampling | None, settings: AssessmentSettings) -> Answer:
    if sampling is None:
        return Answer(question, NO_SAMPLING)
    totals = run.truth.totals
    kept, groups, sizes = _size_groups(totals)
    own, halves = (
        group_means(groups, scores[kept], len(sizes)) for scores in (run.segments.score, sampling.by_segment)
    )
    stable = sampling.by_segment >= settings.trust
    sentence = (
        f"A mean of {sampling.mean:.2f} is as good as sampling error; {percent(stable.mean())} of the segments, with "
        f"{percent(totals[stable].sum() / totals.sum())} of the records, are stable enough to reach {settings.trust:g}"
    )
    if halves[-1] >= settings.trust > halves[0]:
        sentence += (
            f", typically from about {counted(sizes[np.flatnonzero(halves < settings.trust)[-1] + 1], 'record')} up"
        )
    lines = {run.title: own.tolist(), "Sampling benchmark": halves.tolist()}
    return Answer(question, sentence + ".", _SIZE_TITLE, sizes, lines, (settings.trust, "Trust level"))
