"""What the Plan page says around its questions and its release command."""

from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.model.axes import Axis
from visualizer.model.periods import period_name, span_name
from visualizer.wording import counted, percent

NOT_PUBLIC = (
    "Periods that were released, or opened to check a release, cannot be called public: their true counts are not."
)
SAMPLE_UNCHECKED = "The sample has no file to check. Download it, and add `--dry-run` to the command to see the checks."
ALL_RELEASED = (
    "This data has been released, and the plan has no other periods to offer. A second release would spend privacy "
    "again, so there is no command to run."
)


def public_help(periods: Axis, until: str, *, public: bool, simulated: bool) -> str:
    advice = "Unless you say that it is public, the data is confidential, and the plan holds back its rare labels."
    if public:
        advice = "The plan will list every label of the public data, however rare, and a release publishes them."
    if simulated:
        advice += " The sample is simulated, so any answer will do."
    if until == periods.labels[-1]:
        return (
            f"{advice} Planning will read all of this data. A release of the same data then says so in its statement."
        )
    later = span_name(periods.labels[periods.position[until] + 1], periods.labels[-1])
    return f"{advice} Planning will leave out {later}."


def series_help(every: str | None, *, possible: bool) -> str:
    if every:
        return (
            f"You add each new {every} to the same public page, and old numbers never change. The limit on records "
            f"and the epsilon then hold for one {every}, and the epsilons add up."
        )
    said = "The limit on records and the epsilon hold for all of the release's periods together."
    return said if possible else f"{said} A series needs data by day, month, quarter or year."


def spending_sentence(epsilon: float, every: str | None) -> str:
    each = f" for each {every}" if every else ""
    return f"The app never makes a real release. The command does, and spends ε {epsilon:g}{each}."


def adding_sentence(since: str, until: str, folder: str, *, at_hand: bool) -> str:
    wait = "" if at_hand else " The open data does not cover that: run it once your file does."
    return f"It adds {span_name(since, until)} to the series in the folder “{folder}”.{wait}"


def other_series_sentence(folder: str) -> str:
    return (
        f"This plan cannot continue the series in the folder “{folder}”, so the command starts a new one. To add to "
        "that series, keep its own plan, and release by it with `--add`."
    )


def goal_help(goal: float, settings: AssessmentSettings) -> str:
    return (
        "A segment is one area in one period. It is faithful when its published mix of records is like the "
        f"true one, and its total is within {percent(settings.total_tolerance)}. The planner looks for the least "
        f"epsilon at which {percent(goal)} are, and then for the most detail."
    )


def checks_sentence(failed: int, span: tuple[str, str] | None, *, stands_in: bool) -> str:
    verdict = f"{counted(failed, 'check')} {'fails' if failed == 1 else 'fail'}" if failed else "All checks pass"
    where = f"for {span_name(*span)}" if span else "for the open data"
    if stands_in:
        return f"{verdict} {where}. The open data does not have the period to release, so that is not checked yet."
    return f"{verdict} {where}{', so the command would stop, and spend nothing' if failed else ''}."


def span_sentence(
    since: str, until: str, passed_over: str | None, *, at_hand: bool, after_a_release: bool = False
) -> str:
    part = f" It passes over {period_name(passed_over)}, since planning saw a part of that." if passed_over else ""
    part += " It leaves out the periods that were released before." if after_a_release else ""
    if at_hand:
        return f"It releases {span_name(since, until)}, which planning did not see.{part}"
    return (
        f"It releases {span_name(since, until)}, the next whole period to release. The open data does "
        f"not cover that: run it once your file does, or you spend privacy on missing records.{part}"
    )
