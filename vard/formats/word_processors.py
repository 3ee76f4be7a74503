"""The text of RTF and Word files, without their formatting."""

import io
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING

from vard.errors import VardError

if TYPE_CHECKING:
    from docx.document import Document as WordDocument
    from docx.table import _Cell


def rtf_text(data: bytes, name: str) -> str:
    from striprtf.striprtf import rtf_to_text

    try:
        text: str = rtf_to_text(data.decode("cp1252", "replace"))  # type: ignore[no-untyped-call]
    except Exception as error:  # the library has no error of its own
        raise VardError(f"{name}: this RTF file is damaged ({error}); save it again, or as plain text") from None
    # RTF writes a character beyond U+FFFF as two surrogates.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def docx_text(data: bytes, name: str, largest: int) -> str:
    import docx

    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) <= largest:
            return "".join(f"{paragraph}\n" for paragraph in _paragraphs(docx.Document(io.BytesIO(data))))
    except Exception:  # each layer of a .docx file fails in its own way
        raise VardError(
            f"{name}: this is an archive, a spreadsheet or a damaged Word file; save it as .txt, .csv or .docx"
        ) from None
    raise VardError(f"{name}: unpacks to more than the limit of {largest // 1_000_000} MB")


def _paragraphs(container: "WordDocument | _Cell") -> Iterator[str]:
    from docx.table import Table

    for block in container.iter_inner_content():
        if isinstance(block, Table):
            for row in block.rows:
                # A merged cell is listed once for each column that it spans.
                for cell in dict.fromkeys(row.cells):
                    yield from _paragraphs(cell)
        else:
            yield block.text
