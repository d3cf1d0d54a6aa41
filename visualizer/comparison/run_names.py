"""Finding a run by what a user calls it: `lap@10`, or just `lap` if that has one run."""

from collections.abc import Collection, Sequence

from visualizer.errors import InputError
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.wording import epsilon_label, examples, quoted


def run_name(run: ScoredRun) -> str:
    return run.name if run.epsilon is None else f"{run.name}@{run.epsilon_label}"


def submission_in(name: str, submissions: Collection[str]) -> str:
    """The submission's part of a run's name. A submission may have an @ in its own."""
    return name if name in submissions else name.rpartition("@")[0] or name


def runs_of(submission: str, runs: Sequence[ScoredRun]) -> list[int]:
    """The positions of a submission's runs, by ascending epsilon."""
    if own := [at for at, run in enumerate(runs) if run.name == submission]:
        return sorted(own, key=lambda at: runs[at].epsilon or 0)
    known = list(dict.fromkeys(run.name for run in runs))
    raise InputError(f"There is no submission {quoted(submission)}. There are {examples(known, 20)}.")


def position_of(name: str, runs: Sequence[ScoredRun]) -> int:
    submission = submission_in(name, {run.name for run in runs})
    found = own = runs_of(submission, runs)
    if name != submission:
        found = [at for at in own if runs[at].epsilon_label == _as_label(name.rpartition("@")[2])]
    if len(found) == 1:
        return found[0]
    problem = f"{submission} has several runs" if found else f"There is no run {quoted(name)}"
    raise InputError(f"{problem}. Choose {'from ' * (len(own) > 1)}{examples([run_name(runs[at]) for at in own], 20)}.")


def _as_label(epsilon: str) -> str:
    try:
        return epsilon_label(float(epsilon))
    except ValueError:
        return epsilon


def two_names(text: str, submissions: Collection[str]) -> tuple[str, str]:
    """Split `A,B` at its comma. Of several, that is the one with a submission on both sides."""
    splits = [(text[:at].strip(), text[at + 1 :].strip()) for at, letter in enumerate(text) if letter == ","]
    if len(splits) > 1:
        splits = [names for names in splits if all(submission_in(name, submissions) in submissions for name in names)]
    if len(splits) != 1:
        raise InputError(
            f"`--pair` needs two runs with a comma between, such as new@10,old@4, and got {quoted(text)}. "
            f"The submissions are {examples(list(submissions), 20)}."
        )
    return splits[0]
