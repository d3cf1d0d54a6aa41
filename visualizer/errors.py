"""The one exception that stands for the user's input, as opposed to a bug."""


class InputError(ValueError):
    """Input that cannot be used. The message names the file, the place and the fix."""
