"""How the URL writes a question on Counts. assets/counts.js writes the same lists.

`types` and `regions` are labels with commas between them. `a~b` is every label from a to b, which keeps a drag over
thousands of regions short, and `*` is all of them. A backslash takes the meaning from any of these signs.
`from` and `to` are periods.

`use` says what the counts are for, and `USES` has the keys that each use reads. `per` is "all", a fact, or a list of
types. `saved` holds the questions for the report: each is a query string of these keys, with `|` between them.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any
from urllib.parse import parse_qsl

from visualizer.app.core.spellings import without_thousands
from visualizer.app.core.view_state import ViewState
from visualizer.errors import InputError
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.wording import quoted

QUESTION_KEYS = ("types", "from", "to", "regions")
VIEW_KEYS = ("view", "grain", "level")
EVERY = "*"
USES = {"count": (), "rate": ("per",), "cutoff": ("cutoff", "per"), "allocate": ("allocate",), "by": ("by", "edges")}
SAVED = "saved"
BETWEEN_SAVED = "|"

_SHORTEST_RUN = 4
_LABEL = r"((?:\\.|[^\\,~])+)"
_ITEM = re.compile(f"{_LABEL}(?:~{_LABEL})?", re.DOTALL)


def question_keys(
    truth: GroundTruth, types: Iterable[int] = (), periods: tuple[int, int] | None = None, regions: Iterable[int] = ()
) -> dict[str, str | None]:
    """The changes to the URL that ask this question. `types` is never left out, or Explore's region would join it."""
    first, last = (truth.periods.labels[at] for at in periods) if periods and len(truth.periods) > 1 else (None, None)
    return {
        "types": written_list(truth.types, types) or EVERY,
        "from": first,
        "to": last,
        "regions": written_list(truth.regions, regions) or None,
    }


def escaped(label: str) -> str:
    return re.sub(r"[\\,~*]", r"\\\g<0>", label)


def written_run(first: str, last: str) -> str:
    return escaped(first) if first == last else f"{escaped(first)}~{escaped(last)}"


def written_list(axis: Axis, positions: Iterable[int]) -> str:
    items: list[str] = []
    for _, pairs in groupby(enumerate(sorted(positions)), lambda pair: pair[1] - pair[0]):
        run = [axis.labels[at] for _, at in pairs]
        items += [written_run(run[0], run[-1])] if len(run) >= _SHORTEST_RUN else map(escaped, run)
    return ",".join(items)


def listed_runs(written: str) -> list[tuple[str, str]]:
    """The first and the last label of each item. They are the same for a single label."""
    items = [] if written == EVERY else _ITEM.findall(written)
    return [(_unescaped(first), _unescaped(last or first)) for first, last in items]


def view_keys(state: ViewState) -> dict[str, str]:
    """A question is saved with these, since its labels mean something else in another view."""
    keys = {key: state.query.get(key) for key in VIEW_KEYS}
    return {key: value for key, value in keys.items() if value}


def saved_strings(state: ViewState) -> list[str]:
    return list(dict.fromkeys(filter(None, state.query.get(SAVED).split(BETWEEN_SAVED))))


def saved_in_this_view(state: ViewState, saved: str) -> bool:
    return {key: value for key, value in parse_qsl(saved) if key in VIEW_KEYS} == view_keys(state)


def saved_questions(state: ViewState) -> list[dict[str, Any]]:
    """The keywords of `query` for each question that was saved in this view. Those not asked for are left out."""
    return [query_keywords(state, saved) for saved in saved_strings(state) if saved_in_this_view(state, saved)]


def query_keywords(state: ViewState, saved: str) -> dict[str, Any]:
    keys, truth = dict(parse_qsl(saved)), state.run.truth
    keywords = {
        "types": listed_labels(truth.types, keys.get("types", "")),
        "regions": listed_labels(truth.regions, keys.get("regions", "")),
        "since": keys.get("from"),
        "until": keys.get("to"),
    }
    return {key: value for key, value in keywords.items() if value} | use_keywords(truth, keys)


def use_keywords(truth: GroundTruth, keys: Mapping[str, str]) -> dict[str, Any]:
    """The keywords of `query` for the keys of a use."""
    keywords: dict[str, Any] = {key: _number(keys[key]) for key in ("cutoff", "allocate") if key in keys}
    if "by" in keys:
        keywords["by"] = "=".join(keys[key] for key in ("by", "edges") if key in keys)
    if labels := listed_labels(truth.types, keys.get("per", "")):
        keywords["per"] = labels if len(labels) > 1 else labels[0]
    return keywords


def _number(typed: str) -> float:
    whole, point, decimals = typed.partition(".")
    try:
        number = float(without_thousands(whole) + point + decimals)
    except ValueError:
        raise InputError(f"{quoted(typed)} is not a number. Write one such as 5,000 or 0.1.") from None
    return int(number) if number.is_integer() else number


def listed_labels(axis: Axis, written: str) -> list[str]:
    """Labels that the axis lacks stay in, so that `query` refuses the question and does not answer another."""
    labels: list[str] = []
    for first, last in listed_runs(written):
        if first in axis.position and last in axis.position:
            low, high = sorted((axis.position[first], axis.position[last]))
            labels += axis.labels[low : high + 1]
        else:
            labels += [first, last]
    return list(dict.fromkeys(labels))


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text, flags=re.DOTALL)
