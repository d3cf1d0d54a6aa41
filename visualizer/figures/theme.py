"""The one look of every chart."""

# Naming go.Figure loads most of Plotly, which a report does without.
from __future__ import annotations

import html
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

Spec = dict[str, Any]

FONT = '-apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Helvetica Neue", "Liberation Sans", Arial, sans-serif'
INK, MUTED, RULE, PALE, GREY = "#1c2733", "#566372", "#e3e7ec", "#eef1f4", "#a9b3be"
ACCENT = "#14607a"
DASHED = {"color": INK, "width": 1, "dash": "dash"}
# The same values stand in assets/base.css, and a test keeps them equal.
COMPONENT_COLOURS = {"jsd": "#e0962f", "mpp": "#8a5cb8", "bp": "#c8445f"}
VERDICT_COLOURS = {
    "faithful": "#14607a",
    "total_off": "#86c3d6",
    "improvable": "#d9622b",
    "fragile": "#ded3bc",
    "empty": "#f1f3f5",
    "differs": "#b98a63",
    "blank": "#a99bc4",
    "phantom": "#7a3b52",
}

SCORE_SCALE = ["#fbf3d5", "#d3e6b5", "#8ccbb0", "#42a2ac", "#1f6f96", "#1d3a6b"]
DIVERGING_SCALE = ["#a3480f", "#eaa864", "#f6f4f0", "#7db4cc", "#14557a"]
# Okabe and Ito's colours first, then Paul Tol's: a pie's largest slices stay apart for colour-blind readers.
CATEGORY_COLOURS = [
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#ddcc77", "#882255", "#44aa99"),
    *("#999933", "#aa4499", "#117733", "#ee8866", "#6b7a8a", "#bbcc33", "#8c5a2b", "#99ddff", "#ffaabb", "#222255"),
]

# Plotly would otherwise offer to upload the chart, and so the ground truth, to its cloud.
CONFIG: Spec = {"displaylogo": False, "showSendToCloud": False, "displayModeBar": False, "responsive": True}

_AXIS = {"gridcolor": RULE, "linecolor": GREY, "zeroline": False, "automargin": True, "fixedrange": True, "ticks": ""}
_AXIS_TITLE = {"title": {"standoff": 8, "font": {"size": 12}}}
TEMPLATE: Spec = {
    "layout": {
        "font": {"family": FONT, "size": 12, "color": MUTED},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "colorway": CATEGORY_COLOURS,
        "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
        "xaxis": _AXIS | _AXIS_TITLE | {"showgrid": False, "showline": True},
        "yaxis": _AXIS | _AXIS_TITLE | {"ticklabelstandoff": 5},
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "traceorder": "normal"},
        "hoverlabel": {"bgcolor": "white", "bordercolor": GREY, "font": {"family": FONT, "color": INK, "size": 13}},
        "hovermode": "closest",
    }
}


def text(label: str) -> str:
    """A user's label for Plotly, which reads tags in text."""
    return html.escape(label, quote=False).replace("%{", "%&#123;")


def texts(labels: Iterable[str], longest: int | None = None) -> list[str]:
    """A long label loses its middle, since labels that start alike often differ at the end."""

    def shortened(label: str) -> str:
        if not longest or len(label) <= longest:
            return label
        return label[: longest - longest // 3 - 1] + "…" + label[-(longest // 3) :]

    return [text(shortened(label)) for label in labels]


def spec(traces: list[Spec], **layout: Any) -> Spec:
    """A figure as plain data. Building a go.Figure checks every property, too slow for each click."""
    return {"data": traces, "layout": {"template": TEMPLATE, **layout}}


def figure(traces: list[Spec], **layout: Any) -> go.Figure:
    return go.Figure(spec(traces, **layout))


def lines(x: Sequence[float | str], series: Mapping[str, Sequence[float]], number_format: str) -> list[Spec]:
    return [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "name": text(name),
            "x": list(x),
            "y": list(values),
            "marker": {"size": 5},
            "hovertemplate": f"{text(name)}: %{{y:{number_format}}}<extra></extra>",
        }
        for name, values in series.items()
    ]


def log_axis(values: Iterable[float]) -> Spec:
    """A logarithmic axis with round ticks: Plotly's own labels the minor ones 2 and 5."""
    positive = [value for value in values if value > 0] or [1.0]
    low, high = math.floor(math.log10(min(positive))), math.ceil(math.log10(max(positive)))
    ticks = [
        step * 10.0**power
        for power in range(low, high + 1)
        for step in ((1,) if max(positive) > 200 * min(positive) else (1, 2, 5))
    ]
    labels = [
        f"{tick:,.10g}" if 1e-3 <= tick < 1e6 else f"{tick:.0e}".replace("e-0", "e-").replace("e+0", "e")
        for tick in ticks
    ]
    return {"type": "log", "tickvals": ticks, "ticktext": labels}


def faint(colour: str, opacity: float) -> str:
    return "rgba({}, {}, {}, {})".format(*bytes.fromhex(colour[1:]), opacity)


def score_colour(score: float) -> str:
    """The colour of a score from 0 to 1."""
    place = min(max(score, 0), 1) * (len(SCORE_SCALE) - 1)
    low, high = (bytes.fromhex(SCORE_SCALE[at][1:]) for at in (math.floor(place), math.ceil(place)))
    return "#" + bytes(round(a + (b - a) * (place % 1)) for a, b in zip(low, high, strict=True)).hex()


def ink_on(fill: str) -> str:
    """Black or white, whichever has more contrast with a fill. INK has too little on the middle of the score scale."""
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in bytes.fromhex(fill[1:]))
    return "black" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "white"
