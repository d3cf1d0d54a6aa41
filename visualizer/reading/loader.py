"""Reading a ground truth, and then any number of submissions against it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from visualizer.cluster import cluster_map
from visualizer.errors import InputError
from visualizer.model.counts import GroundTruth, Submission
from visualizer.model.periods import GRAINS
from visualizer.reading.codebook import read_codebook
from visualizer.reading.counts.aligning import build_submission, build_truth
from visualizer.reading.counts.counting import CountingRules, count_table
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.tally import Tally, merge_tallies
from visualizer.reading.counts.where import KeptRows
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.formats import Data, Location, open_table, sources_of
from visualizer.reading.tables.sources import TABLE_SUFFIXES, Source
from visualizer.reading.tables.table import InputTable
from visualizer.wording import listed

if TYPE_CHECKING:
    import pandas as pd

    from visualizer.reading.geo.boundaries import Boundaries


@dataclass(frozen=True, eq=False)
class Loader:
    """A ground truth, with what is needed to read submissions the same way.

    With a `scheduler`, data in several files is counted on that Dask cluster.
    """

    truth: GroundTruth
    options: DataOptions
    layout: Layout | None = None
    boundaries: "Boundaries | None" = None
    scheduler: str | None = None

    @classmethod
    def read(cls, truth: Data, options: DataOptions, scheduler: str | None = None) -> "Loader":
        boundaries = None
        if options.point and options.boundaries:
            from visualizer.reading.geo.boundaries import read_boundaries

            boundaries = read_boundaries(options.boundaries, options.crs)
        kind = options.type[0] if options.type else None
        codebook = read_codebook(options.codebook, options.region, kind) if options.codebook else None
        tally = _tally(truth, "the ground truth", _counting_rules(options, boundaries), scheduler)
        return cls(build_truth(tally, codebook), options, tally.layout, boundaries, scheduler)

    def submission(self, data: Data, name: str | None = None) -> Submission:
        grain = self.truth.periods.noun if self.truth.periods.noun in GRAINS else None
        rules = replace(_counting_rules(self.options, self.boundaries), like=self.layout, grain=grain)
        tally = _tally(data, "the submission", rules, self.scheduler)
        count = self.options.count
        if (
            count
            and count != NONE
            and not any(side and side.shape == "long counts" for side in (tally.layout, self.layout))
        ):
            raise InputError(
                f"{tally.name}: neither it nor {self.truth.name} has a {count!r} column. Add it, or change --count."
            )
        return build_submission(name or short_name(data), tally, self.truth)


def _counting_rules(options: DataOptions, boundaries: "Boundaries | None") -> CountingRules:
    if boundaries is None:
        return CountingRules(options)
    from visualizer.reading.geo.points import PointLocator

    return CountingRules(options, locate=PointLocator(boundaries, options))


def _tally(data: Data, role: str, rules: CountingRules, scheduler: str | None) -> Tally:
    if _is_frame(data):
        from visualizer.reading.tables.typed_table import frame_table

        tally = _count(frame_table(role, cast("pd.DataFrame", data)), rules)
    else:
        locations = cast(Location | Sequence[Location], data)
        sources = sources_of(locations)
        counting = partial(_count_source, rules)
        if scheduler and len(sources) > 1:
            # The workers read the files themselves, and have other working folders.
            parts = cluster_map(
                scheduler, counting, [replace(source, path=source.path.absolute()) for source in sources]
            )
        else:
            parts = map(counting, sources)
        whole = (
            os.fspath(locations) if isinstance(locations, str | os.PathLike) else listed([s.name for s in sources], 2)
        )
        tally = next(iter(parts)) if len(sources) == 1 else merge_tallies(whole, parts)
    if not tally.counts.size:
        reasons = listed(list(tally.left_out)) or "of totals"
        raise InputError(f"{tally.name}: it has only rows {reasons}. Check --region, --time and --crs.")
    return tally


def _count_source(rules: CountingRules, source: Source) -> Tally:
    return _count(open_table(source, rules.options), rules)


def _count(table: InputTable, rules: CountingRules) -> Tally:
    kept = KeptRows(table)
    return replace(count_table(kept, rules), rows=kept.rows)


def _is_frame(data: object) -> bool:
    return hasattr(data, "columns") and hasattr(data, "reset_index")


def short_name(data: Data) -> str:
    """'lap' for submissions/lap.csv.gz."""
    if not isinstance(data, str | os.PathLike):
        return "submission"
    path = Path(os.path.abspath(data))  # noqa: PTH100 - resolve() would give a link its target's name
    while path.suffix.lower() in (*TABLE_SUFFIXES, ".zip", ".txt"):
        path = path.with_suffix("")
    return path.name


def by_name(submissions: Sequence[Data]) -> dict[str, Data]:
    """Each submission under its file's name, numbered where two share one."""
    named: dict[str, Data] = {}
    for data in submissions:
        named[unused_name(short_name(data), list(named))] = data
    return named


def unused_name(name: str, taken: Sequence[str]) -> str:
    candidates = [name, *(f"{name} ({number})" for number in range(2, len(taken) + 2))]
    return next(candidate for candidate in candidates if candidate not in taken)
