"""Is a submission good enough? Verdicts, warnings and advice."""
