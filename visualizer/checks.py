"""The checks that stop a command on input that is probably wrong. Each has a name, which --accept takes."""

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


class CheckError(InputError):
    """A check failed. The message ends by saying how a user who knows better can go on."""

    def __init__(self, check: str, problem: str) -> None:
        super().__init__(f"{problem} If the data is right as it is, give --accept {check}.")
        self.check, self.problem = check, problem

    def __reduce__(self) -> tuple[type["CheckError"], tuple[str, str]]:
        """It may be raised on a cluster's worker, and sent back."""
        return CheckError, (self.check, self.problem)
