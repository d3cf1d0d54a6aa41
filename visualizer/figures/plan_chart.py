"""The chart of a search for a release."""

import plotly.graph_objects as go

from visualizer.figures import theme
from visualizer.figures.arguments import expect
from visualizer.figures.theme import Spec
from visualizer.planning.levels import Level
from visualizer.planning.result import Planning
from visualizer.planning.search import Search
from visualizer.planning.words import level_name
from visualizer.wording import capital, counted

_DASHES = ("solid", "dash", "dot")
_GOAL_LINE = {"color": theme.COMPONENT_COLOURS["bp"], "width": 1.5}
_NO_POINTS = {"x": [None], "y": [None]}
_HOVER = "%{customdata[1]}<br>%{y:.0%} faithful at ε %{x}, using %{customdata[2]}<extra></extra>"


def accuracy_by_epsilon(planning: Planning) -> go.Figure:
    """The share of faithful segments against epsilon: a line for each level of detail, at its best mechanism.

    Args:
        planning: The result of `plan`.

    Returns:
        The lines, with the goal and a ring around the chosen option. A point's `customdata` starts with its key.

    Raises:
        InputError: `planning` is something else.
    """
    search, chosen = expect(planning, Planning, "the result of plan()").search, planning.chosen
    ring = {
        "type": "scatter",
        "mode": "markers",
        "name": "Recommended" if planning.recommended else "Nearest to the goal",
        "x": [chosen.epsilon],
        "y": [chosen.share_faithful],
        "marker": {"size": 17, "symbol": "circle-open", "color": theme.INK, "line": {"width": 2}},
        "hoverinfo": "skip",
        "cliponaxis": False,
    }
    goal = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": planning.goal, "y1": planning.goal}
    # The goal is named in the legend, since a label on its line would cover some option.
    goal_entry = {"type": "scatter", "mode": "lines", "name": f"Goal: {planning.goal * 100:.4g}%", "line": _GOAL_LINE}
    ticks = {"tickvals": search.epsilons, "ticktext": [f"{epsilon:g}" for epsilon in search.epsilons]}
    return theme.figure(
        [*(_line(search, level) for level in search.levels), *_legend(search), goal_entry | _NO_POINTS, ring],
        xaxis={"type": "log", "title": {"text": "Privacy spent, ε"}, **ticks},
        yaxis={"range": [0, 1.03], "tickformat": ".0%", "title": {"text": "Faithful segments"}},
        shapes=[goal | {"line": _GOAL_LINE}],
        legend={"itemclick": False, "itemdoubleclick": False},
    )


def _looks(search: Search) -> tuple[dict[str, str], dict[int, str], dict[int, str]]:
    """A colour for each length of period, a dash for each number of regions, a marker for each number of types."""
    by_length = sorted(search.levels, key=lambda level: -level.periods)
    periods = dict.fromkeys(level.period for level in by_length)
    regions = sorted({level.regions for level in search.levels}, reverse=True)
    types = sorted({level.types for level in search.levels}, reverse=True)
    return (
        dict(zip(periods, theme.CATEGORY_COLOURS, strict=False)),
        dict(zip(regions, _DASHES, strict=False)),
        dict(zip(types, ("circle", "diamond-open"), strict=False)),
    )


def _line(search: Search, level: Level) -> Spec:
    colours, dashes, symbols = _looks(search)
    options, name = [search.best(level, epsilon) for epsilon in search.epsilons], theme.text(level_name(level))
    grouped = level.types < max(symbols)
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": name,
        "x": list(search.epsilons),
        "y": [option.share_faithful for option in options],
        "customdata": [[option.key, name, option.mechanism] for option in options],
        "line": {"color": colours[level.period], "dash": dashes[level.regions], "width": 1 if grouped else 2},
        "marker": {"size": 7, "symbol": symbols[level.types]},
        "opacity": 0.45 if grouped else 1,
        "hovertemplate": _HOVER,
        "showlegend": False,
    }


def _legend(search: Search) -> list[Spec]:
    """An entry for each look, since one for each level would fill the chart."""
    colours, dashes, symbols = _looks(search)
    nouns = {level.regions: level.region_noun for level in search.levels}
    entries: list[Spec] = [
        {"name": "All time" if period == "all" else f"By {period}", "mode": "lines", "line": {"color": colour}}
        for period, colour in colours.items()
    ]
    entries += [
        {"name": counted(regions, nouns[regions]), "mode": "lines", "line": {"color": theme.MUTED, "dash": dash}}
        for regions, dash in dashes.items()
    ]
    entries += [
        {"name": counted(types, "type"), "mode": "markers", "marker": {"color": theme.MUTED, "symbol": symbol}}
        for types, symbol in symbols.items()
    ]
    return [entry | {"type": "scatter", "name": theme.text(capital(entry["name"])), **_NO_POINTS} for entry in entries]
