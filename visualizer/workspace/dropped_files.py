"""Files that were dropped together and belong together: the parts of a table, of a shapefile or of a release."""

import filecmp
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from visualizer.reading.geo.suffixes import NEEDED_PARTS, SHAPEFILE_PARTS
from visualizer.reading.loader import unused_name
from visualizer.reading.tables.release_files import COUNTS, OTHER_TABLES, RECORD, is_release_folder
from visualizer.workspace.upload_names import PARTS, is_upload
from visualizer.workspace.uploads import Uploads


def parts_of(location: str | None) -> dict[str, Path]:
    """By name, the files that were dropped together as one table. Empty for anything else."""
    if location and is_upload(location) and (folder := Path(location)).name == PARTS and folder.is_dir():
        return {part.name: part for part in sorted(folder.iterdir())}
    return {}


def with_other_parts(files: list[Path], location: str | None) -> Path | None:
    """If some of these files take the place of a table's parts, their folder, which gets the rest too."""
    earlier, names = parts_of(location), {file.name for file in files}
    if not names & earlier.keys():
        return None
    _copy({name: part for name, part in earlier.items() if name not in names}, files[0].parent)
    return files[0].parent


def without_part(name: str, location: str | None, is_open: str | None, uploads: Uploads) -> str | None:
    """The table without that part or, if the part stood in for one that is open, with that one again."""
    parts, open_parts = parts_of(location), parts_of(is_open)
    gone = parts.pop(name)
    if name in open_parts and not _same(gone, open_parts[name]):
        parts[name] = open_parts[name]
    if not parts:
        return None
    if parts.keys() == open_parts.keys() and all(_same(part, open_parts[key]) for key, part in parts.items()):
        return is_open
    _copy(parts, folder := uploads.new_folder())
    return str(folder)


def _same(one: Path, other: Path) -> bool:
    return filecmp.cmp(one, other, shallow=False)


def _copy(parts: Mapping[str, Path], folder: Path) -> None:
    for name, part in parts.items():
        (shutil.copytree if part.is_dir() else shutil.copy)(part, folder / name)


def one_location(files: list[Path]) -> Path:
    """A file, or the folder of several that belong together."""
    shapefiles = [path for path in files if path.suffix.lower() == ".shp"]
    if len(shapefiles) == 1:
        return shapefiles[0]
    return files[0] if len(files) == 1 or (not shapefiles and all(map(_is_part, files))) else files[0].parent


def with_release_gathered(files: list[Path]) -> list[Path]:
    """A release's files that were dropped together become one folder. Any other files stay as they are."""
    names = {path.name for path in files}
    if RECORD not in names and not (COUNTS in names and is_release_folder(files[0].parent)):
        return files
    folder = files[0].with_name(unused_name("release", list(names)))
    folder.mkdir()
    own = [path for path in files if path.name in (RECORD, COUNTS, *OTHER_TABLES, "index.html")]
    for path in own:
        path.rename(folder / path.name)
    return [folder, *(path for path in files if path not in own and not path.name.startswith("."))]


def named_apart(release: Path, others: Iterable[str]) -> Path:
    """A release takes the place of its namesake only if both have one record. Any other gets a name of its own."""
    records = {Path(path).name: Path(path) / RECORD for path in others}
    own = release / RECORD
    different = [
        name
        for name, record in records.items()
        if record.is_file() and not (own.is_file() and filecmp.cmp(own, record, shallow=False))
    ]
    if release.name not in different:
        return release
    beside = [path.name for path in release.parent.iterdir()]
    return release.rename(release.with_name(unused_name(release.name, [*different, *beside])))


def _is_part(path: Path) -> bool:
    return path.suffix.lower() in SHAPEFILE_PARTS


def _uploaded_parts(location: str | None) -> dict[str, Path]:
    """By suffix, the parts that have arrived of the shapefile that this file belongs to."""
    if not location or not is_upload(location) or not _is_part(path := Path(location)):
        return {}
    return {part.suffix.lower(): part for part in path.parent.iterdir() if part.stem == path.stem}


def missing_shapefile_parts(location: str | None) -> list[str]:
    parts = _uploaded_parts(location)
    return (
        [Path(location).stem + suffix for suffix in NEEDED_PARTS if suffix not in parts] if location and parts else []
    )


def with_earlier_parts(files: list[Path], earlier: str | None) -> list[Path]:
    """A shapefile's parts add up. A part that comes a second time starts a new one, so that versions never mix."""
    parts = _uploaded_parts(earlier)
    stems = {path.stem for path in (*files, *parts.values())}
    if len(stems) > 1 or not all(_is_part(path) and path.suffix.lower() not in parts for path in files):
        return files
    return [*files, *(Path(shutil.copy(part, files[0].parent)) for part in parts.values())]
