"""The Plan page's chosen option: its areas and types, the labels that were held back, and its simulated run."""

from dataclasses import replace
from typing import Any

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.widget_data import Cell, MapData
from visualizer.app.core.panels import action
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import plan_questions
from visualizer.app.pages.benchmark_maps import IDEAS
from visualizer.errors import InputError
from visualizer.figures.merged_areas import merged_areas_spec
from visualizer.model.grouping import group_labels
from visualizer.model.periods import span_name
from visualizer.planning import label_words, words
from visualizer.planning.counts_words import count_sentences
from visualizer.planning.privacy_words import epsilon_sentence
from visualizer.planning.result import Planning
from visualizer.planning.search import Option
from visualizer.wording import amount, capital, listed, quoted
from visualizer.workspace.dataset import Simulation
from visualizer.workspace.planner import FinishedSearch

_HELD_BACK, _ROWS_SHOWN = "Held back", 200


def planning_of(state: ViewState, found: FinishedSearch) -> Planning:
    return replace(found.planning, goal=plan_questions.goal(state))


def chosen(state: ViewState, planning: Planning) -> Option:
    """An option that this search does not have gives way to the recommended one."""
    return planning.search.option(state.query.get("option")) or planning.chosen


def current(state: ViewState) -> FinishedSearch:
    found = state.workspace.planner.result
    if found is None or not found.is_of(state.opened):
        raise InputError("There are no options for the open data yet. Press Find the options on the Plan page.")
    return found


def cards(state: ViewState, found: FinishedSearch, planning: Planning, option: Option) -> list[Component]:
    drawn = [_areas_map(found, option)] if option.level.areas and found.seen.atlas.drawn else []
    lists = [
        *_groups("Merged areas", words.merging_sentence(option.level), option.level.areas),
        *_groups("Grouped types", words.grouping_sentence(option.level), option.level.type_groups),
    ]
    return [
        html.Div([_about(planning, option), _held_back(found, planning, option)], className="columns"),
        *([html.Div([*drawn, *lists], className="columns merged")] if drawn or lists else []),
    ]


def _about(planning: Planning, option: Option) -> Component:
    own = option is not planning.chosen
    title = "Your choice" if own else "The recommended option" if planning.recommended else "The nearest option"
    ways = [parts.action("Open a simulated run in Explore", "simulate-option", option.key, "button primary")]
    if own:
        back = "Back to the recommended one" if planning.recommended else "Back to the nearest one"
        ways.append(parts.setter(back, {"option": None}, "button"))
    how = f"How {option.mechanism} works: {IDEAS[option.mechanism]}"
    search = planning.search
    said = [
        words.option_sentence(option, planning.goal, search.every),
        how,
        *count_sentences(search, option),
        epsilon_sentence(option.epsilon, search.every),
    ]
    cautions = [html.P(text, className="caution") for text in words.caveats(search, option)]
    content = [html.H2(title), *map(html.P, said), *cautions, html.Div(ways, className="ways")]
    return html.Section(content, className="card option")


def _areas_map(found: FinishedSearch, option: Option) -> Component:
    regions, atlas = found.seen.truth.regions, found.seen.atlas
    areas = group_labels(regions, dict(option.grouping.regions))
    undrawn = f"Not on the map: {listed(atlas.without_shape)}." if atlas.without_shape else ""
    data: MapData = {
        "title": "Map of the merged areas",
        "note": "Neighbours that share a colour, other than grey, are published as one.",
        "footnote": undrawn or ("Approximate borders." if atlas.approximate else ""),
        "figure": merged_areas_spec(regions, areas, atlas, f"/plan-shapes/{found.seen.map_id}.json"),
        "path": None,
        "picked": [],
    }
    return parts.map_card(data)


def _groups(title: str, note: str, groups: dict[str, tuple[str, ...]]) -> list[Component]:
    rows = [[name, ", ".join(members)] for name, members in groups.items()]
    return [parts.card(title, note, parts.table(title, ["Published as", "Made of"], rows, 2))] if rows else []


@action
def simulate_option(state: ViewState, key: Any) -> str:
    found = current(state)
    if (option := found.search.option(str(key))) is None:
        raise InputError("That option is from an earlier search. Choose one of those on the page now.")
    periods = found.seen.truth.periods.labels
    about = f"It has {words.level_name(option.level)}, for {span_name(periods[0], periods[-1])}."
    simulation = Simulation(found.simulated(option), about)
    state.workspace.change(lambda dataset: dataset.with_simulation(option.key, simulation))
    kept = {"option": option.key} if state.query.get("option") else {}
    return state.address("/", simulated=option.key, **kept)


def _held_back(found: FinishedSearch, planning: Planning, option: Option) -> Component:
    search, held = planning.search, planning.held_back
    sentences = label_words.held_back_sentences(search, option.level, most=0)
    content: list[Component] = [html.H2(_HELD_BACK if sentences else "Nothing is held back")]
    content += map(
        html.P,
        [label_words.data_sentence(public=True) if held.public else label_words.rule_sentence(search), *sentences],
    )
    if held.labels:
        content += _held_back_table(planning)
    ways = [parts.action("Add the names", "include-label", held.names_column)] if held.names_column else []
    if added := found.answers.said.include:
        content.append(html.P(f"You added {listed([quoted(text.partition('=')[2] or text) for text in added], 8)}."))
        ways.append(parts.action("Take back what I added", "include-label", None))
    content += [html.Div(ways, className="ways")] if ways else []
    content += [html.P(text, className="caution") for text in planning.warnings]
    return html.Section(content, className="card held-back")


def _held_back_table(planning: Planning) -> list[Component]:
    labels, nouns = planning.held_back.labels, {"region": planning.search.truth.regions.noun}
    with_people = labels[0].people is not None
    rows: list[list[Cell]] = [
        [
            rare.label if rare.name == rare.label else f"{rare.label} ({rare.name})",
            capital(nouns.get(rare.kind, rare.kind)),
            amount(rare.records if rare.people is None else rare.people),
            parts.cell_action("Add", "include-label", f"{rare.kind}={rare.label}"),
        ]
        for rare in sorted(labels, key=lambda rare: -rare.records)[:_ROWS_SHOWN]
    ]
    shown = f" These are the {_ROWS_SHOWN} with the most records." if len(labels) > _ROWS_SHOWN else ""
    return [
        parts.table(_HELD_BACK, ["Label", "Kind", "People" if with_people else "Records", "To the plan"], rows, 2),
        parts.note(f"Add a label only if anyone may know that it occurs. The search then runs again.{shown}"),
    ]
