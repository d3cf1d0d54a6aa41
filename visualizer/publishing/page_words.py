"""What a public page says to residents, worded from the release alone."""

from collections import Counter

import numpy as np

from visualizer.model.atlas import UNUSED
from visualizer.model.axes import Axis
from visualizer.model.periods import WHOLE, period_name
from visualizer.narrative.planning_privacy import epsilon_sentence
from visualizer.publishing.release import Release
from visualizer.publishing.statement import RANGES, epsilon_sentences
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
    if plan.mechanism == "pooled":
        return "Each year's records were spread evenly over it, so changes within a year do not show."
    return "" if plan.mechanism in ("laplace", "public-prior") else _SMOOTHED


def pie_footnote(plan: Plan) -> str:
    if plan.mechanism == "public-prior":
        return "Only the total was measured. The mix of types comes from other, public data."
    return ""


def accuracy(release: Release) -> list[str]:
    totals = release.totals.ravel()
    middle = np.argsort(totals, kind="stable")[len(totals) // 2]
    total, margin = int(totals[middle]), int(release.total_margins.ravel()[middle])
    sentences = [
        "Every number here is an estimate, and comes with a margin. A middling total in this release is "
        f"{total:,}, give or take {margin:,}. So its likely range is {max(total - margin, 0):,} to {total + margin:,}.",
        "Small numbers are the least certain. A 0 does not prove that nothing happened, and a 1 does not prove that "
        "something did. Where two ranges overlap, the difference may be noise alone.",
        RANGES,
    ]
    if release.plan.reading.person:
        sentences.append(
            f"Each person counts for at most {counted(release.plan.max_records, 'record')}. Any further ones are left "
            "out, and the margins do not allow for them."
        )
    return sentences


def privacy(release: Release) -> list[str]:
    plan, total = release.plan, release.total_epsilon
    most = counted(plan.max_records, "record")
    unchecked = "" if plan.reading.person else f" Someone with more than {most} is protected less."
    return [
        "Random noise was added to the counts, to limit what they reveal about any one person. The method is called "
        "differential privacy.",
        "A number called epsilon (ε) sets the limit. The smaller it is, the stronger the protection, and the more "
        "noise there is.",
        " ".join(epsilon_sentences(plan, release.draws, total)),
        epsilon_sentence(total) + unchecked,
    ]
