"""What each verdict is called, and what it means."""

from visualizer.analysis.verdicts import VERDICTS, Verdict

__all__ = ["VERDICTS", "Verdict"]
