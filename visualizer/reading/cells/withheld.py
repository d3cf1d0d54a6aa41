"""Counts that a publisher withheld, such as <5, 1-9 or *."""

import re

_BOUND = r"(?:(<=|=<|≤|up to)|<|less than|fewer than|under|below) ?(\d{1,4})"
_RANGE = r"(\d{1,4}) ?(?:[-–—]|to) ?(\d{1,4})"
# Signs; Eurostat's colon and its flags; letters such as the Census Bureau's (D) and the ONS's [c]; and words.
_MARK = (
    r"[*†‡^~#.…–—-]{1,5}|: ?[a-z@]{0,3}|[cdnsx]|\([cdnsx]\)|\[[cuxz]\]|n[./]?[aprs]\.?|"
    r"[(\[]?(?:(?:data )?suppressed|supp|withheld|redacted|masked|censored|confidential|missing|low|"
    r"not (?:available|applicable|published|reported|shown))[)\]]?"
)


def is_withheld(text: str) -> bool:
    return middle_of(text) is not None or bool(re.fullmatch(_MARK, _plain(text)))


def middle_of(text: str) -> float | None:
    """The middle of the range that the text gives, if it gives one. '<5' stands for 1 to 4."""
    plain = _plain(text)
    if bound := re.fullmatch(_BOUND, plain):
        return (int(bound[2]) + bool(bound[1])) / 2
    if (ends := re.fullmatch(_RANGE, plain)) and int(ends[1]) < int(ends[2]):
        return (int(ends[1]) + int(ends[2])) / 2
    return None


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
