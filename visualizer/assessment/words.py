"""The answer of an assessment, in words: how much is faithful, and how the score stands among its yardsticks."""

from visualizer.assessment.submission_size import OtherSize
from visualizer.assessment.verdicts import EMPTY, FAITHFUL, VerdictTally
from visualizer.findings.yardsticks import DRAWS, WORKING_CELLS, Sampling
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.wording import counted, percent

NO_SAMPLING = "The ground truth has fractional counts, so it has no records to sample."
_LEVEL = 0.01


def type_name(types: Axis, kind: int) -> str:
    """A bare code such as 2 gets its noun, or it would read as a count."""
    name = types.names[kind]
    return f"“{name}”" if any(map(str.isalpha, name)) else f"{types.noun} “{name}”"


def baseline_name(max_records: int) -> str:
    """Name the baseline together with its bound on a person's records, since its noise grows with that bound."""
    return f"the Laplace baseline ({counted(max_records, 'record')} a person)"


def headline(tally: VerdictTally, title: str, period: str | None = None) -> str:
    where = f"{title} for {period}" if period else title
    if not tally.judged:
        return f"There is nothing to assess in {where}: neither file has records"
    faithful, which = tally.segments[FAITHFUL], "segments with records" if tally.segments[EMPTY] else "segments"
    count = f"{percent(tally.share(FAITHFUL))} of {which} are faithful in {where}: {faithful:,} of {tally.judged:,}"
    return f"{count}, holding {percent(tally.share_of_records(FAITHFUL))} of the records" if faithful else count


def standing(
    mean: float, benchmark: float | None, baseline: float | None, max_records: int, sample: float | None
) -> str:
    def beside(yardstick: float, name: str) -> str:
        side = "level with" if abs(mean - yardstick) < _LEVEL else "above" if mean > yardstick else "below"
        return f"{side} the {yardstick:.3f} of {name}"

    clauses = [] if benchmark is None else [beside(benchmark, "the sampling benchmark")]
    if baseline is not None:
        clauses.append(beside(baseline, baseline_name(max_records)))
    score = f"Its mean score is {mean:.3f}"
    first = f"{score}. {NO_SAMPLING}" if sample is None else f"{score}, {as_a_sample(sample)}."
    return f"{first} The score is {', and '.join(clauses)}." if clauses else first


def standing_at_other_size(mean: float, size: OtherSize, sample: float | None) -> str:
    worth = "" if sample is None else f", {as_a_sample(sample)}"
    return (
        f"It is of another size: it has {size_text(size.ratio)}. Its mean score is {mean:.3f}. Scaled to the true "
        f"total it would score {size.rescaled.mean:.3f}{worth}."
    )


def size_text(ratio: float) -> str:
    return f"{percent(ratio) if ratio < 1 else f'{ratio:,.1f} times'} as many records as the ground truth"


def as_a_sample(sample: float) -> str:
    if sample < 0.01:
        return "worse than a random sample of 1% of the records"
    return f"as good as a random sample of {percent(sample)} of the records"


def shortcuts(truth: GroundTruth, sampling: Sampling | None) -> list[str]:
    """Sentences on the figures that were estimated from less than usual."""
    notes = []
    if sampling and (draws := len(sampling.by_draw)) < DRAWS:
        notes.append(f"The data is large, so the sampling benchmark uses {draws} draws instead of {DRAWS}.")
    if truth.counts.size > WORKING_CELLS:
        notes.append(
            "The equivalent sample, the baseline and its epsilon are estimated on a random part of the segments."
        )
    return notes
