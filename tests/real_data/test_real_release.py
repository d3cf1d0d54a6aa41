"""OpenDP's noise gives what the simulation promised."""

import pytest

import visualizer as sw
from visualizer.model.grouping import Grouping
from visualizer.planning.drafting import draft_plan
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions
from visualizer.reading.plans.file import plan_text


def test_a_release_of_baltimore_scores_as_the_simulated_one(real, write):
    truth = real / "baltimore" / "ground_truth.csv"
    plan = draft_plan(Loader.read(truth, DataOptions()), Grouping(), mechanism="adaptive", epsilon=1, max_records=20)
    sw.release(truth, write("plan.toml", plan_text(plan)), since=2019, until=2019, output="out")
    released = sw.score(truth, "out/counts.csv", plan="plan.toml").total / 3336
    simulated = sw.score(truth, sw.privatize(truth, "adaptive", epsilon=1, seed=0)).total / 3336
    assert released == pytest.approx(simulated, abs=0.02)
