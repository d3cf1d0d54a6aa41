"""The Data page's form: the description's files and options as controls, and any question that holds them up."""

import json
from pathlib import Path

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.option_fields import FIELDS, MAIN, RARE_GROUPS, about, in_page_words
from visualizer.app.core.panels import panel
from visualizer.app.core.view_state import ViewState
from visualizer.questions import Choice, Question
from visualizer.reading.options import NONE, REPEATED_OPTIONS, join_list, names_file
from visualizer.wording import capital, listed
from visualizer.workspace.description import Description
from visualizer.workspace.dropped_files import parts_of
from visualizer.workspace.preview import Preview, TruthColumns, as_it_is_read, preview

_ZONES = ("file", "files")
_FILES = [name for name, field in FIELDS.items() if field.control in (*_ZONES, "file or field")]
_KEY_ROLES = ("epsilon", "region", "coordinates", "time", "type", "person", "name")
_PREVIEW_ROWS, _PREVIEW_COLUMNS, _OFFERED_COLUMNS = 5, 30, 300


def truth_is_open(state: ViewState) -> bool:
    truth = state.workspace.description.truth
    return truth is not None and truth == state.opened.description.truth


@panel()
def new_files(state: ViewState) -> list[Component]:
    note = (
        "Files that you add are copied only to the machine that runs Slicewise. No other browser sees the copies, "
        "and they are deleted when Slicewise stops."
    )
    if truth_is_open(state):
        title = parts.heading("Your files", f"A new file replaces one of the same name. {note}")
    else:
        title = parts.heading("Open your own files", note)
    return [*title, html.Div([_zone(state, role) for role in _FILES if FIELDS[role].group == MAIN], className="zones")]


def _zone(state: ViewState, role: str) -> Component:
    description, field = state.workspace.description, FIELDS[role]
    at_once = truth_is_open(state) and role != "truth"
    zone = parts.drop_zone(
        f"add-{role}" if at_once else role, field.label, "draft-files", field.hint, several=field.control == "files"
    )
    if role == "submissions":
        return html.Div([zone, html.Ul(_submissions(state), className="files")])
    names = [name for kind, path in description.files() if kind == role for name in parts_of(path) or [Path(path).name]]
    items = [_file(role, name, name) for name in names]
    awaited = description.awaited_parts if role == "boundaries" else ""
    return html.Div(
        [zone, html.Ul(items, className="files"), parts.remark(in_page_words(awaited)) if awaited else None]
    )


def _submissions(state: ViewState) -> list[Component]:
    description = state.workspace.description
    shown = {name: Path(path).name for name, path in description.submissions.items()}
    if description.names_the_truth_of(state.opened.description):
        names = [*(item.name for item in state.opened.submissions), *state.opened.set_aside]
        shown |= {name: name for name in names if name not in shown}
    if description.truth and not shown:
        return [html.Li(parts.action("The ground truth's file holds both sides", "use-one-file", None, "link"))]
    return [_file("submissions", name, text) for name, text in shown.items()]


def _file(role: str, name: str, text: str) -> Component:
    return html.Li([html.Span(text), parts.action("Remove", "drop-file", [role, name], "link", f"Remove {name}")])


@panel()
def rare_summary(state: ViewState) -> list[Component]:
    description = state.workspace.description
    used = {*description.options.given(), *description.refused, *dict(description.files())}
    labels = [field.label for name, field in FIELDS.items() if name in used and field.group != MAIN]
    text = f"In use: {listed(labels)}" if labels else "Filters, bins, withheld counts, coordinates, labels, codebook"
    return [html.B("More files and options"), html.Span(text, className="zero")]


@panel()
def rare_options(state: ViewState) -> list[Component]:
    description = as_it_is_read(state.workspace.description)
    zones = [_zone(state, role) for role in _FILES if FIELDS[role].group != MAIN]
    content: list[Component] = [html.Div(zones, className="zones")]
    if description.truth is not None:
        truth = preview(description.truth, description.options)
        others = [preview(path, description.options, truth.layout) for path in description.submissions.values()]
        titles = list(dict.fromkeys(title for table in (truth, *others) for title in table.titles))
        for group in RARE_GROUPS:
            content += [html.H3(group), controls(description, group, titles)]
    return content


def controls(description: Description, group: str, titles: list[str]) -> Component:
    shown = []
    for name, field in FIELDS.items():
        if field.group == group and field.control not in (*_ZONES, "role"):
            refusal = description.refused.get(name)
            reason = html.P(in_page_words(refusal.reason), className="refusal", role="alert") if refusal else None
            shown.append(html.Div([_control(description, name, titles[:_OFFERED_COLUMNS]), reason]))
    return html.Div(shown, className="fields")


def _control(description: Description, name: str, titles: list[str]) -> Component:
    field, refusal = FIELDS[name], description.refused.get(name)
    value = refusal.value if refusal else getattr(description.options, name)
    control = parts.FormField("choose", name, field.label, about(name))
    if field.control == "text":
        return control.text(_as_text(name, value), example=field.hint)
    if field.control == "file or field":
        return control.text("" if names_file(name, value) else value or "", example="a shapes' field, or a file above")
    columns = [(title, title) for title in titles]
    if field.control == "columns":
        return control.several(map(str, value) if isinstance(value, list | tuple) else [], columns, field.hint)
    options = dict([("", field.hint), *field.choices, *(columns if field.control == "column" else ())])
    chosen = "yes" if value is True else str(value or "")
    return control.select(chosen, ({**options, chosen: chosen} | options).items())


def _as_text(name: str, value: object) -> str:
    if isinstance(value, tuple):
        return "; ".join(value) if name in REPEATED_OPTIONS else join_list(value)
    return str(value or "")


@panel()
def previews(state: ViewState) -> list[Component]:
    """The first rows of each submission, once it is settled how the ground truth is read."""
    description = as_it_is_read(state.workspace.description)
    if description.truth is None:
        return []
    truth = preview(description.truth, description.options)
    content: list[Component] = []
    if truth.layout and not truth.problem:
        for path in description.submissions.values():
            content += _first_rows(f"Submission, {Path(path).name}", preview(path, description.options, truth.layout))
    return content


def _first_rows(name: str, seen: Preview) -> list[Component]:
    table, layout = seen.table, seen.layout
    content: list[Component] = [html.H3(name + (f": {layout.shape}" if layout and not seen.problem else ""))]
    content += [parts.problem(in_page_words(seen.problem))] if seen.problem and not seen.question else []
    if table:
        # A wide table's counts go without saying.
        shown = (*_KEY_ROLES, "count") if layout and layout.shape == "long counts" else _KEY_ROLES
        roles = {at: column.role for at, column in enumerate(layout.roles if layout else ()) if column.role in shown}
        header = [
            f"{title} → {roles[at]}" if at in roles else title or "(no name)"
            for at, title in enumerate(table.header[:_PREVIEW_COLUMNS])
        ]
        rows = [[cell[:40] for cell in row[:_PREVIEW_COLUMNS]] for row in table.sample[:_PREVIEW_ROWS]]
        content.append(html.Div(parts.table(f"First rows: {name}", header, rows, len(header)), className="preview"))
    return content


@panel()
def open_state(state: ViewState) -> list[Component]:
    """The Open button shows only while this has something to say, and no question to ask."""
    description, is_open = state.workspace.description, state.opened.description
    if description.truth is None and is_open.truth is None:
        return []
    if description == is_open:
        return [html.P("These files and choices are open.", className="zero")]
    # The first rows raise some questions. Others, such as those about sums, come from opening the whole file.
    question = state.workspace.question or (TruthColumns(description).seen.question if description.truth else None)
    asked = [_question(question)] if question else []
    if is_open.truth is None:
        return [*asked, html.P("Your files are not open yet.", className="unopened")]
    discard = parts.action("Discard the changes", "discard-changes", None, "link")
    return [*asked, html.P(["The files are not open yet with your changes. ", discard], className="unopened")]


def _question(question: Question) -> Component:
    answers = html.Div([_answer(choice) for choice in question.choices], className="answers")
    asked = html.P(in_page_words(question.asked), role="alert")
    return html.Div([html.H3("A question before the files can open"), asked, answers], className="open-question")


def _answer(choice: Choice) -> Component:
    setting, meaning = in_page_words(choice.marked), capital(in_page_words(choice.meaning))
    # A column is known by its name, and what it means is a few of its values.
    names_column = all(FIELDS[name].control == "role" and value != NONE for name, value in choice.options.items())
    title, detail = (setting, meaning) if names_column else (meaning, f"Sets {setting}")
    call = parts.data(act=json.dumps(["answer-question", dict(choice.options)]))
    return html.Button([title, html.Span(detail, className="zero")], className="button", type="button", **call)
