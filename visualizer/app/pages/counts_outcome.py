"""What the noise does to the chosen use of the counts: a sentence, a map, a table, and error against size."""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts, widgets
from visualizer.app.components.widget_data import MapData
from visualizer.app.core.panels import panel
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.counts_address import asked_periods, note_on_picks
from visualizer.app.pages.counts_use import read_use, use_name, used
from visualizer.figures import count_uses
from visualizer.queries import use_tables, use_words
from visualizer.queries.use_answer import UseAnswer
from visualizer.wording import capital

_ROWS = 50
_WAITING = {
    "cutoff": "Type a cutoff to see who lands on the wrong side of it.",
    "allocate": "Type an amount to see who would lose by the noise.",
}


@panel()
def use_sentence(state: ViewState) -> list[Component]:
    chosen, use = read_use(state), used(state)
    if not chosen.complete:
        return [] if chosen.problem else [parts.note(_WAITING[chosen.kind])]
    if use.uses.per and not (use.uses.per.fact or use.uses.per.types or use.answer.query.types):
        return [parts.note(f"Pick a {use.answer.truth.types.noun} above: all records per all records is always 1.")]
    say = {
        "rate": use_words.accuracy,
        "cutoff": use_words.cutoff,
        "allocate": use_words.allocation,
        "by": use_words.groups,
    }.get(chosen.kind)
    if say is None:
        return []
    rate = use_words.rate(use)
    return [html.P(say(use), className="outcome", role="status"), *([parts.note(rate)] if rate else [])]


def _note(state: ViewState, use: UseAnswer) -> str:
    picks, name = note_on_picks(state, use.answer.query.types, use.answer.query.regions), use_name(state)
    return f"{picks} {capital(name)}." if name else picks


@panel(widget="map", covers=asked_periods)
def use_map(state: ViewState) -> MapData:
    use = used(state)
    picked = use.answer.query.regions
    # An amount is shared among the picked regions alone. The other maps show every region, as those of counts do.
    if picked and not use.allocation:
        use = state.cached(UseAnswer, use.answer.in_every_region(), use.uses)
    title = "Gains and losses" if use.allocation else "At the cutoff" if use.cutoff else "Percent error"
    figure = state.cached(count_uses.use_map, use, widgets.shapes_url(state))
    data = widgets.map_widget(state, title, _note(state, use), figure)
    data["picked"] = list(picked)
    return data


@panel(late=True, covers=asked_periods)
def use_table(state: ViewState) -> list[Component]:
    use = used(state)
    columns, noun = use_tables.listed_columns, use.regions.noun
    if use.uses.by:
        title, table, columns = "Error by group", use_tables.group_table(use, _ROWS + 1), use_tables.group_columns
    elif use.cutoff:
        title, table = "On the wrong side", use_tables.cutoff_table(use, _ROWS + 1)
    elif use.allocation:
        title, table = "Largest losses", use_tables.allocation_table(use, _ROWS + 1)
    else:
        title, table = "Largest percent errors", use_tables.accuracy_table(use, _ROWS + 1)
    more = f"The first {_ROWS} are shown, and the download has all." if len(table.rows) > _ROWS else ""
    listing = parts.table(title, table.header, table.rows[:_ROWS], columns=lambda: columns(use))
    none = [] if table.rows else [parts.remark(f"There is no {noun} to list.")]
    return [*parts.heading(title, f"{_note(state, use)} {more}".strip()), listing, *none]


@panel(late=True, covers=asked_periods)
def error_against_size(state: ViewState) -> list[Component]:
    use = used(state)
    title = f"Error against size of {use.regions.noun}"
    note = f"{note_on_picks(state, use.answer.query.types, use.answer.query.regions)} "
    if use.accuracy.mape is None:
        return [*parts.heading(title, note), parts.remark(f"No {use.regions.noun} has a percent error.")]
    note += f"A dot in the band is a {use_words.measure(use)} within 10% of the truth."
    return [*parts.heading(title, note), parts.chart(count_uses.error_against_size_spec(use), title, 380)]
