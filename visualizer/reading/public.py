"""Public data of another time, such as an earlier year, laid out on a ground truth's regions and types."""

from dataclasses import replace

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth
from visualizer.model.reading import FileReading
from visualizer.reading.cells.labels import match_axis
from visualizer.reading.loader import Loader
from visualizer.reading.tables.formats import Data
from visualizer.wording import examples


def public_truth(data: Data, loader: Loader) -> GroundTruth:
    """The public data with its own labels. No codebook or time bounds apply to its periods."""
    options = replace(loader.options, codebook=None, since=None, until=None, labels=None, plan=None)
    return Loader.read(data, options, with_people=False).truth


def read_public(data: Data, loader: Loader) -> tuple[Array, list[str], FileReading | None]:
    """Counts by region and type, notices, and how it was read."""
    public, truth = public_truth(data, loader), loader.truth
    places, notices = [], list(public.notices)
    for own, wanted in ((public.regions, truth.regions), (public.types, truth.types)):
        match = match_axis(own.labels, wanted)
        if not match.found:
            raise InputError(
                f"{public.name}: none of its {own.nouns} ({examples(own.labels, 3)}) is in the ground truth "
                f"({examples(wanted.labels, 3)}). Label both alike."
            )
        if missing := match.missing(own.labels):
            notices.append(f"{public.name}: left out {own.nouns} that the ground truth lacks: {examples(missing)}.")
        notices += match.notices(public.name)
        places.append(match.positions)
    # What matches nothing has position -1, and so lands in a last row and column that are cut off.
    counts = np.zeros((len(truth.regions) + 1, len(truth.types) + 1))
    np.add.at(counts, np.ix_(*places), public.by_region_and_type())
    if not counts[:-1, :-1].any():
        raise InputError(
            f"{public.name}: it has no records in the ground truth's regions and types. Give another file."
        )
    return counts[:-1, :-1], notices, public.reading
