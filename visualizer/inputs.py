"""Everything that a piece of work reads, so that nothing it writes can land there."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from visualizer.errors import InputError
from visualizer.protected_places import check_not_ledger
from visualizer.reading.geo.suffixes import SHAPE_SUFFIXES, SHAPEFILE_PARTS
from visualizer.reading.options import FILE_OPTIONS, DataOptions
from visualizer.reading.tables.locations import files_read, matches_of, may_be_part
from visualizer.writing import check_destination, is_stream


@dataclass(frozen=True)
class Inputs:
    """Files, folders and patterns. They are absolute, since the working folder may change before the writing."""

    locations: tuple[Path, ...] = ()
    boundaries: Path | None = None

    @classmethod
    def of(cls, *given: object, options: DataOptions | None = None, config: object = None) -> "Inputs":
        """`given` are locations, or lists of them; data in memory is passed over. All that a config names counts."""
        files = options.files() if options else {}
        named = [*given, *(path for name, path in files.items() if name != "boundaries")]
        if config and isinstance(config, str | os.PathLike):
            from visualizer.reading.config import read_config

            saved = read_config(config)
            named += [config, saved.truth, saved.submissions, *(saved.settings.get(name) for name in FILE_OPTIONS)]
        boundaries = next(_paths([options and options.boundaries]), None)
        return cls(tuple(path for path in _paths(named) if path != boundaries or path.is_file()), boundaries)

    def destination(self, output: str | os.PathLike[str]) -> Path:
        """The path to write to, once it is known that it can be written and that no input or ledger would suffer."""
        path = at_home(output)
        check_destination(path)
        check_not_ledger(path)
        try:
            if path.is_file() and (file := self.holding(path.stat())):
                known_as = "" if file == path.absolute() else f" ({file})"
                raise InputError(
                    f"{path}: this is also an input{known_as}, and would be overwritten. Choose another name."
                )
            for location in () if is_stream(path) else self.locations:
                if _encloses(location, path) or (not location.exists() and would_read(location, path)):
                    raise InputError(
                        f"{path}: this lies within {location}, which is an input and is read as one table. "
                        "Choose a place outside it."
                    )
        except OSError as error:
            raise InputError(f"{error.filename}: cannot be read ({error.strerror}). Check the name.") from error
        return path

    def holding(self, status: os.stat_result) -> Path | None:
        """The input that is this very file on disk, under whatever name."""
        for file in self._files():
            with suppress(OSError):
                if os.path.samestat(file.stat(), status):
                    return file
        return None

    def _files(self) -> Iterator[Path]:
        for location in filter(None, (*self.locations, self.boundaries)):
            with suppress(OSError, RuntimeError):  # The reader says what is wrong with such a name.
                if location == self.boundaries and location.is_dir():
                    yield from (
                        file
                        for file in location.iterdir()
                        if file.suffix.lower() in (*SHAPE_SUFFIXES, *SHAPEFILE_PARTS)
                    )
                for file in (location, *files_read(location)):
                    yield file
                    if file.suffix.lower() in SHAPEFILE_PARTS:  # Any part stands for the others of its name.
                        yield from (file.with_suffix(end) for part in SHAPEFILE_PARTS for end in (part, part.upper()))


def holds_both_sides(options: DataOptions) -> bool:
    """Whether the options tell the two sides apart within one file, which then need be named only once."""
    return bool(options.suffixes or options.submission_count)


def _paths(given: Iterable[object]) -> Iterator[Path]:
    for item in given:
        if isinstance(item, list | tuple):
            yield from _paths(item)
        elif isinstance(item, str | os.PathLike) and os.fspath(item):
            yield at_home(item).absolute()


def at_home(location: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(location))  # noqa: PTH111 - Path's own raises for a name such as ~draft.csv


def _encloses(folder: Path, file: Path) -> bool:
    """A link counts both where it stands and where it leads."""
    above = (*file.resolve().parents, *(file.parent.resolve() / file.name).parents)
    return folder.is_dir() and any(parent.exists() and parent.samefile(folder) for parent in above)


def would_read(location: str | os.PathLike[str], new_file: str | os.PathLike[str]) -> bool:
    """Whether a file written at `new_file`, which need not exist yet, would be read as part of a location."""
    path, written = Path(location).expanduser(), Path(new_file).expanduser()
    if written.resolve() in files_read(path):
        return True

    def names(place: Path) -> bool:
        return path.resolve() == place if path.exists() else _would_match(path, place)

    # A link may be written through or replaced, so both of its ends count.
    return any(
        names(file) or any(names(folder) and may_be_part(file.relative_to(folder)) for folder in file.parents)
        for file in (written.resolve(), written.parent.resolve() / written.name)
    )


def _would_match(pattern: Path, place: Path) -> bool:
    if any(match.resolve() == place for match in matches_of(pattern)):
        return True
    visible = pattern.name.startswith(".") or not place.name.startswith(".")
    named = bool(pattern.name and place.name) and visible and fnmatch(place.name, pattern.name)
    return named and _would_match(pattern.parent, place.parent)
