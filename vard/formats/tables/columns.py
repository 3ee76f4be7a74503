"""Finding a table's headings, and the columns that hold its text."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from vard.errors import VardError
from vard.formats.settings import names
from vard.formats.tables.cells import cell_at, has_heading_word

ADDED = "_normalised"
ADVICE = "choose with --column"
MOST_COLUMNS = 16_384
MOST_CELLS = 20_000_000  # where empty ones are not in the file, and so its size is no limit

_TEXT_HEADINGS = names("text texts transcription transcript content body original sentence texte texto")
_ROWS_BEFORE_HEADER = 50
_SAMPLE = 400
_MOST_LISTED = 30
_NUMBER = re.compile(r"[\d\W]*\d[\d\W]*")
_WORD = re.compile(r"(?<![\w/.@])[^\W\d_]+(?![\w/@])")


class Offered(NamedTuple):
    """A column, as it is shown to someone who has to choose."""

    name: str
    example: str
    is_running_text: bool


class ColumnError(VardError):
    """It is not known which of a table's columns to read."""

    def __init__(self, name: str, cause: str, columns: tuple[Offered, ...]) -> None:
        super().__init__(name, cause, columns)
        self.name, self.cause, self.columns = name, cause, columns

    def __str__(self) -> str:
        listed = ", ".join(f"“{column.name[:60]}”" for column in self.columns[:_MOST_LISTED])
        return f"{self.name}: {self.cause}; {ADVICE} among {listed}{', …' * (len(self.columns) > _MOST_LISTED)}"


def check_size(name: str, cells: int = 0, columns: int = 0) -> None:
    for count, most, what in ((cells, MOST_CELLS, "cells"), (columns, MOST_COLUMNS, "columns")):
        if count > most:
            raise VardError(f"{name}: more than the limit of {most:,} {what}; split it into several files")


def tidy(heading: str) -> str:
    return " ".join(heading.replace("\ufeff", "").replace("\u200b", "").split())


def _key(heading: str) -> str:
    return tidy(heading).casefold()


@dataclass(frozen=True, eq=False)
class Sheet:
    rows: list[list[str]]
    header: int  # the row of headings, or -1 if there is none

    @classmethod
    def of(cls, rows: list[list[str]], wanted: Sequence[str] = ()) -> "Sheet":
        return cls(rows, _header(rows, {_key(name) for name in wanted}))

    @cached_property
    def sample(self) -> list[list[str]]:
        return _spread(self.rows[self.header + 1 :])

    @cached_property
    def headings(self) -> list[str]:
        """A column that has none is known by its number."""
        row = self.rows[self.header] if self.header >= 0 else []
        width = max(map(len, [row, *self.sample]))
        return [tidy(cell_at(row, index)) or str(index + 1) for index in range(width)]

    def has(self, heading: str) -> bool:
        return _key(heading) in map(_key, self.headings)

    @cached_property
    def modern(self) -> dict[int, int]:
        """For each column that already has a normalised one, where that is."""
        places = list(enumerate(map(_key, self.headings)))
        added = {key: [index for index, other in places if other == key] for _, key in places if key.endswith(ADDED)}
        return {index: added[key + ADDED].pop(0) for index, key in places if added.get(key + ADDED)}

    @cached_property
    def offered(self) -> dict[int, Offered]:
        found = {}
        for index, heading in enumerate(self.headings):
            cells = [cell for row in self.sample if (cell := cell_at(row, index)[:300].strip())]
            if (cells or heading != str(index + 1)) and index not in self.modern.values():
                example = next(filter(_WORD.search, cells), cells[0] if cells else "")
                found[index] = Offered(heading, tidy(example), _is_running_text(cells))
        return found


def _spread(rows: list[list[str]]) -> list[list[str]]:
    filled = list(filter(any, rows))
    return filled[:: len(filled) // _SAMPLE + 1]


def _is_running_text(cells: list[str]) -> bool:
    """Names and places have few words, and most of those have capitals."""
    words = _WORD.findall(" ".join(cells))
    if not cells or len(words) < 3 * len(cells):
        return False
    return len(words) >= 7 * len(cells) or 5 * sum(not word.istitle() for word in words) >= 2 * len(words)


def _header(rows: list[list[str]], wanted: set[str]) -> int:
    """A title has fewer cells than the rows of data, or is set apart from them."""
    sample = _spread(rows)
    filled = Counter(index for row in sample for index, cell in enumerate(row) if cell.strip())
    most = max(filled.values(), default=0)
    used = [index for index, count in filled.items() if 2 * count > most]
    top = list(islice(((number, row) for number, row in enumerate(rows) if any(row)), _ROWS_BEFORE_HEADER))

    def cover(row: list[str]) -> int:
        """A data frame's index has no heading."""
        return sum(bool(cell_at(row, index).strip()) or (index == 0 and len(used) > 2) for index in used)

    def is_full(row: list[str]) -> bool:
        return 2 * cover(row) > len(used) and sum(map(bool, row)) >= min(len(used), 2)

    def is_apart(number: int) -> bool:
        return not any(rows[number + 1] if number + 1 < len(rows) else "-") or rows[number][0].rstrip().endswith(":")

    def has(row: list[str], keys: Sequence[str] | set[str]) -> bool:
        return any(_key(cell) in keys and not cell.strip().isdigit() for cell in row)

    if named := [(is_full(row), not is_apart(number), -number) for number, row in top if has(row, wanted)]:
        return -max(named)[2]
    found = -1
    for place, (number, row) in enumerate(one for one in top if is_full(one[1])):
        below = [other for other in sample if other is not row]
        is_title = is_apart(number) or cover(row) < len(used) or row[0].startswith("#")
        if has(row, _TEXT_HEADINGS) and not is_apart(number):
            return number
        is_better = found < 0 or cover(row) + is_apart(found) > cover(rows[found]) or _typed(row, below)
        if is_better and _are_headings(row, below, used):
            found = number
        if place >= 5 or not (is_title or len(used) == 1):
            break
    return found


def _typed(row: list[str], below: list[list[str]]) -> bool:
    """Whether it has a word above a column of numbers, dates or codes."""

    def has_digit(cell: str) -> bool:
        return len(cell) < 30 and any(map(str.isdigit, cell))

    def is_numbered(index: int) -> bool:
        cells = [cell for other in below[-50:] if (cell := cell_at(other, index))]
        return 3 * sum(map(has_digit, cells)) > 2 * len(cells)

    are_words = [not has_digit(cell) for index, cell in enumerate(row) if cell.strip() and is_numbered(index)]
    return 2 * sum(are_words) > len(are_words)


def _are_headings(row: list[str], below: list[list[str]], used: list[int]) -> bool:
    cells = [cell.strip() for cell in row if cell.strip()]
    longest = max((len(cell.split()) for cell in cells), default=0)
    if longest <= 12 and _typed(row, below):
        return True
    if longest > 3 or any(map(_NUMBER.fullmatch, cells)):
        return False
    has_text = any(_is_running_text([cell for other in below if (cell := cell_at(other, i)[:300])]) for i in used)
    return any(map(has_heading_word, cells)) or ((has_text or len(used) > 1) and not any(map(_is_phrase, cells)))


def _is_phrase(cell: str) -> bool:
    return _is_running_text([cell]) and " of " not in cell


def offered(sheets: Sequence[Sheet]) -> tuple[Offered, ...]:
    """Each heading once, whatever sheets it is on."""
    found: dict[str, Offered] = {}
    for column in (column for sheet in sheets for column in sheet.offered.values()):
        if found.setdefault(_key(column.name), column).is_running_text < column.is_running_text:
            found[_key(column.name)] = column
    return tuple(found.values())


def sole_text(sheets: Sequence[Sheet], name: str) -> str:
    """The heading of the one column that can be meant."""
    columns = offered(sheets)
    done = {_key(sheet.headings[index]) for sheet in sheets for index in sheet.modern}
    running = [column for column in columns if column.is_running_text]
    lettered = [column for column in columns if _WORD.search(column.example)]
    likely = [column for column in columns if _key(column.name) in done] or running
    likely = likely or [column for column in columns if _key(column.name) in _TEXT_HEADINGS]
    if not likely and len(lettered) == 1 and (len(columns) == 1 or not lettered[0].example.istitle()):
        likely = lettered
    if len(likely) != 1:
        cause = "several columns hold running text" if likely else "no column holds running text"
        raise ColumnError(name, cause, columns)
    return likely[0].name


def places(sheets: Sequence[Sheet], wanted: Sequence[str], name: str) -> list[list[int]]:
    """The chosen columns of each sheet. Letter case counts only where it tells two headings apart."""
    chosen: list[set[int]] = [set() for _ in sheets]
    for one in wanted:
        found = [
            [index for index, heading in enumerate(sheet.headings) if heading == tidy(one)]
            or [index for index, heading in enumerate(sheet.headings) if _key(heading) == _key(one)]
            for sheet in sheets
        ]
        if not any(found) and one.isdecimal() and len(one) < 6 and 0 < int(one) <= len(sheets[0].headings):
            found[0] = [int(one) - 1]
        if not any(found):
            raise ColumnError(name, f"there is no column called “{one}”", offered(sheets))
        for own, indices in zip(chosen, found, strict=True):
            own.update(indices)
    return [sorted(own - {sheet.modern.get(index) for index in own}) for sheet, own in zip(sheets, chosen, strict=True)]
