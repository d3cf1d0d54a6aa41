"""Which periods a card covers. It declares that once, and its note, its pictures and its files' names all say so."""

from collections.abc import Callable
from typing import Any

from dash import html

from visualizer.app.components import parts
from visualizer.app.core.view_state import ViewState

Covers = Callable[[ViewState], range]


def all_periods(state: ViewState) -> range:
    """For a card that stays the same whichever period is chosen."""
    return range(len(state.truth.periods))


def chosen_period(state: ViewState) -> range:
    """For a card that follows the chosen period.

    With one period the URL's is not read, so that a click which sets it does not draw the panel again.
    """
    if len(state.truth.periods) == 1 or state.period is None:
        return all_periods(state)
    return range(state.period, state.period + 1)


def saying_when(content: Any, when: str) -> Any:
    """A panel's content, with `when` at the start of the note under its heading. A map has that note in its data."""
    if not when:
        return content
    if isinstance(content, dict):
        return content | {"note": f"{when}. {content['note']}".strip()} if "note" in content else content
    under = next((at + 1 for at, item in enumerate(content) if isinstance(item, html.H2)), None)
    if under is None:
        return content
    said: list[Any] = [html.Span(f"{when}.", className="when")]
    rest = content[under:]
    if rest and getattr(rest[0], "className", "") == "note":
        words, rest = rest[0].children, rest[1:]
        said += [" ", *(words if isinstance(words, list) else [words])]
    return [*content[:under], parts.note(said), *rest]
