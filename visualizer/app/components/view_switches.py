"""The switches in the header: the record type, the length of a period and the level of geography."""

import json

from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.view_state import ViewState
from visualizer.reading.options import split_list
from visualizer.workspace import views

# For each switch, the keys of the URL that name members of its axis, and so mean nothing once it has moved.
CLEARED_BY = {"view": ("types",), "grain": ("period", "from", "to"), "level": ("region", "regions")}


def type_titles(state: ViewState, *, pairs: bool) -> dict[str, str]:
    """The record types to offer, with the URL's own if it is not among them."""
    titles = views.type_choices(state.opened.truth, state.opened.loader.grouping, state.opened.offered, pairs=pairs)
    titles.setdefault(state.view.types, " × ".join(split_list(state.view.types)))
    return titles


def switches(state: ViewState) -> list[Component]:
    """Only those that offer a choice."""
    truth, asked = state.opened.truth, state.opened.loader.grouping
    offered = {
        "view": ("Record type", type_titles(state, pairs=True)),
        "grain": ("Length of a period", views.grain_choices(truth)),
        "level": ("Level of geography", views.level_choices(truth, asked, state.opened.offered)),
    }
    return [
        parts.select(key, label, options.items(), "", clears=CLEARED_BY[key])
        for key, (label, options) in offered.items()
        if len(options) > 1
    ]


def positions(state: ViewState) -> str:
    """Where each switch stood when the page was drawn, for view.js."""
    return json.dumps([{"key": key, "value": state.query.get(key), "members": of} for key, of in CLEARED_BY.items()])


def left_out_remarks(state: ViewState) -> list[Component]:
    left_out = state.opened.left_out(state.opened.grouping_of(state.view))
    said = [f"{name} is left out of this view: {reason}." for name, reason in left_out.items()]
    return [parts.remark(" ".join(said))] if said else []
