"""Batches of rows in, validated counts out."""
