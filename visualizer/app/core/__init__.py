"""What every page stands on: the view state, panels, actions, the frame, routes and guards."""
