"""Decompression within stated limits."""

from typing import TYPE_CHECKING, Any, Literal

from .window import DamagedError, Window

if TYPE_CHECKING:
    from zstandard import ZstdDecompressor

Method = Literal["LZ4", "zstd", "zlib"]

MAX_PART_BYTES = 1 << 30
# A file may unpack to this much plus MAX_RATIO times its size. Real libraries reach about 30 times.
FREE_BYTES = 128 << 20
MAX_RATIO = 200
_SAFE_STEP = 1024  # unpacks to at most 32 MiB


class Unpacker:
    """Decompresses the parts of one file, and refuses a bomb before it allocates anything."""

    def __init__(self, file_size: int, most_bytes: int | None = None) -> None:
        self._allowance = FREE_BYTES + MAX_RATIO * file_size
        self._limit = f"{MAX_RATIO} times the file's size plus {FREE_BYTES >> 20} MiB"
        if most_bytes is not None and most_bytes < self._allowance:
            self._allowance, self._limit = most_bytes, f"{most_bytes:,} bytes"

    def unpack(self, method: Method, packed: Window, size: int, is_cut_off: bool = False) -> Window:
        """Data that is cut off gives as much of its start as can be unpacked."""
        self._charge(size)
        data = b"" if is_cut_off and method == "LZ4" else _decompress(method, packed.read(), size)
        if len(data) > size or (len(data) < size and not is_cut_off):
            raise DamagedError(f"{method} data does not unpack to the {size:,} bytes that its header gives")
        return Window.of_unpacked(data, len(data) / max(packed.size, 1))

    def packed_size(self, method: Method, window: Window, size: int) -> int | None:
        """The length of the zlib or zstd stream that starts the window, or None if it is cut off."""
        import zlib

        import zstandard

        self._charge(size)
        stream: Any = zlib.decompressobj() if method == "zlib" else _zstd().decompressobj()
        for offset in range(0, window.size, _SAFE_STEP):
            step = window.read(offset, _SAFE_STEP)
            try:
                size -= len(stream.decompress(step))
            except (zstandard.ZstdError, zlib.error) as error:
                raise DamagedError(f"damaged {method} data ({error})") from error
            if size < 0:
                raise DamagedError(f"{method} data unpacks to more bytes than its header gives")
            if stream.eof:
                return offset + len(step) - len(stream.unused_data)
        return None

    def _charge(self, size: int) -> None:
        if size > MAX_PART_BYTES:
            raise DamagedError(
                f"a compressed part claims {size:,} bytes; the limit is {MAX_PART_BYTES >> 30} GiB a part"
            )
        if size > self._allowance:
            raise DamagedError(f"the compressed parts claim more than the limit of {self._limit}")
        self._allowance -= size


def _zstd() -> "ZstdDecompressor":
    import zstandard

    return zstandard.ZstdDecompressor(max_window_size=MAX_PART_BYTES)


def _decompress(method: Method, packed: bytes, size: int) -> bytes:
    import zlib

    import lz4.block
    import zstandard

    try:
        if method == "LZ4":
            data: bytes = lz4.block.decompress(packed, uncompressed_size=size)
            return data
        if method == "zlib":
            return zlib.decompressobj().decompress(packed, size + 1)
        # A reader stops at our size, whatever the frame's own header claims.
        return _zstd().stream_reader(packed).read(size)
    except (lz4.block.LZ4BlockError, zstandard.ZstdError, zlib.error) as error:
        raise DamagedError(f"damaged {method} data ({error})") from error
