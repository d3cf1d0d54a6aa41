"""The public result types: the facts of `analysis` together with the words of `narrative`."""
