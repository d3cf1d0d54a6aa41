"""What a plan's lists leave out, and why. It tells of confidential data, so it is for the user alone."""

from visualizer.checks import MOST_UNLISTED
from visualizer.planning.held_back import FEWEST_PEOPLE, RareLabels
from visualizer.planning.levels import Level
from visualizer.planning.search import Search
from visualizer.wording import counted, examples, listed, percent, quoted

HOW_TO_ADD = "To list one that anyone may know, give `--include LABEL`. If all of this data is public, give `--public`."


def data_sentence(*, public: bool) -> str:
    if public:
        return "You said that this data is public, so the plan lists all of its labels, and a release publishes them."
    return (
        "This data is treated as confidential, so the plan holds back rare labels. Its other choices are made from "
        "true counts, with no noise, and a release says so."
    )


def rule_sentence(search: Search) -> str:
    enough = f"at least {FEWEST_PEOPLE} people have it"
    if search.spread is None:
        each = search.held_back.records_each
        enough = (
            f"it has at least {FEWEST_PEOPLE * each:,} records: {FEWEST_PEOPLE} people with "
            f"{counted(each, 'record')} each"
        )
    return f"A plan is published, so it has a label only if that comes with a whole public list, or {enough}."


def held_back_sentences(search: Search, level: Level, most: int = 8) -> list[str]:
    """Each names the `most` labels with the most records."""
    held, truth, sentences = search.held_back, search.truth, []
    for kind, noun, fate in (
        ("region", truth.regions.noun, "left out of the release"),
        ("type", "record type", f"counted under “{level.catch_all}”"),
        ("period", "period", "left out of the plan"),
    ):
        if rare := held.of_kind(kind):
            records = counted(sum(item.records for item in rare), "record")
            verb = "is" if len(rare) == 1 else "are"
            which = f": {listed([*map(_named, rare)], most)}" if most else ""
            sentences.append(f"{counted(len(rare), noun)} with {records} {verb} {fate}{which}.")
    if held.names_column:
        sentences.append(
            f"Names in the column {quoted(held.names_column)} are left out unless a public list has them, since each "
            f"is read from one record. To keep them, include {quoted(held.names_column)}."
        )
    return sentences


def unseen_sentences(search: Search) -> list[str]:
    """A label with no records may be the public list's name for one that the data calls otherwise."""
    if not (unseen := search.held_back.unseen):
        return []
    return [
        f"The plan has all of a public list, and so {counted(len(unseen), 'label')} with no records here: "
        f"{examples(unseen, 3)}."
    ]


def _named(rare: RareLabels) -> str:
    return quoted(rare.label) + ("" if rare.name == rare.label else f" ({quoted(rare.name)})")


def warnings(search: Search) -> list[str]:
    """Why a release of data like this would stop."""
    share, found = search.held_back.share, []
    if share > MOST_UNLISTED:
        shown = f"{share:.1%}" if share < 0.1 else percent(share)
        found.append(
            f"{shown} of the records have a region or a type that the plan does not list. A release stops when more "
            f"than {percent(MOST_UNLISTED)} do. Add labels that anyone may know, or release with `--accept unlisted`."
        )
    if sums := search.subtotals:
        found.append(
            f"The plan lists {examples(sums)}, {'a sum' if len(sums) == 1 else 'each a sum'} of other labels. One "
            "person would be counted more than once, so a release stops. Leave such rows out with `--where`, or such "
            "columns with `--columns`, and plan again."
        )
    return found
