"""A release from start to end, for the command and for Python."""

import os
from collections.abc import Callable

from visualizer.errors import InputError, respelled
from visualizer.mechanisms.opendp_budget import load_opendp
from visualizer.publishing.folder import new_folder, write_release
from visualizer.publishing.release import Release
from visualizer.publishing.release_drawing import finish, measure
from visualizer.publishing.release_inputs import ReleaseInputs, read_inputs
from visualizer.reading.inputs import Inputs
from visualizer.reading.plans.file import read_plan
from visualizer.reading.plans.pins import READING_OPTIONS
from visualizer.reading.plans.plan import Plan
from visualizer.reading.tables.formats import Data
from visualizer.settings import flag


def make_release(
    data: Data,
    plan: Plan | str | os.PathLike[str],
    since: str | None,
    until: str | None,
    output: str | os.PathLike[str],
    tell: Callable[[ReleaseInputs], None],
) -> Release:
    """`tell` is shown what was read, before any noise is drawn."""
    load_opendp()
    plan = plan if isinstance(plan, Plan) else read_plan(plan)
    with new_folder(output, Inputs.of(data, plan.public_data, options=plan.reading)) as draft:
        try:
            inputs = read_inputs(data, plan, since, until)
        except InputError as error:
            raise InputError(in_plan_words(error.with_flags)) from None
        tell(inputs)
        release = finish(inputs.outline, measure(inputs))
        write_release(draft, release)
    return release


def in_plan_words(message: str) -> str:
    """A release takes its options from the plan, so a message names the plan's keys in place of flags."""

    def spell(name: str, value: str | bool | None) -> str:
        shown = "" if value is None else " = true" if value is True else f' = "{value}"'
        if name in (*READING_OPTIONS, "period", "max_records"):
            return f"`{name}{shown}` in the plan"
        return flag(name) + (f" {value}" if isinstance(value, str) else "")

    return respelled(message, spell)
