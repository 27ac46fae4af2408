"""The HTTP protocol of `isaview serve`: uvicorn's fastest, mended where its parser falls short."""

from typing import Any

from httptools import HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from .transit import PIECE_BYTES


class _Parser(HttpRequestParser):
    """httptools skips the body of a request that offers an upgrade, so that is parsed again without the offer."""

    def __init__(self, protocol: "Protocol") -> None:
        super().__init__(protocol)
        self.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn's own parser has it
        self._protocol = protocol

    def feed_data(self, data: Any) -> None:
        try:
            super().feed_data(data)
        except HttpParserUpgrade as upgrade:
            self._protocol.decline_upgrade(data[upgrade.args[0] :])


class Protocol(HttpToolsProtocol):
    _head_bytes = 0

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.parser = _Parser(self)

    def data_received(self, data: bytes) -> None:
        """The parser would collect a URL or headers of any length before the application sees the request."""
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > PIECE_BYTES and not self.transport.is_closing():
            self.send_400_response("The URL and the headers are too long.")

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade():
            self.url, _, query = self.url.partition(b"?")  # the parser's offsets into a URL have 16 bits
            super().on_headers_complete()
            self.scope["query_string"] = query

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def decline_upgrade(self, rest: bytes) -> None:
        """Java's client and `curl --http2` offer h2c with every request."""
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        if method == b"CONNECT":
            return self.send_400_response("This is no proxy.")
        headers = [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        head = b"\r\n".join([b"%s %s HTTP/%s" % (method, self.url, version), *headers])
        self.parser = _Parser(self)
        return self.parser.feed_data(head + b"\r\n\r\n" + rest)
