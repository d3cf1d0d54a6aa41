"""The look of a segment's pies: their colours and their traces."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from visualizer.figures import theme
from visualizer.figures.theme import Spec
from visualizer.findings.segment import Pie
from visualizer.model.arrays import Array
from visualizer.wording import amount, percent

PIE_TRACE: Spec = {
    "type": "pie",
    "sort": False,
    "direction": "clockwise",
    "textinfo": "text",
    "textposition": "inside",
    "insidetextorientation": "horizontal",
    "hoverinfo": "text",
    "showlegend": False,
}
_HALO = ", ".join(["0 0 3px white"] * 6)
_HATCHING = {"fillmode": "overlay", "fgcolor": "white", "fgopacity": 0.8, "size": 6, "solidity": 0.65}
_OUTLINE = {"color": "white", "width": 1.5}
_ink_on = cache(theme.ink_on)


class PieColours:
    """A region's colours. A type that is ever a true slice there keeps one, which no other slice of its pies has."""

    def __init__(self, counts: Array, is_slice: Array) -> None:
        kinds = np.flatnonzero(is_slice.any(axis=0))
        largest_first = kinds[(-counts[:, kinds].sum(axis=0, dtype=float)).argsort(kind="stable")]
        self._slots: dict[int, int] = {kind: slot for slot, kind in enumerate(largest_first.tolist())}
        if len(kinds) <= len(theme.CATEGORY_COLOURS):
            return
        busy: list[set[int]] = [set() for _ in theme.CATEGORY_COLOURS]
        for kind, slot in list(self._slots.items()):
            rows = set(is_slice[:, kind].nonzero()[0].tolist())
            if slot >= len(busy):
                *_, slot = min([(len(taken & rows), len(taken), at) for at, taken in enumerate(busy)])
            busy[slot] |= rows
            self._slots[kind] = slot

    def of(self, pies: Sequence[Pie]) -> dict[int, str]:
        """The types of these pies in drawing order: true slices, then invented ones in colours that are free."""
        usual, size, true_slices = self._slots, len(theme.CATEGORY_COLOURS), pies[0].slices
        slots = {kind: usual[kind] for kind in usual if kind in true_slices}
        for pie in pies[1:]:
            invented = pie.slices.difference(slots)
            for kind in sorted(invented, key=lambda kind: (kind not in usual, -pie.counts[kind], kind)):
                taken = set(slots.values())
                free = (slot for slot in (usual.get(kind, 0), *range(size)) if slot not in taken)
                slots[kind] = next(free, len(slots) % size)
        return {kind: theme.CATEGORY_COLOURS[slot] for kind, slot in slots.items()}


def slice_looks() -> Spec:
    """What `pie_trace` dresses a slice in, for the report's script, which puts its own traces together."""
    inks = {colour: _ink_on(colour) for colour in theme.CATEGORY_COLOURS}
    return {"inks": inks, "hatched_ink": theme.INK, "halo": _HALO, "hatching": _HATCHING, "outline": _OUTLINE}


def slice_label(share: float, text: str, invented: bool) -> str:
    return f"{text}<br>invented" if invented and share >= 0.2 else text


def pie_trace(pie: Pie, true: Pie, percents: dict[int, str], colours: dict[int, str], names: Sequence[str]) -> Spec:
    """What this pie adds to PIE_TRACE. `names` are those of the record types."""
    kinds = [kind for kind in colours if kind in pie.slices]
    invented = [kind not in true.slices for kind in kinds]
    marker: Spec = {"colors": [colours[kind] for kind in kinds], "line": dict(_OUTLINE)}
    if any(invented):
        marker["pattern"] = {"shape": ["/" if hatched else "" for hatched in invented], **_HATCHING}
    texts, inks = [], []
    for kind, hatched in zip(kinds, invented, strict=True):
        texts.append(slice_label(pie.share_of_pie(kind), percents[kind], hatched))
        inks.append(theme.INK if hatched else _ink_on(colours[kind]))
    return {
        # Plotly adds up slices that share a label, and two types may share a name.
        "labels": [str(kind) for kind in kinds],
        "values": [pie.counts[kind] for kind in kinds],
        "text": texts,
        "textfont": {"color": inks, "shadow": [_HALO if hatched else "none" for hatched in invented]},
        "marker": marker,
        "hovertext": [
            f"<b>{theme.text(names[kind])}</b>{' (invented)' if hatched else ''}"
            f"<br>{percents[kind]} of the pie"
            f"<br>{percent(pie.share_of_records(kind))} of the records ({amount(pie.counts[kind])})"
            for kind, hatched in zip(kinds, invented, strict=True)
        ],
    }
