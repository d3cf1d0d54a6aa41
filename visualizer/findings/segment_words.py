"""One segment in words: why it scores as it does, and why a pie is blank."""

from collections.abc import Sequence

from visualizer.findings.blank_pie_words import threshold_text
from visualizer.findings.pie_changes import PieChange
from visualizer.findings.segment import Pie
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


def explain(change: PieChange, names: Sequence[str], threshold: float) -> str:
    """Explain a segment's score: first its slices, then its total. `names` are those of the record types."""
    if change.drawn == "pies":
        sentences = _about_slices(change, names, threshold)
    else:
        sentences = [_WITHOUT_TWO_PIES[change.drawn].format(limit=threshold_text(threshold))]
    if change.total == "charged":
        true, published = counted(change.true_total, "true record"), amount(change.published_total)
        sentences.append(f"The total is off: {true}, {published} published.")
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


def _about_slices(change: PieChange, names: Sequence[str], threshold: float) -> list[str]:
    sentences = []
    if resized := change.resized:
        shares = f"{percent(resized.true_share)} of the true pie, {percent(resized.published_share)}"
        sentences.append(f"{_name(names[resized.kind])} changes size most: {shares} of the privatized one.")
    for lone, one, many, side in (
        (change.invented, "is invented", "are invented", "privatized"),
        (change.vanished, "vanishes", "vanish", "true"),
    ):
        if lone:
            name, hair = _name(names[lone.kind]), " by a hair" if lone.by_a_hair else ""
            is_one = lone.number == 1
            lead = f"{name} {one}{hair}" if is_one else f"{lone.number} slices {many}{hair}. The largest is {name}"
            before = _share(lone.true_share, threshold, is_slice=side == "true")
            after = _share(lone.published_share, threshold, is_slice=side != "true")
            # A pie leaves out the small types, so a slice has more of it than of the records. Both are on screen.
            drawn = f"{percent(lone.share_of_pie)} of the {side} pie"
            sentences.append(f"{lead} ({drawn}): it goes from {before} to {after} of all records.")
    return sentences or ["The pies match: the same slices, at nearly the same sizes."]


def _name(label: str) -> str:
    # A bare code, as in "4 is invented", would read as a count.
    return f"Type {label}" if label.isdecimal() else label


def _share(share: float, threshold: float, *, is_slice: bool) -> str:
    tenths = round(share * 1000)
    # A share under the threshold must never read as reaching it.
    if tenths and not is_slice and tenths / 1000 >= threshold:
        tenths -= 1
    return "under 0.1%" if share and not tenths else f"{tenths / 10:g}%"
