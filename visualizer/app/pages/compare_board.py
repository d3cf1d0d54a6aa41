"""Compare's leaderboard: the runs by views and by regions, as heat maps whose cells open Explore."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import offers, parts
from visualizer.app.components.view_switches import CLEARED_BY, choices
from visualizer.app.core.covers import all_periods, chosen_period
from visualizer.app.core.panels import panel
from visualizer.app.core.view_state import ViewState
from visualizer.comparison import leaderboard_words as words
from visualizer.comparison import standings
from visualizer.comparison.ranking import ranking_measure_for
from visualizer.comparison.standings import Board, RunName
from visualizer.figures import theme
from visualizer.library.views import board_under
from visualizer.measures.measure import PIE, Measure
from visualizer.wording import epsilon_label
from visualizer.workspace import views

# Past this many regions, only the largest few are shown, with room for their names.
_MOST_REGIONS, _LARGEST_SHOWN = 20, 15
_AXES = {"view": "types", "grain": "grain", "level": "level"}


@dataclass(frozen=True)
class Column:
    """`changes` lead to this column in Explore's URL."""

    title: str
    changes: Mapping[str, str | None]
    current: bool = False


def heat_table(
    label: str, board: Board, columns: Mapping[str, Column], class_name: str, whole: offers.WholeTable | None = None
) -> Component:
    """`whole` gives the CSV file, where the board shows only a part."""
    header = [
        html.Th(html.Span(column.title, title=column.title), scope="col", className="current" if column.current else "")
        for column in columns.values()
    ]
    rows = [
        html.Tr(
            [
                html.Th(board.titles[run], scope="row", title=board.titles[run]),
                *(_cell(board, run, key, column) for key, column in columns.items()),
            ]
        )
        for run in board.runs
    ]
    table = html.Table([html.Thead(html.Tr([html.Th("Run", scope="col"), *header])), html.Tbody(rows)])
    offers.current().tables[label] = whole or (lambda: _board_columns(board, columns))
    marks = parts.aria(label=label) | parts.data(table="")
    return html.Div(table, className=f"scroll short heat {class_name}", tabIndex=0, role="group", **marks)


def _board_columns(board: Board, columns: Mapping[str, Column]) -> dict[str, list[object]]:
    runs = board.runs
    table: dict[str, list[object]] = {"Run": [board.titles[run] for run in runs]}
    for key, column in columns.items():
        table[column.title] = [own.value if (own := board.columns[key].get(run)) else "" for run in runs]
    return table


def _cell(board: Board, run: RunName, key: str, column: Column) -> Component:
    standings, measure = board.columns[key], board.measure
    if not (own := standings.get(run)):
        return html.Td("left out", className="absent")
    # An error has no upper end, and its size differs from column to column, so each is shaded against its worst.
    worst = 1 if measure is PIE else max(measure.loss(other.value) for other in standings.values()) or 1
    fill = theme.score_colour(1 - measure.loss(own.value) / worst)
    name, epsilon = run
    changes = {**column.changes, "submission": name, "epsilon": None if epsilon is None else epsilon_label(epsilon)}
    best = own.place == 1 and any(other.place > 1 for other in standings.values())
    link = parts.link(measure.text(own.value), "/", changes, "best" if best else "")
    about = f"{board.titles[run]}, {column.title}: place {own.place} of {len(standings)}"
    return html.Td(link, title=about, style={"background": fill, "color": theme.ink_on(fill)})


def view_columns(state: ViewState) -> dict[views.View, Column]:
    """The view on screen, and each that is one switch away from it. Pairs of columns would be too many."""
    now, switches = state.view, choices(state, pairs=False)
    columns = {
        replace(now, **{_AXES[key]: value}): Column(title, {key: value, **dict.fromkeys(CLEARED_BY[key])})
        for key, titles in switches.items()
        for value, title in titles.items()
    }
    if switches:
        own = ", ".join(titles[getattr(now, _AXES[key])] for key, titles in switches.items())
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
