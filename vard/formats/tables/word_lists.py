"""Lists of modern words."""

import re
from pathlib import Path

from vard.errors import VardError
from vard.formats.decoding import decode, load
from vard.formats.protocols import suffix_of
from vard.formats.settings import MarkupSettings, names
from vard.formats.tables.cells import Table, cell_at, count_in, has_heading_word, read_table

_WORD = names("word words form token spelling modern lemma headword entry type")
_FREQUENCY = names("frequency freq count counts occurrences")
_YEAR = re.compile(r"1[0-9]{3}|20[0-9]{2}")
_SPACED = re.compile(r"(.+) ([0-9]{1,15})")


def read_word_list(path: Path, markup: MarkupSettings) -> dict[str, int]:
    """Each word as it is written, with its frequency, which is 1 if the list gives none."""
    table = read_table(decode(load(path), str(path), markup.encoding).text, str(path))
    first_row, left, right = _columns(table, suffix_of(path.name) in (".csv", ".tsv"))
    counts: dict[str, int] = {}
    for line, number in enumerate(table.order[first_row:].tolist(), first_row + 1):
        row = _split(table.rows[number])
        if any(map(str.isalpha, word := cell_at(row, left))):
            counts[word] = counts.get(word, 0) + _frequency(cell_at(row, right), path, line)
    if not counts:
        raise VardError(f"{path}: no words found; give one on each line")
    last = next(reversed(counts))
    if last.lower().startswith("total") and len(counts) > 2 and 2 * counts[last] == sum(counts.values()):
        del counts[last]  # a spreadsheet's sum of the column
    return counts


def _split(row: list[str]) -> list[str]:
    """A word and its frequency may have only a space between them."""
    spaced = _SPACED.fullmatch(row[0]) if len(row) == 1 else None
    return [spaced[1], spaced[2]] if spaced else row


def _columns(table: Table, is_spreadsheet: bool) -> tuple[int, int, int]:
    """The first row of data, and the columns of the word and its frequency."""
    # Beside a column of frequencies, N numbers the rows.
    if header := table.named_header(_WORD, _FREQUENCY) or table.named_header(_WORD, ("n", "total")):
        return header
    left = next(iter(table.text_columns()), 0)
    return _title_rows(table, left, is_spreadsheet), left, left + 1


def _title_rows(table: Table, left: int, is_spreadsheet: bool) -> int:
    """How many rows come before the words. A title is known by how it differs from the rows below it."""
    sample = [_split(row) for row in table.sample()]
    are_counted = 2 * sum(len(row) > left + 1 for row in sample) > len(sample)
    are_lower_case = 2 * sum(cell_at(row, left).islower() for row in sample) > len(sample)
    are_phrases = 2 * sum(" " in cell_at(row, left) for row in sample) > len(sample)
    head = table.head()
    words = [cell_at(_split(row), left) for row in head]

    def is_title(number: int) -> bool:
        word, count = words[number], cell_at(_split(head[number]), left + 1)
        below = [one.lower() for one in words[number + 1 :] if one]
        if not any(map(str.isalpha, word)) or word.startswith("#") or word.endswith(":") or ": " in word:
            return True
        is_set_apart = number + 1 < len(head) and not head[number + 1] and all(head[number + 2 : number + 5])
        if not below:
            return False
        if are_counted and count and _count(count):  # a title may end in a year
            is_dated = _YEAR.fullmatch(count) is not None and not word.islower() and not are_phrases
            return " " in word and (has_heading_word(word) or is_dated)
        if count and not _count(count):  # a second heading, unless it is a slip in the first row of data
            return has_heading_word(word) or not word.islower() or has_heading_word(count)
        if word.islower() and not has_heading_word(word):
            return False
        if are_counted or (is_set_apart and (are_lower_case or " " in word or has_heading_word(word))):
            return True
        if not has_heading_word(word):
            return are_lower_case and not are_phrases and (len(word.split()) > 2 or bool(count and " " in word))
        if " " in word or "_" in word or (are_lower_case and not word.islower()):
            return True
        # What is left is a word such as "word", set like the rest: only its place can tell.
        is_sorted = len(below) > 1 and below == sorted(below)
        return (
            word.lower() > below[0] if is_sorted else word.lower() in _WORD and (is_spreadsheet or any(words[:number]))
        )

    first = next((number for number in range(len(head)) if not is_title(number)), 0)
    # Whatever stands above a column's heading is a title too.
    for number in range(first + 1, min(len(head), first + 4)):
        above = (word for word in words[first:number] if word)
        is_heading = words[number].lower() in _WORD and are_lower_case and not words[number].islower()
        if is_heading and not any(map(str.islower, above)):
            return number + 1
    return first


def _count(cell: str) -> int | None:
    return 1 if cell == "#" else count_in(cell)  # VARD 2 marks a user's additions with #


def _frequency(cell: str, path: Path, line: int) -> int:
    if count := _count(cell):
        return count
    raise VardError(f"{path}: line {line}: {cell[:40]!r} is not a frequency; give a word and, if you wish, a number")
