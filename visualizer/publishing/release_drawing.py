"""Drawing a release. `measure` is all that sees the data, and the rest works on what it returns."""

from dataclasses import dataclass, field

import numpy as np

from visualizer.mechanisms.budget import RecordingBudget
from visualizer.mechanisms.contributions import cut_down
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.mechanisms.opendp_budget import OpenDPBudget
from visualizer.model.arrays import Array
from visualizer.publishing.margins import Method, with_margins
from visualizer.publishing.release import Release
from visualizer.publishing.release_inputs import Outline, ReleaseInputs


@dataclass(frozen=True, eq=False)
class Measured:
    """A mechanism's output, the noisy answers that it came from, and how they were made. All of it may be shared."""

    method: Method
    estimate: Array = field(repr=False)
    measurements: list[Array] = field(repr=False)


class _ReleaseBudget(RecordingBudget, OpenDPBudget):
    """Draws with OpenDP, and keeps what it drew."""


def measure(inputs: ReleaseInputs) -> Measured:
    plan, privatizer = inputs.outline.plan, inputs.privatizer
    # How much randomness the cutting takes depends on the data, so nothing that is published may share its generator.
    cube = privatizer.cube(cut_down(privatizer.truth, plan.max_records, np.random.default_rng()))
    budget = _ReleaseBudget(plan.epsilon)
    estimate = MECHANISMS[plan.mechanism](cube, budget)
    method = Method(plan.mechanism, plan.epsilon, plan.max_records, cube.years, cube.public)
    return Measured(method, estimate, budget.measurements)


def finishing_generator() -> np.random.Generator:
    """The randomness of rounding and of the margins. Privacy does not rest on it."""
    return np.random.default_rng()


def finish(outline: Outline, measured: Measured, total_epsilon: float) -> Release:
    published = with_margins(measured.estimate, measured.method, finishing_generator(), measured.measurements)
    return Release(
        outline.plan,
        outline.regions,
        outline.periods,
        outline.types,
        published.counts,
        published.margins,
        published.total_margins,
        total_epsilon,
        outline.atlas,
        outline.span,
    )
