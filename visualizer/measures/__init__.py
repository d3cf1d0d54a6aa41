"""Counts in, a value for each segment out. NumPy only."""
