"""Cutting CSV and TSV into rows and cells, and putting cells into a row without touching the others."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import NamedTuple

from vard.errors import VardError
from vard.formats.plain.running_text import split_lines

SEPARATOR_HINT = re.compile(r'"?sep=([,;\t|])"?[,;\t|]*(?:\r\n?|\n)')

_SEPARATORS = "\t;,|"
_INSIDE = r'(?:[^"]++|"")*+'
_QUOTED = re.compile(rf'"({_INSIDE})"')
_QUOTED_CELL = re.compile(rf'(?<![^\t;,|\r\n]) ?"(?!\t){_INSIDE}"(?![^\t;,|\r\n])')
_RUNS_ON = re.compile(r'"(?<![^\t\r\n]")(?:[^"\t\r\n]++|"")*+[\t\r\n]')
_LONE_QUOTE = re.compile(r'"(?<![^\t\r\n]")(?![^\t\r\n])')
_QUOTE_PAIR = re.compile(r'"(?<![^\r\n]")\t"(?![^\t\r\n])')
_SAMPLE = 50_000  # characters


class Rows(NamedTuple):
    cells: list[list[str]]
    lines: list[str]  # of the file, with their ends
    ends: list[int]  # for each row, the number of its last line

    def as_typed(self, row: int) -> str:
        return "".join(self.lines[self.ends[row - 1] if row else 0 : self.ends[row]])


def separator_of(text: str, otherwise: str = "\t", *, may_be_prose: bool = False) -> str:
    """Whichever cuts most of the first rows into the same number of cells."""
    lines = list(islice(filter(str.strip, split_lines(_QUOTED_CELL.sub("q", text[:_SAMPLE]))), 200))

    def regularity(separator: str) -> int:
        counts = Counter(line.count(separator) for line in lines)
        if 4 * (len(lines) - counts.pop(0, 0)) < len(lines) or not counts:
            return 0
        alike = max(counts.values())
        is_punctuation = may_be_prose and separator != "\t" and not re.search(rf"[{separator}](?!\s)", "\n".join(lines))
        return 0 if is_punctuation and alike < 0.7 * len(lines) else alike

    best = max(_SEPARATORS, key=regularity)
    if regularity(best):
        return best
    return "\t" if any(otherwise in line for line in lines) else otherwise


def quoted_rows(text: str, separator: str, name: str) -> Rows | None:
    """None for a TSV in which no cell holds a tab or a line end, so that it is to be cut at every one."""
    if separator == "\t" and (not _RUNS_ON.search(text) or _QUOTE_PAIR.search(text)):
        return None
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    rows = Rows([], io.StringIO(text, newline="").readlines(), [])
    reader = csv.reader(rows.lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            rows.cells.append(row)
            rows.ends.append(reader.line_num)
    except csv.Error as error:
        if separator == "\t":
            return None
        line = rows.ends[-1] + 1 if rows.ends else 1
        raise VardError(f"{name}: line {line}: a quotation mark is out of place ({error})") from None
    if separator != "\t":
        return rows
    # In a corpus a quotation mark is a token. The reading that leaves fewer ragged rows is the right one.
    gain = _ragged(line.count("\t") for line in rows.lines if line.strip("\r\n"))
    gain -= _ragged(len(row) for row in rows.cells if row)
    return rows if gain > 0 or (gain == 0 and not _LONE_QUOTE.search(text)) else None


def _ragged(widths: Iterable[int]) -> int:
    counts = Counter(widths)
    return counts.total() - max(counts.values(), default=0)


def tab_cells(line: str) -> list[str]:
    """A cell is unquoted only if it is quoted in full."""
    cells = line.split("\t")
    return list(map(_unquoted, cells)) if '"' in line else cells


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell.strip())
    return quoted[1].replace('""', '"') if quoted else cell


def typed_cells(row: str, separator: str) -> list[str]:
    """The cells of a row that `quoted_rows` read, with their quotation marks."""
    return _typed_cell(separator).findall(separator + row) if '"' in row else row.split(separator)


@cache
def _typed_cell(separator: str) -> re.Pattern[str]:
    return re.compile(rf'[{separator}]( *+"{_INSIDE}"|[^{separator}]*+)')


def as_cell(text: str) -> str:
    """Quoted if any of the separators might cut it, since a spreadsheet may be set to use several."""
    return '"' + text.replace('"', '""') + '"' if re.search(r'[\t;,|"\r\n]|^ ', text) else text
