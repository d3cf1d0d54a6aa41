"""What a benchmark was made from, and how that differs from what is open."""

from typing import Any

from visualizer.bench.generator import OWN_SHAPE
from visualizer.bench.origin import Origin
from visualizer.bench.results import Results
from visualizer.findings.blank_pie_words import card_caveats, score_caveats
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import score_submission
from visualizer.model.counts import GroundTruth, Run, Submission
from visualizer.tuning.experiment_words import PARAMETER_NAMES
from visualizer.wording import counted, listed

_INPUTS = {
    "public": "The public data has changed since the benchmark ran.",
    "people": "The person column has changed since the benchmark ran.",
    "uncut": "The benchmark did not cut people down to the limit of records, as a run does now.",
}
_NAMES = PARAMETER_NAMES | {"max_records": "records a person"}


def _value(value: Any) -> str:
    return f"{value:,.10g}" if isinstance(value, int | float) else str(value)


def _setting(key: str, value: Any) -> str:
    if key == "max_records" and isinstance(value, int):
        return f"{counted(value, 'record')} a person"
    return f"{_NAMES.get(key, key)} {_value(value)}"


def made_from(results: Results) -> str:
    given, truth = results.conditions, results.truth_name or "a ground truth whose name was not saved"
    if results.kind == "maps":
        sources = [truth]
        stated = [_setting(key, given[key]) for key in ("max_records", *PARAMETER_NAMES) if key in given]
    else:
        shapes = [row["dataset"] for row in [*results.measured, *results.failures]]
        sources = list(dict.fromkeys(truth if shape.startswith(OWN_SHAPE) else shape for shape in shapes))
        stated = ["1 record a person", *(_setting(key, given[key]) for key in ("workload", "norm") if key in given)]
    stated += [f"{_value(given['trials'])} trials"] if "trials" in given else []
    stated += [_setting("seed", given["seed"])] if "seed" in given else []
    source = listed(sources) or "no data"
    return f"Made from {source}" + (f", with {listed(stated, len(stated))}." if stated else ".")


def truth_caveats(truth: GroundTruth, parameters: Parameters, *, flags: bool = False) -> list[str]:
    """Why any score on this ground truth means little, and so any ranking. A perfect copy has no other caveat."""
    card = score_submission(Submission(truth.name, truth, (Run(None, truth.counts),)), parameters)
    return card_caveats(card) if flags else score_caveats(card.run())


def origin_warning(origin: Origin) -> str | None:
    """None when the results are known to be of what is open, or do not depend on it."""
    sentences = []
    if origin.truth == "other":
        sentences.append("These results are not of the data that is open.")
    if origin.truth == "unknown":
        sentences.append("It is unknown whether these results are of the open data: their file does not say.")
    known = {key: values for key, values in origin.settings.items() if values[0] is not None}
    if known:
        before, now = (listed([_setting(key, pair[at]) for key, pair in known.items()], 6) for at in (0, 1))
        sentences.append(f"The benchmark ran with {before}, but you now have {now}.")
    if unknown := [_NAMES[key] for key in origin.settings if key not in known]:
        sentences.append(f"It is unknown which {listed(unknown, 6)} the benchmark ran with.")
    sentences += [_INPUTS[key] for key in origin.inputs]
    return " ".join([*sentences, "Press Run for results on what is open."]) if sentences else None
