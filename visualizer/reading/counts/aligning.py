"""Laying a tally out on known regions, periods and types, as for a ground truth."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from visualizer import limits
from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis, axis_of_periods, natural_order
from visualizer.model.counts import GroundTruth, compact
from visualizer.model.periods import WHOLE, coarsen, dated, grain_of, only_year, period_name, with_year, year_of
from visualizer.reading.baltimore import with_challenge_names
from visualizer.reading.cells.labels import Match, look_alikes, match_axis, match_labels
from visualizer.reading.codebook import Codebook
from visualizer.reading.counts.tally import Tally
from visualizer.wording import counted, examples, listed, quoted


def build_truth(tally: Tally, codebook: Codebook | None) -> GroundTruth:
    # A wide file's own rows and columns stand; the codebook then only names them.
    layout, is_listed = tally.layout, tally.present is not None
    regions = _axis(noun_of(layout.titles(layout.region), "region"), tally.regions)
    types = Axis("type", tuple(tally.types)) if is_listed else _axis("type", tally.types)
    labels = tally.periods
    if codebook:
        if layout.has_region:
            regions = _by_codebook(tally, regions, codebook.regions)
        if len(layout.types) < 2 and not layout.time_as_type and not layout.bins:
            fitting = match_axis(types.labels, codebook.types).found or layout.has_region
            types = _by_codebook(tally, types, codebook.types if fitting else codebook.regions)
        labels = _dated(labels, codebook.periods)
        if layout.has_time and not is_listed:
            labels = [coarsen(label, grain_of(labels[0]) or "") or label for label in codebook.periods]
    if layout.time_as_type:
        types = replace(types, names=tuple(map(period_name, types.labels)))
    else:
        types = types.from_columns(layout.titles(*layout.types))
    truth = empty_truth(tally.name, regions, axis_of_periods(labels), types)
    places = [match_axis(tally.regions, regions), match_dated(tally, truth.periods), match_axis(tally.types, types)]
    if tally.present is not None:
        filled = np.ones(truth.grid.shape, dtype=bool)
        filled[np.ix_(places[0].positions, places[1].positions)] = tally.present[0]
        truth = replace(truth, region_of=truth.region_of[filled.ravel()], period_of=truth.period_of[filled.ravel()])
        truth = replace(truth, counts=truth.counts[: len(truth.region_of)])
    for pairs in filter(None, (look_alikes(regions.labels), look_alikes(types.labels))):
        alike = listed([f"{quoted(a)} and {quoted(b)}" for a, b in pairs], 3)
        tally.note(f"{alike} look alike and were kept apart. Spell them alike if they are one.")
    truth = with_counts(truth, tally, places, "the codebook")
    return truth if codebook else with_challenge_names(replace(truth, fixed=is_listed))


def empty_truth(name: str, regions: Axis, periods: Axis, types: Axis) -> GroundTruth:
    """Every region in every period, with no records."""
    limits.check_cells(name, (1, len(regions), len(periods), len(types)))
    region_of, period_of = np.indices((len(regions), len(periods)), np.int32).reshape(2, -1)
    counts = np.broadcast_to(np.uint8(0), (len(region_of), len(types)))
    return GroundTruth(name, regions, periods, types, region_of, period_of, counts)


def with_counts(empty: GroundTruth, tally: Tally, places: list[Match], source: str) -> GroundTruth:
    """The tally's counts and people, where `places` puts its regions, periods and types. `source` listed those."""
    if len(tally.epsilons) > 1:
        raise InputError(
            f"{tally.name}: a ground truth cannot have several epsilons. Give the ground truth first, "
            "then the submission."
        )
    segments, columns = segments_of(empty, places[0], places[1]), places[2].positions
    counts = lay_out(tally.counts[0], segments, columns, empty.counts.shape)
    note_outside(tally, places, segments, f"{source}'s regions, periods and types")
    people = tally.people.laid_out(segments, np.array(columns), len(empty.types)) if tally.people else None
    return replace(empty, counts=counts, notices=tally.all_notices(), people=people, reading=tally.reading([counts]))


def check_match(tally: Tally, match: Match, own: Sequence[str], axis: Axis, source: str, fix: str) -> None:
    """Refuse labels of which none is on the axis, and note those that are spelt differently there."""
    if not match.found:
        raise InputError(
            f"{tally.name}: none of its {axis.nouns} ({examples(own, 3)}) is in {source} "
            f"({examples(axis.labels, 3)}). {fix}"
        )
    tally.notices += match.notices(tally.name)


def noun_of(titles: Sequence[str], fallback: str) -> str:
    """What pages call a region: the column's name, when that is one plain word."""
    title = titles[0] if titles else ""
    if not title.isalpha() or title.casefold() in ("name", "code", "id", "geoid", "fips"):
        return fallback
    is_acronym = title.isupper() and len(title) <= 4 and title not in ("AREA", "WARD", "CITY", "ZONE")
    return title if is_acronym else title.lower()


def _axis(noun: str, labels: Sequence[str]) -> Axis:
    ordered = tuple(sorted(labels, key=natural_order))
    return Axis(noun, ordered, ("Everywhere",) if ordered == (WHOLE,) else ())


def _by_codebook(tally: Tally, own: Axis, known: Axis) -> Axis:
    """The axis with the codebook's names and codes: a wide file's own labels, else all the codebook's."""
    match, fix = match_axis(own.labels, known), "Give the codebook of this data, or leave `--codebook` out."
    check_match(tally, match, own.labels, replace(known, noun=own.noun), "the codebook", fix)
    if tally.present is None:
        by_name = match_labels(own.labels, known.codes).found < match.found and len(set(known.names)) == len(known)
        return Axis(own.noun, known.names if by_name else known.codes, known.names, known.codes)
    if missing := match.missing(own.labels):
        tally.note(f"the codebook has no name for {examples(missing)}.")
    pairs = list(zip(own.labels, match.positions, strict=True))
    names, codes = (tuple(side[at] if at >= 0 else label for label, at in pairs) for side in (known.names, known.codes))
    if len(set(codes)) < len(codes):
        raise InputError(f"{tally.name}: two of its {own.nouns} are one in the codebook. Spell each one way.")
    return Axis(own.noun, own.labels, names, codes)


def _dated(periods: Sequence[str], known: Sequence[str]) -> list[str]:
    """Give periods that have no year the one year of `known`, if it has just one."""
    year = only_year(known)
    return [dated(label, year) for label in periods]


def match_dated(tally: Tally, axis: Axis) -> Match:
    """The tally's periods on the axis. One side may lack the year, if the other has just one."""
    if tally.periods == [WHOLE] or axis.labels == (WHOLE,):
        return Match([0] * len(tally.periods), [])
    own, known = ({year_of(label) for label in labels} for labels in (tally.periods, axis.labels))
    if own == {0} and len(known) > 1 and grain_of(tally.periods[0]):
        raise InputError(f"{tally.name}: it has no year, and the ground truth has {len(known)}. Add a year column.")
    if known == {0} and len(own) == 1:
        return match_labels([with_year(label, 0) for label in tally.periods], axis.labels)
    return match_labels(_dated(tally.periods, axis.labels), axis.labels)


def segments_of(truth: GroundTruth, regions: Match, periods: Match) -> Array:
    """The truth's segment for each of a tally's (region, period), or -1."""
    padded = np.pad(truth.grid, (0, 1), constant_values=-1)
    return padded[np.ix_(regions.positions, periods.positions)]


def lay_out(block: Array, segments: Array, types: Sequence[int], shape: tuple[int, ...]) -> Array:
    """Counts of shape (regions, periods, types) moved to their segments and columns."""
    columns = np.array(types)
    inside = segments[segments >= 0]
    used = np.flatnonzero(columns >= 0)
    merged = any(np.bincount(places).max(initial=0) > 1 for places in (inside, columns[used]))
    counts = np.zeros(shape, np.float64 if merged else block.dtype)
    in_order = np.array_equal(columns, np.arange(shape[1]))
    # Taking each column from its source is several times quicker than putting each in its place.
    sources = np.full(shape[1], -1)
    sources[columns[used]] = used
    step = max(2**20 // max(block[0].size, 1), 1)
    for start in range(0, len(block), step):
        rows = segments[start : start + step]
        values, rows = block[start : start + step][rows >= 0], rows[rows >= 0]
        if merged:
            np.add.at(counts, np.ix_(rows, columns[used]), values[:, used])
        elif in_order:
            counts[rows] = values
        else:
            counts[rows] = values.take(sources, axis=1) * (sources >= 0)
    return compact(counts)


def note_outside(tally: Tally, places: list[Match], segments: Array, frame: str) -> None:
    outside = tally.counts[:, segments < 0].sum(dtype=float)
    outside += tally.counts[..., np.array(places[2].positions) < 0][:, segments >= 0].sum(dtype=float)
    if outside:
        missing = map(Match.missing, places, (tally.regions, tally.periods, tally.types))
        by_noun = zip(("region", "period", "type"), missing, strict=True)
        which = "; ".join(f"{noun} {examples(labels, 3)}" for noun, labels in by_noun if labels)
        tally.note(f"left out {counted(outside, 'record')} outside {frame}{which and f' ({which})'}.")
