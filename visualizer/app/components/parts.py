"""The pieces that every page is made of."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import plotly.graph_objects as go
from dash import dcc, html
from dash.development.base_component import Component

from visualizer import limits
from visualizer.app.components import offers
from visualizer.app.components.widget_data import (
    ActionCell,
    ButtonsData,
    Cell,
    ControlData,
    LinkCell,
    MapData,
    Option,
    SearchData,
    SelectData,
    SeveralData,
    SliderData,
    TableData,
    TextData,
    UploadData,
    UploadLimit,
)
from visualizer.figures import theme
from visualizer.figures.scores import COLOURINGS
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
from visualizer.wording import amount
from visualizer.workspace.uploads import too_large


def data(**values: object) -> dict[str, Any]:
    """data-* attributes, without those that are None."""
    return {f"data-{name}": value for name, value in values.items() if value is not None}


def aria(**values: str) -> dict[str, Any]:
    return {f"aria-{name}": value for name, value in values.items()}


def _widget(kind: str, content: Mapping[str, object], class_name: str = "", **marks: object) -> Component:
    """An element that the script of that kind, in assets/, fills from `content`.

    `marks` are data-* attributes. Unlike `content`, they can change without the widget being drawn again.
    """
    spec = json.dumps(content, separators=(",", ":"))
    return html.Div(className=class_name, **data(widget=kind, spec=spec, **marks))


def _control(key: str, label: str, about: str, clears: Sequence[str] = ()) -> ControlData:
    control = ControlData(key=key, label=label, clears=list(clears))
    if about:
        control["about"] = about
    return control


def select(
    key: str,
    label: str,
    options: Iterable[Option],
    value: str,
    *,
    about: str = "",
    clears: Sequence[str] = (),
    keeps: Mapping[str, str] | None = None,
) -> Component:
    """A list whose choice is kept in the URL. Choosing removes the keys in `clears`, and adds any absent `keeps`."""
    content: SelectData = {**_control(key, label, about, clears), "options": list(options), "value": value}
    return _widget("select", content, "control", keeps=json.dumps(keeps) if keeps else None)


def picker(
    key: str, label: str, options: Mapping[str, str], value: str, *, about: str = "", clears: Sequence[str] = ()
) -> Component:
    """A choice kept in the URL: buttons for a few short options, else a list."""
    if len(options) > 5 or sum(map(len, options.values())) > 16:
        return select(key, label, options.items(), value, about=about, clears=clears)
    content: ButtonsData = {**_control(key, label, about, clears), "options": list(options.items()), "value": value}
    return _widget("buttons", content, "control")


def search(key: str, label: str, noun: str, source: str) -> Component:
    """Finds one of many options by its text, and keeps it in the URL. They are fetched from `source` when needed."""
    return _widget("search", SearchData(key=key, label=label, noun=noun, options=[]), "control search", source=source)


def text_field(key: str, label: str, value: str, example: str = "") -> Component:
    return _widget("text", TextData(key=key, label=label, value=value, example=example), "control brief")


def slider(key: str, label: str, value: float, span: tuple[float, float, float], about: str) -> Component:
    """A number kept in the URL. `span` is the slider's low end, high end and step."""
    content: SliderData = {**_control(key, label, about), "value": f"{value:g}", "span": span}
    return _widget("slider", content, "control slider")


@dataclass(frozen=True)
class FormField:
    """A control that is not kept in the URL. A change calls `action` with the field's name and its new value."""

    action: str
    name: str
    label: str
    about: str

    def select(self, value: str, options: Iterable[Option]) -> Component:
        content: SelectData = {**self._control(), "value": value, "options": list(options)}
        return _widget("select", content, "control field select")

    def several(self, value: Iterable[str], options: Iterable[Option], empty: str) -> Component:
        """Any number of options. With none picked, `empty` is shown."""
        content: SeveralData = {**self._control(), "value": list(value), "options": list(options), "empty": empty}
        return _widget("several", content, "control field several")

    def text(self, value: str, example: str) -> Component:
        content: TextData = {**self._control(), "value": value, "example": example}
        return _widget("text", content, "control field text")

    def _control(self) -> ControlData:
        return ControlData(action=self.action, key=self.name, label=self.label, about=self.about)


def setter(children: Any, changes: Mapping[str, object], class_name: str = "link") -> Component:
    """A button that changes keys of the URL."""
    return html.Button(children, className=class_name, type="button", **data(set=json.dumps(dict(changes))))


def link(children: Any, path: str, changes: Mapping[str, object] | None = None, class_name: str = "") -> Component:
    """A link to another page that keeps the view, apart from `changes`."""
    return html.A(children, href=path, className=class_name, **data(go=json.dumps(dict(changes or {}))))


def download_button(text: str, file: str) -> Component:
    """Saves /download/FILE, made for the view that is on screen."""
    return html.A(text, href=f"/download/{file}", className="button", **data(download=""))


def note(children: Any) -> Component:
    return html.P(children, className="note")


def heading(title: str, about: Any = None) -> list[Component]:
    return [html.H2(title), *([note(about)] if about else [])]


def card(title: str, about: str, *content: Component) -> Component:
    return html.Section([*heading(title, about), *content], className="card")


def answer(headline: Any, text: Any, *more: Component) -> Component:
    """What a page says first: its headline, and a paragraph on it."""
    return html.Div([html.H1(headline), html.P(text), *more], className="answer")


def way_on(title: str, why: str, ways: Mapping[str, str]) -> Component:
    """Stands in for a page that has nothing to show yet. `ways` has the path for each button, the likeliest first."""
    buttons = [
        link(text, path, class_name="button" if at else "button primary")
        for at, (text, path) in enumerate(ways.items())
    ]
    return html.Div([answer(title, why), html.Div(buttons, className="ways")], className="card spread")


def chart(figure: go.Figure | theme.Spec, description: str, height: int = 280) -> Component:
    graph = dcc.Graph(figure=figure, config=theme.CONFIG, responsive=True, style={"height": f"{height}px"})  # type: ignore[arg-type]
    return html.Div(graph, className="chart", role="img", **aria(label=description))


def chart_card(title: str, about: str, figure: go.Figure, height: int = 280) -> Component:
    return card(title, about, chart(figure, title, height))


def map_card(content: MapData) -> Component:
    """A map among other cards of one panel."""
    return html.Div(_widget("map", content, "panel-body"), className="card map")


def table(
    label: str,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    text_columns: int = 1,
    *,
    columns: offers.WholeTable | None = None,
) -> Component:
    """A table whose first `text_columns` are words, and the rest numbers.

    A script draws it, since Dash takes about a millisecond for each cell. A cell is text or a button.
    `columns` gives its CSV file, with every row and no rounding. Without it the file has the cells as they are shown.
    """
    content = TableData(label=label, header=list(header), rows=[list(row) for row in rows], words=text_columns)
    offers.current().tables[label] = columns or (lambda: offers.shown_columns(header, content["rows"], text_columns))
    return _widget("table", content)


def cell_button(text: str, changes: Mapping[str, str | None], path: str | None = None) -> LinkCell:
    """A table cell that changes keys of the URL and, with `path`, the page."""
    return {"text": text, "set": dict(changes), "path": path}


def cell_action(text: str, name: str, arguments: object) -> ActionCell:
    """A table cell that calls one of a page's actions."""
    return {"text": text, "act": (name, arguments)}


def segment_row(run: ScoredRun, segment: int, *words: str, path: str | None = "/") -> list[Cell]:
    """A button that opens the segment, any `words` about it, its score, and its true and published totals."""
    truth, scores = run.truth, run.segments
    region, period = truth.segment_labels(segment)
    button = cell_button(truth.segment_name(segment), {"region": region, "period": period}, path)
    totals = truth.totals[segment], scores.submission_total[segment]
    return [button, *words, f"{scores.score[segment]:.3f}", *map(amount, totals)]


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
    limit = UploadLimit(bytes=limits.UPLOAD_BYTES, message=too_large(""))
    return _widget("upload", UploadData(role=role, label=label, hint=hint, action=then, several=several, limit=limit))
