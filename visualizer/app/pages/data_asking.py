"""The Data page's bar at the foot of the form: whether the files are open, or the question that holds them up."""

import json

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.option_fields import FIELDS, in_page_words
from visualizer.app.core.panels import panel
from visualizer.app.core.view_state import ViewState
from visualizer.questions import Choice, Question
from visualizer.reading.options import NONE
from visualizer.wording import capital
from visualizer.workspace.roles import TruthColumns


@panel()
def open_state(state: ViewState) -> list[Component]:
    """The Open button shows only while this has something to say, and no question to ask."""
    description, is_open = state.workspace.description, state.opened.description
    if description.truth is None and is_open.truth is None:
        return []
    if description == is_open:
        return [html.P("These files and choices are open.", className="zero")]
    # The first rows raise some questions. Others, such as those about sums, come from opening the whole file.
    question = state.workspace.question or (TruthColumns(description).seen.question if description.truth else None)
    asked = [_question(question)] if question else []
    if is_open.truth is None:
        return [*asked, html.P("Your files are not open yet.", className="unopened")]
    discard = parts.action("Discard the changes", "discard-changes", None, "link")
    return [*asked, html.P(["The files are not open yet with your changes. ", discard], className="unopened")]


def _question(question: Question) -> Component:
    answers = html.Div([_answer(choice) for choice in question.choices], className="answers")
    asked = html.P(in_page_words(question.asked), role="alert")
    return html.Div([html.H3("A question before the files can open"), asked, answers], className="open-question")


def _answer(choice: Choice) -> Component:
    setting, meaning = in_page_words(choice.marked), capital(in_page_words(choice.meaning))
    # A column is known by its name, and what it means is a few of its values.
    names_column = all(FIELDS[name].control == "role" and value != NONE for name, value in choice.options.items())
    title, detail = (setting, meaning) if names_column else (meaning, f"Sets {setting}")
    call = parts.data(act=json.dumps(["answer-question", dict(choice.options)]))
    return html.Button([title, html.Span(detail, className="zero")], className="button", type="button", **call)
