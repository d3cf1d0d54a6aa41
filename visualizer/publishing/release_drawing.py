"""Drawing a release. `measure` is all that sees the data, and the rest works on what it returns."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np

from visualizer.mechanisms.measurements import Measurements
from visualizer.mechanisms.opendp_budget import OpenDPBudget
from visualizer.mechanisms.rounding import whole_counts
from visualizer.model.arrays import Array
from visualizer.publishing.release import Release
from visualizer.publishing.release_inputs import Outline, ReleaseInputs


@dataclass(frozen=True, eq=False)
class Measured:
    """A mechanism's output, and the noisy answers that it came from. All of it may be shared."""

    estimate: Array = field(repr=False)
    measurements: tuple[Measurements, ...] = field(repr=False)


def measure(inputs: ReleaseInputs) -> Measured:
    plan = inputs.outline.plan
    # How much randomness the cutting takes depends on the data, so nothing that is published may share its generator.
    cutting = np.random.default_rng()
    return Measured(
        *inputs.privatizer.measured(plan.mechanism, plan.every, partial(OpenDPBudget, plan.epsilon), cutting)
    )


def finishing_generator() -> np.random.Generator:
    """The randomness of rounding. Privacy does not rest on it."""
    return np.random.default_rng()


def finish(outline: Outline, measured: Measured, total_epsilon: float) -> Release:
    return outline.release(whole_counts(measured.estimate, finishing_generator()), measured.measurements, total_epsilon)
