"""Facts about scorecards, under stable keys. The sentences about them are in `narrative`."""
