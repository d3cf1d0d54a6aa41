"""Reading a ground truth, and then any number of submissions against it."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from visualizer.errors import InputError
from visualizer.metric.counts import Submission
from visualizer.metric.periods import GRAINS
from visualizer.reading.aligning import build_submission, build_truth
from visualizer.reading.codebook import read_codebook
from visualizer.reading.counting import Plan, count_table
from visualizer.reading.formats import Data, Location, open_table, sources_of
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.sources import TABLE_SUFFIXES, Source
from visualizer.reading.tally import Tally, merge_tallies
from visualizer.wording import listed

if TYPE_CHECKING:
    import pandas as pd

    from visualizer.reading.boundaries import Boundaries

# Like the built-in map, so that a cluster can count the files instead.
Mapper = Callable[[Callable[[Source], Tally], Sequence[Source]], Iterable[Tally]]


class Loader:
    """A ground truth, with what is needed to read submissions the same way."""

    def __init__(self, truth: Data, options: DataOptions, mapper: Mapper = map) -> None:
        self.options = options
        self._mapper = mapper
        plan = Plan(options)
        if options.point and self.boundaries:
            from visualizer.reading.points import PointLocator

            plan = replace(plan, locate=PointLocator(self.boundaries, options))
        kind = options.type[0] if options.type else None
        codebook = read_codebook(options.codebook, options.region, kind) if options.codebook else None
        tally = self._tally(truth, "the ground truth", plan)
        self.layout = tally.layout
        self.truth = build_truth(tally, codebook)
        grain = self.truth.periods.noun
        self._plan = replace(plan, like=tally.layout, grain=grain if grain in GRAINS else None)

    @cached_property
    def boundaries(self) -> "Boundaries | None":
        if not self.options.boundaries:
            return None
        from visualizer.reading.boundaries import read_boundaries

        return read_boundaries(self.options.boundaries, self.options.crs)

    def submission(self, data: Data, name: str | None = None) -> Submission:
        tally = self._tally(data, "the submission", self._plan)
        count = self.options.count
        if count and count != NONE and "long counts" not in (tally.layout.shape, self.layout.shape):
            raise InputError(
                f"{tally.name}: neither it nor {self.truth.name} has a {count!r} column. Add it, or change --count."
            )
        return build_submission(name or short_name(data), tally, self.truth)

    def submissions(self, items: Sequence[Data]) -> list[Submission]:
        names: list[str] = []
        for data in items:
            names.append(unused_name(short_name(data), names))
        return [self.submission(data, name) for data, name in zip(items, names, strict=True)]

    def _tally(self, data: Data, role: str, plan: Plan) -> Tally:
        if _is_frame(data):
            from visualizer.reading.typed_table import frame_table

            tally = count_table(frame_table(role, cast("pd.DataFrame", data)), plan)
        else:
            locations = cast(Location | Sequence[Location], data)
            sources = sources_of(locations)
            parts = self._mapper(partial(_count_source, plan), sources)
            whole = (
                os.fspath(locations)
                if isinstance(locations, str | os.PathLike)
                else listed([s.name for s in sources], 2)
            )
            tally = next(iter(parts)) if len(sources) == 1 else merge_tallies(whole, parts)
        if not tally.counts.size:
            reasons = listed(list(tally.left_out)) or "of totals"
            raise InputError(f"{tally.name}: it has only rows {reasons}. Check --region, --time and --crs.")
        return tally


def _count_source(plan: Plan, source: Source) -> Tally:
    return count_table(open_table(source, plan.options), plan)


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


def unused_name(name: str, taken: Sequence[str]) -> str:
    candidates = [name, *(f"{name} ({number})" for number in range(2, len(taken) + 2))]
    return next(candidate for candidate in candidates if candidate not in taken)
