"""What the counts are used for, the control that chooses it, and what the noise does to that use."""

from dataclasses import dataclass

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts, widgets
from visualizer.app.components.widget_data import MapData
from visualizer.app.core.panels import explained, panel
from visualizer.app.core.question_keys import USES, escaped, listed_labels, use_keywords
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.counts_question import asked, asked_periods, note_on_picks
from visualizer.errors import InputError
from visualizer.figures import count_uses
from visualizer.library.asking import read_question
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth
from visualizer.queries import use_tables, use_words
from visualizer.queries.use_answer import UseAnswer
from visualizer.queries.uses import NO_USES, Uses
from visualizer.queries.words import some_of
from visualizer.wording import capital, listed

_TITLES = {
    "count": "Counts",
    "rate": "A rate",
    "cutoff": "A cutoff",
    "allocate": "Sharing out",
    "by": "Comparing groups",
}
_DEFAULTS = {"rate": {"per": "all"}, "by": {"by": "size"}}
_TYPES_OFFERED = 200
_ROWS = 50
_WAITING = {
    "cutoff": "Type a cutoff to see who lands on the wrong side of it.",
    "allocate": "Type an amount to see who would lose by the noise.",
}


@dataclass(frozen=True)
class ChosenUse:
    """`written` has the use's keys. While one is missing or has a `problem`, the page shows plain counts."""

    kind: str
    written: dict[str, str]
    uses: Uses = NO_USES
    problem: str = ""

    @property
    def complete(self) -> bool:
        return self.kind == "count" or self.uses != NO_USES

    @property
    def keys(self) -> dict[str, str]:
        return {} if self.kind == "count" else {"use": self.kind} | self.written


def kind_of_use(state: ViewState) -> str:
    """Every use compares regions, so it takes more than one."""
    return (state.choice("use", USES) if len(state.truth.regions) > 1 else None) or "count"


def read_use(state: ViewState) -> ChosenUse:
    kind, truth = kind_of_use(state), state.run.truth
    written = _DEFAULTS.get(kind, {}) | {key: value for key in USES[kind] if (value := state.query.get(key).strip())}
    if kind in ("cutoff", "allocate") and kind not in written:
        return ChosenUse(kind, written)
    try:
        uses = read_question(truth, state.dataset.facts, **use_keywords(truth, written)).uses
    except InputError as error:
        # The command line writes edges after the group's name, which this field does not take.
        return ChosenUse(kind, written, problem=explained(error).replace(f"such as {written.get('by')}=", "such as "))
    return ChosenUse(kind, written, uses)


def used(state: ViewState) -> UseAnswer:
    return state.cached(UseAnswer, asked(state), read_use(state).uses)


def use_name(state: ViewState) -> str:
    """Such as 'rate per all records, cutoff 0.1'. Empty for plain counts."""
    chosen = read_use(state)
    uses, said = chosen.uses, []
    if per := uses.per:
        types = some_of(state.run.truth.types, per.types) if per.types else "all records"
        said.append(f"rate per {per.fact.name if per.fact else types}")
    if uses.cutoff is not None:
        said.append(f"cutoff {uses.cutoff:,.12g}")
    if uses.allocate is not None:
        said.append(f"sharing out {uses.allocate:,.15g}")
    if uses.by:
        said.append(f"by {chosen.written['by']}")
        if uses.by.edges:
            said.append(f"split at {listed([f'{edge:,.12g}' for edge in uses.by.edges])}")
    return ", ".join(said)


def _divisors(state: ViewState, chosen: str) -> dict[str, str]:
    truth, facts = state.run.truth, state.dataset.facts.columns.values()
    commonest = np.argsort(-state.cached(_type_totals, truth), kind="stable")[:_TYPES_OFFERED]
    options = {"all": "all records"} | {escaped(fact.name): fact.name for fact in facts if fact.numeric}
    for at in commonest.tolist():
        options.setdefault(escaped(truth.types.labels[at]), truth.types.names[at])
    # An address may name several types, or one that the list leaves out.
    return (
        options | {chosen: ", ".join(listed_labels(truth.types, chosen))} if chosen not in ("", *options) else options
    )


def _type_totals(truth: GroundTruth) -> Array:
    return np.asarray(truth.counts.sum(axis=0, dtype=float))


def _group_fields(state: ViewState, by: str) -> list[Component]:
    truth, facts = state.run.truth, state.dataset.facts.columns
    options = {"size": "Size"}
    if len(truth.types) > 1:
        options["type"] = capital(truth.types.noun)
    options |= {name: name for name in (*facts, by) if name not in options}
    fields = [parts.select("by", "By", options.items(), "size", clears=["edges"])]
    if by == "size" or (by in facts and facts[by].numeric):
        fields.append(parts.text_field("edges", "Split at", "", "such as 100,1000"))
    return fields


def _fields(state: ViewState, chosen: ChosenUse) -> list[Component]:
    per = chosen.written.get("per", "")
    if chosen.kind == "rate":
        return [parts.select("per", "Per", _divisors(state, per).items(), "all")]
    if chosen.kind == "cutoff":
        rates = [(key, f"Rate per {name}") for key, name in _divisors(state, per).items()]
        return [
            parts.select("per", "On", [("", "The count"), *rates], ""),
            parts.text_field("cutoff", "At or above", "", f"such as {'0.1' if per else '5,000'}"),
        ]
    if chosen.kind == "allocate":
        return [parts.text_field("allocate", "Amount", "", "such as 1,000,000")]
    return _group_fields(state, chosen.written["by"]) if chosen.kind == "by" else []


@panel()
def use_picker(state: ViewState) -> list[Component]:
    chosen = read_use(state)
    problem = [parts.problem(chosen.problem)] if chosen.problem else []
    return [parts.select("use", "Used for", _TITLES.items(), "count"), *_fields(state, chosen), *problem]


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
