"""Shapes made fit to draw."""
