"""The answer to a question about counts, in words. A sentence is empty where the data has nothing for it to say."""

import numpy as np

from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth
from visualizer.model.periods import WHOLE, grain_of, period_name, with_year, year_of
from visualizer.queries.error_by_size import SizeClass
from visualizer.queries.question import Query, QueryAnswer, gap
from visualizer.wording import amount, counted, listed, percent

_NAMED = 3
_CLOSE = 0.25


def some_of(axis: Axis, positions: tuple[int, ...]) -> str:
    if len(positions) > _NAMED:
        return counted(len(positions), axis.noun)
    # A bare code such as 30 would read as a count.
    names = (axis.names[at] for at in positions)
    return listed([name if any(map(str.isalpha, name)) else f"{axis.noun} {name}" for name in names])


def _span(periods: Axis, first: int, last: int) -> str:
    start, end = periods.labels[first], periods.labels[last]
    if first == last:
        return periods.names[first]
    if year_of(start) == year_of(end) and grain_of(start) in ("week", "month", "quarter"):
        return f"{period_name(with_year(start, 0))} to {periods.names[last]}"
    return f"{periods.names[first]} to {periods.names[last]}"


def picked(truth: GroundTruth, types: tuple[int, ...] = (), regions: tuple[int, ...] = ()) -> str:
    """Such as 'Burglary in Hampden', or 'All records'."""
    what = some_of(truth.types, types) if types else "All records"
    return f"{what} in {some_of(truth.regions, regions)}" if regions else what


def scope(truth: GroundTruth, query: Query) -> str:
    """What the question covers, such as 'Burglary in Hampden and Remington, June to August 2019'."""
    text = picked(truth, query.types, query.regions)
    if not query.regions and len(truth.regions) > 1:
        text += f" in all {counted(len(truth.regions), truth.regions.noun)}"
    if truth.periods.labels != (WHOLE,):
        text += f", {_span(truth.periods, *(query.periods or (0, len(truth.periods) - 1)))}"
    return text


def how_far_off(answer: QueryAnswer) -> str:
    """The error in words, such as '10 times too many', '12% too few' or 'exactly right'."""
    true, published = answer.true, answer.published
    if not gap(true, published):
        return "exactly right" if answer.exact else "its errors cancel out"
    if not true:
        return "all invented"
    if not published:
        return "all lost"
    if (ratio := published / true) >= 2:
        return f"{amount(round(ratio, 1 if ratio < 10 else 0))} times too many"
    share = percent(abs(ratio - 1)).replace("<", "under ").replace(">", "over ")
    return f"{share} too {'many' if ratio > 1 else 'few'}"


def headline(answer: QueryAnswer) -> str:
    truth, query, true, published = answer.truth, answer.query, answer.true, answer.published
    what = counted(published, "record") if published else "no records"
    if query.types:
        what += f" of {some_of(truth.types, query.types)}"
    if query.regions:
        what += f" in {some_of(truth.regions, query.regions)}"
    if query.periods:
        span = _span(truth.periods, *query.periods)
        what += f", {span}," if query.regions else f" {'in' if len(set(query.periods)) == 1 else 'from'} {span}"
    if not true:
        return f"{answer.run.title} publishes {what} where there are none{'' if published else ': exactly right'}."
    return f"{answer.run.title} publishes {what} for a true {amount(true)}: {how_far_off(answer)}."


def by_region(answer: QueryAnswer) -> str:
    regions, counts = answer.truth.regions, answer.by_region
    gaps = counts.gaps
    if (known := int(np.count_nonzero(~np.isnan(gaps)))) < 2:
        return ""
    sides = {"high": np.count_nonzero(gaps > 0), "low": np.count_nonzero(gaps < 0)}
    wrong = [f"too {side} in {number:,}" for side, number in sides.items() if number]
    if not wrong:
        if not answer.in_every_region().exact:
            return f"The total matches in every {regions.noun}, but single counts are off."
        return f"The count is exactly right in every {regions.noun}."
    if known in sides.values():
        wrong = [f"too {'high' if sides['high'] else 'low'} in every {regions.noun}"]
    else:
        wrong[0] += f" of {counted(known, regions.noun)}"
    worst = int(np.nanargmax(np.abs(gaps)))
    return (
        f"The count is {listed(wrong)}. The largest gap is in {some_of(regions, (worst,))}: "
        f"{amount(counts.published[worst])} for a true {amount(counts.true[worst])}."
    )


def over_time(answer: QueryAnswer) -> str:
    periods = answer.truth.periods
    known = np.flatnonzero(~np.isnan(answer.by_period.true))
    if len(known) < 2:
        return ""
    true, published = (side[known].round(6) for side in answer.by_period)
    true_steps, published_steps = np.sign(np.diff(true)), np.sign(np.diff(published))
    if not true_steps.any():
        level = f"The true count is {amount(true[0])} in every {periods.noun}"
        if published_steps.any():
            return f"{level}, but the published one runs from {amount(published.min())} to {amount(published.max())}."
        return f"{level}, and the published one is level too."
    if not published_steps.any():
        return f"The true count changes, but the published one is {amount(published[0])} in every {periods.noun}."
    true_peak, peak = (tuple(known[side == side.max()].tolist()) for side in (true, published))
    peaks = (
        f"Both counts peak in {some_of(periods, peak)}."
        if peak == true_peak
        else f"The true count peaks in {some_of(periods, true_peak)}, the published one in {some_of(periods, peak)}."
    )
    changes, followed = int(np.count_nonzero(true_steps)), np.count_nonzero(true_steps * published_steps > 0)
    return f"{peaks} The published count moves the right way in {followed:,} of {counted(changes, 'change')}."


def by_type(answer: QueryAnswer) -> str:
    types, (true, published) = answer.truth.types, answer.by_type
    present = true > 0
    if len(types) < 2 or not (present.any() or published.any()):
        return ""
    gaps = np.abs(answer.by_type.gaps)
    if not gaps.any():
        if not answer.of_every_type().exact:
            return f"The total of every {types.noun} matches, but single counts are off."
        return f"The count of every {types.noun} is exactly right."
    faults = {
        "at least doubled": present & (published >= 2 * true),
        "cut to half or less": present & (published <= true / 2),
    }
    found = [f"{_are(int(which.sum()))} {fault}" for fault, which in faults.items() if which.any()]
    invented = int(np.count_nonzero(published[~present] > 0))
    if not present.any():
        return f"No {types.noun} has a true record here, and {_are(invented)} invented."
    close = int(np.count_nonzero(present & (gaps <= _CLOSE * true)))
    among = f"Of {counted(int(present.sum()), types.noun)} with records, {_are(close)} within {_CLOSE:.0%} of the truth"
    others = f"{invented:,} more {'is' if invented == 1 else 'are'} invented" if invented else ""
    return " ".join(f"{sentence}." for sentence in (among, listed(found), others) if sentence)


def _are(number: int) -> str:
    return f"{number:,} {'is' if number == 1 else 'are'}" if number else "none is"


def size_name(size: SizeClass) -> str:
    return f"{size.low:,} to {size.high:,}" if size.high else "0"


def by_size(answer: QueryAnswer) -> str:
    sentences = []
    if sizes := [size for size in answer.error_by_size if size.high]:
        # Counts of two digits are the smallest that a reader would quote.
        size = next((size for size in sizes if size.low >= 10), sizes[0])
        name, near = size_name(size), f"within {amount(size.within)} of the truth" if size.within else "exactly right"
        if size.counts == 1:
            off = f"off by {amount(size.mae)}" if size.mae else "exactly right"
            sentences.append(f"The one count of {name} is {off}.")
        elif size.counts < 10 or not size.mae:
            every = "Both" if size.counts == 2 else f"All {size.counts:,}"
            sentences.append(f"{every} counts of {name} are {near}.")
        else:
            sentences.append(f"At least 9 in 10 counts of {name} are {near}.")
    for zeros in (size for size in answer.error_by_size if not size.high):
        raised = f"A true 0 is published as {amount(float(f'{zeros.mae:.2g}') if zeros.mae < 10 else zeros.mae)}"
        sentences.append(f"{raised} on average." if zeros.mae else "Every true 0 stays 0.")
    return " ".join(sentences)


def hot_spots(answer: QueryAnswer) -> str:
    regions, spots = answer.truth.regions, answer.hot_spots
    if spots is None:
        return ""
    if spots.top == 1:
        top = f"the top {regions.noun}, {regions.names[spots.listed[0]]}"
        found = f"A reader would {'find' if spots.kept else 'miss'} {top}"
    else:
        share = "all" if not spots.lost else f"{len(spots.kept)} of" if spots.kept else "none of"
        found = f"A reader would find {share} the true top {spots.top} {regions.nouns}"
    if not spots.false:
        return f"{found}."
    return f"{found}, and would wrongly pick {listed([regions.names[region] for region in spots.false], _NAMED)}."


def findings(answer: QueryAnswer) -> list[str]:
    """The sentences after the headline. One that looks beyond the question says so, since no chart shows that."""
    truth, query = answer.truth, answer.query
    sentences = [
        (by_region(answer), truth.regions if query.regions else None),
        (hot_spots(answer), truth.regions if query.regions else None),
        (over_time(answer), truth.periods if query.periods else None),
        (by_type(answer), truth.types if query.types else None),
        (by_size(answer), None),
    ]
    return [
        f"Over all {wider.nouns}: {text[0].lower()}{text[1:]}" if wider else text for text, wider in sentences if text
    ]
