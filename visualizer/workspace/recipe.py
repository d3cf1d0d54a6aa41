"""A description as the user would type it: with uploads under their own names."""

import filecmp
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import tomli_w

from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model.periods import WHOLE
from visualizer.reading.cells.labels import column_key
from visualizer.reading.config import VERSION
from visualizer.reading.options import FILE_OPTIONS, REPEATED_OPTIONS, DataOptions, join_list
from visualizer.settings import flag
from visualizer.wording import shell_command
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.description import Description
from visualizer.workspace.subject import Subject
from visualizer.workspace.upload_names import is_upload
from visualizer.workspace.views import View


@dataclass(frozen=True)
class Recipe:
    """`arrangements` say where the user must put files whose names alone would not do, and which view opens."""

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


def recipe_of_view(opened: OpenDataset, view: View, parameters: Parameters) -> Recipe | None:
    """The recipe that gives the numbers of this view. Where no options can, it says so, and opens the data as read."""
    description, note = opened.description, ""
    if view != View():
        title = Subject(opened.viewed(view)).data_title
        if options := _options_of_view(opened, view):
            left_out = opened.left_out(opened.grouping_of(view))
            kept = {name: path for name, path in description.submissions.items() if name not in left_out}
            description = replace(description, options=options, submissions=kept)
            note = f"Both open the view that you chose: {title}."
        else:
            note = f"No option gives the view that you chose, {title}, so choose it again once the files are open."
    recipe = recipe_of(description, parameters)
    return recipe and replace(recipe, arrangements=list(filter(None, [note, *recipe.arrangements])))


def _options_of_view(opened: OpenDataset, view: View) -> DataOptions | None:
    options, grouping, reading = opened.description.options, opened.grouping_of(view), opened.truth.reading
    if opened.loader.plan or grouping.period == WHOLE or not reading:
        return None
    options = replace(
        options,
        period=grouping.period or options.period,
        group_regions=options.group_regions if grouping.regions else None,
        group_types=options.group_types if grouping.types else None,
    )
    if not grouping.type_columns:
        return options
    wanted = set(map(column_key, grouping.type_columns))
    if not wanted <= set(map(column_key, reading.type)):
        return None
    bins = tuple(rule for rule in options.bin if column_key(rule.rpartition("=")[0]) in wanted)
    return replace(options, type=grouping.type_columns, bin=bins)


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
