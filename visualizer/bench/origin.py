"""What a benchmark's results were made from, and how that differs from the data and settings that are open now."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from visualizer.bench.generator import OWN_SHAPE, shapes_of_truth
from visualizer.bench.grid import fingerprint
from visualizer.bench.map_benchmark import CUT_DOWN, PEOPLE, PUBLIC, TRUTH, input_fingerprints, scoring_conditions
from visualizer.bench.results import Results
from visualizer.findings.blank_pie_words import card_caveats, score_caveats
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import score_submission
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.model.counts import GroundTruth, Run, Submission
from visualizer.tuning.experiments import PARAMETER_NAMES
from visualizer.wording import counted, listed

_TRUTHS = {
    "other": "These results are not of the data that is open.",
    "unknown": "It is unknown whether these results are of the open data: their file does not say.",
}
_INPUTS = {PUBLIC: "The public data", PEOPLE: "The person column"}
_NAMES = PARAMETER_NAMES | {"max_records": "records a person"}


class Origin(NamedTuple):
    """`truth` says how the results' ground truth relates to the open one: "same", "other", "unknown" or "unused"."""

    truth: str
    differences: Sequence[str] = ()

    @property
    def warning(self) -> str | None:
        """None when the results are known to be of what is open, or do not depend on it."""
        said = list(filter(None, [_TRUTHS.get(self.truth), *self.differences]))
        return " ".join([*said, "Press Run for results on what is open."]) if said else None


def maps_origin(results: Results, privatizer: Privatizer, parameters: Parameters) -> Origin:
    ran, asked, said = results.conditions, scoring_conditions(privatizer, parameters), []
    changed = [key for key, value in asked.items() if ran.get(key) != value]
    if known := [key for key in changed if ran.get(key) is not None]:
        then, since = (listed([_setting(key, side[key]) for key in known], 6) for side in (ran, asked))
        said.append(f"The benchmark ran with {then}, but you now have {since}.")
    if unknown := [_NAMES[key] for key in changed if key not in known]:
        said.append(f"It is unknown which {listed(unknown, 6)} the benchmark ran with.")
    before, now = results.fingerprints, input_fingerprints(privatizer)
    if before.get(TRUTH) != now[TRUTH]:
        return Origin("other" if TRUTH in before else "unknown", said)
    said += [
        f"{name} has changed since the benchmark ran."
        for key, name in _INPUTS.items()
        if before.get(key) != now.get(key)
    ]
    if not (said or ran.get(CUT_DOWN)) and privatizer.cuts_people_down:
        said.append("The benchmark did not cut people down to the limit of records, as a run does now.")
    return Origin("same", said)


def ranges_origin(results: Results, truth: GroundTruth) -> Origin:
    names = {row["dataset"] for row in results.measured if row["dataset"].startswith(OWN_SHAPE)}
    if not names:
        return Origin("unused")
    if not names <= results.fingerprints.keys():
        return Origin("unknown")
    now = [fingerprint(shape) for dimensions in (1, 2) for shape in shapes_of_truth(truth, dimensions).values()]
    return Origin("same" if all(results.fingerprints[name] in now for name in names) else "other")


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
