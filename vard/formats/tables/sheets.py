"""The text in a table's columns as a Document, and the cells that are to be added beside them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from vard.errors import VardError
from vard.formats.few_words import why_few_words
from vard.formats.plain.running_text import is_word
from vard.formats.plain.text import plain_document
from vard.formats.protocols import Decoded
from vard.formats.settings import MarkupSettings
from vard.formats.tables import columns
from vard.formats.tables.cells import unguarded
from vard.formats.tables.columns import ADDED, Offered, Sheet
from vard.formats.tables.modern_cells import decide_cells, decide_tokens
from vard.formats.tables.segments import Segments, SegmentSource, paragraphs_document, tokens_document
from vard.text.decisions import Decision
from vard.text.document import Document
from vard.text.tokeniser import WordSettings


class Added(NamedTuple):
    """The normalised form of a column."""

    beside: int
    existing: int | None  # where it is, if the table has it already
    cells: dict[int, str]  # by row, with the heading of a new column; a row that is not here is left as it is


class Book(Protocol):
    """A file of one or more sheets."""

    @property
    def sheets(self) -> Sequence[Sheet]: ...

    def write(self, added: Sequence[Sequence[Added]]) -> bytes:
        """The file, given what is added to each sheet in the order of its columns."""


@dataclass(frozen=True, eq=False)
class TableSource(SegmentSource):
    book: Book
    chosen: list[list[int]]  # the columns of each sheet
    places: list[tuple[int, int, int]]  # the sheet, row and column of each segment
    filled: frozenset[int]  # the segments whose normalised cell holds something already
    as_read: dict[int, Decision]  # what those cells say
    offered: tuple[Offered, ...]

    @property
    def names(self) -> tuple[str, ...]:
        sheets = zip(self.book.sheets, self.chosen, strict=True)
        return tuple(dict.fromkeys(sheet.headings[index] for sheet, chosen in sheets for index in chosen))


def table_document(book: Book, name: str, words: WordSettings, markup: MarkupSettings) -> Document:
    """The chosen cells, row by row."""
    sheets = book.sheets
    if not (offered := columns.offered(sheets)):
        raise VardError(f"{name}: this table is empty")
    chosen = columns.places(sheets, markup.columns or [columns.sole_text(sheets, name)], name)
    places = [
        (number, row, index)
        for number, sheet in enumerate(sheets)
        for row in range(sheet.header + 1, len(sheet.rows))
        for index in chosen[number]
    ]
    texts = [cells[index] if index < len(cells := sheets[number].rows[row]) else "" for number, row, index in places]
    modern = _modern(sheets, places) if any(sheet.modern for sheet in sheets) else {}
    if sum(map(len, chosen)) == 1 and are_tokens(texts):
        segments = Segments.of_tokens(texts)
        document = tokens_document(segments, words, markup)
        decide_tokens(document, segments, modern)
    else:
        document, segments = paragraphs_document(texts, lambda text: plain_document(text, words, markup))
        if modern:
            decide_cells(document, segments, modern)
    source = TableSource(segments, book, chosen, places, frozenset(modern), dict(document.decisions), offered)
    document.source = source
    document.notices += _notices(document, source, markup)
    return document


def _modern(sheets: Sequence[Sheet], places: list[tuple[int, int, int]]) -> dict[int, str]:
    found = {}
    for number, (sheet, row, index) in enumerate(places):
        cells, beside = sheets[sheet].rows[row], sheets[sheet].modern.get(index)
        if beside is not None and beside < len(cells) and cells[beside].strip():
            found[number] = unguarded(cells[beside])
    return found


def are_tokens(cells: Sequence[str]) -> bool:
    """Whether a column is running text with one token a row, as its rows of punctuation show."""
    sample = [cell for cell in cells[:500] if cell]
    stops = sum(cell in ".,;:!" for cell in sample)
    return 100 * stops > len(sample) and 2 * sum(map(is_word, sample)) > len(sample) > 10 * sum(
        " " in cell for cell in sample
    )


def _notices(document: Document, source: TableSource, markup: MarkupSettings) -> list[str]:
    named = " and ".join(f"“{name}”" for name in source.names)
    notices = [] if markup.columns else [f"read the column {named} as the text"]
    if not document.text.strip():
        notices.append(f"there are no words, because there is no text under {named}")
    elif not any(map(str.isalpha, document.text)):
        notices.append(f"there are no words, because {named} holds only numbers and signs")
    elif reason := why_few_words(document, Decoded(document.text)):
        notices.append(reason)
    others = [column.name for column in source.offered if column.is_running_text]
    if others and not set(others) & set(source.names) and 5 * len(document.words) < len(source.places) + 1:
        notices.append(f"few words were found; the running text seems to be in “{others[0]}”")
    if source.filled:
        notices.append(f"the cells that are already under {source.names[0]}{ADDED} are kept; empty them to redo them")
    return notices


def write_table(document: Document, source: TableSource) -> bytes:
    """A normalised cell that was there already is rewritten only if a person has since decided otherwise."""
    segments, sheets = source.segments, source.book.sheets
    added = [
        {index: Added(index, sheet.modern.get(index), {}) for index in chosen}
        for sheet, chosen in zip(sheets, source.chosen, strict=True)
    ]
    for sheet, own in zip(sheets, added, strict=True):
        for index, column in own.items():
            if sheet.header >= 0 and column.existing is None:
                column.cells[sheet.header] = sheet.headings[index] + ADDED
    respelt, kept = segments.respelt(document.changes()), source.filled
    if kept:
        now = {decision[:4] for decision in document.decisions.values() if not decision.auto}
        different = now ^ {decision[:4] for decision in source.as_read.values()}
        kept -= set(segments.ends.searchsorted([start for start, *_ in different], "right").tolist())
    for number, (place, row, index) in enumerate(source.places):
        cells = sheets[place].rows[row]
        if number not in kept and index < len(cells) and cells[index]:
            added[place][index].cells[row] = respelt.get(number, cells[index])
    return source.book.write([list(own.values()) for own in added])
