"""What every page stands on: the view state, panels and guards."""
