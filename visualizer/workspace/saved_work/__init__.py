"""Saved work: the files, the choices and the view, in one zip."""
