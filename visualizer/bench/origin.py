"""Whether a benchmark's results were made from the data and settings that are open now."""

from dataclasses import dataclass, field
from typing import Any

from visualizer.bench.generator import OWN_SHAPE, shapes_of_truth
from visualizer.bench.grid import fingerprint
from visualizer.bench.map_benchmark import CUT_DOWN, PEOPLE, PUBLIC, TRUTH, input_fingerprints, scoring_conditions
from visualizer.bench.results import Results
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.model.counts import GroundTruth


@dataclass(frozen=True)
class Origin:
    """`truth` says how the results' ground truth relates to the open one: "same", "other", "unknown" or "unused".

    `settings` has each condition that differs, as it was (None if not recorded) and as it is. `inputs` has "public"
    or "people" where those differ beside the same ground truth, or "uncut" for results that left people over
    the limit of records.
    """

    truth: str
    settings: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    inputs: tuple[str, ...] = ()


def maps_origin(results: Results, privatizer: Privatizer, parameters: Parameters) -> Origin:
    before, now = results.fingerprints, input_fingerprints(privatizer)
    settings = {
        key: (results.conditions.get(key), value)
        for key, value in scoring_conditions(privatizer, parameters).items()
        if results.conditions.get(key) != value
    }
    if before.get(TRUTH) != now[TRUTH]:
        return Origin("other" if TRUTH in before else "unknown", settings)
    beside = {"public": PUBLIC, "people": PEOPLE}
    inputs = tuple(key for key, name in beside.items() if before.get(name) != now.get(name))
    if not (settings or inputs or results.conditions.get(CUT_DOWN)) and privatizer.cuts_people_down:
        inputs = ("uncut",)
    return Origin("same", settings, inputs)


def ranges_origin(results: Results, truth: GroundTruth) -> Origin:
    names = {row["dataset"] for row in results.measured if row["dataset"].startswith(OWN_SHAPE)}
    if not names:
        return Origin("unused")
    if not names <= results.fingerprints.keys():
        return Origin("unknown")
    now = [fingerprint(shape) for dimensions in (1, 2) for shape in shapes_of_truth(truth, dimensions).values()]
    return Origin("same" if all(results.fingerprints[name] in now for name in names) else "other")
