"""What is built in about Baltimore: the challenge's codes and names, and summary figures."""

import csv
from dataclasses import replace
from functools import cache

from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.resources import GEODATA


@cache
def figures(kind: str) -> list[dict[str, str]]:
    """The rows of the 'neighborhood' or 'type' figures, in code order."""
    with (GEODATA / f"{kind}-figures.csv").open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def axis(kind: str) -> Axis:
    rows = figures(kind)
    return Axis(kind, tuple(row["code"] for row in rows), tuple(row["name"] for row in rows))


def with_challenge_names(truth: GroundTruth) -> GroundTruth:
    """Name the codes of a file in the challenge's layout. Other data comes back as it is."""
    if truth.regions.noun != "neighborhood" or truth.regions.names != truth.regions.labels:
        return truth
    regions, types = _named(truth.regions, axis("neighborhood")), _named(truth.types, axis("type"))
    # Any city may number its neighborhoods from 0, so one of the two lists of codes must be there in full.
    if regions is None or (len(regions) < len(figures("neighborhood")) and len(types or ()) < len(figures("type"))):
        return truth
    notice = (
        f"{truth.name}: these are the challenge's codes, so they have Baltimore's names. `--codebook` gives others."
    )
    types = types if types and len(types) > len(figures("type")) / 2 else truth.types
    return replace(truth, regions=regions, types=types, notices=(*truth.notices, notice))


def _named(own: Axis, built_in: Axis) -> Axis | None:
    if not set(own.labels) <= set(built_in.labels):
        return None
    return replace(own, names=tuple(built_in.names[built_in.position[label]] for label in own.labels))


def is_baltimore(regions: Axis) -> bool:
    """Whether nearly all of these regions have the names of Baltimore's neighborhoods."""
    known = {row["name"].casefold() for row in figures("neighborhood")}
    found = sum(name.casefold() in known for name in regions.names)
    return found >= max(0.9 * len(regions), 3)


def challenge_type_names(types: Axis, codes: tuple[str, ...]) -> tuple[str, ...]:
    """Names for further codes, if `types` has the challenge's: some types never occur in the records."""
    named = _named(Axis("type", types.labels + codes), axis("type")) if types.names != types.labels else None
    return named.names[len(types) :] if named and named.names[: len(types)] == types.names else codes
