"""What a page is made of: a layout, panels and actions. docs/architecture.md tells how they are kept up to date."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.components.option_fields import in_page_words
from visualizer.app.core.covers import Covers, saying_when
from visualizer.app.core.view_state import ViewState
from visualizer.errors import InputError
from visualizer.workspace.subject import Subject

Action = Callable[[ViewState, Any], str | None]
Draw = Callable[[ViewState], Any]
Entry = TypeVar("Entry")
_BUG = "Slicewise could not draw this. The terminal has the details; reload the page to try again."


@dataclass(frozen=True)
class Page:
    """`layout` gives the page's cards, with a place for each of its panels. A `minor` page is quieter in the menu.

    A page has the switches of the view if it `needs_submission`, or else `follows_view` all the same.
    """

    path: str
    title: str
    layout: Callable[[ViewState], list[Component]]
    needs_submission: bool = True
    minor: bool = False
    follows_view: bool = False


@dataclass(frozen=True)
class Panel:
    """A part of a page that is drawn again whenever something that it read has changed. See `panel`."""

    name: str
    draw: Draw
    widget: str | None
    late: bool
    live: bool
    covers: Covers | None

    def subject(self, state: ViewState) -> Subject:
        """What the panel is about, once it has been drawn from `state`."""
        return state.subject(self.covers(state) if self.covers else None)

    def content(self, state: ViewState) -> Any:
        drawn = self.draw(state)
        return saying_when(drawn, self.subject(state).when) if self.covers else drawn

    def place(self, class_name: str = "") -> Component:
        """The empty place in a layout, which the browser fills."""
        body = html.Div(id=f"{self.name}-body", className="panel-body", **parts.data(widget=self.widget))
        marks = parts.data(panel=self.name, late="yes" if self.late else None)
        return html.Div(body, id=self.name, className=f"panel {class_name}", **marks)


PANELS: dict[str, Panel] = {}
ACTIONS: dict[str, Action] = {}


def panel(
    *, widget: str | None = None, late: bool = False, live: bool = False, covers: Covers | None = None
) -> Callable[[Draw], Panel]:
    """Make a function a panel. Its name, with hyphens, is the panel's id in the page.

    The function returns components or, for a `widget`, the data that the widget's script draws. A `late` panel is
    first asked for after the page has been painted. A `live` one is asked for again and again.
    `covers` says which periods its numbers are for: `chosen_period`, `all_periods`, or a function of its own.
    """

    def register(draw: Draw) -> Panel:
        name = hyphenated(draw)
        return registered(PANELS, name, Panel(name, draw, widget, late, live, covers))

    return register


def action(change: Action) -> Action:
    """Let controls call a function by its name, with hyphens. It changes the workspace, and may give a URL to go to."""
    return registered(ACTIONS, hyphenated(change), change)


def hyphenated(function: Callable[..., object]) -> str:
    return function.__name__.replace("_", "-")


def registered(register: dict[str, Entry], name: str, entry: Entry) -> Entry:
    if name in register:
        raise ValueError(f"The name {name} is taken. Each panel, action and download needs a name of its own.")
    register[name] = entry
    return entry


def explained(error: Exception) -> str:
    if isinstance(error, InputError):
        return in_page_words(error.marked)
    logging.getLogger("slicewise").error("A page failed", exc_info=error)
    return _BUG
