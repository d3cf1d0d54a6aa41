"""Finding the epsilon, region or period that a URL writes another way, such as 1.0 for 1, or a name for a code."""

import re
import unicodedata
from collections.abc import Iterable

from visualizer.model.axes import Axis


def without_thousands(written: str) -> str:
    """'1000' for '1,000'. Anything else stays as it is."""
    return written.replace(",", "") if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", written) else written


def same_number(written: str, allowed: Iterable[str]) -> str | None:
    """'1' for '1.0', and the run 'lap@1' for 'lap@1.0'."""
    wanted = _name_and_number(written)
    return next((value for value in allowed if _name_and_number(value) == wanted), None) if wanted else None


def _name_and_number(text: str) -> tuple[str, float] | None:
    name, _, number = text.rpartition("@")
    try:
        return name, float(number)
    except ValueError:
        return None


def label_named(axis: Axis, written: str) -> str | None:
    """The one label with this name or title. Case, accents and punctuation count only where they tell two apart."""
    for spelled in (str, _plain):
        wanted = spelled(written)
        fits = [
            label
            for at, label in enumerate(axis.labels)
            if wanted in map(spelled, {label, axis.names[at], axis.title(at)})
        ]
        if fits and wanted:
            return fits[0] if len(fits) == 1 else None
    return None


def _plain(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", text).casefold())
