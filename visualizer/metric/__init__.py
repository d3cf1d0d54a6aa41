"""Counts, parameters, the kernel and the scorecard."""
