"""A release's folder: written whole or not at all, and never over another release."""

import glob
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from visualizer.errors import InputError
from visualizer.inputs import Inputs
from visualizer.reading.tables.release_files import RECORD
from visualizer.writing import writable

_DRAFT, _REPLACED = "draft", "replaced"


def holds_release(folder: Path) -> bool:
    return (folder / RECORD).exists()


def record_in(folder: Path) -> bytes | None:
    """It has the tables' checksums, so it changes whenever a series grows."""
    with writable(folder):
        return (folder / RECORD).read_bytes() if holds_release(folder) else None


def check_new_folder(folder: Path, inputs: Inputs) -> None:
    """An empty folder may be there already."""
    with writable(folder):
        _check_free(folder)
        inputs.destination(folder / "counts.csv" if folder.is_dir() else folder)
        check_replaceable(folder)


def check_replaceable(folder: Path) -> None:
    """A folder is written beside its place, and then moved there."""
    target = folder.resolve()
    if not os.access(target.parent, os.W_OK) or os.path.ismount(target):
        raise InputError(
            f"{folder}: a release takes its place in one step, and that cannot be done here. Choose a new folder "
            "inside one that you can write to."
        )
    if Path.cwd().resolve().is_relative_to(target):
        raise InputError(f"{folder}: this is the working folder, which would be replaced. Run this from outside it.")


def _check_free(folder: Path) -> None:
    if holds_release(folder):
        raise InputError(
            f"{folder}: it holds a release already. A second draw of the same periods spends the privacy budget again, "
            "so publish that one. For other periods, choose another folder or, if it is a series, give `--add`."
        )
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir()) or folder.samefile(".")):
        raise InputError(f"{folder}: this is in use. A release gets a new folder, with nothing else in it. Name one.")


def write_new_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    target = folder.resolve()
    with writable(folder), _draft_of(target) as draft:
        _write(draft, files)
        _check_free(folder)
        # Neither step can succeed on a folder that has anything in it, so a race loses no release either.
        if target.is_dir():
            target.rmdir()
        draft.rename(target)


def update_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """What else the publisher keeps in the folder, such as a logo or a .git, stays."""
    target = folder.resolve()
    with writable(folder), _draft_of(target) as draft:
        shutil.copytree(
            target, draft, symlinks=True, ignore=lambda at, _: files if at == str(target) else (), dirs_exist_ok=True
        )
        _write(draft, files)
        for name in files:
            with suppress(FileNotFoundError):
                shutil.copymode(target / name, draft / name)
        target.rename(draft.with_name(_REPLACED))
        try:
            draft.rename(target)
        except OSError:
            draft.with_name(_REPLACED).rename(target)
            raise


def left_by_a_kill(folder: Path) -> list[Path]:
    target = folder.resolve()
    return list(target.parent.glob(f".{glob.escape(target.name)}.????????.part"))


def clear_up(private: Path, folder: Path) -> None:
    """An update that was stopped between its two moves is finished, since its privacy is spent."""
    target = folder.resolve()
    if (private / _REPLACED).exists() and not target.exists():
        (private / _DRAFT if (private / _DRAFT).exists() else private / _REPLACED).rename(target)
    shutil.rmtree(private, ignore_errors=True)


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """It lies in a folder that only this user can enter, so no web server can publish it."""
    private = Path(mkdtemp(".part", f".{target.name}.", target.parent))
    try:
        (draft := private / _DRAFT).mkdir()
        if target.is_dir():
            _copy_permissions(target, draft)
        yield draft
    finally:
        clear_up(private, target)


def _write(draft: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        with (draft / name).open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())


def _copy_permissions(source: Path, draft: Path) -> None:
    """Before the files are written, so that they get the group and the access list that they would have got there."""
    status = source.stat()
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)
    shutil.copystat(source, draft)
