"""The Plan page's card of labels that were held back, each with a button that adds it."""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.widget_data import Cell
from visualizer.planning import label_words as words
from visualizer.planning.result import Planning
from visualizer.planning.search import Option
from visualizer.wording import amount, capital, listed, quoted
from visualizer.workspace.planner import FinishedSearch

_TITLE, _ROWS_SHOWN = "Held back", 200


def card(found: FinishedSearch, planning: Planning, option: Option) -> Component:
    search, held = planning.search, planning.held_back
    sentences = words.held_back_sentences(search, option.level, most=0)
    content: list[Component] = [html.H2(_TITLE if sentences else "Nothing is held back")]
    content += map(
        html.P, [words.data_sentence(public=True) if held.public else words.rule_sentence(search), *sentences]
    )
    if held.labels:
        content += _table(planning)
    ways = [parts.action("Add the names", "include-label", held.names_column)] if held.names_column else []
    if added := found.answers.said.include:
        content.append(html.P(f"You added {listed([quoted(text.partition('=')[2] or text) for text in added], 8)}."))
        ways.append(parts.action("Take back what I added", "include-label", None))
    content += [html.Div(ways, className="ways")] if ways else []
    content += [html.P(text, className="caution") for text in planning.warnings]
    return html.Section(content, className="card held-back")


def _table(planning: Planning) -> list[Component]:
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
        parts.table(_TITLE, ["Label", "Kind", "People" if with_people else "Records", "To the plan"], rows, 2),
        parts.note(f"Add a label only if anyone may know that it occurs. The search then runs again.{shown}"),
    ]
