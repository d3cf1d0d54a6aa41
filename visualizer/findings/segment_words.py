"""One segment in words: why it scores as it does, and why a pie is blank."""

from collections.abc import Sequence

from visualizer.findings.blank_pie_words import threshold_text
from visualizer.findings.segment import Pie, PieChange, crossed_by_a_hair
from visualizer.wording import amount, counted, percent

_WITHOUT_TWO_PIES = {
    "no_records": "Neither file has records here, which counts as a perfect match.",
    "both_blank": "No type reaches {limit} in either file. Two blank pies count as a match, though they show nothing.",
    "no_true_records": "There are no true records here, so every published slice is invented.",
    "nothing_published": "Nothing was published here, so every true slice vanishes.",
    "published_blank": "Every true slice vanishes: the published records are spread so thin that no type reaches "
    "{limit}.",
}


def why_blank(pie: Pie, threshold: float) -> str:
    """Say why a pie is blank. The text is empty for a pie that has slices."""
    if pie.slices:
        return ""
    if not pie.total:
        return "Blank: there are no records."
    return f"Blank: no type reaches {threshold_text(threshold)} of the {amount(pie.total)} records."


def explain(change: PieChange, true: Pie, private: Pie, names: Sequence[str], threshold: float) -> str:
    """Explain a segment's score: first its slices, then its total. `names` are those of the record types."""
    if change.drawn == "pies":
        sentences = _about_slices(change, true, private, names, threshold)
    else:
        sentences = [_WITHOUT_TWO_PIES[change.drawn].format(limit=threshold_text(threshold))]
    if change.total == "charged":
        sentences.append(f"The total is off: {counted(true.total, 'true record')}, {amount(private.total)} published.")
    elif change.total == "uncharged":
        sentences.append("The total is off, but that costs no points.")
    return " ".join(sentences)


def close_call(cost: float) -> str:
    """What to say first of a segment that is a close call."""
    return f"A close call, which costs {cost:.3f} points. "


def capped(charged: Sequence[float]) -> str:
    """Say that the penalties add up to more than the segment's 1 point. The text is empty if they do not."""
    if sum(charged) <= 1:
        return ""
    terms = " + ".join([f"{value:.2f}" for value in charged])
    return f"The penalties are {terms}. A segment has only 1 point to lose, so they share it."


def _about_slices(change: PieChange, true: Pie, private: Pie, names: Sequence[str], threshold: float) -> list[str]:
    sentences = []
    if (kind := change.resized) is not None:
        shares = f"{percent(true.share_of_pie(kind))} of the true pie, {percent(private.share_of_pie(kind))}"
        sentences.append(f"{_name(names[kind])} changes size most: {shares} of the privatized one.")
    for kinds, one, many, holder, side in (
        (change.invented, "is invented", "are invented", private, "privatized"),
        (change.vanished, "vanishes", "vanish", true, "true"),
    ):
        if kinds:
            name = _name(names[kinds[0]])
            hair = " by a hair" if all(crossed_by_a_hair(kind, true, private) for kind in kinds) else ""
            several = f"{len(kinds)} slices {many}{hair}. The largest is {name}"
            lead = several if len(kinds) > 1 else f"{name} {one}{hair}"
            before, after = (_share(pie, kinds[0], threshold) for pie in (true, private))
            # A pie leaves out the small types, so a slice has more of it than of the records. Both are on screen.
            drawn = f"{percent(holder.share_of_pie(kinds[0]))} of the {side} pie"
            sentences.append(f"{lead} ({drawn}): it goes from {before} to {after} of all records.")
    return sentences or ["The pies match: the same slices, at nearly the same sizes."]


def _name(label: str) -> str:
    # A bare code, as in "4 is invented", would read as a count.
    return f"Type {label}" if label.isdecimal() else label


def _share(pie: Pie, kind: int, threshold: float) -> str:
    tenths = round(pie.share_of_records(kind) * 1000)
    # A share under the threshold must never read as reaching it.
    if tenths and kind not in pie.slices and tenths / 1000 >= threshold:
        tenths -= 1
    return "under 0.1%" if pie.counts[kind] and not tenths else f"{tenths / 10:g}%"
