"""Scorecards in, plain data out."""
