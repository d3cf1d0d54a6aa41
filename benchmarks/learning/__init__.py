"""Rebuilds what mwem-star, ahp-star and auto know, from simulated shapes alone."""
