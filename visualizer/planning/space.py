"""What a search is asked to try."""

from dataclasses import dataclass

from visualizer import defaults, limits
from visualizer.errors import InputError
from visualizer.mechanisms.budget import checked_epsilons
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.model.periods import GRAINS, WHOLE
from visualizer.reading.plans.plan import PERIODS_OF_A_SERIES
from visualizer.settings import checked_number, checked_whole
from visualizer.wording import quoted

MERGES = ("none", "regions", "types", "both")


@dataclass(frozen=True)
class Space:
    """With None for `grains`, `mechanisms` or `trials`, the search takes what suits the data.

    `every` makes it a series, with a draw of noise for each month, quarter or year.
    """

    epsilons: tuple[float, ...] = defaults.PLAN_EPSILONS
    grains: tuple[str, ...] | None = None
    merge: str = defaults.MERGE
    mechanisms: tuple[str, ...] | None = None
    trials: int | None = None
    every: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "epsilons", tuple(checked_epsilons(self.epsilons)))
        _check_among("--merge", (self.merge,), MERGES)
        _check_among("--grains", self.grains, (*GRAINS, WHOLE))
        # A plan names its mechanism, and a release runs only the built-in ones.
        _check_among("--mechanisms", self.mechanisms, tuple(MECHANISMS))
        if self.every is not None:
            _check_among("--every", (self.every,), tuple(PERIODS_OF_A_SERIES))
            _check_among(f"With `--every {self.every}`, `--grains`", self.grains, PERIODS_OF_A_SERIES[self.every])
        if self.trials is not None:
            checked_whole("trials", self.trials, 2, limits.TRIALS)

    def merges(self, axis: str) -> bool:
        return self.merge in (axis, "both")


def checked_goal(goal: float) -> float:
    return checked_number("goal", goal, 0.01, 1)


def _check_among(flag: str, given: tuple[str, ...] | None, known: tuple[str, ...]) -> None:
    if given == ():
        raise InputError(f"`{flag}` needs at least one of {', '.join(known)}.")
    for name in given or ():
        if name not in known:
            raise InputError(f"`{flag}` takes {', '.join(known)}, not {quoted(str(name))}.")
