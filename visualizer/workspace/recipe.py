"""A description as the user would type it: with uploads under their own names."""

import filecmp
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli_w

from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.config import VERSION
from visualizer.reading.options import FILE_OPTIONS, REPEATED_OPTIONS, join_list
from visualizer.settings import flag
from visualizer.wording import shell_command
from visualizer.workspace.description import Description
from visualizer.workspace.uploads import is_upload


@dataclass(frozen=True)
class Recipe:
    """`arrangements` say where the user must put files whose names alone would not do."""

    command: str
    config: str
    arrangements: list[str]


def recipe_of(description: Description, parameters: Parameters) -> Recipe | None:
    """None for data that came from no files."""
    if description.truth is None:
        return None
    # Public data changes no score, and is no option of `serve`.
    files = [(role, path) for role, path in description.files() if role != "public_data"]
    places = {(role, path): _place(role, path, [other for _, other in files]) for role, path in files}
    settings: dict[str, Any] = description.options.given()
    settings |= {role: place for (role, _), place in places.items() if role in FILE_OPTIONS}
    settings |= dict(sorted(parameters.to_dict().items() - Parameters().to_dict().items()))
    truth = places["truth", description.truth]
    submissions = [places["submissions", path] for path in description.submissions.values()]
    arrangements = [_arrangement(path, place) for (_, path), place in places.items() if is_upload(path)]
    return Recipe(
        _command_text(truth, submissions, settings),
        tomli_w.dumps({"version": VERSION, "truth": truth, "submissions": list(submissions), **settings}),
        list(dict.fromkeys(filter(None, arrangements))),
    )


def _place(role: str, path: str, all_paths: list[str]) -> str:
    """An upload's name, or where another file has that name too, its name in a folder for its role."""
    if not is_upload(path):
        return str(Path(path).absolute())
    name = Path(path).name
    namesakes = [other for other in all_paths if is_upload(other) and Path(other).name.lower() == name.lower()]
    if any(other != path and not filecmp.cmp(other, path, shallow=False) for other in namesakes):
        return f"{role}/{name}"
    return f"./{name}" if name.startswith("~") else name


def _arrangement(path: str, place: str) -> str:
    if Path(path).is_dir():
        return f"Put the files that were dropped together in a folder called {place}."
    folder = Path(place).parent.name
    return (
        f"Different files are called {Path(path).name}, so keep the one for the {folder} as {place}." if folder else ""
    )


def _command_text(truth: str, submissions: Sequence[str], settings: dict[str, Any]) -> str:
    words = ["slicewise", "serve", *(f"./{path}" if path.startswith("-") else path for path in (truth, *submissions))]
    for name, value in settings.items():
        if value is True:
            words.append(flag(name))
        elif name in REPEATED_OPTIONS:
            words += [word for rule in value for word in (flag(name), rule)]
        else:
            words += [flag(name), join_list(value) if isinstance(value, tuple) else str(value)]
    return shell_command(words)
