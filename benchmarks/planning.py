"""The default search for a release, against one assessment."""

from collections.abc import Iterator

from benchmarks.inputs import Inputs
from benchmarks.measuring import SLICEWISE, Figure, costs


def measure(inputs: Inputs) -> Iterator[Figure]:
    truth, submission, shapes = inputs.baltimore
    commands = [("plan", truth), ("assess", truth, submission)]
    plan, assess = costs([(*SLICEWISE, *command, "--boundaries", shapes) for command in commands], 1, warm_up=False)
    yield Figure("The default `plan` on Baltimore, against `assess`", "s", plan.seconds, assess.seconds, 20)
