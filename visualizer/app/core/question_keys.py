"""How the URL writes a question on Counts. assets/counts.js writes the same lists.

`types` and `regions` are labels with commas between them. `a~b` is every label from a to b, which keeps a drag over
thousands of regions short, and `*` is all of them. A backslash takes the meaning from any of these signs.
`from` and `to` are periods.
"""

import re
from collections.abc import Iterable
from itertools import groupby

from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth

QUESTION_KEYS = ("types", "from", "to", "regions")
EVERY = "*"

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


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text, flags=re.DOTALL)
