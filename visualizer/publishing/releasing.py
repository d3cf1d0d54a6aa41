"""A release from start to end, for the command and for Python."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from visualizer.errors import InputError
from visualizer.publishing.accounting import Account
from visualizer.publishing.checking import REPEAT, Outcome, outcomes, read_past_checks
from visualizer.publishing.folder import check_new_folder, release_files, write_new_folder
from visualizer.publishing.release import Release
from visualizer.publishing.release_drawing import finish, measure
from visualizer.publishing.release_inputs import ReleaseInputs, read_inputs
from visualizer.reading.inputs import Inputs, at_home
from visualizer.reading.plans.file import read_plan
from visualizer.reading.plans.plan import Plan
from visualizer.reading.tables.formats import Data


@dataclass(frozen=True, eq=False)
class Request:
    """What the user asked to release. Only a dry run may lack an `output`."""

    data: Data
    given_plan: Plan | str | os.PathLike[str]
    since: str | None
    until: str | None
    output: str | os.PathLike[str] | None
    accept: tuple[str, ...] = ()
    again: bool = False

    @cached_property
    def plan(self) -> Plan:
        return self.given_plan if isinstance(self.given_plan, Plan) else read_plan(self.given_plan)

    @cached_property
    def account(self) -> Account:
        """A plan that is in no file has its ledger beside the release."""
        beside = self.output if isinstance(self.given_plan, Plan) else self.given_plan
        return Account.of(self.data, at_home(beside or "plan").resolve().parent)

    def check_destinations(self) -> None:
        inputs = Inputs.of(self.data, self.plan.public_data, options=self.plan.reading)
        if self.output is not None:
            check_new_folder(at_home(self.output), inputs)
        self.account.check_writable()

    def outcomes(self, inputs: ReleaseInputs) -> list[Outcome]:
        return outcomes(inputs, self.account, (*self.accept, *([REPEAT] if self.again else [])))


def dry_run(request: Request) -> tuple[ReleaseInputs, list[Outcome]]:
    request.check_destinations()
    inputs = read_past_checks(request.data, request.plan, request.since, request.until)
    return inputs, request.outcomes(inputs)


def make_release(request: Request, tell: Callable[[ReleaseInputs], None]) -> Release:
    """`tell` is shown what was read, before any noise is drawn."""
    if request.output is None:
        raise InputError("Name the new folder with --output, or give --dry-run to run the checks alone.")
    output, account = at_home(request.output), request.account
    request.check_destinations()
    inputs = read_inputs(request.data, request.plan, request.since, request.until, request.accept)
    _stop_at_failures(request, inputs)
    with account.locked():
        # Another release may have ended while this one was reading or waiting.
        request.check_destinations()
        _stop_at_failures(request, inputs)
        tell(inputs)
        release = finish(inputs.outline, measure(inputs), account.total_with(inputs))
        # No noise reaches the disk before it is in the ledger, so whatever stops this, none goes uncounted.
        files = release_files(release)
        with account.entering(inputs, output):
            write_new_folder(output, files)
    return release


def _stop_at_failures(request: Request, inputs: ReleaseInputs) -> None:
    if problems := [outcome.problem for outcome in request.outcomes(inputs) if outcome.stops]:
        raise InputError("\n".join([*problems, "Nothing was written, and no privacy was spent."]))
