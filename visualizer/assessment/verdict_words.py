"""What each verdict is called, and what it means."""

from typing import NamedTuple


class Verdict(NamedTuple):
    key: str
    title: str
    meaning: str


# In the order of verdicts.KEYS.
VERDICTS = (
    Verdict("faithful", "Faithful", "The pie is close enough, and so is the total."),
    Verdict("total_off", "Total off", "The pie is close enough, but the total is not."),
    Verdict("improvable", "Improvable", "The pie is wrong, though the true one is stable."),
    Verdict(
        "fragile",
        "Fragile",
        "The pie is wrong, but chance alone would change it too.",
    ),
    Verdict("empty", "Empty", "Neither file has records here."),
    Verdict(
        "differs", "Pie differs", "The pie is wrong. With fractional counts, noise and chance cannot be told apart."
    ),
    Verdict("blank", "Blank", "No type is common enough to be a slice of the true pie, so there is no pie to match."),
    Verdict("phantom", "Phantom", "The ground truth has no records here, so all that was published is noise."),
)
