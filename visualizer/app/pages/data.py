"""Data: how do I open my files? Each control edits the workspace's one description."""

from pathlib import Path
from typing import Any

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.panels import Page, action
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import data_columns as columns
from visualizer.app.pages import data_form as form
from visualizer.app.pages import data_open as current
from visualizer.errors import InputError
from visualizer.workspace.preview import TruthColumns


@action
def draft_files(state: ViewState, arguments: dict[str, Any]) -> str | None:
    """A role that begins with "add-" is opened at once. A refused file stays listed, since an option may mend it."""
    workspace, role = state.workspace, str(arguments.get("role"))

    def take(files: list[Path]) -> str | None:
        if address := current.open_earlier_work(state, role, files):
            return address
        workspace.describe(lambda now: now.with_files(role.removeprefix("add-"), files))
        if role.startswith("add-") and not workspace.description.awaited_parts:
            workspace.open()
        return None

    return workspace.receive(str(arguments.get("batch")), take)


@action
def add_files(state: ViewState, arguments: dict[str, Any]) -> str | None:
    """Opens the files at once, or else changes nothing."""
    workspace, role = state.workspace, str(arguments.get("role")).removeprefix("add-")

    def take(files: list[Path]) -> str | None:
        if not (address := current.open_earlier_work(state, role, files)):
            workspace.amend(lambda now: now.with_files(role, files))
        return address

    return workspace.receive(str(arguments.get("batch")), take)


@action
def use_one_file(state: ViewState, _: Any) -> None:
    state.workspace.describe(lambda now: now.with_submission(now.truth) if now.truth else now)


@action
def drop_file(state: ViewState, arguments: list[str]) -> None:
    state.workspace.remove(*map(str, arguments))


@action
def remove_submission(state: ViewState, name: Any) -> None:
    state.workspace.remove_submission(str(name))


@action
def choose(state: ViewState, arguments: list[Any]) -> None:
    workspace, name, value = state.workspace, str(arguments[0]), arguments[1]
    workspace.describe(lambda now: now.with_choice(name, value))
    # Columns are picked one at a time, so a list that is too short may only be unfinished.
    if (refusal := workspace.description.refused.get(name)) and not isinstance(value, list):
        raise InputError(refusal.reason)


@action
def set_role(state: ViewState, arguments: list[str]) -> None:
    name, role = map(str, arguments)
    state.workspace.describe(lambda now: TruthColumns(now).with_role(name, role))


@action
def answer_question(state: ViewState, options: dict[str, str | bool]) -> str | None:
    state.workspace.describe(lambda now: now.with_answer(options))
    return open_draft(state, None)


@action
def discard_changes(state: ViewState, _: Any) -> None:
    state.workspace.describe(lambda _: state.opened.description)


@action
def open_draft(state: ViewState, _: Any) -> str | None:
    state.workspace.open()
    return None if state.workspace.question else state.address("/data")


def layout(state: ViewState) -> list[Component]:
    # The fold is part of the layout, so that it stays open while its panel is drawn again.
    fold = html.Details([html.Summary(form.rare_summary.place()), form.rare_options.place()], className="fold")
    # So is the button: leaving a field redraws the panels, and that must not swallow the click that left it.
    confirm = parts.action("Open these files", "open-draft", None, "button primary")
    bar = html.Div([form.open_state.place(), confirm], className="spread open-bar")
    panels = [form.new_files.place(), columns.new_columns.place(), fold, form.previews.place(), bar]
    files = html.Div(panels, className="card")
    summary, match, notices = (
        card.place("card") for card in (current.open_summary, current.open_map, current.open_notices)
    )
    # Someone who has only the sample has come to open files. Anyone else sees first how theirs were read.
    if state.opened.origin is None:
        cards = [current.open_submissions.place("card"), match, notices, current.open_again.place("card")]
        return [summary, files, current.keep_work.place("card"), html.Div(cards, className="columns")]
    found = html.Div([match, notices], className="columns")
    return [summary, current.keep_work.place("card"), found, files, current.open_again.place("card")]


PAGE = Page("/data", "Data", layout, needs_submission=False)
