"""Which of the shapes' fields hold names, and which hold codes."""

import re
from collections.abc import Mapping, Sequence

from visualizer.reading.cells.labels import column_key

Fields = Mapping[str, Sequence[str]]

_CODE = re.compile(r"\S*\d\S*|[\d\W]+|[A-Z]{1,3}([-._][A-Z]{1,3})?")
_NAME_TITLE = re.compile(r"name|label|libell|^lib|^nom|naam|navn|namn|nimi|nazwa|nm$|^gen$", re.IGNORECASE)
_CODE_TITLE = re.compile(r"code|geoid|fips|cd$|id$", re.IGNORECASE)
_PARENT_TITLE = re.compile(
    r"state|stusps|provin|region|county|district|depart|canton|borough|municip|country|parent|name_?[01]$",
    re.IGNORECASE,
)
# What a GIS adds to each feature. It differs between two parts of one region.
_BOOKKEEPING = re.compile(r"(ogc|orig)?fid\d*|objectid\d*|[og]id|cartodbid|globalid|(shape|st).*(area|len).*|area")


def are_codes(labels: Sequence[str]) -> bool:
    """Whether most are like 21051, E06000001 or US-CA, and so mean little to a reader."""
    return sum(bool(_CODE.fullmatch(label)) for label in labels) * 2 > len(labels)


def likeliest_key(fields: Fields) -> str:
    """The field that tells most shapes apart, in words if there is one."""

    def merit(title: str) -> tuple[bool, bool, bool, int]:
        labels = fields[title]
        worded = sum(bool(re.search(r"[^\W\d]{3}", label)) for label in labels) * 2 > len(labels)
        named = bool(re.search("name|label", title, re.IGNORECASE))
        return len(set(labels)) > len(labels) * 0.8, worded, named, len(set(labels))

    return max(fields, key=merit)


def finer_key(fields: Fields, key: str) -> str | None:
    """A field that tells apart the shapes that share a value of `key`, unless a code says that they are one region."""
    usable = {
        title: labels
        for title, labels in fields.items()
        if title != key
        and all(labels)
        and not _BOOKKEEPING.fullmatch(column_key(title))
        and not any(re.fullmatch(r"-?\d+\.\d{3,}", label) for label in labels)
    }
    regions = len(set(fields[key]))
    pairs = {title: len(set(zip(fields[key], labels, strict=True))) for title, labels in usable.items()}
    # A finer field has each of its values under one name.
    nested = [title for title, labels in usable.items() if len(set(labels)) == pairs[title]]
    if codes := [title for title in nested if _CODE_TITLE.search(title)]:
        # A bare 'id' may be no more than the feature's number.
        best = max(codes, key=lambda title: (column_key(title) != "id", pairs[title]))
        return best if pairs[best] > regions else None
    return next((title for title in nested if pairs[title] == len(fields[key])), None)


def names_field(fields: Fields, noun: str) -> str | None:
    """The field of the shapes' own names, which that of their state or their kind is not. `noun` is what one is."""

    def variety(title: str) -> float:
        return len(set(fields[title]) - {""}) / len(fields[title])

    worded = [
        title
        for title, labels in fields.items()
        if any(labels) and not are_codes([label for label in labels if label]) and "://" not in max(labels, key=len)
    ]
    # A field that is plainly titled holds the names however often they repeat, unless it has only that of the whole.
    if plain := [
        title
        for title in worded
        if column_key(title) == "name" and (variety(title) >= 0.5 or len(set(fields[title]) - {""}) > 1)
    ]:
        return plain[0]
    varied = [title for title in worded if variety(title) > 0.5]
    titled = [title for title in varied if _NAME_TITLE.search(title) or column_key(noun) == column_key(title)]
    if titled:
        return max(titled, key=lambda title: (variety(title), column_key(noun) in column_key(title)))
    return varied[0] if len(varied) == 1 else None


def parent_fields(fields: Fields) -> list[str]:
    """The fields that may name the larger place that a shape lies in, such as its state."""
    return [
        title
        for title, labels in fields.items()
        if _PARENT_TITLE.search(title) and not any(re.search(r"\d", label) for label in set(labels))
    ]


def us_state_field(fields: Fields) -> str | None:
    """The field of the states' FIPS codes in a map of the Census Bureau. Other nations number their states too."""
    keys = {column_key(title): title for title in fields}
    if "state" in keys and "geoid" in keys and all("US" in code for code in fields[keys["geoid"]]):
        return keys["state"]
    return next((title for key, title in keys.items() if re.fullmatch(r"statefp\d*|statefips", key)), None)
