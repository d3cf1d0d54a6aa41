"""What an option's single counts are worth, from one simulated release of it."""

from visualizer.mechanisms.maps import WITH_USEFUL_RANGES
from visualizer.planning.outlook import Outlook
from visualizer.planning.privacy_words import limit_a_person
from visualizer.planning.search import Option, Search
from visualizer.wording import amount, listed, percent


def _typical(outlook: Outlook) -> str:
    count, low, high = outlook.typical_range
    return f"a typical count was {count:,}, with a range of {low:,} to {high:,}"


def _about(number: float) -> str:
    return amount(float(f"{number:.2g}"))


def count_sentences(search: Search, option: Option) -> list[str]:
    """A typical range, how many counts are measured, and where the limit on records bites."""
    outlook = search.outlook(option)
    measured = {0.0: "No count was measured by itself: all are modelled from sums.", 1.0: "Every count was measured."}
    partly = f"{percent(outlook.share_measured)} of the counts were measured by themselves, and the rest modelled."
    ranges = (
        f"In a simulated release {_typical(outlook)}. Counts that have records were off by "
        f"{_about(outlook.typical_error)} on average. {measured.get(outlook.share_measured, partly)}"
    )
    return [ranges, *_cut_sentences(search, option, outlook)]


def _cut_sentences(search: Search, option: Option, outlook: Outlook) -> list[str]:
    if not outlook.share_cut:
        return []
    said = (
        f"The limit of {limit_a_person(search.max_records, search.every)} leaves out {percent(outlook.share_cut)} of "
        "the records, and the ranges do not allow for those."
    )
    for noun, losers in ((option.level.region_noun, outlook.regions_cut), ("type", outlook.types_cut)):
        if losers:
            named = listed([f"“{name}” ({percent(share)})" for name, share in losers.items()])
            said += f" By {noun}, it takes most from {named}."
    return [said]


def far_off_sentence(outlook: Outlook) -> str:
    """Rare types are in no pie, so they can be far off in a release whose every segment is faithful."""
    if not (kinds := outlook.far_off):
        return ""
    error, records = sum(kind.error for kind in kinds) / len(kinds), sum(kind.records for kind in kinds) / len(kinds)
    return (
        f"{listed([f'“{kind.name}”' for kind in kinds], 3)} can be far off, even in a faithful segment. In a simulated "
        f"release {'its' if len(kinds) == 1 else 'their'} counts were off by {_about(error)} on average, where the "
        f"true ones averaged {_about(records)}."
    )


def mechanism_sentences(search: Search, option: Option) -> list[str]:
    """The ranges of each mechanism that is tried only when named, at this option's level and epsilon."""
    rivals = [other for other in search.options if other.level is option.level and other.epsilon == option.epsilon]
    sentences = [
        f"{rival.mechanism} is tried only when named, since its ranges for single counts can be very wide. At this "
        f"level and ε, {_typical(search.outlook(rival))}."
        for rival in rivals
        if rival.mechanism not in WITH_USEFUL_RANGES
    ]
    if search.simulator.bounded.public is not None and all(rival.mechanism != "public-prior" for rival in rivals):
        sentences.append(
            "No option uses the public data's counts. Only public-prior does, and its ranges for single counts are "
            "very wide. To try it, run slicewise plan with --mechanisms public-prior."
        )
    return sentences
