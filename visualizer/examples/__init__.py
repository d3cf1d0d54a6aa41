"""Data to try Slicewise on: a simulated sample, and real files to fetch."""
