"""Finding out which column is what. `steps.find_layout` gives the order of the steps."""
