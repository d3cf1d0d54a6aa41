"""Boundaries and points in, a map of the regions out."""
