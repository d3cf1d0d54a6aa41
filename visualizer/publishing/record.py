"""release.json, and the files of a release that it describes."""

import hashlib
import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from visualizer.mechanisms.ranges import LEVEL
from visualizer.publishing.release import Release
from visualizer.publishing.statement import RANGES, unit_of_privacy
from visualizer.reading.plans.file import plan_content
from visualizer.reading.plans.record import RELEASE_VERSION
from visualizer.reading.tables.release_files import FORMAT, RECORD

_LIBRARIES = ("slicewise", "opendp", "numpy", "scipy")


def release_files(release: Release) -> dict[str, bytes]:
    """They are made in memory, so that a run which is killed meanwhile leaves nothing that could be published."""
    from visualizer.publishing.page import public_page
    from visualizer.publishing.tables import as_csv, release_tables

    with ThreadPoolExecutor() as pool:
        writing = {name: pool.submit(as_csv, parts) for name, parts in release_tables(release).items()}
        page = public_page(release)
    tables = {name: table.result() for name, table in writing.items()}
    content = json.dumps(record(release, tables), indent=2, ensure_ascii=False) + "\n"
    return tables | {RECORD: content.encode(), "index.html": page.encode()}


def checksum(table: bytes) -> str:
    """Line ends are left out of it, since git and file transfers change them."""
    return hashlib.sha256(table.replace(b"\r\n", b"\n") if b"\r" in table else table).hexdigest()


def record(release: Release, tables: Mapping[str, bytes]) -> dict[str, Any]:
    """What release.json holds. It has no date, and names the plan's files without their folders."""
    plan = release.plan
    since, until = release.span or (None, None)
    return {
        "format": FORMAT,
        "version": RELEASE_VERSION,
        "epsilon": plan.epsilon,
        "every": plan.every,
        "total_epsilon": release.total_epsilon,
        "unit_of_privacy": unit_of_privacy(plan),
        "max_records": plan.max_records,
        "max_records_enforced": bool(plan.reading.person),
        "since": since,
        "until": until,
        "periods": list(release.periods.labels),
        "overlaps_planning": release.overlaps_planning,
        "statement": release.statement,
        "margins": {"level": LEVEL, "coverage": RANGES},
        "sha256": {name: checksum(table) for name, table in tables.items()},
        "libraries": {name: _version_of(name) for name in _LIBRARIES},
        "plan": plan_content(plan),
    }


def _version_of(library: str) -> str | None:
    try:
        return version(library)
    except PackageNotFoundError:
        return None
