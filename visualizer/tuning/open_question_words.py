"""The answers to the five open questions, in words and with the lines of their charts."""

from dataclasses import dataclass, field, replace

from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.assessment.words import NO_SAMPLING
from visualizer.findings.yardsticks import Sampling
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.tuning import open_questions as facts
from visualizer.tuning.experiment_words import noise_in_epsilons
from visualizer.tuning.experiments import NOISE_SCALES
from visualizer.tuning.open_questions import FACTORS, PENALTIES, TYPE_COUNTS
from visualizer.wording import amount, counted, percent

UNANSWERED = {
    "no_records": "The ground truth has no records.",
    "one_type": "The ground truth has records of one type only, so there is no mix of types to extend.",
    "fractional": NO_SAMPLING,
}
_QUESTIONS = {
    "more_types": "What happens as record types grow in number?",
    "harsher_penalty": "What if an invented slice cost a whole point?",
    "one_wrong_slice": "How wrong may one slice be?",
    "small_segments": "How sensitive are small segments, and does a higher FT help?",
    "feasible": "What score is trustworthy, and which segments can be privatized at all?",
}
_BENCHMARK = "Sampling benchmark"
_SIZE_TITLE = "True records in the segment"


@dataclass(frozen=True)
class AnsweredQuestion:
    """A question, its answer in a sentence and, if there are `lines`, a chart of them over `x`.

    `key` names the question, and stays the same when its wording changes.
    """

    question: str
    sentence: str
    x_title: str = ""
    x: list[float] = field(default_factory=list)
    lines: dict[str, list[float]] = field(default_factory=dict)
    level: tuple[float, str] | None = None
    y_title: str = "Mean score"
    key: str = ""


def answer_questions(run: ScoredRun, sampling: Sampling | None, settings: AssessmentSettings) -> list[AnsweredQuestion]:
    return [
        replace(_answer(_QUESTIONS[key], fact, run.title, settings), key=key)
        for key, fact in facts.question_facts(run, sampling, settings).items()
    ]


def _answer(question: str, fact: facts.Fact, run: str, settings: AssessmentSettings) -> AnsweredQuestion:
    match fact:
        case facts.Unanswered():
            return AnsweredQuestion(question, UNANSWERED[fact.reason])
        case facts.MoreTypes():
            lines = {f"Noise scale {scale:g}": means for scale, means in fact.means.items()}
            return AnsweredQuestion(
                question, _more_types(fact, settings.max_records), "Record types", list(TYPE_COUNTS), lines
            )
        case facts.HarsherPenalty():
            lines = {run: fact.own} | ({_BENCHMARK: fact.sampling} if fact.sampling else {})
            x_title = "MPP: the cost of an invented slice"
            return AnsweredQuestion(question, _harsher_penalty(fact, run), x_title, list(PENALTIES), lines)
        case facts.OneWrongSlice():
            lines = {"Score": fact.scores, "JSD": fact.distances}
            level = None if fact.benchmark is None else (fact.benchmark, _BENCHMARK)
            x_title = "The largest slice, times its true size"
            return AnsweredQuestion(question, _one_wrong_slice(fact), x_title, list(FACTORS), lines, level, "Mean")
        case facts.SmallSegments():
            lines = {f"FT {threshold:g}": means for threshold, means in fact.means.items()}
            return AnsweredQuestion(question, _small_segments(fact), _SIZE_TITLE, fact.sizes, lines)
        case facts.Feasible():
            lines, level = {run: fact.own, _BENCHMARK: fact.sampling}, (settings.trust, "Trust level")
            return AnsweredQuestion(question, _feasible(fact, settings.trust), _SIZE_TITLE, fact.sizes, lines, level)


def _more_types(fact: facts.MoreTypes, max_records: int) -> str:
    scale = NOISE_SCALES[0]
    means = fact.means[scale]
    return (
        f"The baseline scores {means[0]:.2f} with {TYPE_COUNTS[0]} types and {means[-1]:.2f} with {TYPE_COUNTS[-1]}. "
        f"That is at noise scale {scale:g} ({noise_in_epsilons([scale], max_records)}), on simulated counts whose "
        f"types thin out as this data's do (a power law with exponent {abs(fact.exponent):.2f})."
    )


def _harsher_penalty(fact: facts.HarsherPenalty, run: str) -> str:
    usual = Parameters().presence_penalty

    def change(means: list[float]) -> str:
        before, after = f"{means[PENALTIES.index(usual)]:.2f}", f"{means[-1]:.2f}"
        return f"stays at {after}" if before == after else f"falls from {before} to {after}"

    benchmark = f" The sampling benchmark {change(fact.sampling)}." if fact.sampling else ""
    return f"As MPP goes from {usual:g} to 1, the mean score of {run} {change(fact.own)}.{benchmark}"


def _one_wrong_slice(fact: facts.OneWrongSlice) -> str:
    doubling = f"Doubling each segment's largest slice costs {fact.distances[FACTORS.index(2)]:.2f} points in JSD."
    if fact.allowed is None:
        return doubling
    low, high = fact.allowed
    if low == high:
        return f"{doubling} Even the smallest error tried takes the score below the sampling benchmark."
    span = f"from {low:g} to {high:g} times its true size"
    if (low, high) == (FACTORS[0], FACTORS[-1]):
        return f"{doubling} No error tried, {span}, takes the score below the sampling benchmark."
    return f"{doubling} That slice can be {span} and still score as well as the sampling benchmark."


def _small_segments(fact: facts.SmallSegments) -> str:
    now, smallest = fact.means[fact.given], counted(fact.sizes[0], "record")
    if len(fact.sizes) == 1:
        scores, which = f"The segments are too alike in size to compare. They score {now[0]:.2f}.", "them"
    else:
        scores, which = (
            f"The smallest segments (about {smallest}) score {now[0]:.2f}, and the largest (about "
            f"{amount(fact.sizes[-1])}) score {now[-1]:.2f}.",
            "the smallest",
        )
    if fact.best_higher is None:
        return f"{scores} No FT above {fact.given:g} was tried."
    if not fact.helps:
        return f"{scores} Raising FT as far as {max(fact.means):g} does not help {which}."
    return (
        f"{scores} FT {fact.best_higher:g} lifts {which} to {fact.means[fact.best_higher][0]:.2f}, but only by "
        "leaving more out of their pies."
    )


def _feasible(fact: facts.Feasible, trust: float) -> str:
    benchmark = f"Two random halves of the true records score {fact.benchmark:.2f} against each other."
    if not fact.stable_segments:
        return f"{benchmark} No segment has a pie steady enough to reach the trust level of {trust:g} in that test."
    sentence = (
        f"{benchmark} A submission that scores as much is no worse than sampling error. Of the segments with "
        f"records, {percent(fact.stable_segments)} have a pie steady enough to reach the trust level of {trust:g} in "
        f"that test. They hold {percent(fact.stable_records)} of the records."
    )
    if fact.stable_from:
        sentence += f" A segment typically needs about {counted(fact.stable_from, 'record')} for that."
    return sentence
