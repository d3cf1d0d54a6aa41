"""One text in, one value out."""
