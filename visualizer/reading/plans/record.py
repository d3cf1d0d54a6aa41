"""The plan and the span in a release's release.json. That may be a stranger's, so no path in it is followed."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from visualizer import limits
from visualizer.errors import InputError, errors_in
from visualizer.reading.options import is_crs_code
from visualizer.reading.plans.file import plan_from, read_plan
from visualizer.reading.plans.periods import release_periods
from visualizer.reading.plans.plan import Plan
from visualizer.reading.tables.encoding import UTF8, read_text
from visualizer.reading.tables.locations import record_of
from visualizer.reading.tables.release_files import FORMAT

RELEASE_VERSION = 2
_GET_IT_AGAIN = "Get the release's folder again."


@dataclass(frozen=True)
class Record:
    """`plan` names no file. `withheld` has each such option's bare name. `content` is the JSON."""

    plan: Plan
    span: tuple[str, ...]
    withheld: dict[str, str]
    content: dict[str, Any]


def read_record(release: object) -> Record | None:
    """None for anything but a release that has its release.json."""
    if not (source := record_of(release)):
        return None
    content: Any = None
    text = read_text(source, limits.SETTINGS_BYTES, UTF8)
    with suppress(ValueError, RecursionError):
        content = json.loads(text)
    version = content.get("version") if isinstance(content, dict) and content.get("format") == FORMAT else None
    if type(version) is int and version > RELEASE_VERSION:
        raise InputError(
            f"{source.name}: its version is {version}, and this Slicewise reads releases up to version "
            f"{RELEASE_VERSION}. Upgrade Slicewise."
        )
    if type(version) is not int or version < 1 or not isinstance(content.get("plan"), dict):
        raise InputError(f"{source.name}: it is damaged, and is not the whole record of a release. {_GET_IT_AGAIN}")
    with errors_in(f"{source.name}: it is damaged. {_GET_IT_AGAIN} The fault"):
        return _record(content)


def plan_at(location: str | os.PathLike[str]) -> Plan:
    """The plan in a plan file, or in a release."""
    record = read_record(location)
    return record.plan if record else read_plan(location)


def _record(content: dict[str, Any]) -> Record:
    plan = plan_from(content["plan"], Path())
    withheld = {name: re.split(r"[/\\:]", path)[-1] for name, path in plan.reading.files().items()}
    if plan.reading.crs and not is_crs_code(plan.reading.crs):
        withheld["crs"] = plan.reading.crs
    unset: dict[str, Any] = dict.fromkeys(withheld)
    plan = replace(plan, reading=replace(plan.reading, **unset), public_data=None)
    if not plan.takes_bounds:
        return Record(plan, (), withheld, content)
    since, until = content.get("since"), content.get("until")
    if not (isinstance(since, str) and isinstance(until, str) and since and until):
        raise InputError("it lacks 'since' or 'until'.")
    if list(release_periods(plan, since, until)[0].labels) != content.get("periods"):
        raise InputError("its 'periods' do not run from 'since' to 'until'.")
    return Record(plan, (since, until), withheld, content)
