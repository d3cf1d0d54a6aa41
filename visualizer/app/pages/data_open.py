"""The Data page's account of what is open now, and the ways to save that and open it again."""

import tempfile
from pathlib import Path

import flask
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.option_fields import FIELDS, in_page_words
from visualizer.app.core.panels import panel
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.data_form import truth_is_open
from visualizer.errors import InputError
from visualizer.reading.config import read_toml
from visualizer.wording import amount, counted, examples, listed, quoted
from visualizer.workspace.dropped_config import with_config
from visualizer.workspace.recipe import recipe_of_view
from visualizer.workspace.saved_work.contents import SavedView, is_work
from visualizer.workspace.saved_work.packing import write_work
from visualizer.workspace.subject import PARAMETER_KEYS, name_part
from visualizer.workspace.upload_names import without_upload_folders

_LISTED = 200
ROLE = "work"


@panel()
def open_summary(state: ViewState) -> list[Component]:
    truth, dataset = state.opened.truth, state.opened
    sizes = listed([counted(len(axis), axis.noun) for axis in (truth.regions, truth.periods, truth.types)])
    records = f"{amount(truth.totals.sum())} {'simulated ' if dataset.simulated else ''}records"
    about = f"{records} in {sizes}, with {counted(len(dataset.submissions), 'submission')}."
    text, path = ("Explore it", "/") if dataset.submissions else ("Plan a release", "/plan")
    onward = parts.link(text, path, {"simulated": None, "data": None}, "button primary")
    read = [html.Li(without_upload_folders(reading.sentence)) for reading in dataset.readings]
    return [
        html.Div([parts.answer([html.B(dataset.title), " is open"], about), onward], className="spread"),
        html.Ul(read, className="readings", **parts.aria(label="What was read")) if read else html.Div(),
    ]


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
        for item in state.opened.submissions
    ]
    return [
        *parts.heading("Open submissions", "A new file replaces an open one of the same name."),
        html.Ul(items, className="files"),
        parts.drop_zone("add-submissions", "Add submissions", "add-files", several=True),
    ]


def _epsilons(labels: list[str]) -> str:
    return "" if labels == ["none"] else f"ε {listed(labels)}"


@panel()
def open_map(state: ViewState) -> list[Component]:
    atlas, regions = state.opened.atlas, state.opened.truth.regions
    note = f"No boundaries are open, so maps show {regions.nouns} as tiles."
    if atlas.key:
        matched = len(regions) - len(atlas.without_shape)
        note = f"{matched:,} of {len(regions):,} matched a shape, using the map's field {quoted(atlas.key)}."
    content = parts.heading("Match with the map", note + (" The borders are approximate." if atlas.approximate else ""))
    if atlas.without_shape:
        near = dict(atlas.suggestions)
        whole = {"In the data, with no shape": list(atlas.without_shape)}
        if near:
            whole["Closest name on the map"] = [near.get(name, "") for name in atlas.without_shape]
        rows = list(zip(*whole.values(), strict=True))[:_LISTED]
        content.append(parts.table("Regions with no shape", list(whole), rows, 2, columns=lambda: whole))
    if atlas.without_data:
        content.append(html.P(f"Shapes with no data: {examples(atlas.without_data, 20)}.", className="note"))
    # Without files of the user's own, a map goes straight to what is open.
    own = state.opened.origin is not None
    action = "draft-files" if own else "add-files"
    zones = [] if own else [parts.drop_zone("add-boundaries", "Use other boundaries", action, several=True)]
    if atlas.without_shape:
        zones.append(parts.drop_zone("add-aliases", FIELDS["aliases"].label, action, FIELDS["aliases"].hint))
    return [*content, html.Div(zones, className="zones")]


@panel()
def open_notices(state: ViewState) -> list[Component]:
    notices = [_notice(notice, state) for notice in state.opened.notices]
    note = (
        "What Slicewise assumed, corrected or left out as it read the files."
        if notices
        else "There are no notices about these files."
    )
    return [*parts.heading("Notices", note), html.Ul(notices, className="notices")]


def _notice(notice: str, state: ViewState) -> Component:
    if "`--keep-sums`" in notice and truth_is_open(state) and not state.opened.description.options.keep_sums:
        keep = parts.action("Keep the sums", "answer-question", {"keep_sums": True}, "link")
        return html.Li([in_page_words(notice), " ", keep])
    return html.Li(in_page_words(notice))


@panel()
def open_again(state: ViewState) -> list[Component]:
    if not (recipe := recipe_of_view(state.opened, state.view, state.parameters)):
        return parts.heading(
            "Open it again", "Once your own files are open, you get a command and a config file here that reopen them."
        )
    notes = ["Run the command, or save the config, in the folder that has your files.", *recipe.arrangements]
    if made := [item.name for item in state.opened.submissions if item.name not in state.opened.origins]:
        notes.append(f"Both leave out {listed(made)}, for which there is no file.")
    copy = html.Button("Copy", className="button", type="button", **parts.data(copy="command"))
    save = parts.download_button("Download slicewise.toml", "slicewise.toml")
    ways = [
        _way("As a command", copy, html.Pre(recipe.command, id="command", tabIndex=0)),
        _way("As a config file", save, html.Pre(recipe.config, id="config", tabIndex=0)),
    ]
    return [*parts.heading("Open it again", " ".join(notes)), html.Div(ways, className="columns")]


def _way(title: str, button: Component, text: Component) -> Component:
    return html.Div([html.Div([html.H3(title), button], className="spread"), text], className="way")


@panel()
def keep_work(state: ViewState) -> list[Component]:
    hint = "Saved work takes the place of what is open. Drop a config together with its files"
    zone = parts.drop_zone(ROLE, "Saved work, or a config", "draft-files", hint, several=True)
    if state.opened.origin is None:
        return [*parts.heading("Go on from earlier work"), zone]
    about = (
        "One zip with the open files and their options, the submissions made here, and your last view. It opens on any "
        "machine. It leaves out benchmark results, and the Plan page's search, plan and simulated runs: download the "
        "results and the plan from their pages."
    )
    warning = html.P([html.B("Confidential: "), "it holds the ground truth. Never publish it."], className="note")
    save = html.Div([parts.download_button("Save this work", "work/"), warning], className="save-work")
    return [*parts.heading("Keep your work", about), html.Div([save, zone], className="zones")]


def work_download(state: ViewState, view: SavedView) -> flask.Response:
    stream = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    try:
        with state.workspace.holding_files() as dataset:
            write_work(stream, dataset, view)
    except BaseException:
        stream.close()
        raise
    stream.seek(0)
    name = f"{name_part(dataset.title)}-work-CONFIDENTIAL.zip"
    return flask.send_file(stream, "application/zip", as_attachment=True, download_name=name)


def open_earlier_work(state: ViewState, role: str, files: list[Path]) -> str | None:
    """If the files are saved work or have a config, whichever zone they were dropped on: the address to go to."""
    workspace = state.workspace
    if works := list(filter(is_work, files)):
        if len(files) > 1:
            raise InputError(f"{works[0].name}: this is saved work, which has all its files. Drop it alone.")
        return workspace.open_work(works[0]).address()
    configs = [file for file in files if file.suffix.lower() == ".toml" and not role.endswith("plan")]
    if not configs:
        if role == ROLE:
            raise InputError(f"{files[0].name}: this is neither saved work nor a config (.toml), or it is damaged.")
        return None
    # A config may come with the plan that it names.
    config = max(configs, key=lambda file: "plan" in read_toml(file, encoding=None))
    described, parameters = with_config(workspace.description, config, [file for file in files if file != config])
    workspace.describe(lambda _: described)
    if described.truth:
        workspace.open()
    usual = workspace.dataset.parameters
    keys = {key: name for key, name in PARAMETER_KEYS.items() if getattr(parameters, name) != getattr(usual, name)}
    return SavedView("/data", {key: str(getattr(parameters, name)) for key, name in keys.items()}).address()
