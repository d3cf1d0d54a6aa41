"""Slicewise: score differentially private counts with NIST's Pie Chart metric."""

import lazy_loader

# The names are those in __init__.pyi. Each loads on first use, so that a command pays only for what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__all__.remove("open")  # `from visualizer import *` must not hide Python's own.
