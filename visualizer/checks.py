"""The checks that stop a command on input that is probably wrong. Each has a name, which --accept takes."""

from collections.abc import Iterable

from visualizer.errors import InputError

# What each check wants to be true. Those of the reader stop every command, and the others stop a release.
READER_CHECKS = {
    "duplicate": "No part of the data is there twice",
    "quote": "No stray quote swallows rows",
    "changed": "The data did not change while it was read",
}
RELEASE_CHECKS = {
    "unlisted": "The plan lists the regions and types of nearly all records",
    "unfilled": "The data fills every released period",
    "filler": "No identifier stands for many people",
    "subtotal": "No listed region or type is a sum of others",
}
CHECKS = READER_CHECKS | RELEASE_CHECKS
# The share of the records past which `unlisted` stops a release.
MOST_UNLISTED = 0.05


def checked_names(given: str | Iterable[str]) -> tuple[str, ...]:
    """What --accept was given, as a list or with commas between."""
    texts = [given] if isinstance(given, str) else given
    names = tuple(name.strip().lower() for text in texts for name in text.split(",") if name.strip())
    if unknown := [name for name in names if name not in CHECKS]:
        raise InputError(f"`--accept` takes the name of a check, not {unknown[0]!r}. They are {', '.join(CHECKS)}.")
    return names


class CheckError(InputError):
    """A check failed. The message ends by saying how a user who knows better can go on."""

    def __init__(self, check: str, problem: str) -> None:
        super().__init__(f"{problem} If the data is right as it is, give `--accept {check}`.")
        self.check, self.problem = check, problem

    def __reduce__(self) -> tuple[type["CheckError"], tuple[str, str]]:
        """It may be raised on a cluster's worker, and sent back."""
        return CheckError, (self.check, self.problem)


def passed_over(check: str, fault: str, fix: str, accept: Iterable[str]) -> str:
    """The notice for a failed check of the reader that the user accepts. Any other stops the command."""
    if check not in accept:
        raise CheckError(check, f"{fault} {fix}")
    return f"{fault} This was passed over by `--accept {check}`."
