"""The result of planning a release."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from visualizer import defaults
from visualizer.errors import InputError
from visualizer.inputs import Inputs
from visualizer.measures.pie_chart.scorecard import Scorecard, score_submission
from visualizer.model.atlas import Atlas
from visualizer.model.grouping import group_labels
from visualizer.notebook import frame, result_html
from visualizer.planning import label_words, words
from visualizer.planning.counts_words import count_sentences
from visualizer.planning.drafting import draft_plan
from visualizer.planning.held_back import HeldBack
from visualizer.planning.outlook import Outlook
from visualizer.planning.privacy_words import epsilon_sentence, records_help
from visualizer.planning.search import Option, Search
from visualizer.planning.space import checked_goal
from visualizer.reading.loader import Loader
from visualizer.reading.plans.file import plan_text
from visualizer.reading.plans.plan import Plan, Wording
from visualizer.writing import is_stream, whole_file

if TYPE_CHECKING:
    import pandas as pd


def check_replaceable(path: Path, *, replace: bool) -> None:
    """A plan may have been edited by hand, or have made a release that it is needed to score."""
    if not replace and path.exists() and not is_stream(path):
        raise InputError(
            f"{path}: this file exists already. Choose another name, or give `--replace` to write over it."
        )


@dataclass(frozen=True, eq=False)
class Planning:
    """Every option that was tried for a release, and the one to choose.

    Attributes:
        search: The options, with their `levels` of detail and `epsilons`.
        goal: The share of the segments that should be faithful.
    """

    search: Search = field(repr=False)
    goal: float = defaults.GOAL
    loader: Loader | None = field(default=None, repr=False)
    public_data: str | None = field(default=None, repr=False)
    inputs: Inputs = field(default_factory=Inputs, repr=False)
    reading_notices: Sequence[str] = field(default=(), repr=False)
    wording: Wording = field(default_factory=Wording, repr=False)

    def __post_init__(self) -> None:
        checked_goal(self.goal)

    @property
    def options(self) -> tuple[Option, ...]:
        """By epsilon, then from the most detail to the least."""
        return self.search.options

    @property
    def recommended(self) -> Option | None:
        """At the smallest epsilon that reaches the goal, the option with the most detail. None if none reaches it."""
        return self.search.recommended(self.goal)

    @property
    def nearest(self) -> Option:
        """The option with the largest share of faithful segments."""
        return self.search.nearest

    @property
    def chosen(self) -> Option:
        """The recommended option or, with none, the nearest."""
        return self.recommended or self.nearest

    @property
    def sentence(self) -> str:
        """The recommendation, in words."""
        return words.recommendation(self.search, self.goal)

    @property
    def alternatives(self) -> list[str]:
        """What a larger epsilon would buy or, when no option reaches the goal, what else to try."""
        return words.alternatives(self.search, self.goal)

    @property
    def caveats(self) -> list[str]:
        """What the chosen option gives up."""
        return words.caveats(self.search, self.chosen)

    @property
    def about_counts(self) -> list[str]:
        """The chosen option's typical range, how many counts it measures, and where the limit on records bites."""
        return count_sentences(self.search, self.chosen)

    @property
    def privacy(self) -> list[str]:
        """What the chosen epsilon and the limit on records mean for a person."""
        search, every = self.search, self.search.every
        return [epsilon_sentence(self.chosen.epsilon, every), records_help(search.spread, search.max_records, every)]

    @property
    def held_back(self) -> HeldBack:
        """The labels that the plan leaves out, since the data is confidential and few people have them."""
        return self.search.held_back

    @property
    def warnings(self) -> list[str]:
        """Why a release by this plan would stop, on data like this."""
        return label_words.warnings(self.search)

    @property
    def _about_labels(self) -> list[str]:
        held = label_words.held_back_sentences(self.search, self.chosen.level)
        return [*(f"Held back: {sentence}" for sentence in held), *self.warnings]

    @property
    def notices(self) -> list[str]:
        """What was guessed while reading, how the forecast was made, and what the plan holds back."""
        data = label_words.data_sentence(public=self.held_back.public)
        return [*self.reading_notices, words.method_sentence(self.search), data, *self._about_labels]

    def _find(self, option: Option | str | None) -> Option:
        if option is None or isinstance(option, Option):
            return option or self.chosen
        if found := self.search.option(option):
            return found
        raise InputError(f"No option has the key {option!r}. A key looks like {self.chosen.key!r}.")

    def outlook(self, option: Option | str | None = None) -> Outlook:
        """The ranges, errors and losses of an option's single counts, in the release that `simulate` scores."""
        return self.search.outlook(self._find(option))

    def simulate(self, option: Option | str | None = None) -> Scorecard:
        """Score one simulated release of an option, given itself or by its key. By default it is the chosen one."""
        return score_submission(self.search.simulate(self._find(option)), self.search.simulator.parameters)

    def atlas(self, option: Option | str | None = None) -> Atlas:
        """The map of an option's regions, with the merged ones as one shape, for `visualizer.figures`."""
        from visualizer.maps.merging import merge_shapes

        atlas, pairs = self.search.atlas, dict(self._find(option).grouping.regions)
        return merge_shapes(atlas, group_labels(self.search.truth.regions, pairs)) if pairs and atlas.drawn else atlas

    def plan(
        self, option: Option | str | None = None, title: str = "", *, publisher: str = "", description: str = ""
    ) -> Plan:
        """The plan of an option, by default the chosen one. The texts are for the release's public page."""
        if self.loader is None:
            raise InputError("This search does not know its files, so it cannot make a plan.")
        found = self._find(option)
        plan = draft_plan(
            self.loader,
            found.grouping,
            mechanism=found.mechanism,
            epsilon=found.epsilon,
            max_records=self.search.max_records,
            every=self.search.every,
            public_data=self.public_data if found.mechanism == "public-prior" else None,
            truth=self.search.truth,
            public=self.held_back.public,
            catch_all=self.held_back.catch_all,
        )
        return plan.worded(self.wording).worded(Wording(title, publisher, description))

    def write_plan(
        self,
        output: str | os.PathLike[str],
        option: Option | str | None = None,
        title: str = "",
        *,
        publisher: str = "",
        description: str = "",
        replace: bool = False,
    ) -> None:
        """Write what `plan` gives as a TOML file, whole or not at all. Only with `replace` may the file exist."""
        path = self.inputs.destination(output)
        check_replaceable(path, replace=replace)
        text = plan_text(self.plan(option, title, publisher=publisher, description=description), path.parent)
        with whole_file(path) as stream:
            stream.write(text.encode())

    def to_dict(self) -> dict[str, Any]:
        """What `slicewise plan --json` prints."""
        recommended, level = self.recommended, self.chosen.level
        return {
            "goal": self.goal,
            "max_records": self.search.max_records,
            "every": self.search.every,
            "trials": self.search.trials,
            "sentence": self.sentence,
            "recommended": recommended.to_dict() if recommended else None,
            "nearest": None if recommended else self.nearest.to_dict(),
            "areas": {name: list(members) for name, members in level.areas.items()},
            "type_groups": {name: list(members) for name, members in level.type_groups.items()},
            "outlook": self.outlook().to_dict(),
            "caveats": self.caveats,
            "public": self.held_back.public,
            "held_back": self.held_back.to_dict(),
            "warnings": self.warnings,
            "options": [option.to_dict() for option in self.options],
        }

    def to_frame(self) -> "pd.DataFrame":
        """A row for each option. `recommended` is true in at most one."""
        recommended = self.recommended
        return frame([option.to_dict() | {"recommended": option is recommended} for option in self.options])

    def __repr__(self) -> str:
        return f"<Planning: {self.sentence}>"

    def _repr_html_(self) -> str:
        rows = [self.search.best(level, self.chosen.epsilon).to_dict() for level in self.search.levels]
        notes = [*self._about_labels, *self.about_counts, *self.caveats, *self.alternatives, *self.privacy]
        return result_html(self.sentence, rows, notes, len(self.options))
