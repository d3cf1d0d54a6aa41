"""A table that came as several files. Each can be replaced or removed alone."""

import filecmp
import shutil
from collections.abc import Mapping
from pathlib import Path

from visualizer.workspace.uploads import PARTS, Uploads, is_upload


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
