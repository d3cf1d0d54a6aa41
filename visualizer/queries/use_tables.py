"""The uses of the counts as tables to read, as columns for a frame, and as JSON."""

from dataclasses import asdict, fields
from typing import Any

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.queries.accuracy import Accuracy
from visualizer.queries.decisions import FATES, largest
from visualizer.queries.use_answer import UseAnswer
from visualizer.queries.use_words import in_percent, measure, number
from visualizer.wording import WordedTable, capital

MOST_ROWS = 10
_MEASURES = [item.name for item in fields(Accuracy) if item.name != "true_zeros"]


def accuracy_table(use: UseAnswer, most: int = MOST_ROWS) -> WordedTable:
    """The regions with the largest percent errors."""
    rows = [
        [*_region_cells(use, at), in_percent(use.percent_errors[at])]
        for at in largest(np.abs(use.percent_errors), most)
    ]
    return WordedTable([*_region_header(use), "Percent error"], rows)


def group_table(use: UseAnswer, most: int | None = None) -> WordedTable:
    """A row for each group, the smallest first."""
    by, rows = use.uses.by, []
    for group in use.groups[:most]:
        found = group.accuracy
        mae = "n/a" if found.mae is None else number(found.mae)
        percents = ["n/a" if value is None else in_percent(value) for value in (found.mape, found.malpe)]
        rows.append([group.name, f"{found.regions:,}", mae, *percents, f"{found.over_5:,}", f"{found.over_10:,}"])
    title = by.fact.name if by and by.fact else use.answer.truth.types.noun if by and by.what == "type" else "size"
    measures = ["Off by", "Percent off", "With its sign", "Over 5%", "Over 10%"]
    return WordedTable([capital(title), capital(use.regions.nouns), *measures], rows)


def cutoff_table(use: UseAnswer, most: int = MOST_ROWS) -> WordedTable:
    """The regions on the wrong side of the cutoff, those with the largest errors first."""
    rows = []
    if found := use.cutoff:
        rows = [[*_region_cells(use, at), FATES[int(found.fates[at])]] for at in _listed_regions(use, most)]
    return WordedTable([*_region_header(use), "At the cutoff"], rows)


def allocation_table(use: UseAnswer, most: int = MOST_ROWS) -> WordedTable:
    """The regions that lose the most."""
    rows = []
    if found := use.allocation:
        for at in found.largest_losses(most):
            sums = (*(side[at] for side in found.shares), -found.changes[at])
            rows.append([use.regions.names[at], *(f"{value:,.2f}" for value in sums)])
    return WordedTable([capital(use.regions.noun), "True share", "Published share", "Loss"], rows)


def tables(use: UseAnswer) -> dict[str, WordedTable]:
    """Those that were asked for and have rows, under the names that their sentences have."""
    made = {"accuracy_by": group_table(use), "cutoff": cutoff_table(use), "allocation": allocation_table(use)}
    return {name: table for name, table in made.items() if table.rows}


def _listed_regions(use: UseAnswer, most: int) -> Array:
    """The rows of the cutoff's table, or else of the allocation's, or else of the percent errors'."""
    if found := use.cutoff:
        wrong = np.concatenate([found.lost, found.gained])
        return np.asarray(wrong[largest(np.abs(use.values.gaps[wrong]), most)])
    return np.asarray(
        use.allocation.largest_losses(most) if use.allocation else largest(np.abs(use.percent_errors), most)
    )


def listed_columns(use: UseAnswer) -> dict[str, Array]:
    """Every row of that table, in its order, and unrounded."""
    return region_columns(use, _listed_regions(use, len(use.regions)))


def _region_header(use: UseAnswer) -> list[str]:
    return [capital(use.regions.noun), f"True {measure(use)}", f"Published {measure(use)}"]


def _region_cells(use: UseAnswer, at: int) -> list[str]:
    return [use.regions.names[at], *(number(side[at]) for side in use.values)]


def region_columns(use: UseAnswer, rows: Array | None = None) -> dict[str, Array]:
    """A row for each of these regions, or for each that takes part, with a column for each use."""
    regions, (true, published) = use.regions, use.values
    table = {"region": np.array(regions.labels, dtype=object)}
    if regions.names != regions.labels:
        table["region_name"] = np.array(regions.names, dtype=object)
    table |= {"size": use.sizes, "true": true, "published": published, "difference": use.values.gaps}
    table["percent_error"] = use.percent_errors
    if use.uses.by and use.uses.by.what != "type":
        table["group"] = np.full(len(regions), None, dtype=object)
        for group in use.groups:
            table["group"][group.members] = group.name
    if use.cutoff:
        names = np.array(["below", "kept", "lost", "gained"], dtype=object)
        table["cutoff"] = names[np.nan_to_num(use.cutoff.fates).astype(int)]
    if use.uses.allocate is not None:
        found = use.allocation
        shares = (*found.shares, found.changes) if found else np.full((3, len(regions)), np.nan)
        table |= dict(zip(("true_share", "published_share", "share_change"), shares, strict=True))
    return {name: values[~np.isnan(true) if rows is None else rows] for name, values in table.items()}


def group_columns(use: UseAnswer) -> dict[str, Array]:
    if not use.uses.by:
        raise InputError("The question has no groups. Ask it with `--by`.")
    table = {"group": np.array([group.name for group in use.groups], dtype=object)}
    for name in _MEASURES:
        values = (getattr(group.accuracy, name) for group in use.groups)
        table[name] = np.array([np.nan if value is None else value for value in values])
    return table


def to_dict(use: UseAnswer) -> dict[str, Any]:
    labels = use.regions.labels
    result: dict[str, Any] = {"accuracy": _measures(use.accuracy)}
    result["left_out"] = {
        "true_zeros": use.accuracy.true_zeros,
        "without_rate": use.without_rate,
        "without_fact": use.without_fact,
    }
    if by := use.uses.by:
        result["accuracy_by"] = [{"group": group.name, **_measures(group.accuracy)} for group in use.groups]
        if by.fact:
            equal = use.at_equal_size
            result["at_equal_size"] = equal and {
                name: list(value) if isinstance(value, tuple) else value for name, value in asdict(equal).items()
            }
    if cutoff := use.cutoff:
        lost, gained = ([labels[at] for at in regions] for regions in (cutoff.lost, cutoff.gained))
        result["cutoff"] = {"true": cutoff.true, "lost": lost, "gained": gained}
    if use.uses.allocate is not None:
        found = use.allocation
        result["allocation"] = found and {
            "moved": found.moved,
            "losers": found.losers,
            "largest_losses": [
                {"region": labels[at], "loss": float(-found.changes[at])} for at in found.largest_losses(MOST_ROWS)
            ],
        }
    return result


def _measures(accuracy: Accuracy) -> dict[str, Any]:
    return {name: getattr(accuracy, name) for name in _MEASURES}
