"""Reading Excel workbooks. Names are matched without their namespaces, which are all that sets Strict OOXML apart."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lxml import etree

from vard.errors import VardError
from vard.formats.protocols import Decoded
from vard.formats.settings import MarkupSettings
from vard.formats.tables.columns import Sheet, check_size
from vard.formats.tables.delimited import as_cell
from vard.formats.tables.sheets import Added, table_document
from vard.formats.tables.xlsx_parts import Element, column_of, linked_parts, parsed
from vard.formats.tables.xlsx_writing import with_columns
from vard.text.document import Document
from vard.text.tokeniser import WordSettings

XLSX_SUFFIXES = (".xlsx", ".xlsm")
WORKBOOK = "xl/workbook.xml"

_DAMAGE = (zipfile.BadZipFile, zlib.error, etree.LxmlError, LookupError, ValueError, EOFError, RuntimeError, OSError)
_TAGS_A_CELL = 4
_TAGS_A_COLUMN = 100  # in a row that does not end; many more than a real one has
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


class Worksheet(NamedTuple):
    member: str
    rows: list[list[str]]  # one empty row stands for any number of them
    numbers: list[int]  # of the rows, as the spreadsheet shows them


@dataclass(frozen=True)
class Workbook:
    sheets: list[Sheet]
    worksheets: list[Worksheet]
    data: bytes
    name: str

    def write(self, added: Sequence[Sequence[Added]]) -> bytes:
        changes = {
            sheet.member: [
                Added(beside, existing, {sheet.numbers[row]: text for row, text in cells.items()})
                for beside, existing, cells in columns
            ]
            for sheet, columns in zip(self.worksheets, added, strict=True)
            if columns
        }
        try:
            return with_columns(self.data, changes, self.name)
        except _DAMAGE:
            raise _damaged(self.name) from None


def unpack_xlsx(data: bytes, name: str, limit: int) -> Decoded:
    """The text is the first sheet as TSV, from which pairs and word lists are read."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > limit:
            raise _too_large(name, limit)
        sheets = [sheet for sheet in _worksheets(archive, name) if sheet.rows]
    except _DAMAGE:
        raise _damaged(name) from None
    # A string is stored once, however many cells show it.
    if sum(sum(map(len, row)) for sheet in sheets for row in sheet.rows) > limit:
        raise _too_large(name, limit)
    lines = ("\t".join(map(as_cell, row)) + "\n" for sheet in sheets[:1] for row in sheet.rows)
    return Decoded("".join(lines), packed=data, parsed=sheets)


def workbook(decoded: Decoded, name: str, wanted: Sequence[str]) -> Workbook:
    assert isinstance(decoded.parsed, list)
    return Workbook([Sheet.of(sheet.rows, wanted) for sheet in decoded.parsed], decoded.parsed, decoded.packed, name)


def read_xlsx(decoded: Decoded, name: str, words: WordSettings, markup: MarkupSettings) -> Document:
    return table_document(workbook(decoded, name, markup.columns), name, words, markup)


def restore_xlsx(decoded: Decoded, name: str, markup: MarkupSettings) -> bytes:
    """A workbook never has our tags in it."""
    return decoded.packed


def _damaged(name: str) -> VardError:
    return VardError(f"{name}: this workbook is damaged; open it in your spreadsheet program and save it again")


def _too_large(name: str, limit: int) -> VardError:
    return VardError(f"{name}: unpacks to more than the limit of {limit // 1_000_000} MB")


def _worksheets(archive: zipfile.ZipFile, name: str) -> Iterator[Worksheet]:
    links = linked_parts(archive, WORKBOOK)
    shared = dict(links.values()).get("sharedStrings")
    strings = [_string(item) for item in _elements(archive, shared, "si", name)] if shared else []
    listed = parsed(archive.read(WORKBOOK)).iterfind("{*}sheets/{*}sheet")
    parts = [links[str(value)] for sheet in listed for key, value in sheet.items() if str(key).endswith("}id")]
    size = 0
    for member in dict.fromkeys(path for kind, path in parts if kind == "worksheet"):
        sheet, number = Worksheet(member, [], []), 0
        for row in _elements(archive, member, "row", name):
            number = int(row.get("r", number + 1))
            if cells := _cells(row, strings):
                if sheet.rows and number > sheet.numbers[-1] + 1:
                    sheet.rows.append([])
                    sheet.numbers.append(number - 1)
                sheet.rows.append(cells)
                sheet.numbers.append(number)
            check_size(name, size := size + len(cells))
        yield sheet


def _elements(archive: zipfile.ZipFile, member: str, tag: str, name: str) -> Iterator[Element]:
    """Each is dropped once it has been read. Counting tags first is quick, and finds what would take minutes."""
    with archive.open(member) as file:
        tags = run = 0
        while chunk := file.read(1 << 20):
            count = chunk.count(b"<")
            tags, run = tags + count, 0 if f"{tag}>".encode() in chunk or b"<row " in chunk else run + count
            check_size(name, tags // _TAGS_A_CELL, run // _TAGS_A_COLUMN)
        file.seek(0)
        for _, element in etree.iterparse(file, tag=f"{{*}}{tag}", resolve_entities=False):
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


def _cells(row: Element, strings: list[str]) -> list[str]:
    """A formula reads as the result that was saved with it."""
    cells: list[str] = []
    index = -1
    for cell in row:
        index, value = column_of(cell, index), ""
        for child in cell:
            if (tag := str(child.tag)).endswith("}v") and child.text:
                value = (
                    strings[int(child.text)] if (kind := cell.get("t")) == "s" else "" if kind == "e" else child.text
                )
            elif tag.endswith("}is"):
                value = _string(child)
        if value:
            cells += [""] * (index - len(cells))
            cells[index : index + 1] = [value]
    return cells


def _string(item: Element) -> str:
    """Without its guide to pronunciation."""
    if len(item) == 1 and not len(item[0]):
        text = item[0].text or ""
    else:
        text = "".join(run.text or "" for path in ("{*}t", "{*}r/{*}t") for run in item.iterfind(path))
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text
