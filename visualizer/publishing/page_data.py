"""The numbers, names and shapes in a public page. assets/types/public.d.ts describes them."""

from collections.abc import Sequence

import numpy as np

from visualizer.figures import theme
from visualizer.figures.map_scene import packed_scene
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis, natural_order
from visualizer.model.periods import short_names
from visualizer.publishing import page_words
from visualizer.publishing.release import Release

_MOST_SLICES = 8
_REST_COLOUR = "#d5dbe1"


def _axis(axis: Axis, names: Sequence[str]) -> theme.Spec:
    return {"noun": axis.noun, "labels": axis.labels, "names": names}


def _by_type(cells: Array, totals: Array) -> list[list[int]]:
    """One type's numbers are alike, so side by side they pack smaller."""
    return [table.astype(np.int64).ravel().tolist() for table in (*np.moveaxis(cells, 2, 0), totals)]


def page_data(release: Release) -> theme.Spec:
    regions, periods, types = release.regions, release.periods, release.types
    names = page_words.distinct_names(regions)
    members = page_words.members_by_group(release.plan.regions)
    # A resident knows their own neighborhood's name, and not that of the area that it was merged into.
    named = list(zip(regions.labels, names, strict=True))
    places = [(label, own) for label, name in named for own in members.get(label, [name])]
    has_map = len(regions) > 1 and bool(release.atlas.drawn)
    return {
        "regions": _axis(regions, names),
        "periods": _axis(periods, periods.names),
        "types": _axis(types, page_words.distinct_names(types)),
        "shortPeriods": short_names(periods.labels) if periods.noun != "period" else periods.names,
        "members": [members.get(label, []) for label in regions.labels],
        "places": sorted(places, key=lambda place: natural_order(place[1])),
        "areas": [(label, name) for label, name in named if name not in members.get(label, [name])],
        "findNoun": release.plan.regions.noun,
        "counts": _by_type(release.counts, release.totals),
        "margins": _by_type(release.margins, release.total_margins),
        "shapes": packed_scene(regions, release.atlas) if has_map else None,
        "mapFootnote": page_words.map_footnote(release),
        "colours": {"slices": theme.CATEGORY_COLOURS[:_MOST_SLICES], "rest": _REST_COLOUR, "scale": theme.SCORE_SCALE},
    }
