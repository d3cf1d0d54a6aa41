"""What the counts are used for: as read from the URL, and the one control that chooses it."""

from dataclasses import dataclass

import numpy as np
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.panels import explained, panel
from visualizer.app.core.question_keys import USES, escaped, listed_labels, use_keywords
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.counts_address import asked
from visualizer.errors import InputError
from visualizer.library.asking import read_question
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth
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
