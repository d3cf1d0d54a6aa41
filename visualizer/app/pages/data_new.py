"""The Data page's second half: dropping in new files, and confirming their columns."""

from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.panels import action, panel
from visualizer.app.core.view_state import ViewState
from visualizer.errors import InputError
from visualizer.model.periods import GRAINS
from visualizer.reading.counts.layout import Layout
from visualizer.reading.options import NONE, DataOptions
from visualizer.settings import flag
from visualizer.wording import capital
from visualizer.workspace.dataset import open_dataset
from visualizer.workspace.draft import Draft, Preview
from visualizer.workspace.uploads import without_upload_folders

_ZONES = {
    "truth": ("Ground truth", "Records or counts: CSV, xlsx, Parquet, .zip or .gz"),
    "submissions": ("Submissions", "The privatized data, in any of the same formats"),
    "boundaries": ("Boundaries", "Optional: GeoJSON, shapefile, KML and more"),
    "codebook": ("Codebook", "Optional: the challenge's parameters.json"),
}
_TYPED_OPTIONS = {
    "bin": ("Bins", "such as AGE=5; PAY=0,900"),
    "date_format": ("Date format", "such as %d/%m/%Y"),
    "boundary_key": ("Field of the shapes", "found by matching"),
    "point": ("Coordinate columns", "such as X,Y"),
    "crs": ("Coordinate system", "such as EPSG:32610"),
    "encoding": ("Text encoding", "guessed"),
    "sheet": ("Workbook sheet", "the only table"),
}
_HELP = {item.name: item.metadata["help"] for item in fields(DataOptions)}
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 5, 30


@panel()
def new_files(state: ViewState) -> list[Component]:
    draft = state.workspace.draft
    held: dict[str, Sequence[Path | str | None]] = {
        "truth": [draft.truth],
        "submissions": draft.submissions,
        "boundaries": [draft.options.boundaries],
        "codebook": [draft.options.codebook],
    }
    zones = []
    for role, (title, hint) in _ZONES.items():
        names = [Path(path).name for path in held[role] if path]
        items = [
            html.Li([html.Span(name), parts.action("Remove", "drop-file", [role, name], "link", f"Remove {name}")])
            for name in names
        ]
        zone = parts.drop_zone(role, title, "draft-files", hint, several=role != "codebook")
        zones.append(html.Div([zone, html.Ul(items, className="files")]))
    note = (
        "They go only to the machine that runs Slicewise, are visible to this browser alone, and are deleted "
        "when it stops."
    )
    return [*parts.heading("Open your own files", note), html.Div(zones, className="zones")]


@panel()
def new_columns(state: ViewState) -> list[Component]:
    draft = state.workspace.draft
    if draft.truth is None:
        return []
    truth = draft.preview(draft.truth)
    title = parts.heading("Check the columns", "These were guessed from the header. Change any that is wrong.")
    confirm = parts.action("Open these files", "open-draft", None, "button primary")
    content: list[Component] = [html.Div([html.Div(title), confirm], className="spread")]
    content += [html.Div(_role_pickers(draft, truth), className="fields")] if truth.table else []
    content += [_more_options(draft.options), *_preview(draft.truth, truth)]
    if truth.layout and not truth.problem:
        content += [part for path in draft.submissions for part in _preview(path, draft.preview(path, truth.layout))]
    return content


def _field(name: str, label: str) -> parts.FormField:
    return parts.FormField("choose", name, label, hint=flag(name), about=f"{flag(name)}: {_HELP[name]}")


def _role_pickers(draft: Draft, preview: Preview) -> list[Component]:
    assert preview.table is not None
    options = _spelled_out(draft.options, preview.layout)
    columns = [(title, title) for title in preview.table.header if title][:300]
    wide = preview.layout is not None and preview.layout.wide
    counts = "Every other column" if wide else "None: a row is one record"
    return [
        _field("region", "Region").select(options.region or NONE, options=[(NONE, "None"), *columns]),
        _field("time", "Time").several(
            [name for name in options.time if name != NONE],
            options=columns,
            empty="None",
            nothing=[NONE],
        ),
        _field("period", "Group time by").select(
            options.period or "",
            options=[("", "Automatic"), *((grain, capital(grain)) for grain in GRAINS)],
        ),
        _field("type", "Record type").several(
            options.type,
            options=columns,
            empty="One in each column" if wide else "Choose…",
        ),
        _field("count", "Count").select(
            options.count or "",
            options=[("", counts), (NONE, "Always one record a row"), *columns],
        ),
    ]


def _more_options(options: DataOptions) -> Component:
    controls = []
    for name, (label, example) in _TYPED_OPTIONS.items():
        value = getattr(options, name) or ""
        text = value if isinstance(value, str) else ("; " if name == "bin" else ",").join(value)
        controls.append(_field(name, label).text(text, example=example))
    marks = [("", "Automatic"), ("point", "Point: 1,234.5"), ("comma", "Comma: 1.234,5")]
    controls.append(_field("decimal", "Decimal mark").select(options.decimal or "", options=marks))
    negatives = [("", "Refuse the file"), ("yes", "Read as 0")]
    controls.append(
        _field("clip_negatives", "Negative counts").select("yes" if options.clip_negatives else "", options=negatives)
    )
    return html.Div(controls, className="fields minor")


def _preview(path: Path, preview: Preview) -> list[Component]:
    table, layout = preview.table, preview.layout
    shape = f": {layout.shape}" if layout and not preview.problem else ""
    content: list[Component] = [html.H3(path.name + shape)]
    content += [parts.problem(without_upload_folders(preview.problem))] if preview.problem else []
    if table:
        roles = _roles(layout) if layout else {}
        header = [
            f"{title} → {roles[at]}" if at in roles else title or "(no name)"
            for at, title in enumerate(table.header[:_PREVIEW_COLUMNS])
        ]
        rows = [[cell[:40] for cell in row[:_PREVIEW_COLUMNS]] for row in table.sample[:_PREVIEW_ROWS]]
        content.append(
            html.Div(parts.table(f"First rows of {path.name}", header, rows, len(header)), className="preview")
        )
    return content


def _roles(layout: Layout) -> dict[int | None, str]:
    groups = {
        "epsilon": (layout.epsilon,),
        "region": (layout.region, *layout.point),
        "time": layout.time,
        "type": (*layout.types, *layout.time_as_type),
        "count": () if layout.wide else layout.values,
    }
    return {column: role for role, columns in groups.items() for column in columns}


def _spelled_out(options: DataOptions, layout: Layout | None) -> DataOptions:
    """The options with the guesses written in, so that a config keeps its meaning if guessing changes."""
    if layout is None:
        return options
    return replace(
        options,
        region=options.region or "".join(layout.titles(layout.region)) or None,
        time=options.time or layout.titles(*layout.time),
        type=options.type or layout.titles(*layout.types),
        count=options.count or (None if layout.wide else "".join(layout.titles(*layout.values)) or None),
    )


@action
def draft_files(state: ViewState, arguments: dict[str, Any]) -> None:
    workspace, role = state.workspace, str(arguments.get("role"))
    workspace.receive(
        str(arguments.get("batch")), lambda files: workspace.change_draft(lambda draft: draft.with_files(role, files))
    )


@action
def drop_file(state: ViewState, arguments: list[str]) -> None:
    state.workspace.change_draft(lambda draft: draft.without(*map(str, arguments)))
    state.workspace.tidy()


@action
def choose(state: ViewState, arguments: list[Any]) -> None:
    name, value = arguments
    state.workspace.change_draft(
        lambda draft: draft.with_choice(str(name), bool(value) if name == "clip_negatives" else value)
    )


@action
def open_draft(state: ViewState, _: Any) -> str:
    draft = state.workspace.draft
    if draft.truth is None:
        raise InputError("Drop in a ground truth first.")
    preview = draft.preview(draft.truth)
    options = draft.options if preview.problem else _spelled_out(draft.options, preview.layout)
    dataset = open_dataset(draft.truth, draft.submissions, options, state.dataset.parameters)
    state.workspace.change(lambda _: dataset)
    return state.address("/data")
