"""The config file: options, and optionally the files themselves, as versioned TOML."""

import os
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from visualizer import limits
from visualizer.errors import InputError, errors_in
from visualizer.reading.options import names_file, split_settings
from visualizer.reading.tables.encoding import UTF8, read_text
from visualizer.reading.tables.sources import Source

VERSION = 1


class Config(NamedTuple):
    truth: str | None
    submissions: tuple[str, ...]
    settings: dict[str, Any]


def read_toml(path: str | os.PathLike[str], encoding: str | None = UTF8) -> dict[str, Any]:
    """Plans and ledgers are UTF-8. With no `encoding`, as for a config file, it is guessed."""
    name = os.fspath(path)
    text = read_text(Source(Path(path), name), limits.SETTINGS_BYTES, encoding)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{name}: this is not valid TOML: {error}. Put text in straight quotes, and Windows paths in single ones."
        ) from None


def read_config(path: str | os.PathLike[str]) -> Config:
    """Paths in the file are relative to its folder. A file with no version is version 1."""
    name, folder, content = os.fspath(path), Path(path).parent, read_toml(path, encoding=None)
    settings = {key.strip().lower().replace("-", "_"): value for key, value in content.items()}
    if len(settings) < len(content):
        raise InputError(f"{name}: a key stands twice, in two spellings. Keep one.")
    version = settings.pop("version", VERSION)
    if str(version).strip() not in ("1", "1.0"):
        raise InputError(
            f"{name}: its version is {version!r}, and this Slicewise reads version {VERSION}. Upgrade Slicewise."
        )

    def located(key: str, value: Any) -> str:
        if not isinstance(value, str) or not value.strip():
            raise InputError(f"{name}: {key!r} must be a path in quotes, not {value!r}.")
        return str(folder / Path(value.strip()).expanduser())

    truth, submissions = settings.pop("truth", None), settings.pop("submissions", [])
    submissions = submissions if isinstance(submissions, list) else [submissions]
    settings |= {key: located(key, value) for key, value in settings.items() if names_file(key, value)}
    with errors_in(name):
        split_settings(settings)
    truth = None if truth is None else located("truth", truth)
    return Config(truth, tuple(located("submissions", item) for item in submissions), settings)
