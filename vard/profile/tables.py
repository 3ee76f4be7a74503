"""What a profile was taught, as tables of counts that add up and subtract again."""

import csv
import io
import math
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path

from vard.engine.capitals import Case, Place
from vard.engine.fscore.rules import Position
from vard.engine.fscore.scoring import OUTCOMES, Method
from vard.errors import VardError
from vard.text.spelling import fold

Row = tuple[str, ...]
Counts = dict[Row, float]
Uses = dict[str, dict[str, float]]  # by one column of a table of pairs, and then by the other


class Basis(StrEnum):
    """How a pair or a word came to be taught."""

    CHOSEN = "chosen"  # by hand
    READ = "read"  # let stand in a reviewed passage
    NAMED = "named"  # in a short word list
    LISTED = "listed"  # in a long one
    USED = "used"  # as the modern side of a pair
    QUOTED = "quoted"  # in modern text, which may quote old spellings

    @classmethod
    def of_words(cls) -> tuple["Basis", ...]:
        return cls.NAMED, cls.LISTED, cls.USED, cls.QUOTED


class Table(StrEnum):
    EVIDENCE = "evidence"  # for the rows of the next tables that came from lessons
    WORDS = "words"
    REMOVED_WORDS = "removed-words"
    VARIANTS = "variants"
    REMOVED_VARIANTS = "removed-variants"
    STOCK_VARIANTS = "stock-variants"  # from another tool's lists, and used only where nothing else is known
    RULES = "rules"
    REMOVED_RULES = "removed-rules"
    SCORES = "scores"
    CAPITALS = "capitals"  # only where the language does not copy the original's

    @property
    def file_name(self) -> str:
        return f"{self}.tsv"

    @property
    def columns(self) -> Row:
        return _COLUMNS[self.rpartition("-")[2]]


_COLUMNS = {
    "evidence": ("original", "modern", "basis"),
    "words": ("word",),
    "variants": ("original", "modern"),
    "rules": ("old", "new", "position"),
    "scores": ("method", "outcome"),
    "capitals": ("modern", "previous", "place", "written", "case"),
}
_ALLOWED: dict[str, Row] = {
    "basis": tuple(Basis),
    "position": tuple(Position),
    "method": tuple(Method),
    "outcome": OUTCOMES,
}
_ALLOWED |= {"place": tuple(Place), "written": tuple(Case), "case": tuple(Case)}
NEGLIGIBLE = 1e-4  # what rounding leaves when a lesson's scores are taken back


def add(counts: Counts, changes: Iterable[tuple[Row, float]]) -> None:
    for row, change in changes:
        if (total := counts.get(row, 0) + change) > NEGLIGIBLE:
            counts[row] = total
        else:
            counts.pop(row, None)


def grouped(pairs: Counts, column: int = 0) -> Uses:
    uses: Uses = {}
    for row, count in pairs.items():
        uses.setdefault(row[column], {})[row[1 - column]] = count
    return uses


def encode(table: Table, counts: Counts) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    writer.writerow([*table.columns, "count"])
    writer.writerows([*row, f"{count:.6f}".rstrip("0").rstrip(".")] for row, count in sorted(counts.items()))
    return out.getvalue().encode()


def read(table: Table, folder: Path) -> Counts:
    """People edit these files, so blank lines, capitals and a missing count are allowed."""
    path = folder / table.file_name
    counts: Counts = {}
    if not path.exists():
        return counts
    columns, width = table.columns, len(table.columns)
    checked = [(index, name) for index, name in enumerate(columns) if name in _ALLOWED]
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.reader(file, delimiter="\t", strict=True)
        try:
            for fields in reader:
                row = tuple(map(fold, fields[:width]))
                if not any(row) or (row == columns and fold("".join(fields[width:])) == "count"):
                    continue
                # A spreadsheet may have saved the table with commas, and a crash may have filled it with zeros.
                lacks_tabs = len(fields) == 1 and any(sign in fields[0] for sign in ",;\0")
                if lacks_tabs or len(row) < width or not (checked or all(row)) or any(fields[width + 1 :]):
                    raise ValueError(f"expected {', '.join(columns)} and a count, with tabs between")
                for index, name in checked:
                    if row[index] not in _ALLOWED[name]:
                        raise ValueError(f"the {name} must be one of: {', '.join(_ALLOWED[name])}")
                counts[row] = counts.get(row, 0) + _count("".join(fields[width:]))
        except UnicodeDecodeError:
            raise VardError(f"{path}: not UTF-8 text; save it as UTF-8") from None
        except csv.Error as error:
            raise VardError(f"{path}, line {reader.line_num}: a quotation mark is out of place ({error})") from None
        except ValueError as error:
            raise VardError(f"{path}, line {reader.line_num}: {error}") from None
    return {row: count for row, count in counts.items() if count}


def _count(field: str) -> float:
    try:
        count = float(field.strip() or 1)
    except ValueError:
        count = math.nan
    if not 0 <= count < math.inf:
        raise ValueError(f"the count {field} is not a number of zero or more")
    return count
