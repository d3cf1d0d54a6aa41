"""Writing a work file."""

import glob
import json
import os
import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

import numpy as np

from visualizer import limits
from visualizer.errors import InputError
from visualizer.reading.geo.suffixes import SHAPE_SUFFIXES, SHAPEFILE_PARTS
from visualizer.reading.options import is_crs_code, names_file
from visualizer.reading.tables.locations import sources_of
from visualizer.reading.tables.release_files import COUNTS, RECORD, is_release_folder
from visualizer.reading.tables.sources import readable
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.made_runs import MadeRuns
from visualizer.workspace.origin import Origin
from visualizer.workspace.saved_work.contents import CONTENTS, FORMAT, README, VERSION, SavedView


def write_work(stream: IO[bytes], dataset: OpenDataset, view: SavedView) -> None:
    description, members = dataset.description, _Members()
    if description.truth is None:
        raise InputError("There is no work to save until your own files are open.")
    if description.options.crs and not is_crs_code(description.options.crs):
        raise InputError("Work can be saved only with a code for `--crs`, such as EPSG:32610. Change it first.")
    _check_unchanged(dataset)
    # A release finds its map beside itself, which it will not do on another machine.
    found = {role: path for role, path in dataset.loader.options.files().items() if role in ("boundaries", "aliases")}
    option_files = found | description.options.files()
    contents = {
        "format": FORMAT,
        "version": VERSION,
        "title": dataset.title,
        "truth": members.place(description.truth),
        "submissions": {name: members.place(path) for name, path in description.submissions.items()},
        "option_files": {role: members.place(path, role) for role, path in option_files.items()},
        "public_data": description.public_data and members.place(description.public_data),
        "options": {name: value for name, value in description.options.given().items() if not names_file(name, value)},
        "parameters": dataset.parameters.to_dict(),
        "made": [members.made(item) for item in dataset.made_here()],
        "view": view._asdict(),
    }
    members.check_size()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        archive.writestr(CONTENTS, json.dumps(contents, indent=1))
        archive.writestr("README.txt", README)
        for name, file in members.files.items():
            with readable(str(file)):
                archive.write(file, name)
        for name, counts in members.counts.items():
            archive.writestr(name, counts.tobytes())


def _check_unchanged(dataset: OpenDataset) -> None:
    for origin in (dataset.origin, *dataset.origins.values(), *dataset.option_files.values()):
        if origin and Origin.of(origin.path) != origin:
            raise InputError(
                f"{origin.path}: it has changed since it was opened, so the saved work would differ from what you "
                "see. Drop it on the Data page again, and then save."
            )


class _Members:
    """The files and counts to pack, by their names in the zip."""

    def __init__(self) -> None:
        self.files: dict[str, Path] = {}
        self.counts: dict[str, Any] = {}
        self._places: dict[str, str] = {}

    def place(self, location: str, role: str = "") -> str:
        """Each location has a folder. Names are kept, since a file's or a folder's name can give a date or a column."""
        if location not in self._places:
            path = Path(os.path.abspath(Path(location).expanduser()))  # noqa: PTH100 - a link keeps its own name
            with readable(location):
                files = _files_at(path, role)
            # The first that exists is the file itself, the archive that holds it, or the folder of a pattern.
            top = next(place for place in (path, *path.parents) if place.exists())
            base, folder = top if top != path and top.is_dir() else top.parent, f"files/{len(self._places) + 1}"
            self.files |= {f"{folder}/{file.relative_to(base).as_posix()}": file for file in files}
            self._places[location] = f"{folder}/{path.relative_to(base).as_posix()}"
        return self._places[location]

    def made(self, made: MadeRuns) -> dict[str, Any]:
        runs = []
        for run in made.runs:
            counts = np.asarray(run.counts, run.counts.dtype.newbyteorder("<"))
            self.counts[name := f"made/{len(self.counts) + 1}.bin"] = counts
            runs.append({"epsilon": run.epsilon, "file": name, "type": counts.dtype.str, "shape": counts.shape})
        about: dict[str, Any] = {
            "name": made.name,
            "level": made.level and asdict(made.level),
            "fingerprint": made.fingerprint,
        }
        about |= {"own_types": sorted(made.own_types), "repair_of": made.repair_of and asdict(made.repair_of)}
        return about | {"extra_types": made.extra_types, "runs": runs}

    def check_size(self) -> None:
        size = sum(file.stat().st_size for file in self.files.values()) + sum(c.nbytes for c in self.counts.values())
        if size > limits.UNPACKED_BYTES - limits.SETTINGS_BYTES or len(self.files) >= limits.WORK_FILES:
            raise InputError(
                f"This work is past the limit of {limits.size_text(limits.UNPACKED_BYTES)} in {limits.WORK_FILES:,} "
                "files. Keep the files where they are, and download the config."
            )


def _files_at(path: Path, role: str) -> list[Path]:
    """Only what reading needs, so that nothing else of a folder is packed unawares."""
    if role == "boundaries" and path.is_dir():
        wanted = (*SHAPE_SUFFIXES, *SHAPEFILE_PARTS, ".zip")
        return [file for file in sorted(path.iterdir()) if file.suffix.lower() in wanted and file.is_file()]
    if role == "boundaries" and path.is_file() and path.suffix.lower() in SHAPEFILE_PARTS:
        parts = sorted(path.parent.glob(f"{glob.escape(path.stem)}.*"))
        return [part for part in parts if part.stem == path.stem and part.suffix.lower() in SHAPEFILE_PARTS]
    if archive := next((place for place in (path, *path.parents) if place.is_file()), None):
        files = [archive]
    else:
        files = [source.path for source in sources_of(path)]
    releases = [file.parent for file in files if file.name in (COUNTS, RECORD) and is_release_folder(file.parent)]
    return [*files, *(file for folder in releases for name in (COUNTS, RECORD) if (file := folder / name).is_file())]
