"""Drawing a release. `measure` is all that sees the data, and the rest works on what it returns."""

from functools import partial

import numpy as np

from visualizer.mechanisms.measurements import Measurements
from visualizer.mechanisms.opendp_budget import OpenDPBudget
from visualizer.mechanisms.rounding import whole_counts
from visualizer.model.arrays import Array
from visualizer.publishing.release import Release
from visualizer.publishing.release_inputs import Outline, ReleaseInputs


def measure(inputs: ReleaseInputs) -> tuple[Array, tuple[Measurements, ...]]:
    """A mechanism's estimates, and the noisy answers that they came from. All of it may be shared."""
    plan = inputs.outline.plan
    # How much randomness the cutting takes depends on the data, so nothing that is published may share its generator.
    cutting = np.random.default_rng()
    return inputs.privatizer.measured(plan.mechanism, plan.every, partial(OpenDPBudget, plan.epsilon), cutting)


def finishing_generator() -> np.random.Generator:
    """The randomness of rounding. Privacy does not rest on it."""
    return np.random.default_rng()


def finish(outline: Outline, estimates: Array, measurements: tuple[Measurements, ...], total_epsilon: float) -> Release:
    return outline.release(whole_counts(estimates, finishing_generator()), measurements, total_epsilon)
