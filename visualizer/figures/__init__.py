"""Every chart of the app as a function that returns a Plotly figure."""

import lazy_loader

# The names are those in __init__.pyi. Each loads on first use, so that a command pays only for what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
