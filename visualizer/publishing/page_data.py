"""The numbers, names and shapes in a public page. assets/types/public.d.ts describes them."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from visualizer.figures import theme
from visualizer.figures.map_scene import packed_scene
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis, natural_order
from visualizer.model.periods import short_names
from visualizer.publishing import page_words
from visualizer.publishing.page_sums import MEASURED, spans_of, with_sums
from visualizer.publishing.release import Release

_MOST_SLICES = 8
_REST_COLOUR = "#d5dbe1"


def _axis(axis: Axis, names: Sequence[str]) -> theme.Spec:
    return {"noun": axis.noun, "labels": axis.labels, "names": names}


def _by_type(numbers: Array) -> list[str]:
    """A text for each type, since its numbers are alike. It packs to about two thirds of what a list would.

    A number is its 64s in digits, if it has any, and then one sign from '?' to '~' for the remainder.
    """
    coded, each = pa.array(numbers.transpose(2, 0, 1).ravel()).dictionary_encode(), numbers[:, :, 0].size
    signs = pa.array(f"{number // 64 or ''}{chr(ord('?') + number % 64)}" for number in coded.dictionary.to_pylist())
    tables = pa.ListArray.from_arrays(range(0, numbers.size + 1, each), signs.take(coded.indices))
    return list(pc.binary_join(tables, "").to_pylist())


def _numbers(release: Release) -> theme.Spec:
    spans, periods = spans_of(release.periods, release.plan.weeks), release.periods
    (counts, low, high), origins = with_sums(release, spans)
    longer = [span for span in spans if span.last > span.first]
    sum_of = list(range(len(periods)))
    for at, span in enumerate(longer, len(periods)):
        sum_of[span.first : span.last + 1] = [at] * (span.last + 1 - span.first)
    # A series' readers come for its news. Otherwise the year is the number that is known best.
    latest = len(periods) - 1
    is_news = release.plan.every and origins[-1, latest, -1] == MEASURED
    return {
        "times": {
            "labels": [*periods.labels, *(span.label for span in longer)],
            "names": [*periods.names, *(span.name for span in longer)],
        },
        "sumOf": sum_of,
        "opening": latest if is_news else sum_of[latest],
        "numbers": [_by_type(numbers) for numbers in (counts, low, high - low, origins)],
    }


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
        "mapNames": release.atlas.map_names,
        "everywhere": f"All {release.plan.regions.members.nouns}",
        **_numbers(release),
        "shapes": packed_scene(regions, release.atlas) if has_map else None,
        "mapFootnote": page_words.map_footnote(release),
        "colours": {"slices": theme.CATEGORY_COLOURS[:_MOST_SLICES], "rest": _REST_COLOUR, "scale": theme.SCORE_SCALE},
    }
