"""Data files inside a PDF, where a viewer lists them as attachments."""

from collections.abc import Sequence

from problemgen.questions.companion import Companion
from problemgen.render.press.writer import Writer, stream, text_string


def embed_tables(writer: Writer, files: Sequence[Companion]) -> bytes:
    """Adds the files, and returns the catalogue's entries for them."""
    if not files:
        return b""
    # A PDF's tree of names must be in order.
    listed = (_embed(writer, file) for file in sorted(files, key=lambda file: file.name))
    return b"/Names<</EmbeddedFiles<</Names[%s]>>>>/PageMode/UseAttachments" % b" ".join(listed)


def _embed(writer: Writer, file: Companion) -> bytes:
    entries = b"/Type/EmbeddedFile/Subtype/text#2Fcsv/Params<</Size %d>>/Filter/FlateDecode"
    content, name = writer.add(stream(file.packed, entries % len(file.content))), text_string(file.name)
    return b"%s %s" % (name, writer.add(b"<</Type/Filespec/F%s/UF%s/EF<</F %s>>>>" % (name, name, content)))
