"""From a tally to a submission: laid out on the ground truth's segments, and adjusted as the options say."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from visualizer import limits
from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.model.axes import Axis, natural_order
from visualizer.model.counts import FinerCounts, GroundTruth, Run, Submission, compact
from visualizer.model.grouping import Grouping, Pairs, group_labels
from visualizer.model.periods import WHOLE, coarsen
from visualizer.model.regrouping import Regrouper
from visualizer.reading.baltimore import challenge_type_names
from visualizer.reading.cells.labels import Match, match_axis, match_labels
from visualizer.reading.counts.aligning import check_match, lay_out, match_dated, note_outside, segments_of
from visualizer.reading.counts.layout import Layout
from visualizer.reading.counts.tally import Tally, Vocabulary
from visualizer.reading.counts.where import Condition
from visualizer.reading.counts.wide_submission import check_wide
from visualizer.reading.options import DataOptions
from visualizer.wording import amount, counted, epsilon_label, examples, listed, quoted

TRUTHS_FRAME = "the ground truth's segments and types"


def narrow(tally: Tally, truth: Layout, conditions: Sequence[Condition]) -> None:
    """Deal with the conditions of --where whose column the submission lacks."""
    for condition in conditions:
        if condition.column_in(tally.layout.header) is not None:
            continue
        column = condition.column_in(truth.header)
        if column is None:
            raise InputError(
                f"{tally.name}: neither it nor the ground truth has a {quoted(condition.column)} column. The ground "
                f"truth's columns are {examples([title for title in truth.header if title], 12)}. Change `--where`."
            )
        # The submission has the same types under another title, or as columns.
        if (column,) == truth.types and (kept := condition.kept_of(Axis("type", tuple(tally.types)))):
            if gone := [label for at, label in enumerate(tally.types) if at not in kept]:
                tally.note(f"left out {examples(gone)} by `--where`.")
            tally.types, tally.counts = [tally.types[at] for at in kept], tally.counts[..., kept]
        else:
            tally.note(condition.without_column)


def truth_at_its_level(tally: Tally, truth: GroundTruth, asked: Grouping) -> GroundTruth:
    """A submission may have been published for the groups alone, as `privatize` writes one."""
    level, found = Grouping(), []
    if _are_groups(tally.regions, truth.regions, asked.regions):
        level = Grouping(regions=asked.regions, region_noun=asked.region_noun)
        found.append(truth.regions.nouns)
    if _are_groups(tally.types, truth.types, asked.types):
        level = replace(level, types=asked.types)
        found.append(truth.types.nouns)
    if not found:
        return truth
    tally.note(f"it has the groups in place of the {listed(found)}, and was read so.")
    grouping = replace(level, type_columns=truth.grouping.type_columns if truth.grouping else ())
    return replace(Regrouper(truth, level).truth, grouping=grouping)


def _are_groups(labels: Sequence[str], members: Axis, pairs: Pairs) -> bool:
    """Numbered groups can pass for a few of the members, so a tie goes to the groups if all of them are there."""
    if not pairs:
        return False
    groups = group_labels(members, dict(pairs)).axis
    as_groups, as_members = (match_axis(labels, axis).found for axis in (groups, members))
    return as_groups > as_members or as_members == as_groups == len(groups) == len(labels) < len(members)


def _added_up(tally: Tally, grain: str) -> tuple[Tally, Array]:
    """A tally that may be by month in periods of this length, and the place of each of its own among them."""
    periods = Vocabulary()
    period_of = periods.add(coarsen(label, grain) or label for label in tally.periods)
    if list(periods) == tally.periods:
        return tally, period_of

    def summed(values: Array) -> Array:
        return compact(np.stack([values[:, :, period_of == at].sum(2, np.float64) for at in range(len(periods))], 2))

    present = None if tally.present is None else summed(tally.present) > 0
    return replace(tally, periods=list(periods), counts=summed(tally.counts), present=present), period_of


def _with_months(runs: list[Run], months: Tally, places: Sequence[list[int]], truth: GroundTruth) -> list[Run]:
    """Noise shows only in a file's own counts, so repairs need those too. They must cover every segment."""
    regions, periods, types = places
    order = [at for at in np.argsort(months.periods) if periods[at] >= 0]
    segments = truth.grid[:, np.take(periods, order)]
    segment_of, type_of, grid = segments[segments >= 0], np.arange(len(truth.types)), np.full(segments.shape, -1)
    if not np.bincount(segment_of, minlength=len(truth.counts)).all():
        return runs
    grid[segments >= 0] = np.arange(len(segment_of))
    rows, shape = np.pad(grid, (0, 1), constant_values=-1)[regions, :-1], (len(segment_of), len(type_of))
    finer = (lay_out(block[:, order], rows, types, shape) for block in months.counts)
    return [replace(run, finer=FinerCounts(next(finer), grid, segment_of, type_of)) for run in runs]


def build_submission(name: str, as_read: Tally, truth: GroundTruth) -> Submission:
    tally, period_of = _added_up(as_read, truth.periods.noun)
    is_whole = truth.regions.labels == (WHOLE,)
    regions = Match([0] * len(tally.regions), []) if is_whole else match_axis(tally.regions, truth.regions)
    periods, types = match_dated(tally, truth.periods), match_axis(tally.types, truth.types)
    fix = "Check the file and `{}`, or give a `--codebook`."
    check_match(tally, regions, tally.regions, truth.regions, "the ground truth", fix.format("--region"))
    check_match(tally, periods, tally.periods, truth.periods, "the ground truth", fix.format("--time"))
    segments = segments_of(truth, regions, periods)
    if tally.present is not None:
        check_wide(tally, tally.present, truth, segments, types)
    extra = () if truth.fixed else tuple(sorted(types.missing(tally.types), key=natural_order))
    if types.found or truth.fixed or len(extra) > 2:
        check_match(tally, types, extra or tally.types, truth.types, "the ground truth", fix.format("--type"))
    limits.check_cells(tally.name, (len(tally.epsilons), *truth.grid.shape, len(truth.types) + len(extra)))
    if extra:
        tally.note(f"{counted(len(extra), 'type')} that the ground truth lacks: {examples(extra)}.")
        truth = _with_extra_types(truth, extra)
        pairs = zip(tally.types, types.positions, strict=True)
        types = Match([truth.types.position[label] if at < 0 else at for label, at in pairs], [])
    note_outside(tally, [regions, periods, types], segments, TRUTHS_FRAME)
    counts = [lay_out(block, segments, types.positions, truth.counts.shape) for block in tally.counts]
    runs = list(map(Run, tally.epsilons, counts))
    if tally is not as_read:
        places = regions.positions, [periods.positions[at] for at in period_of], types.positions
        runs = _with_months(runs, as_read, places, truth)
    runs.sort(key=lambda run: run.epsilon or 0)
    own_types = frozenset(truth.types.labels[at] for at in types.positions if at >= 0)
    return Submission(name, truth, tuple(runs), tally.all_notices(), tally.reading(counts), own_types)


def _with_extra_types(truth: GroundTruth, extra: tuple[str, ...]) -> GroundTruth:
    """A new combination may hold values that the truth has. They get its spelling, so that regrouping joins them."""
    wider = truth.with_types(extra, challenge_type_names(truth.types, extra))
    values = {}
    for column, known in truth.types.column_values.items():
        added = wider.types.column_values[column][len(known) :]
        places = match_labels(added, known).positions
        values[column] = known + tuple(known[at] if at >= 0 else own for own, at in zip(added, places, strict=True))
    return replace(wider, types=replace(wider.types, column_values=values))


def adjusted(submission: Submission, tally: Tally, options: DataOptions) -> Submission:
    """With what the user says of a submission that its file does not: its epsilon, and that it has another size."""
    runs, truth, epsilon = submission.runs, submission.truth, options.stated_epsilon
    if epsilon and runs[0].epsilon is None:
        runs = (replace(runs[0], epsilon=epsilon),)
    elif epsilon and [run.epsilon for run in runs] != [epsilon]:
        own = examples([run.label for run in runs])
        tally.note(f"it has an epsilon column ({own}), so the stated epsilon {epsilon_label(epsilon)} was not used.")
    if options.rescale:
        limits.check_cells(tally.name, (len(runs), *truth.grid.shape, len(truth.types)), fractional=True)
        runs = tuple(_rescaled(run, float(truth.totals.sum()), tally) for run in runs)
    return replace(submission, runs=runs, notices=tally.all_notices())


def _rescaled(run: Run, wanted: float, tally: Tally) -> Run:
    which = tally.name if run.epsilon is None else f"{tally.name}, epsilon {run.label}"
    if not (total := float(run.counts.sum(dtype=np.float64))):
        tally.notices.append(f"{which}: it has no records, so it could not be rescaled.")
        return run
    tally.notices.append(
        f"{which}: rescaled {counted(total, 'record')} to the ground truth's {amount(wanted)} "
        f"(×{wanted / total:.4g}), so the score does not judge the overall total."
    )
    finer = run.finer and replace(run.finer, counts=compact(run.finer.counts.astype(np.float64) * wanted / total))
    return Run(run.epsilon, compact(run.counts.astype(np.float64) * wanted / total), finer)
