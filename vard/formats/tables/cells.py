"""Rows of cells, as people type them and as spreadsheets save them."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from vard.formats.plain.running_text import split_lines
from vard.formats.settings import names
from vard.formats.tables.delimited import SEPARATOR_HINT, quoted_rows, separator_of, tab_cells
from vard.numerics.arrays import Indices
from vard.text.words import numbered

_FORMULA = re.compile(r"\s*[=+@-]")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[,. '’][0-9]{3})+")
_NUMBER = re.compile(r"[0-9]{1,15}(?:[.,][0-9]+)?(?:[eE][+-]?[0-9]{1,2})?")
_ROWS_BEFORE_HEADER = 20
_SAMPLE = 200
_HEADING_WORDS = frozenset(
    names(
        "word words wordlist wordform list form forms token tokens type types spelling spellings lemma lemmas "
        "headword headwords entry entries item items term terms name names glossary vocabulary dictionary "
        "lexicon corpus table sheet column export exported frequency frequencies original variant variants modern "
        "normalised normalized standard regular transcription input output wort mot mots palabra"
    )
)


class Table(NamedTuple):
    """Row `i` of the file is `rows[order[i]]`: most rows of a corpus are repeats."""

    rows: list[list[str]]
    order: Indices

    def head(self) -> list[list[str]]:
        """The rows among which a header may be."""
        return [self.rows[number] for number in self.order[:_ROWS_BEFORE_HEADER].tolist()]

    def named_header(self, first: Collection[str], second: Collection[str]) -> tuple[int, int, int] | None:
        """The row after one that has a heading of each kind, and those two columns."""
        for number, row in enumerate(self.head()):
            left, right = column(row, first), column(row, second)
            if left is not None and right is not None:
                return number + 1, left, right
        return None

    def header(self, first: Collection[str], second: Collection[str]) -> tuple[int, int, int] | None:
        """As `named_header`, for two columns of spellings, whose title and headings may be in any words."""
        if named := self.named_header(first, second):
            return named
        spellings = self.text_columns()[:2]
        if len(spellings) < 2:
            return None
        found = None
        for number, row in enumerate(self.head()):
            old, new = (cell_at(row, index) for index in spellings)
            if old and new and not _are_headings(old, new):
                break
            if sum(map(bool, row)) > 1:
                is_reversed = column([old], second) == 0 or column([new], first) == 0
                found = (number + 1, spellings[is_reversed], spellings[not is_reversed])
        return found

    def sample(self) -> list[list[str]]:
        """Rows that show what the data is like."""
        rows = [row for number in self.order[:_SAMPLE].tolist() if (row := self.rows[number])]
        return rows[min(len(rows) // 2, _ROWS_BEFORE_HEADER) :]

    def text_columns(self) -> list[int]:
        """Those that are not margins, row numbers or counts."""
        cells = (pair for row in self.sample() for pair in enumerate(row) if pair[1])
        found = Counter((index, count_in(cell) is None) for index, cell in cells)
        return sorted(index for (index, is_text), count in found.items() if is_text and 4 * count > found[index, False])


def cell_at(row: list[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def has_heading_word(cell: str) -> bool:
    return not _HEADING_WORDS.isdisjoint(re.findall(r"[^\W\d_]+", cell.lower()))


def _are_headings(old: str, new: str) -> bool:
    """Two spellings of a word are alike, unless one is a short abbreviation."""
    if old == new:
        return False
    likeness = Indel.normalized_similarity(old.lower(), new.lower())
    if has_heading_word(old) and has_heading_word(new):
        return likeness < 0.8 or old[-1].isdigit() or (" " in old and " " in new)
    if likeness >= 0.45 or min(len(old), len(new)) <= 3:
        return False
    is_titled = old[0].isupper() and not new[0].islower() and old[-1] != new[-1]
    return is_titled or len(old.split()) > 2 or has_heading_word(f"{old} {new}")


def read_table(text: str, name: str) -> Table:
    """Cells are stripped, and empty ones at the end of a row are dropped. Comment lines are empty rows."""
    if hint := SEPARATOR_HINT.match(text):
        separator, text = hint[1], "\n" + text[hint.end() :]
    else:
        separator = separator_of(text)
    if rows := quoted_rows(text, separator, name):
        return Table(list(map(_tidy, rows.cells)), np.arange(len(rows.cells)))
    lines, order = numbered(split_lines(text))
    return Table([_tidy(tab_cells(line)) for line in lines], order)


def _tidy(row: list[str]) -> list[str]:
    cells = [" ".join(cell.replace("\u200b", "").replace("\ufeff", "").split()) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return [] if cells and cells[0].startswith("# ") else cells


def column(row: list[str], headings: Collection[str]) -> int | None:
    """The first cell that has one of the headings, alone or in a phrase such as "Modern spelling"."""
    for index, cell in enumerate(row):
        words = re.findall(r"[a-z]+", cell.lower())
        if words and words[0] in headings and set(words[1:]) <= {"spelling", "form", "word", "token", "text"}:
            return index
    return None


def count_in(cell: str) -> int | None:
    """At least 1, which is also what an empty cell counts for. None if it is no number."""
    if _GROUPED.fullmatch(cell) and not cell.startswith("0"):
        return int(re.sub(r"\D", "", cell))
    if _NUMBER.fullmatch(cell):
        return max(round(float(cell.replace(",", "."))), 1)
    return None if cell else 1


def tsv_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    return _written(header, rows, "\t")


def csv_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Without the byte order mark, Excel would not read it as UTF-8."""
    return codecs.BOM_UTF8 + _written(header, rows, ",")


def _written(header: Sequence[str], rows: Iterable[Sequence[object]], separator: str) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(
        [guarded(" ".join(cell.split())) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return out.getvalue().encode(errors="replace")


def guarded(cell: str) -> str:
    """With an apostrophe before anything that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
