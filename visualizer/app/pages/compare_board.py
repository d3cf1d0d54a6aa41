"""Compare's leaderboard: the runs by views and by regions, as heat maps whose cells open Explore."""

from collections.abc import Iterable
from dataclasses import replace

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.heat_table import Column, heat_table
from visualizer.app.components.view_switches import CLEARED_BY, type_titles
from visualizer.app.core.covers import all_periods, chosen_period
from visualizer.app.core.panels import panel
from visualizer.app.core.view_state import ViewState
from visualizer.comparison import leaderboard_words as words
from visualizer.comparison import standings
from visualizer.comparison.ranking import ranking_measure_for
from visualizer.library.views import board_under
from visualizer.measures.measure import Measure
from visualizer.workspace import views

# Past this many regions, only the largest few are shown, with room for their names.
_MOST_REGIONS, _LARGEST_SHOWN = 20, 15


def view_columns(state: ViewState) -> dict[views.View, Column]:
    """The view on screen, and each that is one switch away from it. Pairs of columns would be too many."""
    now, truth, asked = state.view, state.opened.truth, state.opened.loader.grouping
    switches = [
        ("view", "types", type_titles(state, pairs=False)),
        ("grain", "grain", views.grain_choices(truth)),
        ("level", "level", views.level_choices(truth, asked, state.opened.offered)),
    ]
    switches = [switch for switch in switches if len(switch[2]) > 1]
    columns = {}
    for key, axis, titles in switches:
        for value, title in titles.items():
            changes = {key: value, **dict.fromkeys(CLEARED_BY[key])}
            columns[replace(now, **{axis: value})] = Column(title, changes)
    if switches:
        own = ", ".join(titles[getattr(now, axis)] for _, axis, titles in switches)
        columns[now] = Column(own, {}, current=True)
    return columns


def _legend(measure: Measure) -> str:
    return f"{measure.title}: darker is better, and a dot marks the best. Click a cell to explore it."


@panel(covers=all_periods)
def views_board(state: ViewState) -> list[Component]:
    opened, measure, by_view = state.opened, state.measure, view_columns(state)
    groupings = tuple(map(opened.grouping_of, by_view))
    board = state.awaited(board_under, opened.truth, opened.submissions, groupings, state.parameters, measure)
    columns = dict(zip(board.columns, by_view.values(), strict=True))
    headline = words.views_headline(board, {key: f"“{column.title}”" for key, column in columns.items()})
    return [
        *parts.heading(headline, f"{_legend(measure)} A narrow lead may be chance."),
        heat_table("Runs by views", board, columns, "views"),
    ]


@panel(covers=chosen_period)
def regions_board(state: ViewState) -> list[Component]:
    runs, regions, measure = state.all_runs, state.truth.regions, state.measure
    ranked_by = ranking_measure_for(runs, measure.key)
    values = state.cached(standings.regional_values, runs, ranked_by, state.period)
    board = standings.board_of_regions(
        runs, ranked_by, values, _LARGEST_SHOWN if len(regions) > _MOST_REGIONS else _MOST_REGIONS
    )
    won, scored = standings.regions_won(values, measure)
    columns = {label: Column(regions.names[regions.position[label]], {"region": label}) for label in board.columns}
    notes = [
        f"These are the {len(columns)} with the most records." if len(columns) < scored else "The largest come first.",
        _legend(measure),
    ]

    def whole() -> dict[str, Iterable[object]]:
        by_run = {run.title: row for run, row in zip(runs, values, strict=True)}
        return {"region": regions.labels, "region_name": regions.names, **by_run}

    headline = words.regions_headline([run.title for run in runs], won.tolist(), scored, regions.noun)
    return [
        *parts.heading(headline, " ".join(notes)),
        heat_table(f"Runs by {regions.nouns}", board, columns, "regions", whole),
    ]


def leaderboard_cards(state: ViewState) -> list[Component]:
    if state.simulation or len(state.opened.submissions) < 2:
        return []
    by_views = [views_board.place("card")] if view_columns(state) else []
    by_regions = [regions_board.place("card")] if len(state.truth.regions) > 1 and len(state.all_runs) > 1 else []
    return [html.Div([*by_views, *by_regions], className="leaderboard")] if by_views or by_regions else []
