"""What is typed into Benchmark's fields. An error names the field, as the page labels it."""

import re
from dataclasses import dataclass

from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.spellings import without_thousands
from visualizer.app.core.view_state import ViewState
from visualizer.errors import InputError
from visualizer.wording import quoted

# A comma that may end a number: at least three digits stand before it, and no 0 follows.
_MAY_PART_TWO = re.compile(r"(\d{3}),(?=[1-9])")


@dataclass(frozen=True)
class NumberField:
    """`takes` says in words what lies from `low` to `high`."""

    key: str
    label: str
    takes: str
    low: float
    high: float
    whole: bool = True

    def control(self, usual: str) -> Component:
        return parts.text_field(self.key, self.label, usual)

    def one(self, state: ViewState, usual: int) -> int:
        text = state.query.get(self.key, str(usual))
        return int(self._number(without_thousands(text.strip()), text))

    def several(self, state: ViewState, usual: str) -> list[float]:
        text = state.query.get(self.key, usual)
        words = [word for item in re.split(r",?\s+|;\s*", text.strip()) for word in self._words(item)]
        return list(dict.fromkeys(self._number(word, text) for word in words))

    def _words(self, item: str) -> list[str]:
        """Among whole numbers, 1,000 is a thousand, and 1000,5000 is two numbers."""
        if not self.whole or (plain := without_thousands(item)) == item:
            return item.split(",")
        if (parted := _MAY_PART_TWO.sub(r"\1, ", item)) != item:
            raise InputError(f"“{self.label}”: {item} could be one number or several. Write {plain}, or {parted}.")
        return [plain]

    def _number(self, word: str, text: str) -> float:
        try:
            value = float(word)
        except ValueError:
            value = float("nan")
        # '000' and '050' are pieces of a number that was cut at a comma.
        if not self.low <= value <= self.high or (self.whole and value % 1) or re.match(r"0\d", word):
            raise InputError(f"“{self.label}” takes {self.takes}, not {quoted(text)}.")
        return value


EPSILONS = NumberField("epsilons", "Epsilons", "numbers from 0.000001 to 10⁹, with commas between", 1e-6, 1e9, False)
TRIALS = NumberField("trials", "Trials", "a whole number from 2 to 1,000", 2, 1000)
RECORDS = NumberField("scales", "Records", "whole numbers from 1 to 10¹⁵, with spaces between them", 1, 1e15)
RECORDS_A_PERSON = NumberField("records", "Records a person", "a whole number from 1 to 1,000,000", 1, 10**6)
