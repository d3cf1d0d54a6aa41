"""The Data page's table of the ground truth's columns, each with a few values and a role that can be changed."""

from itertools import groupby
from pathlib import Path

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.option_fields import FIELDS, MAIN, in_page_words
from visualizer.app.core.panels import panel
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.data_form import controls
from visualizer.wording import capital, counted
from visualizer.workspace.preview import (
    ADDED_OVER,
    CHOOSABLE,
    COUNT,
    FILTERED,
    ONLY,
    UNSETTLED,
    TruthColumns,
    as_it_is_read,
)

_LONGEST_RUN = {COUNT: 6, UNSETTLED: 40}
_MOST_LINES, _VALUES_SHOWN, _VALUES_OFFERED, _VALUE_LENGTH = 300, 3, 12, 40
_ROLE_TEXTS = {UNSETTLED: "Not settled yet", "unused": "Not used", "type": FIELDS["type"].label}


@panel()
def new_columns(state: ViewState) -> list[Component]:
    description = state.workspace.description
    if description.truth is None:
        return []
    columns = TruthColumns(description)
    seen, name = columns.seen, Path(description.truth).name
    shape = f"{name} has {seen.layout.shape}. " if seen.layout and not seen.problem else ""
    about = f"{shape}Correct any role that is wrong. Rows that differ only in a column that is added over are summed."
    content = parts.heading("Check the columns", about)
    if seen.problem and not seen.question:
        content.append(parts.problem(in_page_words(seen.problem)))
    if columns.names:
        header = html.Tr([html.Th(title, scope="col") for title in ("Column", "Role", "First values")])
        lines = _lines(columns, unfolded=state.query.get("columns") == "each")
        table = [html.Thead(header), html.Tbody(lines)]
        content.append(html.Table(table, className="roles", **parts.aria(label=f"The columns of {name}")))
    return [*content, controls(as_it_is_read(description), MAIN, [])]


def _lines(columns: TruthColumns, *, unfolded: bool) -> list[Component]:
    lines: list[Component] = []
    for role, members in groupby(range(len(columns.names)), columns.roles.__getitem__):
        run = list(members)
        room = max(_MOST_LINES - len(lines), 1)
        is_block = not unfolded and len(run) > _LONGEST_RUN.get(role, len(run))
        # The keys of a table that is still in doubt are likely among its first columns.
        singles = room if not is_block else 0 if role == COUNT else _LONGEST_RUN[COUNT]
        lines += [_line(columns, column) for column in run[:singles]]
        if rest := run[singles:]:
            lines.append(_block(columns, rest, can_unfold=is_block))
    return lines


def _line(columns: TruthColumns, column: int) -> Component:
    name, role, values = columns.names[column], columns.roles[column], columns.values(column)
    options = {choice: _role_text(choice) for choice in (*([] if role in CHOOSABLE else [role]), *CHOOSABLE)}
    if (layout := columns.seen.layout) and role in ("code", "name") and layout.roles[column].of:
        options[role] += f" for {_short(layout.roles[column].of)}"
    if role != COUNT and 1 < len(values) <= _VALUES_OFFERED:
        options |= {ONLY + value: f"Keep only {_short(value)}" for value in values}
    rules = "; ".join(columns.rules.get(column, ()))
    select = parts.FormField("set-role", name, f"Role of {name}", "").select(role, options.items())
    return _row(
        name, values, role, [select, html.Span(f"Only rows where {rules}", className="zero") if rules else None]
    )


def _block(columns: TruthColumns, run: list[int], *, can_unfold: bool) -> Component:
    role = columns.roles[run[0]]
    unfold = parts.setter("Show each", {"columns": "each"}) if can_unfold else None
    about = html.Div([f"{_role_text(role)}, {counted(len(run), 'column')}", unfold], className="block")
    return _row(f"{columns.names[run[0]]} … {columns.names[run[-1]]}", columns.values(run[0]), role, [about])


def _row(name: str, values: list[str], role: str, control: list[Component | None]) -> Component:
    shown = [_short(value) for value in values[:_VALUES_SHOWN]] + ["…"] * (len(values) > _VALUES_SHOWN)
    kind = "unsettled" if role == UNSETTLED else "used" if role in {*CHOOSABLE, FILTERED} - {ADDED_OVER} else None
    cells = [html.Th(name, scope="row"), html.Td(control), html.Td(" · ".join(shown) or "(blank)", className="values")]
    return html.Tr(cells, className=kind)


def _role_text(role: str) -> str:
    return _ROLE_TEXTS.get(role, capital(role))


def _short(value: str) -> str:
    return value if len(value) <= _VALUE_LENGTH else value[: _VALUE_LENGTH - 1] + "…"
