"""The experiments and open questions of the metric's authors."""
