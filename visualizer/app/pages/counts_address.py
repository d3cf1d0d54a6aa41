"""The question that Counts answers, as read from the URL."""

from dataclasses import dataclass

from visualizer.app.components import offers
from visualizer.app.core.covers import all_periods
from visualizer.app.core.question_keys import EVERY, QUESTION_KEYS, escaped, listed_runs, written_run
from visualizer.app.core.spellings import label_named
from visualizer.app.core.view_state import ViewState
from visualizer.model.axes import Axis
from visualizer.queries import words
from visualizer.queries.question import Query, QueryAnswer


@dataclass(frozen=True)
class Picks:
    """One of the URL's lists, `written` in labels. What the data lacks is `absent`, and stays in the list."""

    positions: set[int]
    absent: list[tuple[str, str]]
    written: str


@dataclass(frozen=True)
class Address:
    """`written` is the URL's question, and `meant` the same as the controls need it: in labels, and in order."""

    query: Query
    types: Picks
    regions: Picks
    absent_periods: dict[str, str]
    written: dict[str, str]
    meant: dict[str, str]


def asked(state: ViewState) -> QueryAnswer:
    return state.cached(QueryAnswer, state.run, read_address(state).query)


def asked_periods(state: ViewState) -> range:
    periods = read_address(state).query.periods
    return range(periods[0], periods[1] + 1) if periods else all_periods(state)


def note_on_picks(state: ViewState, types: tuple[int, ...] = (), regions: tuple[int, ...] = ()) -> str:
    """Which types and regions a card adds up. Its pictures and files say the same."""
    said = words.picked(state.run.truth, types, regions)
    if types or regions:
        offers.picks(said)
    return f"{said}."


def read_address(state: ViewState) -> Address:
    """With no question in the URL, it is all records: in the region that was chosen on Explore, if one was."""
    # A run's truth also has the types that only its submission has.
    truth, periods = state.run.truth, state.truth.periods
    written = {key: state.query.get(key) for key in QUESTION_KEYS}
    explored = "" if written["types"] else escaped(state.query.get("region"))
    types = _picks(state, truth.types, written["types"])
    regions = _picks(state, truth.regions, written["regions"] or explored)

    ends = {key: _label(state, periods, written[key]) for key in ("from", "to") if written[key]}
    absent = {key: written[key] for key, label in ends.items() if not label}
    first = periods.position.get(ends.get("from", ""), 0)
    last = periods.position.get(ends.get("to", ""), len(periods) - 1)
    if first > last:
        ends = {"from": ends["to"], "to": ends["from"]}

    query = Query.of(truth, types.positions, (first, last), regions.positions)
    meant = written | ends | absent | {"types": types.written or EVERY, "regions": regions.written}
    return Address(query, types, regions, absent, written, meant)


def _label(state: ViewState, axis: Axis, written: str) -> str:
    """Empty if the axis has no such member."""
    return written if written in axis.position else state.cached(label_named, axis, written) or ""


def _picks(state: ViewState, axis: Axis, written: str) -> Picks:
    positions: set[int] = set()
    absent, items = [], []
    for run in listed_runs(written):
        first, last = (_label(state, axis, end) for end in run)
        if first and last:
            low, high = sorted((axis.position[first], axis.position[last]))
            positions.update(range(low, high + 1))
            items.append(written_run(first, last))
        else:
            absent.append(run)
            items.append(written_run(*run))
    return Picks(positions, absent, ",".join(items))
