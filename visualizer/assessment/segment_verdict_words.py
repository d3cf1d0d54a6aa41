"""Why one segment has its verdict. It stands above the pies, so it admits whatever they show."""

from visualizer.assessment import verdicts
from visualizer.assessment.verdict_words import VERDICTS
from visualizer.measures.pie_chart.kernel import Components
from visualizer.wording import counted

_OUTLOOK = {
    verdicts.IMPROVABLE: "The true pie is stable, so a better algorithm could save it.",
    verdicts.FRAGILE: "Chance alone would change this pie too.",
    verdicts.DIFFERS: "With fractional counts, noise and chance cannot be told apart.",
}


def verdict_reason(verdict: int, segments: Components, at: int, settings: verdicts.AssessmentSettings) -> str:
    """The rule that decided the verdict of the segment `at`."""
    if verdict in _OUTLOOK:
        return f"{_fault(segments, at, settings)} {_OUTLOOK[verdict]}"
    if verdict not in (verdicts.FAITHFUL, verdicts.TOTAL_OFF):
        return VERDICTS[verdict].meaning
    score, tolerance = f"The score reaches {settings.trust:g}", f"{settings.total_tolerance * 100:g}%"
    if vanished := int(segments.vanished[at]):
        score += f", though {counted(vanished, 'slice')} {'vanishes' if vanished == 1 else 'vanish'}"
    if verdict == verdicts.TOTAL_OFF:
        return f"{score}. The total is off by more than {tolerance}."
    return f"{score}. The total is within {tolerance}" + (", yet costs points." if segments.bp[at] else ".")


def _fault(segments: Components, at: int, settings: verdicts.AssessmentSettings) -> str:
    if not segments.submission_slices[at]:
        return "The published pie is blank."
    if invented := int(segments.invented[at]):
        return f"{counted(invented, 'slice')} {'is' if invented == 1 else 'are'} invented."
    return f"The score is under {settings.trust:g}."
