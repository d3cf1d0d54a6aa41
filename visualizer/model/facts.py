"""What else is known about each region, such as its population or whether it is rural."""

from dataclasses import dataclass, field

from visualizer.model.arrays import Array


@dataclass(frozen=True, eq=False)
class Fact:
    """One column of the facts. `values` has a number for each region, and NaN where the file has none.

    In a fact of words, the number is a position in `words`. `fault` says why the column cannot be used.
    """

    name: str
    values: Array = field(repr=False)
    words: tuple[str, ...] = ()
    fault: str = ""

    @property
    def numeric(self) -> bool:
        return not self.words


@dataclass(frozen=True, eq=False)
class Facts:
    """The facts about the regions with these labels. `lacking` says why there are none."""

    file: str = ""
    regions: tuple[str, ...] = field(default=(), repr=False)
    columns: dict[str, Fact] = field(default_factory=dict)
    notices: tuple[str, ...] = ()
    lacking: str = "For a fact, give a table by region with `--facts`."

    def about(self, regions: tuple[str, ...]) -> "Facts":
        """Facts are never merged with their regions: a population would add up, but a poverty rate would not."""
        if not self.columns or regions == self.regions:
            return self
        return Facts(lacking=f"{self.file} has facts about other regions than these. Give `--facts` a row for each.")


NO_FACTS = Facts()
