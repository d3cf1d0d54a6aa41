"""Every number that a public page can show: the counts, and their sums over regions, types and years."""

from collections.abc import Callable
from datetime import timedelta
from itertools import groupby
from typing import NamedTuple

import numpy as np

from visualizer.mechanisms.ranges import Estimates
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis
from visualizer.model.periods import coarsen, days_of, grain_of, period_name
from visualizer.model.weeks import Weeks
from visualizer.publishing.release import Release

MEASURED, PARTLY_MODELLED, MODELLED = range(3)
_DAY = timedelta(days=1)
_QUARTERS_OF_A_FISCAL_YEAR = 4


class Span(NamedTuple):
    """A run of periods, from `first` to `last`."""

    label: str
    name: str
    first: int
    last: int


def spans_of(periods: Axis, weeks: Weeks) -> list[Span]:
    """The years, or all the periods as one if they are not parts of years."""
    years = [coarsen(label, "year") or "" for label in periods.labels]
    if not all(years) or tuple(years) == periods.labels:
        ends = periods.labels[0], periods.labels[-1]
        return [Span("..".join(ends), f"{periods.names[0]} to {periods.names[-1]}", 0, len(periods) - 1)]
    runs = [(year, list(run)) for year, run in groupby(range(len(periods)), years.__getitem__)]
    return [
        Span(year, _year_name(year, [periods.labels[at] for at in run], weeks), run[0], run[-1]) for year, run in runs
    ]


def _year_name(year: str, labels: list[str], weeks: Weeks) -> str:
    """'2020', or '2020, January to June'."""
    first, last = labels[0], labels[-1]
    if (start := days_of(first, weeks)) and (end := days_of(last, weeks)):
        beside = (coarsen(str(day), grain_of(first) or "", weeks) or "" for day in (start[0] - _DAY, end[1] + _DAY))
        is_whole = all(coarsen(label, "year") != year for label in beside)
    else:
        is_whole = len(labels) == _QUARTERS_OF_A_FISCAL_YEAR
    ends = (period_name(label).removesuffix(f" {year}") for label in (first, last))
    return year if is_whole else f"{year}, {' to '.join(ends)}"


def with_sums(release: Release, spans: list[Span]) -> tuple[Estimates, Array]:
    """The estimates, and how each came about: `MEASURED`, `PARTLY_MODELLED` or `MODELLED`.

    After the regions comes their sum, after the types theirs, and after the periods each span of several periods.
    """
    each_period = np.arange(len(release.periods))
    firsts, lasts = np.array([(span.first, span.last) for span in spans]).T
    kept = np.append(each_period, len(each_period) + np.flatnonzero(lasts > firsts))

    def joined(part: Callable[[Array, Array, bool, bool], Array]) -> Array:
        runs = (each_period, each_period), (firsts, lasts)
        blocks = [
            [[part(run[0], run[1], regions, types) for types in (False, True)] for run in runs]
            for regions in (False, True)
        ]
        return np.asarray(np.block(blocks)[:, :, kept])

    def estimates(firsts: Array, _: Array, regions: bool, types: bool) -> Array:
        return np.stack(release.sums(firsts.tolist(), sum_regions=regions, sum_types=types))

    def origins(firsts: Array, lasts: Array, regions: bool, types: bool) -> Array:
        measured = release.measurements[-1]
        fits = measured.starts[:, firsts] & measured.ends[:, lasts]
        if not types and fits.shape[2] < len(release.types):
            fits = np.zeros((*fits.shape[:2], len(release.types)), bool)
        axes = tuple(axis for axis, summed in ((0, regions), (2, types)) if summed)
        every, some = fits.all(axes, keepdims=True), fits.any(axes, keepdims=True)
        return np.select([every, some], [MEASURED, PARTLY_MODELLED], MODELLED)[None]

    return Estimates(*joined(estimates)), joined(origins)[0]
