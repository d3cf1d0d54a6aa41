"""From tallies to a ground truth, and to submissions laid out on its segments."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from visualizer import limits
from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis, axis_of_periods, natural_order
from visualizer.model.counts import GroundTruth, People, Run, Submission, compact
from visualizer.model.periods import WHOLE, coarsen, grain_of, period_name, with_year, year_of
from visualizer.reading.baltimore import challenge_type_names, with_challenge_names
from visualizer.reading.cells.labels import Match, look_alikes, match_axis, match_labels
from visualizer.reading.codebook import Codebook
from visualizer.reading.counts.tally import Tally
from visualizer.reading.counts.wide_submission import check_wide
from visualizer.wording import counted, examples, listed, quoted

TRUTHS_FRAME = "the ground truth's segments and types"


def check_one_epsilon(tally: Tally) -> None:
    if len(tally.epsilons) > 1:
        raise InputError(
            f"{tally.name}: a ground truth cannot have several epsilons. Give the ground truth first, "
            "then the submission."
        )


def build_truth(tally: Tally, codebook: Codebook | None) -> GroundTruth:
    check_one_epsilon(tally)
    layout, listed_by_rows = tally.layout, tally.present is not None
    notices = tally.all_notices()
    # A wide file's own rows and columns stand; the codebook then only names them.
    regions = _axis(noun_of(layout.titles(layout.region), "region"), tally.regions)
    types = Axis("type", tuple(tally.types)) if listed_by_rows else _axis("type", tally.types)
    periods = tally.periods
    if codebook:
        if layout.has_region:
            regions = _by_codebook(tally, regions, codebook.regions, notices, keep=listed_by_rows)
        if len(layout.types) < 2 and not layout.time_as_type and not layout.bins:
            fitting = match_axis(types.labels, codebook.types).found or layout.has_region
            types = _by_codebook(
                tally, types, codebook.types if fitting else codebook.regions, notices, keep=listed_by_rows
            )
        periods = _dated(periods, codebook.periods)
        if layout.has_time and not listed_by_rows:
            grain = grain_of(periods[0]) or ""
            periods = [coarsen(label, grain) or label for label in codebook.periods]
    if layout.time_as_type:
        types = replace(types, names=tuple(map(period_name, types.labels)))
    else:
        types = types.from_columns(layout.titles(*layout.types))
    period_axis = axis_of_periods(periods)
    limits.check_cells(tally.name, (1, len(regions), len(period_axis), len(types)))

    places = [match_axis(tally.regions, regions), _match_periods(tally, period_axis), match_axis(tally.types, types)]
    filled = np.ones((len(regions), len(period_axis)), dtype=bool)
    if tally.present is not None:
        filled[np.ix_(places[0].positions, places[1].positions)] = tally.present[0]
    region_of, period_of = (index.astype(np.int32) for index in np.nonzero(filled))
    empty = np.broadcast_to(np.uint8(0), (len(region_of), len(types)))
    truth = GroundTruth(
        tally.name, regions, period_axis, types, region_of, period_of, empty, bool(codebook) or listed_by_rows
    )
    truth = with_counts(truth, tally, places, "the codebook's regions, periods and types")
    notices += truth.notices
    for axis in (regions, types):
        if pairs := look_alikes(axis.labels):
            alike = listed([f"{quoted(a)} and {quoted(b)}" for a, b in pairs], 3)
            notices.append(f"{tally.name}: {alike} look alike and were kept apart. Spell them alike if they are one.")
    truth = replace(truth, notices=tuple(notices))
    return truth if codebook else with_challenge_names(truth)


def with_counts(empty: GroundTruth, tally: Tally, places: list[Match], frame: str) -> GroundTruth:
    """The tally's counts and people, where `places` puts its regions, periods and types. `frame` names those."""
    segments = _segments(empty, places[0], places[1])
    counts = _lay_out(tally.counts[0], segments, places[2].positions, empty.counts.shape)
    notices = (*empty.notices, *_outside_notice(tally, places, segments, frame))
    people = None
    if tally.people:
        person, region, period, kind = tally.people[1]
        segment, column = segments[region, period], np.array(places[2].positions)[kind]
        inside = (segment >= 0) & (column >= 0)
        people = People(person[inside], segment[inside].astype(np.int64) * len(empty.types) + column[inside])
    return replace(empty, counts=counts, notices=notices, people=people, reading=tally.reading([counts]))


def noun_of(titles: Sequence[str], fallback: str) -> str:
    """What pages call a region: the column's name, when that is one plain word."""
    title = titles[0] if titles else ""
    if not title.isalpha() or title.casefold() in ("name", "code", "id", "geoid", "fips"):
        return fallback
    return (
        title
        if title.isupper() and len(title) <= 4 and title not in ("AREA", "WARD", "CITY", "ZONE")
        else title.lower()
    )


def _axis(noun: str, labels: Sequence[str]) -> Axis:
    ordered = tuple(sorted(labels, key=natural_order))
    return Axis(noun, ordered, ("Everywhere",) if ordered == (WHOLE,) else ())


def _by_codebook(tally: Tally, own: Axis, known: Axis, notices: list[str], *, keep: bool) -> Axis:
    """The axis with the codebook's names and codes: its own labels if `keep`, else all the codebook's."""
    match = match_axis(own.labels, known)
    if not match.found:
        raise InputError(
            f"{tally.name}: none of its {own.nouns} ({examples(own.labels, 3)}) is in the codebook "
            f"({examples(known.labels, 3)}). Give the codebook of this data, or leave `--codebook` out."
        )
    notices += match.notices(tally.name)
    if keep:
        if missing := match.missing(own.labels):
            notices.append(f"{tally.name}: the codebook has no name for {examples(missing)}.")
        pairs = list(zip(own.labels, match.positions, strict=True))
        names, codes = (
            tuple(side[at] if at >= 0 else label for label, at in pairs) for side in (known.names, known.codes)
        )
        if len(set(codes)) < len(codes):
            raise InputError(f"{tally.name}: two of its {own.nouns} are one in the codebook. Spell each one way.")
        return Axis(own.noun, own.labels, names, codes)
    by_name = match_labels(own.labels, known.codes).found < match.found and len(set(known.names)) == len(known)
    return Axis(own.noun, known.names if by_name else known.codes, known.names, known.codes)


def _dated(periods: Sequence[str], known: Sequence[str]) -> list[str]:
    """Give periods that have no year the one year of `known`, if it has just one."""
    years = {year_of(label) for label in known}
    return [with_year(label, *years) if len(years) == 1 and not year_of(label) else label for label in periods]


def _match_periods(tally: Tally, axis: Axis) -> Match:
    if tally.periods == [WHOLE] or axis.labels == (WHOLE,):
        return Match([0] * len(tally.periods), [])
    own, known = ({year_of(label) for label in labels} for labels in (tally.periods, axis.labels))
    if own == {0} and len(known) > 1 and grain_of(tally.periods[0]):
        raise InputError(f"{tally.name}: it has no year, and the ground truth has {len(known)}. Add a year column.")
    if known == {0} and len(own) == 1:
        return match_labels([with_year(label, 0) for label in tally.periods], axis.labels)
    return match_labels(_dated(tally.periods, axis.labels), axis.labels)


def _segments(truth: GroundTruth, regions: Match, periods: Match) -> Array:
    """The truth's segment for each of a tally's (region, period), or -1."""
    padded = np.pad(truth.grid, (0, 1), constant_values=-1)
    return padded[np.ix_(regions.positions, periods.positions)]


def _lay_out(block: Array, segments: Array, types: Sequence[int], shape: tuple[int, ...]) -> Array:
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


def _outside_notice(tally: Tally, places: list[Match], segments: Array, frame: str) -> list[str]:
    known_type = np.array(places[2].positions) >= 0
    if (segments >= 0).all() and known_type.all():
        return []
    outside = tally.counts[:, segments < 0].sum(dtype=float)
    outside += tally.counts[..., ~known_type][:, segments >= 0].sum(dtype=float)
    strangers = [
        f"{noun} {examples(missing, 3)}"
        for noun, match, labels in zip(
            ("region", "period", "type"), places, (tally.regions, tally.periods, tally.types), strict=True
        )
        if (missing := match.missing(labels))
    ]
    which = f" ({'; '.join(strangers)})" if strangers else ""
    return [f"{tally.name}: left out {counted(outside, 'record')} outside {frame}{which}."] if outside else []


def build_submission(name: str, tally: Tally, truth: GroundTruth) -> Submission:
    notices = tally.all_notices()
    if truth.regions.labels == (WHOLE,):
        regions = Match([0] * len(tally.regions), [])
    else:
        regions = match_axis(tally.regions, truth.regions)
    periods, types = _match_periods(tally, truth.periods), match_axis(tally.types, truth.types)
    for match, own, axis, option in (
        (regions, tally.regions, truth.regions, "--region"),
        (periods, tally.periods, truth.periods, "--time"),
    ):
        if not match.found:
            raise InputError(
                f"{tally.name}: none of its {axis.nouns} ({examples(own, 3)}) is in the ground truth "
                f"({examples(axis.labels, 3)}). Check the file and `{option}`, or give a `--codebook`."
            )
        notices += match.notices(tally.name)
    notices += types.notices(tally.name)
    segments = _segments(truth, regions, periods)
    if tally.present is not None:
        check_wide(tally, tally.present, truth, segments, types)
    extra = tuple(sorted(types.missing(tally.types), key=natural_order))
    if not types.found and (truth.fixed or len(extra) > 2):
        raise InputError(
            f"{tally.name}: none of its types ({examples(extra, 3)}) is in the ground truth "
            f"({examples(truth.types.labels, 3)}). Check the file and `--type`, or give a `--codebook`."
        )
    if extra and not truth.fixed:
        notices.append(f"{tally.name}: {counted(len(extra), 'type')} that the ground truth lacks: {examples(extra)}.")
        limits.check_cells(tally.name, (len(tally.epsilons), *truth.grid.shape, len(truth.types) + len(extra)))
        truth = _with_extra_types(truth, extra)
        at = truth.types.position
        types = Match(
            [at[label] if found < 0 else found for label, found in zip(tally.types, types.positions, strict=True)], []
        )
    limits.check_cells(tally.name, (len(tally.epsilons), *truth.grid.shape, len(truth.types)))
    notices += _outside_notice(tally, [regions, periods, types], segments, TRUTHS_FRAME)
    runs = [
        Run(epsilon, _lay_out(block, segments, types.positions, truth.counts.shape))
        for epsilon, block in zip(tally.epsilons, tally.counts, strict=True)
    ]
    runs.sort(key=lambda run: run.epsilon or 0)
    own_types = frozenset(truth.types.labels[at] for at in types.positions if at >= 0)
    return Submission(name, truth, tuple(runs), tuple(notices), tally.reading(run.counts for run in runs), own_types)


def _with_extra_types(truth: GroundTruth, extra: tuple[str, ...]) -> GroundTruth:
    """A new combination may hold values that the truth has. They get its spelling, so that regrouping joins them."""
    wider = truth.with_types(extra, challenge_type_names(truth.types, extra))
    values = {}
    for column, known in truth.types.column_values.items():
        added = wider.types.column_values[column][len(known) :]
        places = match_labels(added, known).positions
        values[column] = known + tuple(known[at] if at >= 0 else own for own, at in zip(added, places, strict=True))
    return replace(wider, types=replace(wider.types, column_values=values))
