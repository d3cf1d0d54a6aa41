"""The pieces that every page is made of."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import plotly.graph_objects as go
from dash import dcc, html
from dash.development.base_component import Component

from visualizer import limits
from visualizer.figures import theme
from visualizer.figures.scores import COLOURINGS
from visualizer.measures.pie_chart.scorecard import COMPONENTS
from visualizer.model.counts import GroundTruth
from visualizer.workspace.uploads import too_large


def data(**values: object) -> dict[str, Any]:
    """data-* attributes, without those that are None."""
    return {f"data-{name}": value for name, value in values.items() if value is not None}


def aria(**values: str) -> dict[str, Any]:
    return {f"aria-{name}": value for name, value in values.items()}


def widget(kind: str, class_name: str = "", **spec: Any) -> Component:
    """An element that a script in assets/ fills from `spec`."""
    return html.Div(className=class_name, **data(widget=kind, spec=json.dumps(spec, separators=(",", ":"))))


def picker(key: str, label: str, options: Mapping[str, str], value: str, **extra: Any) -> Component:
    """A choice kept in the URL: buttons for a few short options, else a list."""
    short = len(options) <= 5 and sum(map(len, options.values())) <= 16
    return widget(
        "buttons" if short else "select",
        "control",
        key=key,
        label=label,
        options=list(options.items()),
        value=value,
        **extra,
    )


def text_field(key: str, label: str, value: str) -> Component:
    return widget("text", "control brief", key=key, label=label, value=value)


def slider(key: str, label: str, value: float, span: tuple[float, float, float], about: str) -> Component:
    """A number kept in the URL. `span` is the slider's low end, high end and step."""
    return widget("slider", "control slider", key=key, label=label, value=f"{value:g}", span=span, about=about)


def setter(children: Any, changes: Mapping[str, object], class_name: str = "link") -> Component:
    """A button that changes keys of the URL."""
    return html.Button(children, className=class_name, type="button", **data(set=json.dumps(dict(changes))))


def link(children: Any, path: str, changes: Mapping[str, object] | None = None, class_name: str = "") -> Component:
    """A link to another page that keeps the view, apart from `changes`."""
    return html.A(children, href=path, className=class_name, **data(go=json.dumps(dict(changes or {}))))


def heading(title: str, note: Any = None) -> list[Component]:
    return [html.H2(title), *([html.P(note, className="note")] if note else [])]


def card(title: str, note: str, *content: Component) -> Component:
    return html.Section([*heading(title, note), *content], className="card")


def chart(figure: go.Figure, description: str, height: int = 280) -> Component:
    graph = dcc.Graph(figure=figure, config=theme.CONFIG, responsive=True, style={"height": f"{height}px"})  # type: ignore[arg-type]
    return html.Div(graph, className="chart", role="img", **aria(label=description))


def table(label: str, header: Sequence[str], rows: Iterable[Sequence[Any]], text_columns: int = 1) -> Component:
    """A table whose first `text_columns` are words, and the rest numbers.

    A script draws it, since Dash takes about a millisecond for each cell. A cell is text, or a `cell_button`.
    """
    return widget("table", label=label, header=header, rows=list(rows), words=text_columns)


def cell_button(text: str, changes: Mapping[str, object], path: str | None = None) -> dict[str, Any]:
    """A table cell that changes keys of the URL and, with `path`, the page."""
    return {"text": text, "set": dict(changes), "path": path}


def segment_button(truth: GroundTruth, segment: int, path: str | None = None) -> dict[str, Any]:
    region, period = truth.segment_labels(segment)
    return cell_button(truth.segment_name(segment), {"region": region, "period": period}, path)


def stack(shares: Mapping[str, float]) -> Component:
    """A bar in parts. Each key is the class that colours its part."""
    return html.Div(
        [html.Span(className=f"fill {key}", style={"flexGrow": share}) for key, share in shares.items()],
        className="stack",
    )


def findings(texts: Mapping[str, str]) -> Component:
    return html.Ul([html.Li([html.B(title), html.P(text)]) for title, text in texts.items()], className="findings")


def component_keys() -> Component:
    return html.Div([html.Span(COLOURINGS[name], className=f"key {name}") for name in COMPONENTS], className="keys")


def working(what: str, share: float) -> Component:
    """Progress. The panel that holds this is asked for again until it no longer does."""
    bar = html.Progress(value=f"{share:.3f}", max="1", **aria(label=what))
    return html.P([f"{what}…", bar], className="working", **data(poll=""))


def stat(value: str, meaning: str) -> Component:
    return html.Div([html.Strong(value), html.Span(meaning)], className="stat")


def problem(message: str) -> Component:
    return html.P(message, className="problem", role="alert")


def remark(children: Any) -> Component:
    """Says why a part of the page does not apply to this data."""
    return html.P(children, className="remark")


def action(text: str, name: str, arguments: object, class_name: str = "button", label: str = "") -> Component:
    """A button that calls one of a page's actions."""
    call = data(act=json.dumps([name, arguments]))
    return html.Button(text, className=class_name, type="button", **call, **aria(label=label or text))


def drop_zone(role: str, label: str, then: str, hint: str = "", *, several: bool = False) -> Component:
    """Uploads files, and `then` calls that action with the role and the batch."""
    limit = {"bytes": limits.UPLOAD_BYTES, "message": too_large("")}
    return widget("upload", role=role, label=label, hint=hint, action=then, several=several, limit=limit)
