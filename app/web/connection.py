"""The HTTP protocol of `isaview serve`."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from .load import PIECE_BYTES


class BoundedProtocol(HttpToolsProtocol):
    """uvicorn's fast parser would collect a URL or headers of any length before the application sees the request."""

    _head_bytes = 0

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > PIECE_BYTES and not self.transport.is_closing():
            self.send_400_response("The URL and the headers are too long.")

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()
