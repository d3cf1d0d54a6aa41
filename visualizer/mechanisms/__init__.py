"""Privacy algorithms, for maps and for histograms."""
