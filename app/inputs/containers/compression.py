"""Decompression within stated limits."""

from typing import Literal

from .window import DamagedError, Window

Method = Literal["LZ4", "zstd", "zlib"]

MAX_PART_BYTES = 1 << 30
# A file may unpack to this much plus MAX_RATIO times its size. Real libraries reach about 30 times.
FREE_BYTES = 128 << 20
MAX_RATIO = 200


class Unpacker:
    """Decompresses the parts of one file, and refuses a bomb before it allocates anything."""

    def __init__(self, file_size: int) -> None:
        self._allowance = FREE_BYTES + MAX_RATIO * file_size

    def unpack(self, method: Method, packed: Window, size: int) -> Window:
        if size > MAX_PART_BYTES:
            raise DamagedError(
                f"a compressed part claims {size:,} bytes; the limit is {MAX_PART_BYTES >> 30} GiB a part"
            )
        if size > self._allowance:
            raise DamagedError(
                f"the compressed parts claim more than the limit of {MAX_RATIO} times the file's size "
                f"plus {FREE_BYTES >> 20} MiB"
            )
        self._allowance -= size
        data = _decompress(method, packed.read(), size)
        if len(data) != size:
            raise DamagedError(f"{method} data does not unpack to the {size:,} bytes that its header gives")
        return Window.of_unpacked(data, size / max(packed.size, 1))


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
        return zstandard.ZstdDecompressor(max_window_size=MAX_PART_BYTES).stream_reader(packed).read(size)
    except (lz4.block.LZ4BlockError, zstandard.ZstdError, zlib.error) as error:
        raise DamagedError(f"damaged {method} data ({error})") from error
