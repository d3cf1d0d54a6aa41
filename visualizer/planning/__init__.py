"""Choosing a release in advance: levels of detail, simulated trials of each, and the option to recommend."""
