"""A file that its source describes whole, such as a Wii U shader file: from an upload to that source, and back."""

from ...asm.assembler import Assembly
from ...codec.instruction import LineError
from ...codec.registry import part_of
from ...isa.errors import UserError
from ...isa.target import Target, find_target
from ...listing.lines import Style
from ...listing.writer import list_functions
from ...objects.changes import changed_file
from ...objects.source_format import SourceFormat
from ..edits import changes_of
from ..uploads import Upload
from .code import MAX_CODE_BYTES, Assembled, assembled


def suffix_of(source: Assembled) -> str:
    """That of the file which the text describes. Bare code has none."""
    return part_of(SourceFormat, source.target).suffix_for(source.text)


def file_of(source: Assembled) -> bytes | list[LineError]:
    """The file's parts are assembled again one by one. The whole text has passed the limits, so they do too."""

    def assemble(part: str) -> Assembly:
        return assembled(source.target, part).assembly

    file = part_of(SourceFormat, source.target).file
    return source.assembly.errors or file(source.text, suffix_of(source), assemble)


def has_source(upload: Upload) -> bool:
    contents = upload.contents
    if not contents or not contents.functions or upload.size > MAX_CODE_BYTES:
        return False
    return part_of(SourceFormat, find_target(contents.functions[0].arch)).can_write(contents.sources[0])


def source_of_file(upload: Upload) -> tuple[Target, str]:
    """The plainest text that gives the upload back, with its edits, byte for byte."""
    contents = upload.contents
    if not contents or not has_source(upload):
        raise UserError(f"only a shader file of up to {MAX_CODE_BYTES >> 10} KiB has a source to edit")
    with upload.path.open("rb") as original:
        stream = changed_file(original, changes_of(upload.edits))
        data = stream.read()
        functions = [contents.open(stream, number) for number in range(len(contents.functions))]
        exact = b"".join(listed.text for listed in list_functions(functions, Style.EXACT, in_bulk=False)).decode()
    target = functions[0].target
    for text in (part_of(SourceFormat, target).without_layout(exact), exact):
        if file_of(assembled(target, text)) == data:
            return target, text
    raise UserError("this file holds more than a source can say, such as a texture: edit its lines in place")
