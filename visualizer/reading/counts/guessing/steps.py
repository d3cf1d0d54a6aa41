"""Laying out a table. Each role goes by the options, then like the ground truth, then by the values.

It ends in a role for every column, which counting only follows, or in a question whose answers are options.
"""

from visualizer.errors import InputError
from visualizer.reading.cells import column_names as names
from visualizer.reading.cells.labels import column_key
from visualizer.reading.cells.time_words import part_named
from visualizer.reading.counts.guessing import counts, labels, wide
from visualizer.reading.counts.guessing.columns import Columns
from visualizer.reading.counts.guessing.outcome import layout_of
from visualizer.reading.counts.guessing.times import time_columns
from visualizer.reading.counts.layout import Layout
from visualizer.reading.options import NONE, DataOptions
from visualizer.reading.tables.table import InputTable


def find_layout(
    table: InputTable, options: DataOptions, like: Layout | None = None, *, with_people: bool = True
) -> Layout:
    """Lay out a table. `like` is the ground truth's layout, when the table is a submission."""
    if not table.sample:
        raise InputError(f"{table.name}: there is a header and no rows. Export the table again with its data.")
    guess = _Guess(table, options, like)
    guess.take_named(with_people=with_people and not like)
    guess.find_the_rest()
    guess.check_complete()
    return layout_of(guess, guess.time, guess.wide, guess.periods)


class _Guess(Columns):
    def __init__(self, table: InputTable, options: DataOptions, like: Layout | None) -> None:
        super().__init__(table, options, like)
        self.count_option = (options.submission_count if like else None) or options.count
        wanted = options.type or (like.titles(*like.types, *like.time_as_type) if like else ())
        self.wanted = () if wanted == (NONE,) else wanted
        self.time: list[int] = []
        self.periods: wide.Labelled = {}
        self.wide: wide.Labelled = {}

    def take_named(self, *, with_people: bool) -> None:
        """What the options or the ground truth name is taken first, so that no guess can have it."""
        options, like = self.options, self.like
        self.give("person", self.need(options.person, "--person") if options.person and with_people else None)
        self.give("epsilon", *self.titled(names.EPSILON_NAMES)[:1])
        # One file may hold both sides, and then the other side's column is explained too.
        other = options.count if like else options.submission_count
        for role, name in (("unused", other), ("count", self.count_option)):
            self.give(role, self.find(name) if name and name != NONE else None)
        if not like or None not in map(self.find, options.point):
            self.give("point", *(self.need(name, "--point") for name in options.point))
        region = options.region or (like and "".join(like.titles(like.region)))
        if region and region != NONE and not self.having("point"):
            self.give("region", self.find(region) if like else self.need(region, "--region"))
        if name := options.region_name:
            # With boundaries, it may be a field of the shapes.
            self.give("name", self.find(name) if like or options.boundaries else self.need(name, "--region-name"))
        self.time = time_columns(self)
        self.give("time", *self.time)
        for at in map(self.find, self.wanted):
            # Taken out first, so that the types keep the order in which they were named.
            if at is not None:
                self.roles.pop(at, None)
                self.give("type", at)
        if not self.having("region", "point") and options.region != NONE and not labels.is_type_a_region(self):
            labels.region_by_title(self)

    @property
    def needs_type(self) -> bool:
        return not self.having("type") and len(self.wanted) < 2 and self.options.type != (NONE,)

    def find_the_rest(self) -> None:
        chosen = {} if self.having("count") else wide.chosen_by_options(self)
        if self.needs_type and not chosen:
            self.choose("type", self.titled(names.TYPE_NAMES))
        if not self.having("count") and not self._said_to_be_records():
            self._find_periods(chosen)
            if chosen and self.options.columns and not self.periods:
                self._take_wide(chosen)
        words, numbers = labels.sort_columns(self)
        if self.periods and not chosen:
            wide.check_all_are_periods(self, self.periods, labels.without_codes(self, words, [*numbers]))
        if not self.having("count") and not self._said_to_be_records():
            self._find_counts(words, numbers, chosen)
        self._find_labels(words, [at for at in numbers if at not in self.roles])

    def _said_to_be_records(self) -> bool:
        """--count none speaks for a submission too, as long as that has the ground truth's columns."""
        if self.count_option != NONE or not self.like or self.options.submission_count:
            return self.count_option == NONE
        return set(self.titles(self.spare())) <= set(self.like.header)

    def _find_periods(self, chosen: wide.Labelled) -> None:
        """With nothing else to be the type, the periods are the types of wide counts."""
        parts = [part_named(title) for title in self.titles(self.time)]
        if self.time != self.having("time") or parts not in ([], ["year"]):
            return
        periods = wide.period_columns(self, chosen)
        others = [at for at in self.spare() if at not in periods] if periods else []
        words = labels.candidates(self, [at for at in others if not self.numeric(at)])
        numbers = [at for at in others if self.numeric(at) and (not chosen or at in chosen)]
        typed = not self.needs_type or len(words) + len(self.filtered - {*self.roles}) > labels.may_guess_region(self)
        if typed and len(periods) > (min(1, len(numbers)) if self.having("type") else len(numbers)):
            self.periods = periods
            self.give("count", *periods)

    def _find_counts(self, words: list[int], numbers: list[int], chosen: wide.Labelled) -> None:
        """The counts are in one column, in a column for each type, or nowhere: these are records."""
        like, typed = self.like, self.having("type")
        spare_words = len(words) > labels.may_guess_region(self)
        if not chosen and (typed or spare_words or len(numbers) <= 2) and self._count_by_title(numbers):
            return
        if like and not like.values:
            # What the ground truth's records also have is a detail of them here too.
            details = set(map(column_key, like.header))
            own = [at for at in numbers if column_key(self.header[at]) not in details]
            # Counts would not keep several such details, so this table has records too.
            numbers = own if len(numbers) - len(own) < 2 else []
        numbers = [] if counts.are_events(self) else [at for at in numbers if not chosen or at in chosen]
        follows_wide = like is not None and like.wide and not typed
        numbers = numbers if follows_wide else labels.without_codes(self, words, numbers)
        if not numbers:
            return
        keys = [*self.having("epsilon", "region", "time", "type", "point"), *self.filtered, *words]
        more, filled = ([], 0) if follows_wide else counts.numeric_keys(self, keys, numbers)
        if filled == 1:
            words += more
            keys, numbers = keys + more, [at for at in numbers if at not in more]
        sure = chosen or (like and (follows_wide or (like.shape == "long counts" and typed)))
        if not sure and counts.are_records(self, keys, numbers):
            return
        free = labels.candidates(self, words)
        if self._is_wide(free, numbers, keys) or chosen:
            blank = [at for at in self.spare() if self.is_blank(at) and not self.is_constant(at)]
            self._take_wide(wide.type_columns(self, chosen or {at: self.header[at] for at in sorted(numbers + blank)}))
        elif (count := counts.count_by_values(self, keys, numbers)) is not None:
            self.give("count", count)
        else:
            each = [wide.as_choice(self, numbers, "each is a record type")] if len(numbers) > 1 and not typed else []
            raise counts.which_count(self, numbers, *each)

    def _count_by_title(self, numbers: list[int]) -> bool:
        """A column of text is no count beside one of numbers: in SDMX, 'freq' holds 'A' for annual."""
        like = self.like
        truths = like.titles(*like.values) if like and like.shape == "long counts" else ()
        titled = self.titled([column_key(title) for title in truths]) or self.titled(names.COUNT_NAMES)
        found = [at for at in titled if not numbers or self.numeric(at) or self.is_blank(at)]
        if len(found) > 1:
            raise counts.which_count(self, found)
        self.give("count", *found)
        return bool(found)

    def _is_wide(self, free: list[int], numbers: list[int], keys: list[int]) -> bool:
        """Whether the rows differ by their region and time alone, so that no label is left to be the type."""
        if typed := self.having("type"):
            keys_are_type = len({*typed} - {*self.time}) == labels.is_type_a_region(self)
            return keys_are_type and len(numbers) > 1 and not free and self.distinct(*keys) == self.rows
        region = self.having("region") or (
            [max(free, key=self.distinct)] if free and labels.may_guess_region(self) else []
        )
        rest = [at for at in free if at not in region]
        if not rest or len(numbers) == 1:
            return not rest and (len(numbers) > 1 or not self.titled(names.WEAK_COUNT_NAMES))
        own = [at for at in keys if at not in rest]
        return self.distinct(*own) == self.rows and (len(numbers) > len(rest) or self.is_grid(own))

    def _take_wide(self, types: wide.Labelled) -> None:
        options, typed = self.options, {*self.having("type")} - {*self.time}
        if len(typed) > labels.is_type_a_region(self):
            return
        if self.wanted and options.type and not self.having("type") and not self.like:
            raise self.missing(options.type[0], "--type")
        unnamed = [at for at, title in enumerate(self.header) if at and not title and self.numeric(at)]
        unnamed += [at for at in types if self.header[at] == f"#{at + 1}" and self.options.header_row is None]
        if unnamed and not options.columns:
            raise InputError(f"{self.table.name}: column {unnamed[0] + 1} has numbers and no name. Name or remove it.")
        self.wide = types
        self.give("count", *types)

    def _find_labels(self, words: list[int], numbers: list[int]) -> None:
        counted = self.having("count")
        needs_type = self.needs_type and not self.wide and not (self.wanted and not (self.like and counted))
        needs_region = labels.may_guess_region(self)
        if not counted and not needs_type and (not needs_region or numbers) and not labels.may_have_name(self, words):
            return
        free = labels.candidates(self, words)
        if counted:
            filtered = [at for at in sorted(self.filtered) if at not in self.roles and self.distinct(at) > 1]
            keys = [*self.having("epsilon", "region", "time", "type"), *free, *filtered]
            if (vacant := needs_type + needs_region - len(free)) > 0:
                # Numbers are labels if the rows cannot be told apart without them.
                apart = [] if self.wide else [at for at in numbers if self.recurs(at) and not self.follows(at, *keys)]
                free += (filtered + apart)[:vacant]
        else:
            # Records have many details, and few of them make a pie or a map.
            whole = [at for at in numbers if needs_type and not self.has_fractions(at) and self.recurs(at)]
            free = [at for at in free if self.rows < 20 or self.recurs(at)] + whole
        if needs_region and len(free) > needs_type and (counted or (len(free) == 1 + needs_type and not numbers)):
            labels.region_by_values(self, free)
        constant = [at for at in words if at not in self.roles and at not in free and self.is_constant(at)]
        if needs_type:
            last = [at for at in self.filtered if at not in self.roles and counted] or constant
            labels.type_by_values(self, free or (last if len(last) == 1 else []))
        elif counted and len(constant) == 1 and labels.may_guess_region(self):
            labels.region_by_values(self, constant)
        labels.check_region_varies(self, [at for at in free if at not in self.roles and self.recurs(at)])

    def check_complete(self) -> None:
        options, like = self.options, self.like
        absent = [name for name in self.wanted if self.find(name) is None]
        if not self.wide and absent and not (like and len(self.wanted) == 1 and self.having("type")):
            raise self.missing(absent[0], "--type")
        if not like:
            if labels.may_guess_region(self) and self.time == self.having("time"):
                self.notices.append(
                    "no region column was recognised, so all rows are one region. Name one with `--region`."
                )
            return
        if like.wide and not self.wide and not self.having("type"):
            raise self.missing("type", "--type")
        if like.has_time and not self.time and not self.periods:
            raise self.missing(("period", *(options.time or like.titles(*like.time, *like.time_as_type)))[-1], "--time")
        if like.has_region and not self.having("region", "point"):
            raise self.missing(options.region or (*like.titles(like.region), "region")[0], "--region")
        if options.submission_count not in (None, NONE) and not self.wide:
            self.need(options.submission_count or "", "--submission-count")
