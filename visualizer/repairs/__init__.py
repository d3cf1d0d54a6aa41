"""Diagnosing and repairing a published file, and trying that against the truth."""
