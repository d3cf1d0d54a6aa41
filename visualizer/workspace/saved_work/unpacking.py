"""Reading a work file. It may come from anyone, so nothing in it can name a place outside itself."""

import json
import math
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

import numpy as np

from visualizer import limits
from visualizer.errors import InputError
from visualizer.model.counts import RepairOf, Run
from visualizer.model.grouping import Grouping
from visualizer.reading.options import FILE_OPTIONS, is_crs_code, names_file, split_settings
from visualizer.reading.tables.sources import readable
from visualizer.wording import quoted
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.loading import open_dataset
from visualizer.workspace.made_runs import MadeRuns
from visualizer.workspace.opening import with_public_data
from visualizer.workspace.saved_work.contents import CONTENTS, FORMAT, VERSION, SavedView
from visualizer.workspace.uploads import Uploads

_NUMBER_TYPES = ("|u1", "<u2", "<u4", "<u8", "|i1", "<i2", "<i4", "<i8", "<f4", "<f8")


def open_work(path: Path, uploads: Uploads, room: int) -> tuple[OpenDataset, SavedView]:
    """Its files become uploads, which may take `room` bytes."""
    with readable(str(path)):
        try:
            with zipfile.ZipFile(path) as archive:
                work = _Archive(str(path), archive, uploads, room)
                contents = work.contents()
                truth, title = work.unpacked(contents["truth"]), _text(contents["title"])
                submissions = {name: work.unpacked(place) for name, place in contents["submissions"].items()}
                public_data = contents["public_data"] and work.unpacked(contents["public_data"])
                settings, made = work.settings(contents), [work.made(item) for item in contents["made"]]
                view = SavedView.of(contents["view"]["page"], contents["view"]["keys"])
        except InputError:
            raise
        except (LookupError, TypeError, ValueError, AttributeError, RuntimeError) as error:
            raise InputError(f"{path}: this saved work is damaged. Get it again, or save it again.") from error
    try:
        dataset = open_dataset(truth, submissions, *split_settings(settings), for_views=True)
        return with_public_data(replace(dataset, title=title), public_data).with_made(made), view
    except InputError as error:
        raise InputError(f"{path}: its files cannot be opened. {error.marked}") from error


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value


def _pairs(values: list[list[str]]) -> tuple[tuple[str, str], ...]:
    return tuple((_text(first), _text(second)) for first, second in values)


class _Archive:
    def __init__(self, name: str, archive: zipfile.ZipFile, uploads: Uploads, room: int) -> None:
        self._name, self._archive, self._uploads = name, archive, uploads
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        # No entry gives more bytes than it states.
        if sum(entry.file_size for entry in entries) > room or len(entries) > 2 * limits.WORK_FILES:
            raise self._refusal(
                f"unpacked, it is past the limit of {limits.size_text(room)} in {limits.WORK_FILES:,} files. "
                "If you trust it, unpack it yourself and name its files to slicewise serve."
            )
        named = {self._inside(entry.filename): entry for entry in entries}
        # Unpacking it and packing it again may have put all in one folder.
        if not (top := next((place.parent for place in named if place.name == CONTENTS), None)):
            raise self._refusal(f"this is not saved work, since it has no {CONTENTS}.")
        self._entries = {place.relative_to(top): entry for place, entry in named.items() if place.is_relative_to(top)}
        self._folders: dict[PurePosixPath, Path] = {}

    def _refusal(self, problem: str) -> InputError:
        return InputError(f"{self._name}: {problem}")

    def _inside(self, name: str) -> PurePosixPath:
        # Windows reads the most into a name: both slashes, and a drive at any step.
        if PureWindowsPath(name).anchor or any(
            p == ".." or PureWindowsPath(p).drive for p in PureWindowsPath(name).parts
        ):
            raise self._refusal(f"it names {quoted(name)}, a place outside itself. Save the work again.")
        return PurePosixPath(name)

    def contents(self) -> dict[str, Any]:
        entry = self._entries[PurePosixPath(CONTENTS)]
        if entry.file_size > limits.SETTINGS_BYTES:
            raise ValueError(CONTENTS)
        with self._archive.open(entry) as stream:
            contents: dict[str, Any] = json.loads(stream.read(entry.file_size))
        if contents["format"] == FORMAT and contents["version"] > VERSION:
            raise self._refusal(
                f"its version is {contents['version']}, and this Slicewise reads version {VERSION}. Upgrade Slicewise."
            )
        if (contents["format"], contents["version"]) != (FORMAT, VERSION):
            raise ValueError(CONTENTS)
        return contents

    def unpacked(self, name: str) -> str:
        """Where files/N/NAME is, once all of files/N has been unpacked."""
        place = self._inside(name)
        top = PurePosixPath("files", place.parts[1])
        within = place.relative_to(top)
        if top not in self._folders:
            self._folders[top] = self._uploads.new_folder()
            for member, entry in self._entries.items():
                if top in member.parents:
                    target = self._folders[top] / member.relative_to(top)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with self._archive.open(entry) as source, target.open("xb") as stream:
                        shutil.copyfileobj(source, stream)
        return str(self._folders[top] / within)

    def settings(self, contents: dict[str, Any]) -> dict[str, Any]:
        settings: dict[str, Any] = contents["options"] | contents["parameters"]
        for name, value in settings.items():
            if names_file(name, value) or (name == "crs" and not is_crs_code(value)):
                raise self._refusal(f"it names {quoted(str(value))}, a place outside itself. Save the work again.")
        if contents["option_files"].keys() - FILE_OPTIONS:
            raise ValueError(CONTENTS)
        return settings | {role: self.unpacked(place) for role, place in contents["option_files"].items()}

    def made(self, about: dict[str, Any]) -> MadeRuns:
        if level := about["level"]:
            regions, types, columns = _pairs(level["regions"]), _pairs(level["types"]), level["type_columns"]
            level = Grouping(level["period"], regions, tuple(map(_text, columns)), types, _text(level["region_noun"]))
        if not 0 < sum(math.prod(run["shape"]) for run in about["runs"]) <= limits.CELLS:
            raise ValueError(about["name"])
        runs = tuple(map(self._run, about["runs"]))
        if made := about["repair_of"]:
            made = RepairOf(
                _text(made["source"]), _text(made["repair"]), made["max_records"] and int(made["max_records"])
            )
        extra, own = _pairs(about["extra_types"]), frozenset(map(_text, about["own_types"]))
        return MadeRuns(_text(about["name"]), level or None, about["fingerprint"], extra, runs, own, made or None)

    def _run(self, about: dict[str, Any]) -> Run:
        # Each is taken once, so that one entry cannot be unpacked again and again.
        entry, epsilon = self._entries.pop(PurePosixPath(about["file"])), about["epsilon"]
        kind = np.dtype(_NUMBER_TYPES[_NUMBER_TYPES.index(about["type"])])
        if entry.file_size != math.prod(about["shape"]) * kind.itemsize:
            raise ValueError(entry.filename)
        with self._archive.open(entry) as stream:
            counts = np.frombuffer(stream.read(entry.file_size), kind).reshape(about["shape"]).copy()
        if not (counts.min() >= 0 and counts.max() <= limits.COUNT and (epsilon is None or 0 < epsilon < math.inf)):
            raise ValueError(entry.filename)
        return Run(epsilon and float(epsilon), counts)
