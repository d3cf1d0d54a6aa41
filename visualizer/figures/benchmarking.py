"""Charts of a benchmark's results, and of one histogram beside its noisy version."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from visualizer.bench.grid import Row
from visualizer.bench.results import Results
from visualizer.errors import InputError
from visualizer.figures import theme
from visualizer.figures.arguments import check_choice, expect
from visualizer.figures.theme import Spec
from visualizer.measures.measure import ERRORS
from visualizer.mechanisms.histograms import ALGORITHMS, BASELINES
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.model.arrays import Array

MEASURES = {"mean_error": "Mean error", "p95_error": "95th percentile"}
_LEGEND_BELOW = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"}


def _check_kind(results: Results, kind: str) -> None:
    wanted = f"the result of bench_{kind}()"
    if expect(results, Results, wanted).kind != kind:
        raise InputError(f"This figure needs {wanted}. It was given the result of bench_{results.kind}().")


def _line(results: Results, name: str) -> Spec:
    """A contender keeps its colour in every chart, and a baseline is dark and dashed."""
    if name in (*BASELINES, "laplace"):
        return {"color": theme.INK, "dash": "dot" if name == "uniform" else "dash", "width": 1.5}
    known = [
        other
        for other in (ALGORITHMS if results.kind == "ranges" else list(MECHANISMS)[::-1])
        if other not in BASELINES
    ]
    known += sorted(results.regret.keys() - set(known))
    return {"color": theme.CATEGORY_COLOURS[known.index(name) % len(theme.CATEGORY_COLOURS)], "width": 2}


def _pooled(rows: Iterable[Row], by: str, measure: str) -> dict[Any, float]:
    """The geometric mean of a measure, for each value of one key."""
    logs = defaultdict(list)
    for row in rows:
        logs[row[by]].append(np.log(max(row[measure], 1e-30)))
    return {value: float(np.exp(np.mean(logs[value]))) for value in sorted(logs)}


def _rows_of(results: Results, name: str) -> list[Row]:
    return [row for row in results.rows if row[results.contender] == name]


def _ticks(values: Iterable[float]) -> Spec:
    ticks = sorted(set(values))
    return {"type": "log", "tickvals": ticks, "ticktext": [f"{tick:,.10g}" for tick in ticks]}


def mechanism_scores(results: Results) -> go.Figure:
    """Each map mechanism by epsilon, in the measure that ranks them. A whisker reaches to an unlucky trial.

    Args:
        results: The result of `bench_maps`.

    Returns:
        A Plotly chart with a line for each mechanism.

    Raises:
        InputError: `results` is of another kind.
    """
    _check_kind(results, "maps")
    traces: list[Spec] = []
    for name in results.regret:
        rows = sorted(_rows_of(results, name), key=lambda row: row["epsilon"])
        usual, unlucky = np.array([results.usual_and_unlucky(row) for row in rows]).T
        (trace,) = theme.lines([row["epsilon"] for row in rows], {name: usual.tolist()}, ".3f")
        above, below = (np.maximum(reach, 0).tolist() for reach in (unlucky - usual, usual - unlucky))
        traces.append(
            trace
            | {
                "line": _line(results, name),
                "error_y": {"array": above, "arrayminus": below, "thickness": 1},
            }
        )
    error = ERRORS.get(results.measure)
    values = [value for trace in traces for value in trace["y"]]
    # The baseline's errors in counts are often many times the others'.
    extent = (
        theme.log_axis(values) if error and error.per_count and min(values, default=0) > 0 else {"rangemode": "tozero"}
    )
    return theme.figure(
        traces,
        showlegend=True,
        hovermode="x unified",
        xaxis={"title": {"text": "Epsilon (larger is less private)"}, **_ticks(row["epsilon"] for row in results.rows)},
        yaxis={"title": {"text": error.title}, **extent}
        if error
        else {"title": {"text": "Mean score"}, "range": [0, 1]},
    )


def error_curves(results: Results, against: str = "epsilon", measure: str = "mean_error") -> go.Figure:
    """Each algorithm's error against epsilon or scale, as a geometric mean over the other settings.

    Args:
        results: The result of `bench_ranges`.
        against: "epsilon", or "scale" for the number of records.
        measure: "mean_error" or "p95_error".

    Returns:
        A Plotly chart with a line for each algorithm.

    Raises:
        InputError: `results` is of another kind, or `against` or `measure` is not one of its choices.
    """
    _check_kind(results, "ranges")
    check_choice("against", against, ("epsilon", "scale"))
    check_choice("measure", measure, MEASURES)
    traces: list[Spec] = []
    for name in results.regret:
        errors = _pooled(_rows_of(results, name), against, measure)
        traces.append(
            theme.lines(list(errors), {name: list(errors.values())}, ".2e")[0] | {"line": _line(results, name)}
        )
    title = "Epsilon" if against == "epsilon" else "Records"
    return theme.figure(
        traces,
        showlegend=True,
        legend=_LEGEND_BELOW,
        xaxis={"title": {"text": title}, **_ticks(row[against] for row in results.rows)},
        yaxis={
            "title": {"text": MEASURES[measure]},
            **theme.log_axis(value for trace in traces for value in trace["y"]),
        },
    )


def error_by_shape(results: Results, measure: str = "mean_error") -> go.Figure:
    """A dot for each algorithm and shape. Dots far apart mean that the error depends on the data.

    Args:
        results: The result of `bench_ranges`.
        measure: "mean_error" or "p95_error".

    Returns:
        A Plotly dot plot.

    Raises:
        InputError: `results` is of another kind, or there is no such measure.
    """
    _check_kind(results, "ranges")
    check_choice("measure", measure, MEASURES)
    names, symbols = list(results.regret), ("circle", "diamond", "square", "triangle-up", "cross")
    traces: list[Spec] = []
    for at, shape in enumerate(dict.fromkeys(row["dataset"] for row in results.rows)):
        errors = _pooled((row for row in results.rows if row["dataset"] == shape), "algorithm", measure)
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": theme.text(shape),
                "x": list(errors.values()),
                "y": theme.texts(errors),
                "marker": {"size": 9, "opacity": 0.8, "symbol": symbols[at % len(symbols)]},
                "hovertemplate": f"%{{y}} on {theme.text(shape)}: %{{x:.2e}}<extra></extra>",
            }
        )
    return theme.figure(
        traces,
        showlegend=True,
        xaxis={
            "title": {"text": MEASURES[measure]},
            **theme.log_axis(value for trace in traces for value in trace["x"]),
        },
        yaxis={"type": "category", "categoryarray": theme.texts(names[::-1]), "dtick": 1},
    )


def bias_and_variance(results: Results) -> go.Figure:
    """How much of each algorithm's squared error is bias, which more runs would not average away.

    Args:
        results: The result of `bench_ranges`.

    Returns:
        A Plotly chart with a stacked bar for each algorithm.

    Raises:
        InputError: `results` is of another kind.
    """
    _check_kind(results, "ranges")
    names = list(results.regret)[::-1]
    bias = np.array([np.mean([row["bias_share"] for row in _rows_of(results, name)]) for name in names])
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": part,
            "x": shares.tolist(),
            "y": theme.texts(names),
            "marker": {"color": colour},
            "hovertemplate": f"%{{y}}: %{{x:.0%}} {part.lower()}<extra></extra>",
        }
        for part, shares, colour in (("Bias", bias, theme.ACCENT), ("Variance", 1 - bias, "#d3d9e0"))
    ]
    return theme.figure(
        traces,
        barmode="stack",
        bargap=0.35,
        xaxis={"title": {"text": "Share of the squared error"}, "tickformat": ".0%", "range": [0, 1]},
        yaxis={"type": "category", "dtick": 1},
    )


def histogram(counts: Array, *, highest: float | None = None, box: list[tuple[int, int]] | None = None) -> go.Figure:
    """Counts as a line in one dimension, and as a heat map in two.

    Args:
        counts: An array of one or two dimensions.
        highest: The count at the top of the scale. By default, the largest.
        box: The first and last cell to outline, on each axis.

    Returns:
        A Plotly line chart or heat map.

    Raises:
        InputError: `counts` is not an array of numbers in one or two dimensions.
    """
    counts = np.asarray(counts)
    if counts.ndim not in (1, 2) or not counts.size or counts.dtype.kind not in "iuf":
        raise InputError("This figure needs an array of numbers in one or two dimensions, such as card.truth.totals.")
    highest = float(counts.max()) if highest is None else highest
    sides = [(low - 0.5, high + 0.5) for low, high in box or ()]
    outline: Spec = {"type": "rect", "line": {"color": "#d55e00", "width": 2}}
    layout: Spec = {"dragmode": "select", "xaxis": {"fixedrange": False, "range": [-0.5, counts.shape[-1] - 0.5]}}
    if counts.ndim == 1:
        traces: list[Spec] = [
            {
                "type": "scatter",
                "mode": "lines",
                "y": counts.round(2).tolist(),
                "line": {"color": theme.ACCENT, "width": 1, "shape": "hvh"},
                "hovertemplate": "Cell %{x}: %{y:,.1f}<extra></extra>",
            }
        ]
        layout |= {
            "selectdirection": "h",
            "yaxis": {"range": [-0.25 * highest, 1.1 * highest], "zeroline": True, "zerolinecolor": theme.GREY},
        }
        outline |= {
            "yref": "paper",
            "y0": 0,
            "y1": 1,
            "fillcolor": "rgba(213, 94, 0, 0.08)",
            "line": {"color": "#d55e00", "width": 1},
        }
    else:
        # Square roots let the small counts show beside the large ones.
        traces = [
            {
                "type": "heatmap",
                "z": np.sqrt(np.maximum(counts, 0)).round(2).tolist(),
                "customdata": counts.round(1).tolist(),
                "zmin": 0,
                "zmax": highest**0.5,
                "colorscale": theme.SCORE_SCALE,
                "showscale": False,
                "hovertemplate": "Row %{y}, column %{x}: %{customdata:,}<extra></extra>",
            }
        ]
        layout["yaxis"] = {"fixedrange": False, "showgrid": False, "range": [len(counts) - 0.5, -0.5]}
        outline |= dict(zip(("y0", "y1"), sides[0], strict=True)) if sides else {}
    # Plotly offers a selection only where some trace has markers.
    traces.append(
        {"type": "scatter", "mode": "markers", "x": [0], "y": [0], "marker": {"opacity": 0}, "hoverinfo": "none"}
    )
    shapes = [outline | dict(zip(("x0", "x1"), sides[-1], strict=True))] if sides else []
    return theme.figure(
        traces, showlegend=False, shapes=shapes, meta={"drags": "range", "sides": list(counts.shape)}, **layout
    )
