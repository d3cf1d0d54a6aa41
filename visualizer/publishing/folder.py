"""A release's folder: written whole or not at all, and never over another."""

import glob
import io
import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis
from visualizer.publishing.margins import LEVEL
from visualizer.publishing.margins_coverage import coverage_sentence
from visualizer.publishing.release import Release
from visualizer.publishing.statement import unit_of_privacy
from visualizer.reading.counts.released import COUNTS_HEADER
from visualizer.reading.inputs import Inputs
from visualizer.reading.plans.file import plan_content
from visualizer.writing import as_text, writable, write_csv

FORMAT, VERSION = "slicewise-release", 1
_LIBRARIES = ("slicewise", "opendp", "numpy", "scipy")


def check_new_folder(folder: Path, inputs: Inputs) -> None:
    """An empty folder may be there already."""
    with writable(folder):
        _check_free(folder)
        inputs.destination(folder / "counts.csv" if folder.is_dir() else folder)
        if not os.access(folder.resolve().parent, os.W_OK):
            raise InputError(f"{folder}: the folder that holds it cannot be written to. Choose another place.")


def write_new_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """The files are put together in a folder that only this user can enter, and take their place in one step."""
    target = folder.resolve()
    with writable(folder):
        for left_by_a_kill in target.parent.glob(f".{glob.escape(target.name)}.????????.part"):
            shutil.rmtree(left_by_a_kill, ignore_errors=True)
        with TemporaryDirectory(".part", f".{target.name}.", target.parent, ignore_cleanup_errors=True) as private:
            draft = Path(private, "draft")
            draft.mkdir()
            if target.is_dir():
                _copy_permissions(target, draft)
            for name, content in files.items():
                with (draft / name).open("xb") as stream:
                    stream.write(content)
                    stream.flush()
                    os.fsync(stream.fileno())
            _check_free(folder)
            # Neither step can succeed on a folder that has anything in it, so a race loses no release either.
            if target.is_dir():
                target.rmdir()
            draft.rename(target)


def _copy_permissions(source: Path, draft: Path) -> None:
    """Before the files are written, so that they get the group and the access list that they would have got there."""
    status = source.stat()
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)
    shutil.copystat(source, draft)


def _check_free(folder: Path) -> None:
    if (folder / "release.json").exists():
        raise InputError(
            f"{folder}: it holds a release already. A second draw of the same periods spends the privacy budget again, "
            "so publish that one. For other periods, choose another folder."
        )
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir()) or folder.samefile(".")):
        raise InputError(f"{folder}: this is in use. A release gets a new folder, with nothing else in it. Name one.")


def release_files(release: Release) -> dict[str, bytes]:
    """They are made in memory, so that a run which is killed meanwhile leaves nothing that could be published."""
    from visualizer.publishing.page import public_page

    segments = (release.regions, release.periods)
    totals_header = [title for title in COUNTS_HEADER if title != "type"]
    return {
        "counts.csv": _csv(COUNTS_HEADER, _rows((*segments, release.types), release.counts, release.margins)),
        "totals.csv": _csv(totals_header, _rows(segments, release.totals, release.total_margins)),
        "release.json": (json.dumps(record(release), indent=2, ensure_ascii=False) + "\n").encode(),
        "index.html": public_page(release).encode(),
    }


def _csv(header: Sequence[str], rows: Iterator[tuple[Any, ...]]) -> bytes:
    stream = io.BytesIO()
    write_csv(stream, header, rows)
    return stream.getvalue()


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
        "total_epsilon": release.total_epsilon,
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
