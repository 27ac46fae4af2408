"""The failure that views raise for a name that names nothing."""

from collections.abc import Sequence

from starlette.exceptions import HTTPException


class NotFound(HTTPException):
    """A missing page, with (text, path) links to what may have been meant."""

    def __init__(self, message: str, suggestions: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__(404, message)
        self.suggestions = suggestions
