"""The Data page's first half: what is open now, and changing it without starting over."""

from pathlib import Path
from typing import Any

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.panels import action, panel
from visualizer.app.core.view_state import ViewState
from visualizer.errors import InputError
from visualizer.reading.config import command_text, config_text
from visualizer.reading.loader import short_name
from visualizer.wording import amount, counted, examples, listed, quoted
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.draft import with_file
from visualizer.workspace.uploads import PARTS

_LISTED = 200


@panel()
def open_summary(state: ViewState) -> list[Component]:
    truth, dataset = state.truth, state.dataset
    sizes = listed([counted(len(axis), axis.noun) for axis in (truth.regions, truth.periods, truth.types)])
    records = f"{amount(truth.totals.sum())} {'simulated ' if dataset.simulated else ''}records"
    answer = [
        html.H1([html.B(dataset.title), " is open"]),
        html.P(f"{records} in {sizes}, with {counted(len(dataset.submissions), 'submission')}."),
    ]
    explore = parts.link("Explore it", "/", class_name="button primary") if dataset.submissions else None
    return [html.Div([html.Div(answer, className="answer"), explore], className="spread")]


@panel()
def open_submissions(state: ViewState) -> list[Component]:
    items = [
        html.Li(
            [
                html.Span(
                    [html.B(item.name), " ", html.Span(_epsilons([run.label for run in item.runs]), className="zero")]
                ),
                parts.action("Remove", "remove-submission", item.name, "link", f"Remove {item.name}"),
            ]
        )
        for item in state.dataset.submissions
    ]
    return [
        *parts.heading(
            "Submissions that are open", "A file with the same name takes the place of the one that is open."
        ),
        html.Ul(items, className="files"),
        parts.drop_zone("add-submissions", "Add submissions", "add-files", several=True),
    ]


def _epsilons(labels: list[str]) -> str:
    return "" if labels == ["none"] else f"ε {listed(labels)}"


@panel()
def open_map(state: ViewState) -> list[Component]:
    atlas, regions = state.dataset.atlas, state.truth.regions
    note = "There are no boundaries, so pages show a grid of tiles."
    if atlas.key:
        matched = len(regions) - len(atlas.without_shape)
        note = f"{matched:,} of {len(regions):,} matched, by the shapes' field {quoted(atlas.key)}."
    content = parts.heading("Match with the map", note + (" The borders are approximate." if atlas.approximate else ""))
    if atlas.without_shape:
        near = dict(atlas.suggestions)
        rows = [[name, near.get(name, "")][: 1 + bool(near)] for name in atlas.without_shape[:_LISTED]]
        content.append(
            parts.table("Regions with no shape", ["Unmatched in the data", "Perhaps"][: 1 + bool(near)], rows, 2)
        )
    if atlas.without_data:
        content.append(html.P(f"Shapes with no data: {examples(atlas.without_data, 20)}.", className="note"))
    zones = [
        parts.drop_zone(
            "add-boundaries", "Replace the boundaries" if atlas.key else "Add boundaries", "add-files", several=True
        )
    ]
    if atlas.without_shape:
        zones.append(
            parts.drop_zone(
                "add-aliases", "Pair names", "add-files", "A CSV of two columns: the data's name, the map's name"
            )
        )
    return [*content, html.Div(zones, className="zones")]


@panel()
def open_notices(state: ViewState) -> list[Component]:
    notices = state.dataset.notices
    note = (
        "What was assumed, mended or left out while reading." if notices else "Nothing was assumed, mended or left out."
    )
    return [*parts.heading("Notices", note), html.Ul([html.Li(notice) for notice in notices], className="notices")]


@panel()
def open_again(state: ViewState) -> list[Component]:
    if not (recipe := state.dataset.recipe(state.parameters)):
        return parts.heading(
            "Open it again", "Once your own files are open, the same choices stand here as a command and a config file."
        )
    note = "Run the command, or save the config, in the folder that has your files."
    note += f" Files that were dropped together go in a folder called {PARTS}." if PARTS in recipe[0] else ""
    return [
        *parts.heading("Open it again", note),
        html.Pre(command_text(*recipe), id="command", tabIndex=0),
        html.Pre(config_text(*recipe), id="config", tabIndex=0),
        html.A(
            "Download slicewise.toml", href="/download/slicewise.toml", className="button", **parts.data(download="")
        ),
    ]


@action
def add_files(state: ViewState, arguments: dict[str, Any]) -> None:
    role = str(arguments.get("role")).removeprefix("add-")

    def added(dataset: OpenDataset, files: list[Path]) -> OpenDataset:
        if role in ("boundaries", "aliases"):
            return dataset.with_map(with_file(dataset.loader.options, role, files))
        if role != "submissions":
            raise InputError(f"{quoted(role)} is not a kind of file.")
        for path in files:
            dataset = dataset.with_submission(dataset.loader.submission(path, short_name(path)), path)
        return dataset

    workspace = state.workspace
    workspace.receive(str(arguments.get("batch")), lambda files: workspace.change(lambda now: added(now, files)))


@action
def remove_submission(state: ViewState, name: Any) -> None:
    state.workspace.change(lambda dataset: dataset.without_submission(str(name)))
