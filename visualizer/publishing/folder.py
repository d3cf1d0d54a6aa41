"""A release's folder: written whole or not at all, and never over another."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import PackageNotFoundError, version
from itertools import product
from pathlib import Path
from typing import IO, Any

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis
from visualizer.publishing.margins import LEVEL
from visualizer.publishing.margins_coverage import coverage_sentence
from visualizer.publishing.release import Release
from visualizer.publishing.statement import unit_of_privacy
from visualizer.reading.counts.released import COUNTS_HEADER
from visualizer.reading.inputs import Inputs, at_home
from visualizer.reading.plans.file import plan_content
from visualizer.writing import as_text, writable, write_csv

FORMAT, VERSION = "slicewise-release", 1
_LIBRARIES = ("slicewise", "opendp", "numpy", "scipy")


@contextmanager
def new_folder(output: str | os.PathLike[str], inputs: Inputs) -> Iterator[Path]:
    """A hidden draft, which becomes the folder only if the block finishes. An empty folder may be there already."""
    folder = at_home(output)
    with writable(folder):
        _check_free(folder)
        inputs.destination(folder / "counts.csv" if folder.is_dir() else folder)
        target = folder.resolve()
        draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
        draft.mkdir()
    try:
        yield draft
        with writable(folder):
            _check_free(folder)
            # Neither step can succeed on a folder that has anything in it, so a race loses no release either.
            if target.is_dir():
                target.rmdir()
            draft.rename(target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _check_free(folder: Path) -> None:
    if (folder / "release.json").exists():
        raise InputError(
            f"{folder}: it holds a release already. A second draw of the same periods spends the privacy budget again, "
            "so publish that one. For other periods, choose another folder."
        )
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir()) or folder.samefile(".")):
        raise InputError(f"{folder}: this is in use. A release gets a new folder, with nothing else in it. Name one.")


def write_release(folder: Path, release: Release) -> None:
    from visualizer.publishing.page import public_page

    segments = (release.regions, release.periods)
    with _new_file(folder / "counts.csv") as stream:
        write_csv(stream, COUNTS_HEADER, _rows((*segments, release.types), release.counts, release.margins))
    with _new_file(folder / "totals.csv") as stream:
        header = [title for title in COUNTS_HEADER if title != "type"]
        write_csv(stream, header, _rows(segments, release.totals, release.total_margins))
    with _new_file(folder / "release.json") as stream:
        stream.write((json.dumps(record(release), indent=2, ensure_ascii=False) + "\n").encode())
    with _new_file(folder / "index.html") as stream:
        stream.write(public_page(release).encode())


@contextmanager
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    with writable(path), path.open("xb") as stream:
        yield stream
        stream.flush()
        os.fsync(stream.fileno())


def _rows(axes: tuple[Axis, ...], counts: Array, margins: Array) -> Iterator[tuple[Any, ...]]:
    regions, *others = ([as_text(label) for label in axis.labels] for axis in axes)
    for region, own, own_margins in zip(regions, counts, margins, strict=True):
        for keys, count, margin in zip(
            product(*others), own.ravel().tolist(), own_margins.ravel().tolist(), strict=True
        ):
            yield region, *keys, count, margin


def record(release: Release) -> dict[str, Any]:
    """What release.json holds. It has no date, and names the plan's files without their folders."""
    plan = release.plan
    since, until = release.span or (None, None)
    return {
        "format": FORMAT,
        "version": VERSION,
        "epsilon": plan.epsilon,
        "unit_of_privacy": unit_of_privacy(plan),
        "max_records": plan.max_records,
        "max_records_enforced": bool(plan.reading.person),
        "since": since,
        "until": until,
        "periods": list(release.periods.labels),
        "overlaps_planning": release.overlaps_planning,
        "statement": release.statement,
        "margins": {"level": LEVEL, "coverage": coverage_sentence(plan.mechanism)},
        "libraries": {name: _version_of(name) for name in _LIBRARIES},
        "plan": plan_content(plan),
    }


def _version_of(library: str) -> str | None:
    try:
        return version(library)
    except PackageNotFoundError:
        return None
