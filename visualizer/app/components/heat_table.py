"""A board of runs as a table whose cells are coloured by their values, and open Explore."""

from collections.abc import Mapping
from dataclasses import dataclass

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import offers, parts
from visualizer.comparison.standings import Board, RunName
from visualizer.figures import theme
from visualizer.measures.measure import PIE
from visualizer.wording import epsilon_label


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
    offers.table(label, whole or (lambda: _values(board, columns)))
    marks = parts.aria(label=label) | parts.data(table="")
    return html.Div(table, className=f"scroll short heat {class_name}", tabIndex=0, role="group", **marks)


def _values(board: Board, columns: Mapping[str, Column]) -> dict[str, list[object]]:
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
