"""The Plan page's chosen option: its areas and types, its simulated run, its plan file and its release command."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.widget_data import MapData
from visualizer.app.core.downloads import Columns, csv_download
from visualizer.app.core.panels import action
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import plan_questions
from visualizer.app.pages.benchmark_maps import IDEAS
from visualizer.errors import InputError
from visualizer.figures.merged_areas import merged_areas_spec
from visualizer.model.grouping import group_labels
from visualizer.narrative import planning as words
from visualizer.narrative.plan_page import span_name, span_sentence
from visualizer.narrative.planning_privacy import epsilon_sentence
from visualizer.planning.search import Option
from visualizer.reading.plans.file import plan_text
from visualizer.reading.plans.plan import Plan
from visualizer.results.planning import Planning
from visualizer.wording import listed
from visualizer.workspace.dataset import Simulation
from visualizer.workspace.planner import Found
from visualizer.workspace.recipe import recipe_of
from visualizer.workspace.release_span import release_span
from visualizer.workspace.uploads import is_upload


def planning_of(state: ViewState, found: Found) -> Planning:
    return Planning(found.search, plan_questions.goal(state), found.public.loader, found.public.description.public_data)


def chosen(state: ViewState, planning: Planning) -> Option:
    """An option that this search does not have gives way to the recommended one."""
    return planning.search.option(state.query.get("option")) or planning.chosen


def _current(state: ViewState) -> Found:
    found = state.workspace.planner.found
    if found is None or not found.is_of(state.opened):
        raise InputError("There are no options for the open data yet. Press Find the options on the Plan page.")
    return found


def cards(state: ViewState, found: Found, planning: Planning, option: Option) -> list[Component]:
    drawn = [_areas_map(found, option)] if option.level.areas and found.public.atlas.drawn else []
    lists = [*_areas_list(option), *_types_list(option)]
    return [
        html.Div([_about(planning, option), _hand_back(found, _plan(found, planning, option))], className="columns"),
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
    said = [words.option_sentence(option, planning.goal), how, epsilon_sentence(option.epsilon)]
    cautions = [html.P(text, className="caution") for text in words.caveats(planning.search, option)]
    content = [html.H2(title), *map(html.P, said), *cautions, html.Div(ways, className="ways")]
    return html.Section(content, className="card option")


def _areas_map(found: Found, option: Option) -> Component:
    regions, atlas = found.public.truth.regions, found.public.atlas
    areas = group_labels(regions, dict(option.grouping.regions))
    undrawn = f"Not on the map: {listed(atlas.without_shape)}." if atlas.without_shape else ""
    data: MapData = {
        "title": "Map of the merged areas",
        "note": "Neighbours that share a colour, other than grey, are published as one.",
        "footnote": undrawn or ("Approximate borders." if atlas.approximate else ""),
        "figure": merged_areas_spec(regions, areas, atlas, f"/plan-shapes/{found.public.map_id}.json"),
        "path": None,
        "picked": [],
    }
    return parts.map_card(data)


def _groups(title: str, note: str, groups: dict[str, tuple[str, ...]]) -> list[Component]:
    rows = [[name, ", ".join(members)] for name, members in groups.items()]
    return [parts.card(title, note, parts.table(title, ["Published as", "Made of"], rows, 2))] if rows else []


def _areas_list(option: Option) -> list[Component]:
    return _groups("Merged areas", words.merging_sentence(option.level), option.level.areas)


def _types_list(option: Option) -> list[Component]:
    return _groups("Grouped types", words.grouping_sentence(option.level), option.level.type_groups)


def _plan(found: Found, planning: Planning, option: Option) -> Plan:
    plan = planning.plan(option)
    if not found.source.simulated:
        return plan
    # The sample was read from no file, and a release guesses no column. These are those of `sample_counts`.
    return replace(
        plan, reading=replace(plan.reading, region="region", time=("period",), type=("type",), count="count")
    )


def _folder(found: Found) -> Path | None:
    """Where the plan is to be saved: beside the ground truth, unless some file's place is not known."""
    description = found.source.description
    if description.truth is None or any(is_upload(path) for _, path in description.files()):
        return None
    return Path(description.truth).parent


def _hand_back(found: Found, plan: Plan) -> Component:
    source, folder = found.source, _folder(found)
    data = Path(source.origin.path).name if source.origin else f"{sample_counts.name}.csv"
    needed = [data, *(Path(path).name for path in (*plan.reading.files().values(), plan.public_data) if path)]
    saving = [f"Save the plan in {folder}." if folder else f"Save the plan in one folder with {listed(needed)}."]
    if not folder and (recipe := recipe_of(source.description, source.parameters)):
        saving += recipe.arrangements
    saving.append("To give the public page a heading, fill in the plan's title.")
    files = [parts.download_button(f"Download {words.PLAN_FILE}", words.PLAN_FILE)]
    if source.simulated:
        files.append(sample_counts.button(f"Download {data}"))
    span = release_span(plan, source.truth.periods.labels[-1])
    running = span_sentence(span.since, span.until, span.passed_over, at_hand=span.at_hand) if span else ""
    copy = html.Button("Copy", className="button", type="button", **parts.data(copy="release-command"))
    steps = [
        [html.P(" ".join(saving)), html.Div(files, className="ways")],
        [
            html.Div(
                [html.P("Run this in that folder. It needs OpenDP, and says how to install it."), copy],
                className="spread",
            ),
            html.Pre(
                words.release_command(data, (span.since, span.until) if span else None),
                id="release-command",
                tabIndex=0,
            ),
            html.P(running, className="note" if not span or span.at_hand else "caution"),
        ],
    ]
    note = f"The app never makes a real release. The command does, and each run of it spends ε {plan.epsilon:g} again."
    return parts.card("Make the release", note, html.Ol([html.Li(step) for step in steps], className="steps"))


def plan_file(state: ViewState) -> str:
    found = _current(state)
    planning = planning_of(state, found)
    return plan_text(_plan(found, planning, chosen(state, planning)), _folder(found))


@csv_download
def sample_counts(state: ViewState) -> Columns:
    """The sample as a file, so that its release command can be tried."""
    if not state.opened.simulated:
        raise InputError("Only the sample can be saved this way. Use your own file.")
    truth = state.opened.truth
    segment, kind = np.nonzero(truth.counts)
    return {
        "region": np.array(truth.regions.labels, dtype=object)[truth.region_of[segment]],
        "period": np.array(truth.periods.labels, dtype=object)[truth.period_of[segment]],
        "type": np.array(truth.types.labels, dtype=object)[kind],
        "count": truth.counts[segment, kind],
    }


@action
def simulate_option(state: ViewState, key: Any) -> str:
    found = _current(state)
    if (option := found.search.option(str(key))) is None:
        raise InputError("That option is from an earlier search. Choose one of those on the page now.")
    periods = found.public.truth.periods.labels
    about = f"It has {words.level_name(option.level)}, for {span_name(periods[0], periods[-1])}."
    simulation = Simulation(found.simulated(option), about)
    state.workspace.change(lambda dataset: dataset.with_simulation(option.key, simulation))
    kept = {"option": option.key} if state.query.get("option") else {}
    return state.address("/", simulated=option.key, **kept)
