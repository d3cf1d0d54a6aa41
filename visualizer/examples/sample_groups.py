"""Coarser regions and types for the sample's switches. They are made up for it, and are not the city's own."""

import numpy as np

from visualizer.model.grouping import Grouping, Pairs
from visualizer.reading import baltimore

_DISTRICTS = (("Southwest", "West", "Northwest"), ("South", "Central", "North"), ("Southeast", "East", "Northeast"))
# A type joins the first group that has a word of its name.
_TYPE_GROUPS = {
    "Patrol": ("business check", "hot spot", "engagement", "patrol", "field interview"),
    "Violence": ("assault", "robbery", "shoot", "shotspot", "firearm", "armed", "homicide", "rape", "cutting"),
    "Property": ("burglary", "larceny", "theft", "property", "arson", "false pretense"),
    "Traffic": ("traffic", "auto", "vehicle", "hit and run", "parking", "tow", "driv"),
    "Disorder": ("disorderly", "disturbance", "loud", "noise", "narcotics", "intoxicated", "suspicious"),
    "Alarms and silent calls": ("alarm", "no voice", "hangup", "holdup", "open line"),
    "Health and welfare": ("sick", "overdose", "crisis", "well being", "breathing", "injured", "missing"),
}


def _districts() -> Pairs:
    """Three bands from west to east, each cut in three from south to north, with equally many neighborhoods."""
    rows = baltimore.figures("neighborhood")
    east, north = (np.array([float(row[key]) for row in rows]) for key in ("lon", "lat"))
    return tuple(
        (rows[at]["code"], name)
        for band, names in zip(np.array_split(np.argsort(east, kind="stable"), 3), _DISTRICTS, strict=True)
        for part, name in zip(np.array_split(band[np.argsort(north[band], kind="stable")], 3), names, strict=True)
        for at in part
    )


def _group_of(type_name: str) -> str:
    matching = (group for group, words in _TYPE_GROUPS.items() if any(word in type_name.lower() for word in words))
    return next(matching, "Other calls")


def sample_groups() -> Grouping:
    types = tuple((row["code"], _group_of(row["name"])) for row in baltimore.figures("type"))
    return Grouping(regions=_districts(), types=types, region_noun="district")
