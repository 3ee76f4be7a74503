"""Every format that is read or written. A new one is a module in its family's folder, and a row here."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Self

from vard.formats.annotated import columns, conllu, tei
from vard.formats.handouts.writers import WEB_PAGE, WORD
from vard.formats.office.docx import unpack_docx
from vard.formats.office.html import HTML, HTML_SUFFIXES, may_be_html, read_html
from vard.formats.office.odt import unpack_odt
from vard.formats.office.rtf import unpack_rtf
from vard.formats.pages.alto import ALTO
from vard.formats.pages.hocr import HOCR, is_hocr
from vard.formats.pages.page_xml import PAGE
from vard.formats.plain.text import read_text, restore_text, write_text
from vard.formats.protocols import Decoded, Packing, Reader, WriteBack, Writer, suffix_of
from vard.formats.settings import MarkupSettings
from vard.formats.tables.conllu import CONLLU_SUFFIXES, looks_like_conllu, write_conllu
from vard.formats.tables.csv_files import CSV_SUFFIXES, read_csv
from vard.formats.tables.json_lines import JSON_SUFFIXES, looks_like_json_lines, read_json_lines
from vard.formats.tables.sheets import TableSource, write_table
from vard.formats.tables.token_table import write_token_table
from vard.formats.tables.vertical import (
    VERTICAL_SUFFIXES,
    VerticalSource,
    looks_like_vertical,
    read_vertical,
    write_vertical,
)
from vard.formats.tables.xlsx import WORKBOOK, XLSX_SUFFIXES, read_xlsx, restore_xlsx, unpack_xlsx
from vard.formats.trees import PageSource, TreeSource, write_tree
from vard.formats.xml.reading import XML_SUFFIXES, may_be_xml, read_xml, restore_xml
from vard.formats.xml.source import XmlSource
from vard.formats.xml.syntax import local_name, root_tag
from vard.formats.xml.writing import write_tei, write_unmarked_xml, write_vard
from vard.text.document import Document

_TABLE = WriteBack(TableSource, write_table)
# Tried in order, so a particular kind of zip archive or XML stands before the general one.
READERS = [
    Reader("rtf", (".rtf",), Packing(b"{\\rtf", unpack_rtf)),
    Reader(
        "xlsx",
        XLSX_SUFFIXES,
        Packing(b"PK\3\4", unpack_xlsx, WORKBOOK),
        read=read_xlsx,
        restore=restore_xlsx,
        unmarked=_TABLE,
    ),
    Reader("odt", (".odt",), Packing(b"PK\3\4", unpack_odt, "content.xml")),
    Reader("docx", (".docx",), Packing(b"PK\3\4", unpack_docx)),
    Reader("page", roots=("pcgts",), read=PAGE.read, unmarked=WriteBack(PageSource, write_tree)),
    Reader("alto", roots=("alto",), read=ALTO.read, unmarked=WriteBack(PageSource, write_tree)),
    Reader(
        "hocr",
        (".hocr",),
        looks_like=is_hocr,
        read=HOCR.read,
        restore=HOCR.restore,
        unmarked=WriteBack(PageSource, write_tree),
    ),
    Reader(
        "html",
        HTML_SUFFIXES,
        looks_like=may_be_html,
        read=read_html,
        restore=HTML.restore,
        unmarked=WriteBack(TreeSource, write_tree),
    ),
    Reader(
        "conllu",
        CONLLU_SUFFIXES,
        looks_like=looks_like_conllu,
        read=conllu.read_annotated_conllu,
        unmarked=WriteBack(conllu.AnnotatedConllu, write_conllu),
    ),
    Reader("annotated vertical", looks_like=columns.is_our_vertical, read=columns.read_vertical),
    Reader("annotated table", looks_like=columns.is_our_table, read=columns.read_table),
    Reader(
        "vertical",
        VERTICAL_SUFFIXES,
        looks_like=looks_like_vertical,
        read=read_vertical,
        unmarked=WriteBack(VerticalSource, write_vertical),
    ),
    Reader("json lines", JSON_SUFFIXES, looks_like=looks_like_json_lines, read=read_json_lines, unmarked=_TABLE),
    Reader("csv", CSV_SUFFIXES, looks_like=lambda text: True, read=read_csv, unmarked=_TABLE),
    Reader(
        "xml",
        XML_SUFFIXES,
        looks_like=may_be_xml,
        read=read_xml,
        restore=restore_xml,
        unmarked=WriteBack(XmlSource, write_unmarked_xml),
    ),
    Reader("text", looks_like=lambda text: True, read=read_text, restore=restore_text),
]


def readers_for(decoded: Decoded, name: str) -> Iterator[Reader]:
    """Those that recognise a file, in order. The last is plain text."""
    suffix, root = suffix_of(name), local_name(root_tag(decoded.text)[0])
    for reader in READERS:
        if reader.packing:
            if reader.name == decoded.encoding:
                yield reader
        elif (
            suffix in reader.suffixes or root in reader.roots or (reader.looks_like and reader.looks_like(decoded.text))
        ):
            yield reader


def _write_unmarked(document: Document, markup: MarkupSettings) -> bytes:
    for reader in READERS:
        if reader.unmarked and type(document.source) is reader.unmarked.source:
            return reader.unmarked.write(document, document.source)
    return write_text(document, markup)


def _unmarked_name(source: Path) -> str:
    suffix, inner = source.suffix.lower(), suffix_of(source.name)
    if suffix == ".gz" and inner in (
        *CSV_SUFFIXES,
        *JSON_SUFFIXES,
        *XLSX_SUFFIXES,
        *CONLLU_SUFFIXES,
        *VERTICAL_SUFFIXES,
    ):
        return f"{source.name}.unmarked{inner}"  # they are known again only by their suffix
    becomes_text = suffix == ".gz" or any(suffix in reader.suffixes and not reader.unmarked for reader in READERS)
    return f"{source.name}.unmarked.txt" if becomes_text else f"{source.stem}.unmarked{source.suffix}"


def _named(ending: str, *, replacing: str = "") -> Callable[[Path], str]:
    def name(source: Path) -> str:
        if not replacing or source.suffix.lower() != replacing:
            return source.name + ending
        return source.name if ending == replacing else source.stem + ending

    return name


class Format(StrEnum):
    """The formats that can be written."""

    VARD = "vard", Writer(write_vard, _named(".xml", replacing=".xml"), reopens=True)
    UNMARKED = "unmarked", Writer(_write_unmarked, _unmarked_name)
    TEXT = "text", Writer(write_text, _named(".txt", replacing=".txt"))
    TEI = "tei", Writer(write_tei, _named(".tei.xml", replacing=".xml"), reopens=True)
    TSV = "tsv", Writer(write_token_table, _named(".tsv"))
    DOCX = "docx", WORD
    HTML = "html", WEB_PAGE
    CONLLU = "conllu", Writer(conllu.write_conllu, _named(".conllu", replacing=".conllu"), is_annotated=True)
    VRT = "vrt", Writer(columns.write_vertical, _named(".vrt", replacing=".vrt"), is_annotated=True)
    ANNOTATED_TEI = "annotated-tei", Writer(tei.write_tei, _named(".annotated.xml", replacing=".xml"), True, True)
    ANNOTATED_TSV = "annotated-tsv", Writer(columns.write_table, _named(".annotated.tsv"), is_annotated=True)

    writer: Writer

    def __new__(cls, value: str, *row: Writer) -> Self:
        member = str.__new__(cls, value)
        member._value_, (member.writer,) = value, row
        return member

    @property
    def reopens(self) -> bool:
        """Whether it holds the source and every decision."""
        return self.writer.reopens

    @property
    def is_annotated(self) -> bool:
        return self.writer.is_annotated


SPELLING_FORMATS = tuple(format for format in Format if not (format.is_annotated or format.writer.render))
HANDOUT_FORMATS = tuple(format for format in Format if format.writer.render)
# By the names that they have where annotation is asked for.
ANNOTATED = {"conllu": Format.CONLLU, "tei": Format.ANNOTATED_TEI, "vrt": Format.VRT, "tsv": Format.ANNOTATED_TSV}


def with_annotation(formats: Iterable[Format]) -> tuple[Format, ...]:
    """TEI and the table in their annotated forms, with CoNLL-U if none of them can hold annotation."""
    chosen = tuple(ANNOTATED.get(format, format) for format in formats)
    return chosen if any(format.is_annotated for format in chosen) else (*chosen, Format.CONLLU)


def output_name(source: Path, format: Format) -> str:
    """The file name for a source in a format. The formats of one source never share a name."""
    return Format(format).writer.file_name(source)
