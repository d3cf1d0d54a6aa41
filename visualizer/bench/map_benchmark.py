"""Benchmarks of mechanisms for counts by region, period and type, by every measure."""

import time
from collections.abc import Sequence
from functools import partial

import numpy as np

from visualizer.bench.grid import Grid, Row, Task, check_grid, fingerprint, revisions_of
from visualizer.measures.count_errors import count_errors
from visualizer.measures.measure import ERRORS, PIE, measure_named
from visualizer.measures.pie_chart.kernel import score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.mechanisms.budget import checked_epsilons, generator
from visualizer.mechanisms.plugins import Choice, Plugin
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.model.arrays import row_totals

# Keys in saved results, so they never change.
TRUTH, PUBLIC, PEOPLE = "the ground truth", "the public data", "the people"
# A condition that is there only when someone had more than `max_records` records.
CUT_DOWN = "people_cut_down"


def maps_grid(
    privatizer: Privatizer,
    mechanisms: Sequence[Choice] | None,
    epsilons: Sequence[float],
    parameters: Parameters,
    trials: int,
    seed: int,
    measure: str = PIE.key,
) -> Grid:
    truth, chosen, epsilons = privatizer.truth, privatizer.choose(mechanisms), checked_epsilons(epsilons)
    check_grid(len(chosen) * len(epsilons), trials, truth.counts.size, seed)
    trying = partial(run_trials, parameters=parameters, trials=trials, seed=seed)
    tasks = [
        Task(
            {"epsilon": epsilon, "mechanism": name},
            partial(trying, privatizer.for_mechanism(name), name, plugin, epsilon),
        )
        for epsilon in epsilons
        for name, plugin in chosen.items()
    ]
    fingerprints, measure = input_fingerprints(privatizer), measure_named(measure).key
    conditions = scoring_conditions(privatizer, parameters) | {"trials": trials, "seed": seed}
    conditions |= {CUT_DOWN: True} if privatizer.cuts_people_down else {}
    return Grid("maps", conditions, fingerprints, revisions_of(chosen), tasks, privatizer.notices, truth.name, measure)


def input_fingerprints(privatizer: Privatizer) -> dict[str, str]:
    truth = privatizer.truth
    inputs = {TRUTH: truth.counts, PUBLIC: privatizer.public, PEOPLE: truth.people.person if truth.people else None}
    return {name: fingerprint(values) for name, values in inputs.items() if values is not None}


def scoring_conditions(privatizer: Privatizer, parameters: Parameters) -> Row:
    return {"max_records": privatizer.max_records, **parameters.to_dict()}


def run_trials(
    privatizer: Privatizer,
    name: str,
    plugin: Plugin | None,
    epsilon: float,
    parameters: Parameters,
    trials: int,
    seed: int,
) -> Row:
    truth, scores, totals, started = privatizer.truth, [], [], time.thread_time()
    measures: dict[str, list[float]] = {key: [] for key in ERRORS}
    for trial in range(trials):
        counts = privatizer.run(name, plugin, epsilon, generator(seed, "maps", name, epsilon, trial))
        scores.append(PIE.overall(score_segments(truth.counts, counts, parameters).score))
        for key, values in count_errors(truth.counts, counts).items():
            measures[key].append(ERRORS[key].overall(values))
        totals.append(row_totals(counts).sum())
    return {
        "trials": trials,
        "mean_score": float(np.mean(scores)),
        "p05_score": float(np.percentile(scores, 5)),
        "total_ratio": float(np.mean(totals) / truth.totals.sum()) if truth.totals.any() else None,
        "seconds_per_run": (time.thread_time() - started) / trials,
        "losses": [PIE.loss(score) for score in scores],
        "measures": measures,
    }
