"""A built-in whose seeded output changes needs a new revision, or saved results would be mixed with its new ones."""

import json
from pathlib import Path

import numpy as np
import pytest

from visualizer.bench.grid import REVISIONS
from visualizer.mechanisms.budget import Budget
from visualizer.mechanisms.cube import Cube
from visualizer.mechanisms.histograms import ALGORITHMS
from visualizer.mechanisms.histograms.groups import Histogram
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.mechanisms.workloads import make_workload
from visualizer.model.counts import People

RECORDED = Path(__file__).with_name("seeded-outputs.json")


def outputs(name, epsilon):
    rng = np.random.default_rng(0)
    if name in MECHANISMS:
        cell = (rng.random(3000) ** 3 * 6 * 8 * 4).astype(int)
        counts = np.bincount(cell, minlength=6 * 8 * 4).reshape(6, 8, 4)
        people = People(person=np.arange(len(cell)) // 3, cell=cell)
        yield MECHANISMS[name](Cube(counts, 5, np.array([0, 4]), people, counts.sum(axis=1) + 1), Budget(epsilon, rng))
        return
    for dimensions in ALGORITHMS[name].dimensions:
        counts = (rng.random((64,) if dimensions == 1 else (16, 16)) ** 8 * 900).astype(int)
        workload = make_workload("random-range:50", counts.shape, 0)
        yield ALGORITHMS[name].run(Histogram(counts, workload, None), Budget(epsilon, rng))


def summary(name):
    """One number for each output, to which every cell adds with a weight of its own."""
    found = [output.ravel() for epsilon in (0.05, 0.5, 5) for output in outputs(name, epsilon)]
    return [round(float(cells @ np.sin(np.arange(len(cells)) + 1)), 4) for cells in found]


@pytest.mark.parametrize("name", [*MECHANISMS, *ALGORITHMS])
def test_seeded_output_is_that_of_its_revision(name):
    key, now = f"{name} {REVISIONS.get(name, 1)}", summary(name)
    advice = f"Raise the revision of {name} in bench/revisions.py, and record {now} for it in {RECORDED.name}."
    assert now == pytest.approx(json.loads(RECORDED.read_text()).get(key), abs=1e-3), advice
