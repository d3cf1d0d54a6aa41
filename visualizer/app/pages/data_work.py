"""Saving the work, and opening saved work or a config that is dropped on the Data page."""

import tempfile
from pathlib import Path

import flask
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.panels import panel
from visualizer.app.core.view_state import ViewState
from visualizer.errors import InputError
from visualizer.reading.config import read_toml
from visualizer.workspace.dropped_config import with_config
from visualizer.workspace.saved_work.contents import SavedView, is_work
from visualizer.workspace.saved_work.packing import write_work
from visualizer.workspace.subject import PARAMETER_KEYS, name_part

ROLE = "work"


@panel()
def keep_work(state: ViewState) -> list[Component]:
    hint = "Saved work takes the place of what is open. Drop a config together with its files"
    zone = parts.drop_zone(ROLE, "Saved work, or a config", "draft-files", hint, several=True)
    if state.opened.origin is None:
        return [*parts.heading("Go on from earlier work"), zone]
    about = "One zip with the open files, your choices and your last view. It opens on any machine."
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
