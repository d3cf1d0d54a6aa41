"""The files and options of the Data page. The open dataset, the command and the config all come from this."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from visualizer.errors import InputError
from visualizer.inputs import holds_both_sides
from visualizer.reading.counts.released import released_periods
from visualizer.reading.loader import short_name, unused_name
from visualizer.reading.options import FILE_OPTIONS, NONE, REPEATED_OPTIONS, DataOptions, is_crs_code, names_file
from visualizer.reading.tables.locations import record_of
from visualizer.reading.tables.release_files import COUNTS
from visualizer.wording import listed, quoted
from visualizer.workspace.dropped_files import (
    missing_shapefile_parts,
    named_apart,
    one_location,
    with_earlier_parts,
    with_other_parts,
    with_release_gathered,
)
from visualizer.workspace.upload_names import is_upload

_DEFAULTS = {item.name: item.default for item in fields(DataOptions)}
# These choose within one boundary file, and mean nothing for the next.
_OF_THE_BOUNDARIES = ("boundary_key", "layer")
_OF_THE_MAP = ("boundaries", "aliases", "crs", *_OF_THE_BOUNDARIES)


class Refusal(NamedTuple):
    """What was entered for an option, and why it cannot be used."""

    value: Any
    reason: str


@dataclass(frozen=True)
class Description:
    """`submissions` has each one's file under its name. While an entry is `refused`, nothing is opened."""

    truth: str | None = None
    submissions: dict[str, str] = field(default_factory=dict)
    options: DataOptions = field(default_factory=DataOptions)
    public_data: str | None = None
    refused: dict[str, Refusal] = field(default_factory=dict)

    def files(self) -> list[tuple[str, str]]:
        """Every file, as a pair of its role and its path."""
        found = [
            ("truth", self.truth),
            *(("submissions", path) for path in self.submissions.values()),
            *self.options.files().items(),
            ("public_data", self.public_data),
        ]
        return [(role, path) for role, path in found if path]

    def releases(self) -> set[str]:
        """The submissions that are releases, or a release's counts."""
        return {path for path in self.submissions.values() if record_of(path) or released_periods(path)}

    def with_files(self, role: str, files: list[Path]) -> "Description":
        if role == "truth":
            return self.with_truth(str(with_other_parts(files, self.truth) or one_location(files)))
        if role == "public_data":
            return replace(self, public_data=str(with_other_parts(files, self.public_data) or one_location(files)))
        if role == "submissions":
            changed = self
            for path in with_release_gathered(files):
                if path.is_dir():
                    # The whole release takes the place of its counts alone.
                    for name, old in self.submissions.items():
                        if Path(old).name == COUNTS and released_periods(old):
                            changed = changed.without(role, name)
                    path = named_apart(path, changed.submissions.values())
                changed = changed.with_submission(str(path))
            return changed
        if role == "boundaries":
            files = with_earlier_parts(files, self.options.boundaries)
        return self.with_file(role, str(one_location(files)))

    def with_submission(self, path: str) -> "Description":
        """A file takes the place of one with the same name."""
        namesakes = (name for name, old in self.submissions.items() if Path(old).name == Path(path).name)
        name = next(namesakes, None) or unused_name(short_name(path), list(self.submissions))
        return replace(self, submissions={**self.submissions, name: path})

    def without(self, role: str, name: str) -> "Description":
        """A submission goes by its own name or its file's."""
        if role == "truth":
            return replace(self, truth=None)
        if role != "submissions":
            return self.with_file(role, None)
        gone = [name] if name in self.submissions else [k for k, v in self.submissions.items() if Path(v).name == name]
        return replace(self, submissions={key: path for key, path in self.submissions.items() if key not in gone})

    def with_open_file(self, role: str, name: str, is_open: "Description") -> "Description | None":
        """With the open file back in the place of one that was to replace it. None if this is no such file."""
        if role == "truth":
            if is_open.truth in (None, self.truth):
                return None
            if self.names_the_truth_of(is_open):
                return self.with_truth(str(is_open.truth))
            # The other table had put aside the options, and the files that the server was started with.
            added = {key: path for key, path in self.submissions.items() if path != self.truth}
            files: dict[str, Any] = self.options.files()
            options, public_data = replace(is_open.options, **files), self.public_data or is_open.public_data
            return Description(is_open.truth, is_open.submissions | added, options, public_data)
        if not self.names_the_truth_of(is_open):
            return None
        if role == "submissions":
            if (old := is_open.submissions.get(name)) in (None, self.submissions.get(name)):
                return None
            return replace(self, submissions={**self.submissions, name: str(old)})
        if (old := dict(is_open.files()).get(role)) in (None, dict(self.files()).get(role)):
            return None
        lost: dict[str, Any] = {key: getattr(is_open.options, key) for key in _options_that_go_with(role)}
        back = self.with_file(role, old)
        return replace(back, options=replace(back.options, **lost))

    def names_the_truth_of(self, other: "Description") -> bool:
        """Whether the ground truth is the same table, though perhaps another version of it."""
        return bool(self.truth and other.truth and Path(self.truth).name == Path(other.truth).name)

    def with_truth(self, path: str) -> "Description":
        if self.names_the_truth_of(Description(path)):
            same_file = {name: path for name, old in self.submissions.items() if old == self.truth}
            return replace(self, truth=path, submissions=self.submissions | same_file)
        # Another table has other columns, and the files that the server was started with belong to the last one.
        uploads = {role: old for role, old in self.files() if is_upload(old)}
        kept: dict[str, Any] = {name: uploads.get(name) for name in FILE_OPTIONS}
        submissions = {name: old for name, old in self.submissions.items() if is_upload(old) and old != self.truth}
        return Description(path, submissions, DataOptions(**kept), uploads.get("public_data"))

    def with_file(self, role: str, path: str | None) -> "Description":
        if role == "public_data":
            return replace(self, public_data=path)
        if role not in FILE_OPTIONS:
            raise InputError(f"{quoted(role)} is not a kind of file.")
        changes: dict[str, Any] = {role: path}
        if role == "boundaries" and Path(self.options.boundaries or "").stem != Path(path or "").stem:
            changes |= dict.fromkeys(_OF_THE_BOUNDARIES if self.options.boundaries else ())
        if role == "plan" and self.options.plan:
            # Opening filled these in from the last plan, and they would win over the next one's.
            changes |= dict.fromkeys(_options_that_go_with(role))
        return replace(self, options=replace(self.options, **changes))

    def with_choice(self, name: str, value: Any) -> "Description":
        """Set an option from the page, which may never name a file. A value that cannot be used is `refused`."""
        if names_file(name, value) or name not in _DEFAULTS:
            raise InputError(f"{quoted(name)} cannot be set from the page.")
        try:
            changes = {name: _from_page(name, value)}
            # A record's region comes from a column or from its coordinates, whichever was chosen last.
            if name in ("region", "point") and value and value != NONE:
                changes["point" if name == "region" else "region"] = None
            options = replace(self.options, **changes)
        except InputError as error:
            return self.refusing(name, value, error.marked)
        chosen = replace(self, options=options, refused={k: v for k, v in self.refused.items() if k not in changes})
        # As in the command, a lone file that holds both sides is its own submission.
        lone = holds_both_sides(options) and not holds_both_sides(self.options) and not self.submissions
        return chosen.with_submission(self.truth) if lone and self.truth else chosen

    def with_answer(self, options: Mapping[str, str | bool]) -> "Description":
        """With the options of one of a question's choices."""
        answered = self
        for name, value in options.items():
            answered = answered.with_choice(name, [*self.options.where, value] if name == "where" else value)
        return answered

    def refusing(self, name: str, value: Any, reason: str) -> "Description":
        return replace(self, refused={**self.refused, name: Refusal(value, reason)})

    @property
    def awaited_parts(self) -> str:
        """What a shapefile that arrives in parts still lacks, as a sentence. Empty if nothing."""
        if not (missing := missing_shapefile_parts(self.options.boundaries)):
            return ""
        return f"The shapefile still needs {listed(missing)}. Add what is missing to `--boundaries`."

    @property
    def scores_itself(self) -> bool:
        return self.truth in self.submissions.values() and not holds_both_sides(self.options)

    def check(self) -> None:
        """Refuse a description that is not ready to be opened."""
        if self.truth is None:
            raise InputError("Drop in a ground truth first.")
        if problem := " ".join(refusal.reason for refusal in self.refused.values()) or self.awaited_parts:
            raise InputError(problem)


def _options_that_go_with(role: str) -> tuple[str, ...]:
    if role != "plan":
        return _OF_THE_BOUNDARIES if role == "boundaries" else ()
    from visualizer.reading.plans.plan import READING_OPTIONS

    return tuple(name for name in (*READING_OPTIONS, "period") if name not in _OF_THE_MAP)


def _from_page(name: str, value: Any) -> Any:
    """An option's value, from what its control sends."""
    if isinstance(_DEFAULTS[name], bool):
        return bool(value)
    if name == "crs" and value and not is_crs_code(str(value)):
        raise InputError(f"`--crs`: {quoted(str(value))} is not a code. Give one such as EPSG:32610.")
    if not isinstance(value, str):
        return value
    if name in REPEATED_OPTIONS:
        return value.split(";")
    if next(item for item in fields(DataOptions) if item.name == name).metadata["kind"] is float:
        try:
            return float(value)
        except ValueError:
            pass
    return value.strip() or None
