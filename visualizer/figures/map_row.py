"""Several runs' score maps in a row, on one scale."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from visualizer.comparison.pair import Pair
from visualizer.errors import InputError
from visualizer.figures import theme
from visualizer.figures.arguments import Scored, atlas_for, check_choice, period_position, scored_run
from visualizer.figures.choropleth import plotly_map
from visualizer.figures.score_maps import error_scale, score_map_spec
from visualizer.figures.scores import COLOURINGS
from visualizer.measures.measure import ERRORS
from visualizer.model.atlas import Atlas


def side_by_side(
    runs: Pair | Sequence[Scored], atlas: Atlas | None = None, period: str | None = None, colour: str = "score"
) -> go.Figure:
    """The score maps of several runs, side by side on one scale.

    Args:
        runs: A pair, or a list of what `score_map` takes, all of the same regions.
        atlas: As for `score_map`. With none, each region is a tile, in the same place on every map.
        period: As for `score_map`.
        colour: As for `score_map`.

    Returns:
        Plotly maps in one figure, which draws offline.

    Raises:
        InputError: `runs` or `atlas` is of another kind, the regions differ, or there is no such period or colour.
    """
    given = (runs.first, runs.second) if isinstance(runs, Pair) else runs
    if not isinstance(given, list | tuple) or not given:
        raise InputError("This figure needs a pair, or a list of runs or of results of score().")
    scored = [scored_run(item) for item in given]
    check_choice("colour", colour, COLOURINGS)
    if any(run.truth.regions.labels != scored[0].truth.regions.labels for run in scored):
        raise InputError("These runs have different regions. Draw each with score_map().")
    atlas = atlas_for(given[0], atlas, scored[0].truth)
    specs = [score_map_spec(run, atlas, period_position(run.truth, period), colour) for run in scored]
    scale = specs[0]["scale"]
    if colour in ERRORS:  # The other scales are fixed.
        scale = error_scale(ERRORS[colour], np.array([spec["values"] for spec in specs], dtype=float))
    traces: list[theme.Spec] = []
    layout: theme.Spec = {"annotations": [], "showlegend": False, "margin": {"l": 0, "r": 0, "t": 30, "b": 40}}
    for column, (run, spec) in enumerate(zip(scored, specs, strict=True)):
        spec["scale"], spec["ranked_by"] = (
            scale,
            np.nan_to_num(np.array(specs[0]["values"], float), nan=np.inf).tolist(),
        )
        single, geo = plotly_map(spec).to_dict(), f"geo{column + 1 if column else ''}"
        middle, reach = (column + 0.5) / len(specs), 0.48 / len(specs)
        for trace in single["data"]:
            traces.append(trace | {"geo": geo} | ({"showscale": False} if column and "colorbar" in trace else {}))
        layout[geo] = single["layout"]["geo"] | {"domain": {"x": [middle - reach, middle + reach], "y": [0, 1]}}
        title = {"text": f"<b>{theme.text(run.title)}</b>", "x": middle, "y": 1, "xanchor": "center"}
        layout["annotations"].append(
            title | {"yanchor": "bottom", "xref": "paper", "yref": "paper", "showarrow": False}
        )
    # Every map leaves out as many regions, so one notice of that serves.
    layout["annotations"] += single["layout"].get("annotations", [])
    return theme.figure(traces, **layout)
