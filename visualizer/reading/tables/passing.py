"""What a failed check of the reader leads to."""

from collections.abc import Sequence

from visualizer.checks import CheckError


def passed_over(check: str, fault: str, fix: str, accept: Sequence[str]) -> str:
    """The notice for a check that the user accepts. Any other stops the command."""
    if check not in accept:
        raise CheckError(check, f"{fault} {fix}")
    return f"{fault} This was passed over by `--accept {check}`."
