"""A release from start to end, for the command and for Python."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from visualizer.errors import InputError
from visualizer.inputs import Inputs, at_home
from visualizer.publishing import folder
from visualizer.publishing.accounting import Account
from visualizer.publishing.checking import REPEAT, Outcome, outcomes
from visualizer.publishing.record import release_files
from visualizer.publishing.release import Release
from visualizer.publishing.release_drawing import finish, measure
from visualizer.publishing.release_inputs import ReleaseInputs, read_inputs
from visualizer.publishing.series import joined, next_since, read_series
from visualizer.publishing.statement import added_up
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
    add: bool = False

    @cached_property
    def plan(self) -> Plan:
        return self.given_plan if isinstance(self.given_plan, Plan) else read_plan(self.given_plan)

    @cached_property
    def account(self) -> Account:
        """A plan that is in no file has its ledger beside the release."""
        beside = self.output if isinstance(self.given_plan, Plan) else self.given_plan
        return Account.of(self.data, at_home(beside or "plan").resolve().parent)

    @property
    def folder(self) -> Path:
        if self.output is None:
            raise InputError("Name the release's folder with `--output`, or give `--dry-run` to run the checks alone.")
        return at_home(self.output)

    @cached_property
    def series(self) -> Release | None:
        """What is published in the folder that is to be added to. With --since, --add may also start a series."""
        if not self.add:
            return None
        if not self.plan.every:
            raise InputError(
                "The plan is for a single release, and `--add` needs one for a series. Make one with `slicewise plan "
                "--every month`, since the limit on a person's records and the forecast then differ."
            )
        if folder.holds_release(self.folder):
            return read_series(self.folder, self.plan)
        if not self.since:
            raise InputError(
                f"{self.folder}: there is no series here yet. Check the name, or start one with `--since`."
            )
        return None

    @cached_property
    def first_period(self) -> str | None:
        """None if there is nothing to add."""
        return next_since(self.series, self.since, self.until) if self.series else self.since

    def check_destinations(self) -> None:
        if self.series:
            folder.check_replaceable(self.folder)
        elif self.output is not None:
            inputs = Inputs.of(self.data, self.plan.public_data, options=self.plan.reading)
            folder.check_new_folder(self.folder, inputs)
        self.account.check_writable()

    def checked(self, inputs: ReleaseInputs, account: Account | None) -> tuple[list[Outcome], float]:
        """Every check's outcome, and the total epsilon with this release, by the account's ledgers as they are now."""
        history = account.history(inputs) if account else None
        # A series knows its own total, which still counts if its ledger was lost.
        own = added_up([self.series.total_epsilon if self.series else 0, inputs.outline.epsilon])
        accepted = (*self.accept, *([REPEAT] if self.again else []))
        return outcomes(inputs, history, accepted), max(history.total_epsilon, own) if history else own


class Made(NamedTuple):
    """All that the folder now holds, and the periods that were drawn just now."""

    release: Release
    added: tuple[str, ...]


def make_release(request: Request, tell: Callable[[ReleaseInputs], None]) -> Made:
    """`tell` is shown what was read, before any noise is drawn."""
    output, account = request.folder, request.account
    if folder.left_by_a_kill(output):
        with account.locked():
            for private in folder.left_by_a_kill(output):
                folder.clear_up(private, output)
    record = folder.record_in(output)
    if request.series and not request.first_period:
        return Made(request.series, ())
    request.check_destinations()
    inputs = read_inputs(request.data, request.plan, request.first_period, request.until, request.accept)
    _total_if_sound(request, inputs)
    with account.locked():
        # Another release may have ended while this one was reading or waiting.
        if not request.add or folder.record_in(output) == record:
            request.check_destinations()
            total_epsilon = _total_if_sound(request, inputs)
            tell(inputs)
            drawn = finish(inputs.outline, *measure(inputs), total_epsilon)
            inputs = inputs.without_people()
            return _write(request, inputs, drawn)
    return make_release(replace(request), tell)


def _write(request: Request, inputs: ReleaseInputs, drawn: Release) -> Made:
    release = joined(request.series, drawn) if request.series else drawn
    # No noise reaches the disk before it is in the ledger, so whatever stops this, none goes uncounted.
    files = release_files(release)
    with request.account.entering(inputs, request.folder):
        (folder.update_folder if request.series else folder.write_new_folder)(request.folder, files)
    return Made(release, drawn.periods.labels)


def _total_if_sound(request: Request, inputs: ReleaseInputs) -> float:
    found, total_epsilon = request.checked(inputs, request.account)
    if problems := [outcome.problem for outcome in found if outcome.stops]:
        raise InputError("\n".join([*problems, "Nothing was written, and no privacy was spent."]))
    return total_epsilon
