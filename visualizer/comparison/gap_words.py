"""Where a gap lies, in sentences and as a table."""

from typing import Any

from visualizer.comparison.gap_sizes import SIZES, gaps_by_size, weighted_gap
from visualizer.comparison.ranking import gap_parts
from visualizer.measures.pie_chart.scorecard import COMPONENTS, ScoredRun
from visualizer.wording import WordedTable, listed, signed

PARTS = (
    "The gap is the sum of its parts: " + "; ".join(f"{key.upper()}, {why}" for key, why in COMPONENTS.items()) + "."
)


def _sizes(sizes: list[str]) -> str:
    small, middling, large = SIZES
    joined = {(small, middling): "under 500", (middling, large): "100 or more"}
    return f"{joined.get((sizes[0], sizes[-1])) or listed(sizes, last='or')} records"


def where_sentence(first: ScoredRun, second: ScoredRun) -> str:
    """In which sizes of segment the first run has the higher mean score, and in which the lower."""
    gaps = {item.size: round(item.gap, 3) for item in gaps_by_size(first, second) if item.gap is not None}
    sides = {
        "higher": [size for size, gap in gaps.items() if gap > 0],
        "lower": [size for size, gap in gaps.items() if gap < 0],
    }
    said = [
        f"{side} in segments of {'every size' if len(sizes) == len(gaps) > 1 else _sizes(sizes)}"
        for side, sizes in sides.items()
        if sizes
    ]
    return f"{first.title} scores {', but '.join(said) or 'the same in segments of every size'}"


def means_disagreement(first: ScoredRun, second: ScoredRun) -> str:
    """Empty unless the plain and the weighted mean favour different runs, by enough to show in three decimals."""
    plain, weighted = round(first.mean - second.mean, 3), round(weighted_gap(first, second) or 0, 3)
    if plain * weighted >= 0:
        return ""
    by_segments, by_records = (first, second) if plain > 0 else (second, first)
    return (
        f"The plain and the weighted mean disagree. With every segment counted alike, {by_segments.title} leads by "
        f"{abs(plain):.3f}. With segments weighted by their true records, {by_records.title} leads by "
        f"{abs(weighted):.3f}."
    )


def size_rows(first: ScoredRun, second: ScoredRun) -> list[dict[str, Any]]:
    """A row for each size that has segments, and one for all of them, unrounded."""
    whole = ("All", first.maximum, first.mean - second.mean, gap_parts(first, second))
    return [
        {"True records": size.capitalize(), "Segments": segments, "Gap in score": gap}
        | {name.upper(): part for name, part in parts.items()}
        for size, segments, gap, parts in (*gaps_by_size(first, second), whole)
        if parts
    ]


def size_table(first: ScoredRun, second: ScoredRun) -> WordedTable:
    rows = size_rows(first, second)
    cells = [[size, f"{segments:,}", *map(signed, gaps)] for size, segments, *gaps in (row.values() for row in rows)]
    return WordedTable(list(rows[0]), cells)
