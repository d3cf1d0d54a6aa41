"""Where no output may go: a release's folder, all of which gets published, and a ledger of what was spent."""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from visualizer.errors import InputError

LEDGER_FILE = "slicewise-ledger.toml"
# Searched for, not parsed, so that a record which an editor has damaged still protects its folder.
_RELEASE_MARK = re.compile(rb'"format"\s*:\s*"slicewise-release"')


def check_outside_releases(path: Path) -> None:
    if folder := _release_around(path):
        raise InputError(
            f"{path}: this lies within {folder}, which holds a release and is meant for publishing. "
            "Choose a place outside it."
        )


def check_not_ledger(path: Path) -> None:
    if _is_ledger(path):
        raise InputError(f"{path}: this name is kept for the ledger of what releases have spent. Choose another name.")


def check_standard_streams() -> None:
    """Refuse output that the shell sends to a protected place, on systems where /dev/fd tells where it goes."""
    for number, name in ((1, "Standard output"), (2, "Standard error")):
        with suppress(OSError):
            if not stat.S_ISREG(os.fstat(number).st_mode):
                continue
            file = _real(Path(f"/dev/fd/{number}"))
            if _is_ledger(file):
                raise InputError(f"{name} goes to {file}, the ledger of what releases have spent. Send it elsewhere.")
            if _release_around(file):
                raise InputError(
                    f"{name} goes to {file}, in a folder that holds a release and is meant for publishing. "
                    "Send it elsewhere, and check that file, which your shell may have made or emptied."
                )


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises for a link that leads to itself.


def _is_ledger(path: Path) -> bool:
    return LEDGER_FILE in (path.name.lower(), _real(path).name.lower())


def _release_around(path: Path) -> Path | None:
    """A link counts both where it stands and where it leads."""
    as_written = Path(os.path.normpath(path.absolute()))
    for place in (_real(path), _real(path.parent) / as_written.name, as_written):
        for folder in place.parents:
            with suppress(OSError):
                if (record := folder / "release.json").is_file() and _RELEASE_MARK.search(record.read_bytes()):
                    return folder
    return None
