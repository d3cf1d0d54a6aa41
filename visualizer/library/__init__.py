"""The public Python functions. `visualizer` exports them."""
