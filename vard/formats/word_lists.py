"""Lists of modern words."""

import re
from pathlib import Path

from vard.errors import VardError
from vard.formats.decoding import decode, load
from vard.formats.settings import MarkupSettings, names
from vard.formats.tables import Table, count_in, read_table

_WORD = names("word words form token spelling modern lemma headword entry type")
_FREQUENCY = names("frequency freq count counts occurrences n total")
_SPACED = re.compile(r"(.+) ([0-9]{1,15})")


def read_word_list(path: Path, markup: MarkupSettings) -> dict[str, int]:
    """Each word as it is written, with its frequency, which is 1 if the list gives none."""
    table = read_table(decode(load(path), str(path), markup.encoding).text, str(path))
    first_row, left, right = _columns(table)
    counts: dict[str, int] = {}
    for line, number in enumerate(table.order[first_row:].tolist(), first_row + 1):
        row = table.rows[number]
        if len(row) == 1 and (spaced := _SPACED.fullmatch(row[0])):
            row = [spaced[1], spaced[2]]
        if left < len(row) and any(map(str.isalpha, row[left])):
            cell = row[right] if right < len(row) else ""
            counts[row[left]] = counts.get(row[left], 0) + _frequency(cell, path, line)
    if not counts:
        raise VardError(f"{path}: no words found; give one on each line")
    last = next(reversed(counts))
    if last.lower().startswith("total") and len(counts) > 2 and 2 * counts[last] == sum(counts.values()):
        del counts[last]  # a spreadsheet's sum of the column
    return counts


def _columns(table: Table) -> tuple[int, int, int]:
    """The first row of data, and the columns of the word and its frequency."""
    is_titled = table.head()[:1] in ([["Word"]], [["Words"]], [["WORD"]], [["word"]], [["words"]])
    return table.header(_WORD, _FREQUENCY) or (int(is_titled), 0, 1)


def _frequency(cell: str, path: Path, line: int) -> int:
    if count := 1 if cell == "#" else count_in(cell):  # VARD 2 marks a user's additions with #
        return count
    raise VardError(f"{path}: line {line}: {cell[:40]!r} is not a frequency; give a word and, if you wish, a number")
