"""Putting a real example's files in the user's cache."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pooch
import requests

from visualizer.errors import InputError
from visualizer.protected_places import check_outside_releases

_HOST = "https://raw.githubusercontent.com"
_EVENT = f"{_HOST}/SkinfaxiL/NIST_metric/47fd68be4b1066fdbb20e5ba729df93e7237a54b/data/Event"
_SPRINT = f"{_HOST}/SkinfaxiL/NIST_metric/7fcf6bc78afdaf92181a1229cbcc28d2625f2218/data/sprint1"
_BORDERS = f"{_HOST}/blackmad/neighborhoods/004a9dde98efc1a4a50b44012ae086d8f477a4f5"


@dataclass(frozen=True)
class RemoteFile:
    role: str
    name: str
    folder_url: str
    sha256: str


BALTIMORE = "baltimore-2019"
EXAMPLES = {
    BALTIMORE: (
        RemoteFile(
            "truth", "ground_truth.csv", _EVENT, "e5daedc1bf71852153230111ad7b439ce41213a367b0f8a0c842af61b279a2f6"
        ),
        RemoteFile(
            "codebook", "parameters.json", _EVENT, "45bf0d5234dbc9e9c270864916d2d06fe473e552a1a5aec39f92a88be6e65463"
        ),
        RemoteFile(
            "submission", "lap.csv", _SPRINT, "e886864d1e629b7f559840edf626def439ae19c08aaeda61e6273d31e3c85b78"
        ),
        RemoteFile(
            "submission",
            "privatized-mediocre-quality.csv",
            _EVENT,
            "8c3d9aac4e451d2ba228e968c889fd371c83f49dd33987a32dae26326eb43f58",
        ),
        RemoteFile(
            "submission",
            "privatized-very-poor-quality.csv",
            _EVENT,
            "56398070b80abd71631d2fcbd31e36206c8dbb9e443e4bf08aae197354166c24",
        ),
        RemoteFile(
            "boundaries",
            "baltimore.geojson",
            _BORDERS,
            "42db4aa40f9cc201b2b92ad6a206ebf5498e2f838fe70dc0398b5800f3c0b189",
        ),
    )
}

# Called with a file's name, the bytes so far and its size, if known.
Progress = Callable[[str, int, int | None], None]


def cache_folder(example: str) -> Path:
    return Path(os.environ.get("SLICEWISE_CACHE") or pooch.os_cache("slicewise")) / example


def _is_intact(path: Path, file: RemoteFile) -> bool:
    return path.is_file() and pooch.file_hash(str(path)) == file.sha256


def cached(example: str, role: str) -> list[Path]:
    """The example's files of one role that are in the cache and intact."""
    paths = {cache_folder(example) / file.name: file for file in EXAMPLES[example] if file.role == role}
    return [path for path, file in paths.items() if _is_intact(path, file)]


def fetch(example: str, origin: str | None = None, progress: Progress = lambda *_: None) -> Path:
    """Get what the cache lacks, from `origin` (a folder or a URL) or else from the public host."""
    if example not in EXAMPLES:
        raise InputError(f"There is no example called {example!r}. Choose from: {', '.join(EXAMPLES)}.")
    folder = cache_folder(example)
    for file in EXAMPLES[example]:
        if _is_intact(folder / file.name, file):
            continue
        check_outside_releases(folder / file.name)
        address = f"{(origin or file.folder_url).rstrip('/')}/{file.name}"
        remote = address.startswith(("http://", "https://"))

        def get(
            _: str, target: str, __: Any, file: RemoteFile = file, address: str = address, remote: bool = remote
        ) -> None:
            if remote:
                _download(address, Path(target), lambda done, size: progress(file.name, done, size))
            else:
                shutil.copyfile(_in_folder(Path(origin or "").expanduser(), file.name), target)

        try:
            # pooch writes to a temporary file, and moves it into place only if the checksum holds.
            pooch.get_logger().setLevel("WARNING")
            pooch.retrieve(address, f"sha256:{file.sha256}", file.name, folder, downloader=get)
        except InputError:
            raise
        except requests.RequestException as error:
            cause = (
                f"status {error.response.status_code}" if error.response is not None else "no connection, or it was cut"
            )
            raise InputError(
                f"{address}: the download failed ({cause}). Try again, or give a folder that has the files with "
                "`--from`."
            ) from error
        except ValueError as error:
            raise InputError(
                f"{address}: the checksum is wrong, so the file was not kept. Try again, or use another `--from`."
            ) from error
        except OSError as error:
            raise InputError(f"{folder}: cannot store {file.name} ({error.strerror}). Set SLICEWISE_CACHE.") from error
    return folder


def _in_folder(folder: Path, name: str) -> Path:
    for path in sorted(folder.rglob(name), key=lambda path: len(path.parts)):
        return path
    raise InputError(f"{folder}: it has no {name}. Give `--from` a folder with all of the example's files.")


def _download(url: str, target: Path, progress: Callable[[int, int | None], None]) -> None:
    with requests.get(url, stream=True, timeout=30) as response, target.open("wb") as stream:
        response.raise_for_status()
        size = response.headers.get("Content-Length", "")
        for block in response.iter_content(2**16):
            stream.write(block)
            progress(response.raw.tell(), int(size) if size.isdigit() else None)
