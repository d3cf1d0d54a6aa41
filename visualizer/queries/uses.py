"""What a reader does with the counts: groups them, makes rates, draws a line or shares out money."""

from dataclasses import dataclass
from typing import Literal

from visualizer.model.facts import Fact


@dataclass(frozen=True)
class By:
    """What to group the errors by. Numbers are classed at `edges`, each the lower end of a class.

    Without edges, sizes are classed by powers of ten and a fact by its quartiles.
    """

    what: Literal["size", "type"] | Fact
    edges: tuple[float, ...] = ()

    @property
    def fact(self) -> Fact | None:
        return self.what if isinstance(self.what, Fact) else None


@dataclass(frozen=True)
class Per:
    """What a rate divides by: a fact, or else the records of some types. No types means all."""

    types: tuple[int, ...] = ()
    fact: Fact | None = None


@dataclass(frozen=True)
class Uses:
    """The uses that a question asks about. With `per`, the others are about the rate."""

    by: By | None = None
    per: Per | None = None
    cutoff: float | None = None
    allocate: float | None = None


NO_USES = Uses()
