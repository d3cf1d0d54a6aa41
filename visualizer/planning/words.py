"""What a search for a release found, in words."""

from visualizer.model.periods import WHOLE
from visualizer.planning.counts_words import far_off_sentence, mechanism_sentences
from visualizer.planning.label_words import unseen_sentences
from visualizer.planning.levels import FEWEST_AREAS, FEWEST_TYPES, Level, partial_steps
from visualizer.planning.privacy_words import WEAK, limit_a_person
from visualizer.planning.search import Option, Search
from visualizer.reading.plans.plan import Plan
from visualizer.wording import WordedTable, about, capital, counted, listed, percent, plural, shell_command

PLAN_FILE, RELEASE_FOLDER = "plan.toml", "release"
# Blank pies are mentioned from this share of the segments on.
_MANY_BLANK = 0.05


def _places(level: Level) -> str:
    return counted(level.regions, level.region_noun) + ("" if level.period == WHOLE else f" by {level.period}")


def level_name(level: Level) -> str:
    """Such as '278 neighborhoods by month, 174 types'."""
    return f"{_places(level)}, {counted(level.published_types, 'type')}"


def _what(option: Option, every: str | None) -> str:
    types, each = counted(option.level.published_types, "record type"), f" a {every}" if every else ""
    return f"{_places(option.level)} with {types}, using {option.mechanism} at ε {option.epsilon:g}{each}"


def _share(share: float, goal: float) -> str:
    """A share that misses the goal must not be rounded up to it."""
    if share < goal and percent(share) == percent(goal):
        return f"{int(share * 1000) / 10:g}%"
    return percent(share)


def option_sentence(option: Option, goal: float, every: str | None = None) -> str:
    low, high = map(percent, option.faithful_range)
    spread = "" if low == high else f" ({low} to {high} across the trials)"
    share = _share(option.share_faithful, goal)
    return f"{capital(_what(option, every))}: {about(share)} of segments are faithful{spread}."


def recommendation(search: Search, goal: float) -> str:
    aim = f"the goal of {goal * 100:.4g}%"
    if option := search.recommended(goal):
        cheaper = "" if option.epsilon == search.epsilons[0] else ", which no smaller ε that was tried does"
        return (
            f"Publish {_what(option, search.every)}: {about(percent(option.share_faithful))} of segments should be "
            f"faithful. That reaches {aim}{cheaper}."
        )
    nearest = search.nearest
    return (
        f"No option reaches {aim} of segments faithful. The nearest is {_what(nearest, search.every)}, "
        f"with {about(_share(nearest.share_faithful, goal))}."
    )


def alternatives(search: Search, goal: float) -> list[str]:
    """What more privacy would buy or, when nothing reaches the goal, what else could be tried."""
    chosen = search.recommended(goal)
    if chosen is None:
        return [_way_out(search, goal)]
    sentences, level = [], chosen.level
    for epsilon in (epsilon for epsilon in search.epsilons if epsilon > chosen.epsilon):
        bests = (search.best(finer, epsilon) for finer in search.levels[: search.levels.index(level)])
        if option := next((best for best in bests if best.reaches(goal)), None):
            level = option.level
            sentences.append(
                f"At ε {epsilon:g} the goal is reached with more detail: {level_name(level)} "
                f"({percent(option.share_faithful)} faithful, using {option.mechanism})."
            )
    return sentences


def _way_out(search: Search, goal: float) -> str:
    if all(1 - option.share_blank < goal for option in search.options):
        return (
            "No epsilon can reach it, since too many true pies are blank at every level of detail. Use fewer, larger "
            "record types, or a lower frequency threshold."
        )
    ways = ["a lower goal"] if search.epsilons[-1] > WEAK else ["a larger epsilon", "a lower goal"]
    if search.spread and search.spread.suggested != search.max_records:
        ways.append(f"at most {limit_a_person(search.spread.suggested, search.every)}")
    if not search.spread and search.max_records > 1:
        ways.append(f"a limit under {limit_a_person(search.max_records, search.every)} (if people have fewer)")
    if not search.atlas.drawn and search.space.merges("regions") and search.levels[-1].regions > FEWEST_AREAS:
        ways.append(f"a map, so that small {search.truth.regions.nouns} can be merged")
    return f"Try {listed(ways, last='or')}."


def levels_table(search: Search, marked: Option) -> WordedTable:
    """The share of faithful segments for each level and epsilon, with a star at the `marked` option."""

    def cell(option: Option) -> str:
        return ("* " if option is marked else "") + percent(option.share_faithful)

    return WordedTable(
        ["Level of detail", "Segments", *(f"ε {epsilon:g}" for epsilon in search.epsilons)],
        [
            [level_name(level), f"{level.segments:,}", *(cell(search.best(level, e)) for e in search.epsilons)]
            for level in search.levels
        ],
    )


def merging_sentence(level: Level) -> str:
    if not level.areas:
        return f"No {plural(level.region_noun)} are merged."
    merged, alone = sum(map(len, level.areas.values())), level.regions - len(level.areas)
    rest = f", and {alone:,} {'stays as it is' if alone == 1 else 'stay as they are'}" if alone else ""
    return f"{counted(merged, level.member_noun)} are merged into {counted(len(level.areas), level.region_noun)}{rest}."


def grouping_sentence(level: Level) -> str:
    if not level.type_groups:
        return "No record types are grouped."
    grouped = sum(map(len, level.type_groups.values()))
    return (
        f"{capital(counted(grouped, 'record type'))}, with {percent(level.grouped_share)} of the records, "
        f"{'is' if grouped == 1 else 'are'} published as {listed([f'“{name}”' for name in level.type_groups], 3)}."
    )


def member_lines(groups: dict[str, tuple[str, ...]], most: int = 8) -> list[str]:
    """A line for each of a level's `areas` or `type_groups`."""
    return [f"{name}: {listed(members, most)}" for name, members in groups.items()]


def caveats(search: Search, option: Option) -> list[str]:
    """What the option's share of faithful segments does not tell."""
    level, finest, sentences = option.level, search.levels[0], []
    if level.segments < finest.segments:
        sentences.append(
            f"It gives up detail: {counted(level.segments, 'segment')}, where the finest level tried has "
            f"{finest.segments:,}. Faithful means faithful at this coarser level."
        )
    if level.regions < FEWEST_AREAS:
        sentences.append(f"With {counted(level.regions, level.region_noun)}, it says little about where things happen.")
    if level.types < FEWEST_TYPES:
        sentences.append(f"With {counted(level.types, 'listed type')}, a pie is easy to match, and says little.")
    if level.periods == 1 < len(search.truth.periods):
        sentences.append("It has one period for all of this data, so it shows no trend within that time.")
    elif option.mechanism == "pooled" and level.period not in (pool := search.every or "year", WHOLE):
        sentences.append(
            f"pooled spreads a {pool} evenly over its {plural(level.period)}, so it shows no trend in them."
        )
    if option.mechanism == "public-prior":
        sentences.append("public-prior measures only totals. Its pies are the public data's, and show no change.")
    elif far_off := far_off_sentence(search.outlook(option)):
        sentences.append(far_off)
    if option.share_blank >= _MANY_BLANK:
        sentences.append(
            f"In {percent(option.share_blank)} of segments no type is large enough to be a slice. Such a blank pie "
            "never counts as faithful."
        )
    if level.partial_periods:
        sentences.append(
            f"The data covers only part of {listed(level.partial_periods)}. A whole {level.period} has more records, "
            "so the forecast may be low."
        )
    if partial := partial_steps(search.truth.periods, search.every):
        sentences.append(
            f"People may have more records in a whole {search.every} than in the data's part of {listed(partial)}, so "
            "check the limit on records."
        )
    return [*sentences, *mechanism_sentences(search, option), *unseen_sentences(search)]


def method_sentence(search: Search) -> str:
    how = f"with each {search.every} released by itself" if search.every else "over as long a time"
    return (
        f"{capital(counted(len(search.options), 'option'))} {'was' if len(search.options) == 1 else 'were'} simulated, "
        f"{search.trials:,} times each, with at most {limit_a_person(search.max_records, search.every)}. "
        f"The forecast holds for data like this, {how}."
    )


def release_command(
    data: str, span: tuple[str, str] | None, plan_file: str = PLAN_FILE, output: str = RELEASE_FOLDER
) -> str:
    """`span` is the first and the last period, for a plan that takes them."""
    bounds = ["--since", span[0], "--until", span[1]] if span else []
    return _command(data, plan_file, bounds, output)


def add_command(data: str, until: str, plan_file: str = PLAN_FILE, output: str = RELEASE_FOLDER) -> str:
    """The command that adds to a series."""
    return _command(data, plan_file, ["--add", "--until", until], output)


def _command(data: str, plan_file: str, flags: list[str], output: str) -> str:
    path, folder = (f"./{name}" if name.startswith("-") else name for name in (data, output))
    return shell_command(["slicewise", "release", path, "--plan", plan_file, *flags, "-o", folder])


def release_template(plan: Plan, plan_file: str = PLAN_FILE) -> str:
    """The words in capitals are for the user to fill in."""
    return release_command("DATA", ("FIRST", "LAST") if plan.takes_bounds else None, plan_file)
