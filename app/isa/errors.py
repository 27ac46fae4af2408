"""The two kinds of failure that every layer shares."""


class UserError(ValueError):
    """Input that cannot be used at all. The message is written for the user."""


class DataError(Exception):
    """A fault in a file under `data/`."""
