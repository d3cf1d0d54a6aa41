"""A config file that was dropped on the Data page. Its paths are never followed: they only name what was dropped."""

from dataclasses import replace
from pathlib import Path, PureWindowsPath

from visualizer.errors import InputError
from visualizer.inputs import holds_both_sides
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.config import read_config
from visualizer.reading.geo.suffixes import SHAPEFILE_PARTS
from visualizer.reading.options import is_crs_code, names_file, split_settings
from visualizer.wording import listed
from visualizer.workspace.description import Description
from visualizer.workspace.dropped_files import with_release_gathered


def with_config(now: Description, file: Path, beside: list[Path]) -> tuple[Description, Parameters]:
    """Its options take the place of the page's. Files that it does not name stay."""
    config = read_config(file)
    named = [("truth", config.truth)] if config.truth else []
    named += [("submissions", path) for path in config.submissions]
    named += [(name, value) for name, value in config.settings.items() if names_file(name, value)]
    found = _matched(file.name, named, with_release_gathered(beside), now)
    if (crs := config.settings.get("crs")) and not is_crs_code(str(crs)):
        raise InputError(f"{file.name}: its crs is not a code. Give one such as EPSG:32610.")
    for role, path in found:
        if role == "truth":
            now = now.with_truth(path)
        else:
            now = now.with_submission(path) if role == "submissions" else now.with_file(role, path)
    choices = {name: value for name, value in config.settings.items() if not names_file(name, value)}
    options, parameters = split_settings(now.options.files() | choices)
    now = replace(now, options=options, refused={})
    lone = now.truth if holds_both_sides(options) and not now.submissions else None
    return now.with_submission(lone) if lone else now, parameters


def _matched(config: str, named: list[tuple[str, str]], dropped: list[Path], now: Description) -> list[tuple[str, str]]:
    """Each role with the file of that name: one that came with the config, or else one that the page has."""
    found, missing, meant = [], [], dict[str, str]()
    for role, written in named:
        name = PureWindowsPath(written).name
        held = sorted(now.files(), key=lambda item: item[0] != role)
        path = next((str(path) for path in (*dropped, *(Path(path) for _, path in held)) if path.name == name), None)
        if path is None:
            missing.append(name)
        elif meant.setdefault(path, written) != written:
            raise InputError(f"{config}: it names two files called {name}. Drop each in its place, then the config.")
        else:
            found.append((role, path))
    if missing:
        raise InputError(
            f"{config}: it names {listed(list(dict.fromkeys(missing)))}. Drop the config and its files together."
        )
    stems = {Path(path).stem for path in meant}
    unnamed = [path for path in dropped if str(path) not in meant]
    if strays := [
        path.name for path in unnamed if path.suffix.lower() not in SHAPEFILE_PARTS or path.stem not in stems
    ]:
        raise InputError(f"{config}: it does not name {listed(strays)}. Drop the config with just its own files.")
    return found
