"""A dry run: every check of a release, with no noise drawn and nothing written."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from visualizer.checks import CHECKS, CheckError
from visualizer.errors import InputError
from visualizer.publishing.accounting import History
from visualizer.publishing.release_inputs import ReleaseInputs, in_plan_words, read_inputs
from visualizer.reading.plans.plan import Plan
from visualizer.reading.tables.formats import Data

REPEAT = "repeat"


@dataclass(frozen=True)
class Outcome:
    """`wanted` is what the check wants to be true. `problem` comes from the data, and is empty if it passed."""

    name: str
    wanted: str
    problem: str = ""
    accepted: bool = False

    @property
    def passed(self) -> bool:
        return not self.problem

    @property
    def stops(self) -> bool:
        return bool(self.problem) and not self.accepted


def read_past_checks(data: Data, plan: Plan, since: str | None, until: str | None) -> ReleaseInputs:
    """A reader stops at its first failed check, so the data is read again past each, to find them all."""
    failed: list[CheckError] = []
    while True:
        try:
            inputs = read_inputs(data, plan, since, until, [error.check for error in failed])
            return replace(inputs, failures=(*failed, *inputs.failures))
        except CheckError as error:
            failed.append(error)
        except InputError:
            # What is read past a failed check may make no sense, so the check is the cause to name.
            if failed:
                raise failed[0] from None
            raise


def outcomes(inputs: ReleaseInputs, history: History | None, accept: Sequence[str]) -> list[Outcome]:
    problems = {error.check: in_plan_words(error.marked) for error in inputs.failures}
    found = [Outcome(name, wanted, problems.get(name, ""), name in accept) for name, wanted in CHECKS.items()]
    if history:
        wanted = "These periods of this data were not released before"
        found.append(Outcome(REPEAT, wanted, history.repeat, REPEAT in accept))
    return found
