"""True and published counts over time and by type, and their error by size. Each `_spec` is a figure as plain data."""

import math

import numpy as np
import plotly.graph_objects as go

from visualizer.errors import InputError
from visualizer.figures import theme
from visualizer.figures.arguments import Queried, queried_run
from visualizer.figures.theme import Spec
from visualizer.model.arrays import Array
from visualizer.model.periods import short_names
from visualizer.queries.question import QueryAnswer, factors
from visualizer.queries.words import size_name
from visualizer.wording import amount, counted

SIDE_COLOURS = {"True": theme.ACCENT, "Published": "#d9822b"}
_MARKED_PERIODS = 40
_ROW_HEIGHT = 28
# A phone has room for this many labels on the log axis.
_MOST_DECADES = 3
# When the largest bar is this many times the smallest, the smallest would not show on a plain axis.
_WIDE_RANGE = 100


def _numbers(values: Array) -> list[float | None]:
    return [None if math.isnan(value) else value for value in values.tolist()]


def over_time_spec(answer: QueryAnswer) -> Spec:
    periods = answer.truth.periods
    places, names = list(range(len(periods))), theme.texts(periods.names)
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers" if len(periods) <= _MARKED_PERIODS else "lines",
            "name": side,
            "x": places,
            "y": _numbers(counts),
            "text": names,
            "customdata": [[label] for label in periods.labels],
            # Dashes let the true line show through where both are the same.
            "line": {"color": colour, "width": 2, "dash": "solid" if side == "True" else "5px,3px"},
            "marker": {"size": 7 if side == "True" else 5},
            "hovertemplate": f"%{{text}}: %{{y:,.2~f}} {side.lower()}<extra></extra>",
        }
        for (side, colour), counts in zip(SIDE_COLOURS.items(), answer.by_period, strict=True)
    ]
    shapes = []
    if span := answer.query.periods:
        band = {"type": "rect", "x0": span[0] - 0.5, "x1": span[1] + 0.5, "yref": "paper", "y0": 0, "y1": 1}
        shapes.append(band | {"fillcolor": theme.faint(theme.ACCENT, 0.1), "line": {"width": 0}, "layer": "below"})
    ticks = theme.texts(short_names(periods.labels), 14)
    step = math.ceil(len(ticks) / max(40 // max(map(len, ticks)), 3))
    xaxis = {"tickvals": places[::step], "ticktext": ticks[::step], "range": [-0.5, len(periods) - 0.5]}
    return theme.spec(traces, shapes=shapes, xaxis=xaxis, yaxis={"title": {"text": "Records"}, "rangemode": "tozero"})


def counts_over_time(result: Queried) -> go.Figure:
    """The true and the published count in every period, with the question's periods shaded.

    Args:
        result: The result of `query`, or one run of it. A whole result gives its run with the largest epsilon.

    Returns:
        A Plotly chart with two lines.

    Raises:
        InputError: `result` is of another kind.
    """
    return go.Figure(over_time_spec(queried_run(result).answer))


def _shown_types(answer: QueryAnswer, most: int | None) -> list[int]:
    """The chosen types, then the others, each from the commonest. Of too many, the middling ones are left out."""
    counts = answer.by_type
    chosen = np.isin(np.arange(len(counts.true)), answer.query.types)
    order = np.lexsort((-counts.published, -counts.true, ~chosen))
    if most is None or len(order) <= most:
        return list(order.tolist())
    leading = min((most + len(answer.query.types) + 1) // 2, most)
    furthest = np.argsort(-factors(counts)[order[leading:]], kind="stable")[: most - leading]
    return [*order[:leading].tolist(), *order[leading + np.sort(furthest)].tolist()]


def _zero_labels(sides: list[Array], start: float) -> Spec:
    """A log axis has no place for a bar of 0, and Plotly drops its label with it."""
    rows = np.concatenate([np.flatnonzero(side == 0) + shift for side, shift in zip(sides, (-0.2, 0.2), strict=True)])
    text = {"mode": "text", "text": "0", "textposition": "middle right", "textfont": {"size": 10}}
    return text | {
        "type": "scatter",
        "x": [start] * len(rows),
        "y": rows.tolist(),
        "showlegend": False,
        "hoverinfo": "skip",
    }


def by_type_spec(answer: QueryAnswer, most: int | None = 15) -> Spec:
    types, shown, chosen = answer.truth.types, _shown_types(answer, most), set(answer.query.types)
    rows, names = list(range(len(shown))), [types.names[kind] for kind in shown]
    sides = [side[shown] for side in answer.by_type]
    hover = [
        f"{name}<br>{amount(true)} true, {amount(published)} published"
        for name, true, published in zip(theme.texts(names), *(side.tolist() for side in sides), strict=True)
    ]
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": side,
            "y": rows,
            "x": counts.tolist(),
            "customdata": [[types.labels[kind]] for kind in shown],
            "marker": {"color": colour},
            "text": list(map(amount, counts.tolist())),
            "textposition": "outside",
            "textfont": {"size": 10},
            "constraintext": "none",
            "cliponaxis": False,
            "hovertext": hover,
            "hoverinfo": "text",
        }
        for (side, colour), counts in zip(SIDE_COLOURS.items(), sides, strict=True)
    ]
    positive = [count for side in sides for count in side.tolist() if count > 0] or [1.0]
    xaxis: Spec = {"showgrid": True, "showline": False, "rangemode": "tozero", "tickangle": 0}
    title = "Records"
    if max(positive) > _WIDE_RANGE * min(positive):
        ends = [math.log10(min(1, *positive) / 2), math.log10(max(positive))]
        xaxis |= {"type": "log", "dtick": 1 if ends[1] < _MOST_DECADES else 2, "tickformat": "~s", "range": ends}
        title += ", on a log scale"
        traces.append(_zero_labels(sides, 10 ** ends[0]))
    if len(shown) < len(types):
        title += f"<br>{len(shown):,} of {len(types):,}: the commonest,<br>and the furthest off"
    ticks = [
        f"<b>{name}</b>" if kind in chosen else name for kind, name in zip(shown, theme.texts(names, 24), strict=True)
    ]
    return theme.spec(
        traces,
        barmode="group",
        bargap=0.22,
        height=_ROW_HEIGHT * len(shown) + 100,
        margin={"r": 48, "t": 28},
        legend={"y": 1},
        xaxis=xaxis | {"title": {"text": title}},
        yaxis={"tickvals": rows, "ticktext": ticks, "range": [len(shown) - 0.5, -0.5], "showgrid": False},
    )


def counts_by_type(result: Queried, most: int | None = None) -> go.Figure:
    """The true and the published count of every record type, the question's types first.

    Args:
        result: The result of `query`, or one run of it. A whole result gives its run with the largest epsilon.
        most: Show only so many types: the question's, the commonest and those furthest off.

    Returns:
        A Plotly chart with a pair of bars for each type.

    Raises:
        InputError: `result` is of another kind, or `most` is not a whole number above 0.
    """
    answer = queried_run(result).answer
    if most is not None and (not isinstance(most, int) or most < 1):
        raise InputError(f"most={most!r} is not a whole number above 0.")
    return go.Figure(by_type_spec(answer, most))


def by_size_spec(answer: QueryAnswer) -> Spec:
    sizes = answer.error_by_size
    series = {
        "On average": ([size.mae for size in sizes], theme.GREY),
        "9 in 10 are within": ([size.within for size in sizes], theme.MUTED),
    }
    hover = [
        f"{counted(size.counts, 'count')} of {size_name(size)}<br>Off by {amount(size.mae)} on average<br>"
        f"At least 9 in 10 are within {amount(size.within)}<br>"
        f"Published minus true: {amount(size.mean_error)} on average"
        for size in sizes
    ]
    traces = [
        {
            "type": "bar",
            "name": name,
            "x": [size_name(size).replace(" to ", " to<br>" if size.low >= 1000 else " to ") for size in sizes],
            "y": values,
            "marker": {"color": colour},
            "text": [amount(round(value, 1 if value >= 1 else 2)) for value in values],
            "textposition": "outside",
            "cliponaxis": False,
            "hovertext": hover,
            "hoverinfo": "text",
        }
        for name, (values, colour) in series.items()
    ]
    return theme.spec(
        traces,
        barmode="group",
        bargap=0.3 if len(sizes) > 2 else 0.6,
        xaxis={"type": "category", "title": {"text": "True size of a single count"}},
        yaxis={"title": {"text": "Records off"}, "rangemode": "nonnegative"},
    )


def error_by_size(result: Queried) -> go.Figure:
    """How far the question's single counts are off, by their true size: 0, 1 to 9, 10 to 99, and so on.

    Args:
        result: The result of `query`, or one run of it. A whole result gives its run with the largest epsilon.

    Returns:
        A Plotly chart with two bars for each size: the mean error, and the error that 9 in 10 counts stay within.

    Raises:
        InputError: `result` is of another kind.
    """
    return go.Figure(by_size_spec(queried_run(result).answer))
