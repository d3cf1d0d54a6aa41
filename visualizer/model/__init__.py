"""Labelled counts and their map, as plain data. NumPy only."""
