"""The switches in the header: the record type, the length of a period and the level of geography."""

import json

from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.view_state import ViewState
from visualizer.reading.options import split_list
from visualizer.workspace import views

# For each switch, the keys of the URL that name members of its axis, and so mean nothing once it has moved.
CLEARED_BY = {"view": ("types",), "grain": ("period", "from", "to"), "level": ("region", "regions")}
_LABELS = {"view": "Record type", "grain": "Length of a period", "level": "Level of geography"}


def choices(state: ViewState, *, pairs: bool) -> dict[str, dict[str, str]]:
    """For each switch that offers a choice, a title for each position. `pairs` offers types of two columns."""
    truth, asked, offered = state.opened.truth, state.opened.loader.grouping, state.opened.offered
    types = views.type_choices(truth, asked, offered, pairs=pairs)
    types.setdefault(state.view.types, " × ".join(split_list(state.view.types)))
    found = {"view": types, "grain": views.grain_choices(truth), "level": views.level_choices(truth, asked, offered)}
    return {key: titles for key, titles in found.items() if len(titles) > 1}


def switches(state: ViewState) -> list[Component]:
    offered = choices(state, pairs=True).items()
    return [parts.select(key, _LABELS[key], titles.items(), "", clears=CLEARED_BY[key]) for key, titles in offered]


def positions(state: ViewState) -> str:
    """Where each switch stood when the page was drawn, for view.js."""
    return json.dumps([{"key": key, "value": state.query.get(key), "members": of} for key, of in CLEARED_BY.items()])


def left_out_remarks(state: ViewState) -> list[Component]:
    left_out = state.opened.left_out(state.opened.grouping_of(state.view))
    said = [f"{name} is left out of this view: {reason}." for name, reason in left_out.items()]
    return [parts.remark(" ".join(said))] if said else []
