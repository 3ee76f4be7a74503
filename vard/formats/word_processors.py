"""The text of RTF and Word files, without their formatting."""

import io
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from vard.errors import VardError

if TYPE_CHECKING:
    from docx.oxml.xmlchemy import BaseOxmlElement

# Tracked deletions, the second copy of a text box that is kept for old readers, and the rules above the notes.
_UNREAD = "//w:del | //w:moveFrom | //mc:Fallback | /*/*[@w:type and @w:type != 'normal']"
_COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"


def rtf_text(data: bytes, name: str) -> str:
    from striprtf.striprtf import rtf_to_text

    try:
        text: str = rtf_to_text(data.decode("cp1252", "replace"))  # type: ignore[no-untyped-call]
    except Exception as error:  # the library has no error of its own
        raise VardError(f"{name}: this RTF file is damaged ({error}); save it again, or as plain text") from None
    # RTF writes a character beyond U+FFFF as two surrogates.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def rtf_notices(data: bytes) -> tuple[str, ...]:
    if b"\\footnote" in data:
        return ("its footnotes and endnotes were left out; save it as .docx to have them read",)
    return ()


def docx_text(data: bytes, name: str, largest: int) -> str:
    """A line for each paragraph of the body, and then of the notes."""
    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) <= largest:
            return "".join(f"{paragraph}\n" for part in _parts(data) for paragraph in _paragraphs(part))
    except Exception:  # each layer of a .docx file fails in its own way
        raise VardError(
            f"{name}: this is an archive, a spreadsheet or a damaged Word file; save it as .txt, .csv or .docx"
        ) from None
    raise VardError(f"{name}: unpacks to more than the limit of {largest // 1_000_000} MB")


def _parts(data: bytes) -> Iterator["BaseOxmlElement"]:
    import docx
    from docx.opc.constants import RELATIONSHIP_TYPE
    from docx.oxml.parser import parse_xml

    document = docx.Document(io.BytesIO(data))
    yield document.element
    for notes in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES):
        yield from (parse_xml(link.target_part.blob) for link in document.part.rels.values() if link.reltype == notes)


def _paragraphs(part: "BaseOxmlElement") -> Iterator[str]:
    """The library's own paragraphs lack tracked insertions, content controls, fields and text boxes."""
    from docx.oxml.ns import nsmap, qn
    from lxml import etree

    unread: Any = etree.XPath(_UNREAD, namespaces=nsmap | {"mc": _COMPATIBILITY})(part)
    for element in unread:
        element.clear()
    for paragraph in part.iter(qn("w:p")):
        # The runs of a text box lie within the paragraph that it is anchored to, but have paragraphs of their own.
        runs = (run for run in paragraph.iter(qn("w:r")) if next(run.iterancestors(qn("w:p"))) is paragraph)
        yield "".join(run.text or "" for run in runs)
