import pytest
from isaview.asm.api import encode
from isaview.codec.api import decode
from isaview.codec.instruction import LineError
from isaview.isa.target import find_target


class R700:
    """The codec, with code written as people write it: dwords in hex."""

    target = find_target("r700")

    def decode(self, code, kind="", address=0):
        data = code if isinstance(code, bytes) else self.pack(code)
        return list(decode(self.target, data, address, kind))

    def assemble(self, text, address=0):
        assert self.errors(text) == []
        return b"".join(result.data for result in encode(self.target, text, address))

    def errors(self, text):
        return [result for result in encode(self.target, text) if isinstance(result, LineError)]

    def listing(self, code, kind="program"):
        """The instructions as a plain listing has them, with single blanks."""
        lines = [line for line in self.decode(code, kind) if line.variant]
        return [" ".join(f"{line.place.prefix}{line.text} {line.place.footer}".split()) for line in lines]

    @staticmethod
    def pack(dwords):
        return b"".join(int(dword, 16).to_bytes(4, "little") for dword in dwords.split())

    @staticmethod
    def problems(lines, severity):
        return {line.address: p.message for line in lines for p in line.problems if p.severity == severity}


@pytest.fixture(scope="session")
def r700():
    return R700()
