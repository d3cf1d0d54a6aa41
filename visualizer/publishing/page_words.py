"""What a public page says to residents, worded from the release alone."""

from collections import Counter

from visualizer.model.atlas import UNUSED
from visualizer.model.axes import Axis
from visualizer.model.periods import WHOLE, days_of, grain_of, period_name, span_name
from visualizer.planning.privacy_words import epsilon_sentence
from visualizer.publishing.release import Release
from visualizer.publishing.statement import RANGES, epsilon_sentences, limit_on_records
from visualizer.reading.counts.where import Condition
from visualizer.reading.plans.plan import Listing, Plan
from visualizer.wording import counted, listed

_SMOOTHED = "The estimates are smoothed, so a sudden change can look smaller than it was."


def distinct_names(axis: Axis) -> list[str]:
    """A code means nothing to a resident, so it is shown only where two names are the same."""
    times = Counter(axis.names)
    return [name if times[name] == 1 else axis.title(at) for at, name in enumerate(axis.names)]


def members_by_group(listing: Listing) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for entry, name in zip(listing.entries, distinct_names(listing.members), strict=True):
        if entry.group:
            groups.setdefault(entry.group, []).append(name)
    return groups


def type_groups(plan: Plan) -> list[tuple[str, str]]:
    return [(group, "; ".join(names)) for group, names in members_by_group(plan.types).items()]


def title(release: Release) -> str:
    axes = [axis.noun for axis in (release.regions, release.periods) if len(axis) > 1]
    return release.plan.title or f"Records by {listed(axes) or 'type'}"


def scope(release: Release) -> str:
    """'278 neighborhoods · January 2019 to December 2019'."""
    regions, periods = release.regions, release.periods
    ends = map(period_name, release.span) if periods.labels == (WHOLE,) else (periods.names[0], periods.names[-1])
    parts = [counted(len(regions), regions.noun) if len(regions) > 1 else "", " to ".join(dict.fromkeys(ends))]
    return " · ".join(filter(None, parts))


def map_footnote(release: Release) -> str:
    regions, drawn = release.regions, set(release.atlas.drawn)
    sentences = ["These are counts, not rates: larger and busier places tend to have more."]
    if missing := [name for at, name in enumerate(distinct_names(regions)) if at not in drawn]:
        sentences.append(f"Not on the map, but found by name: {listed(missing)}.")
    if UNUSED in release.atlas.feature_ids:
        sentences.append("Grey areas have no numbers.")
    if release.atlas.approximate:
        sentences.append("The borders are approximate.")
    return " ".join(sentences)


def trend_footnote(plan: Plan) -> str:
    return "" if plan.mechanism in ("laplace", "pooled", "public-prior") else _SMOOTHED


def pie_footnote(plan: Plan) -> str:
    if plan.mechanism == "public-prior":
        return "Only the total was measured. The mix of types comes from other, public data."
    return ""


def growth(release: Release) -> str:
    every = release.plan.every
    return f"This series grows {every} by {every}. The latest is {release.periods.names[-1]}." if every else ""


def _condition_sentence(condition: Condition) -> str:
    values = listed([f"“{value}”" for value in condition.values], len(condition.values), last="or")
    signs = {"<": "below ", "<=": "at most ", ">": "above ", ">=": "at least "}
    whose = f"whose “{condition.column}” is {signs.get(condition.sign, '')}{values}"
    return f"Only records {whose} are counted." if condition.keep else f"Records {whose} are left out."


def _unlisted_sentence(listing: Listing) -> str:
    if listing.members.labels == (WHOLE,):
        return ""
    if not listing.catch_all:
        return f"Records of any {listing.noun} that is not listed here are left out."
    entry = next(entry for entry in listing.entries if entry.label == listing.catch_all)
    name = entry.group or entry.name or entry.label
    return f"Records of any {listing.noun} that is not listed here are counted under “{name}”."


def counting(plan: Plan) -> list[str]:
    """Which records are in the numbers."""
    sentences = [_condition_sentence(Condition.parse(text)) for text in plan.reading.where]
    sentences += [_unlisted_sentence(plan.regions), _unlisted_sentence(plan.types)]
    if plan.reading.person:
        sentences.append(
            f"Each person counts for at most {limit_on_records(plan)}. Any further ones are left out, and the ranges "
            "do not allow for them."
        )
    return list(filter(None, sentences))


def weeks(release: Release) -> list[str]:
    """Weeks are numbered in several ways, so the first and the last are given with their days."""
    labels = release.span if release.periods.labels == (WHOLE,) else release.periods.labels
    return [
        f"{period_name(label)} is {span_name(*map(str, days))}."
        for label in dict.fromkeys((*labels[:1], *labels[-1:]))
        if grain_of(label) == "week" and (days := days_of(label, release.plan.weeks))
    ]


def accuracy(release: Release) -> list[str]:
    sentences = [
        f"Every number here is an estimate, and comes with a likely range. {RANGES}",
        "Small numbers are the least certain. A 0 does not prove that nothing happened, and a 1 does not prove that "
        "something did. Among many ranges, expect a few to miss, above all for the highest and lowest numbers.",
        "A total can differ from the sum of its parts. No part is shown below 0, so adding up many small ones would "
        "give too much.",
    ]
    if not release.measured.all():
        sentences.append(
            "Some numbers were not measured by themselves. A larger sum was measured, and a model shared it out. "
            "These are marked as modelled. Their ranges hold too, but are wide."
        )
    if release.measurements[-1].least_weight < 1:
        sentences.append(
            "The records of people who have many were given less weight, so every range reaches far upward."
        )
    return sentences


def privacy(release: Release) -> list[str]:
    plan, total = release.plan, release.total_epsilon
    most = limit_on_records(plan)
    unchecked = "" if plan.reading.person else f" Someone with more than {most} is protected less."
    return [
        "Random noise was added to the counts, to limit what they reveal about any one person. The method is called "
        "differential privacy.",
        "A number called epsilon (ε) sets the limit. The smaller it is, the stronger the protection, and the more "
        "noise there is.",
        " ".join(epsilon_sentences(plan, release.draws, total)),
        epsilon_sentence(total) + unchecked,
    ]
