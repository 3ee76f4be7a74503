"""CSV and TSV. Each cell that was read is written back as it was typed."""

import codecs
import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from vard.errors import VardError
from vard.formats.protocols import Decoded, suffix_of
from vard.formats.settings import MarkupSettings
from vard.formats.tables.cells import guarded
from vard.formats.tables.columns import Sheet, check_size, tidy
from vard.formats.tables.delimited import (
    SEPARATOR_HINT,
    Rows,
    as_cell,
    quoted_rows,
    separator_of,
    tab_cells,
    typed_cells,
)
from vard.formats.tables.sheets import Added, table_document
from vard.formats.xml.wrapper import holds_plain_text
from vard.text.document import Document
from vard.text.tokeniser import WordSettings
from vard.wording import counted

CSV_SUFFIXES = (".csv", ".tsv", ".tab")


@dataclass(frozen=True)
class CsvBook:
    sheets: tuple[Sheet]
    rows: Rows
    separator: str
    is_quoted: bool  # or else every separator and line end cuts
    opening: bytes  # a byte-order mark, and Excel's line that names the separator

    def write(self, added: Sequence[Sequence[Added]]) -> bytes:
        [sheet], [columns], separator = self.sheets, added, self.separator
        lines = []
        for number, read in enumerate(sheet.rows):
            line = self.rows.as_typed(number)
            body = line.rstrip("\r\n")
            cells = typed_cells(body, separator) if self.is_quoted else body.split(separator)
            for _, existing, new in columns:
                if existing is not None and number in new:
                    cells += [""] * (existing + 1 - len(cells))
                    cells[existing] = as_cell(guarded(new[number]))
            for beside, existing, new in reversed(columns):
                is_lone_title = number < sheet.header and len(read) == 1
                if existing is None and beside < len(read) and not is_lone_title:
                    cells.insert(beside + 1, as_cell(guarded(new.get(number, ""))))
            lines.append(separator.join(cells) + line[len(body) :])
        return self.opening + "".join(lines).encode(errors="replace")


def csv_book(decoded: Decoded, name: str, wanted: Sequence[str]) -> CsvBook:
    text, hint = decoded.text, SEPARATOR_HINT.match(decoded.text)
    usual = "," if suffix_of(name) == ".csv" else "\t"
    separator, text = (hint[1], text[hint.end() :]) if hint else (separator_of(text, usual, may_be_prose=True), text)
    quoted = rows = quoted_rows(text, separator, name)
    if rows is None:
        lines = io.StringIO(text, newline="").readlines()
        rows = Rows(
            [tab_cells(line.rstrip("\r\n")) if line[0] not in "\r\n" else [] for line in lines],
            lines,
            list(range(1, len(lines) + 1)),
        )
    check_size(name, columns=max(map(len, rows.cells), default=0))
    # Without the mark, Excel would not read as UTF-8 what it saved in another encoding.
    needs_mark = decoded.has_bom or decoded.encoding != "utf-8"
    opening = codecs.BOM_UTF8 * needs_mark + (hint[0].encode() if hint else b"")
    return CsvBook((Sheet.of(rows.cells, wanted),), rows, separator, quoted is not None, opening)


def read_csv(decoded: Decoded, name: str, words: WordSettings, markup: MarkupSettings) -> Document | None:
    """A file of any other name is a table only if it has a column that was asked for."""
    is_named = suffix_of(name) in (*CSV_SUFFIXES, ".xls", ".xlsx")  # some programs export text under those names
    if (
        not decoded.text.strip()
        or holds_plain_text(decoded.text)
        or not (is_named or _has_column(decoded, name, markup))
    ):
        return None
    book = csv_book(decoded, name, markup.columns)
    _check_widths(book, name)
    if not book.is_quoted:
        _check_quotes(book, name)
    return table_document(book, name, words, markup)


def _has_column(decoded: Decoded, name: str, markup: MarkupSettings) -> bool:
    if not markup.columns or decoded.text.lstrip().startswith("<"):
        return False
    separator, wanted = separator_of(decoded.text, may_be_prose=True), {tidy(one).casefold() for one in markup.columns}
    rows = (line.split(separator) for line in decoded.text[:20_000].splitlines()[:20])
    return name == "standard input" or any(
        len(row) > 1 and not wanted.isdisjoint(tidy(cell).strip('"').casefold() for cell in row) for row in rows
    )


def _check_widths(book: CsvBook, name: str) -> None:
    """A separator that is not quoted would cut a text short, or put it under the wrong heading."""
    [sheet] = book.sheets
    width = len(sheet.rows[sheet.header])
    for number, row in enumerate(sheet.rows) if sheet.header >= 0 else ():
        if len(row) > width and number > sheet.header and any(map(str.strip, row[width:])):
            line = book.rows.ends[number - 1] + 1 + book.opening.count(b"sep=")
            raise VardError(
                f"{name}: line {line}: this row has {len(row)} cells under {counted(width, 'heading')}; "
                f"put quotation marks around any cell that holds {book.separator!r}, or add a heading"
            )


def _check_quotes(book: CsvBook, name: str) -> None:
    """A TSV that quotes a cell of several lines, and elsewhere takes quotation marks for text, has no one reading."""
    rows = book.sheets[0].rows
    for number, (row, after) in enumerate(pairwise(rows), 1):
        if 0 < len(after) < len(row) and len(last := row[-1]) > 1 and last[0] == '"' and last.count('"') % 2:
            raise VardError(f"{name}: line {number}: a quotation mark here, or further on, is out of place")
