"""A project's house style, and the tables that it draws on."""

import csv
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from vard.engine.settings import Ampersand, Capitals
from vard.errors import VardError
from vard.formats.decoding import decode, load
from vard.formats.settings import names
from vard.formats.tables.cells import read_table

SPELLINGS_FILE = "spellings.tsv"  # in a bundled profile
_SPELLING = names("spelling spellings variant variants original old form name from")
_STANDARD = names("standard modern authority authorised authorized normalised normalized preferred regular to")


@dataclass(frozen=True)
class StyleSettings:
    spelling: str = ""  # such as "american"; without one, forms stay as they were decided
    capitals: Capitals = Capitals.KEEP
    ampersand: Ampersand = Ampersand.KEEP
    preferred: dict[str, str] = field(default_factory=dict)  # the project's own form of a modern word
    names: dict[str, str] = field(default_factory=dict)  # the standard form of each spelling of a name


@cache
def national_spellings(base: Path | None) -> dict[str, dict[str, str]]:
    """For each spelling that a base offers, the forms that it would change."""
    tables: dict[str, dict[str, str]] = {}
    if base and (base / SPELLINGS_FILE).exists():
        for spelling, form, preferred in list(
            csv.reader((base / SPELLINGS_FILE).read_text("utf-8").splitlines(), "excel-tab")
        )[1:]:
            tables.setdefault(spelling, {})[form] = preferred
    return tables


def read_authority_list(path: Path) -> tuple[tuple[str, str], ...]:
    """A table of spellings and standard forms. A cell may hold several spellings, with semicolons between."""
    table = read_table(decode(load(path), str(path)).text, str(path))
    wide = next((number for number, row in enumerate(table.head()) if len(row) > 1), 0)
    first_row, left, right = table.header(_SPELLING, _STANDARD) or (wide, 0, 1)
    standard: dict[str, str] = {}
    for line, number in enumerate(table.order[first_row:].tolist(), first_row + 1):
        row = table.rows[number]
        if max(left, right) < len(row) and row[right]:
            for spelling in filter(None, map(str.strip, row[left].split(";"))):
                if standard.setdefault(spelling, row[right]) != row[right]:
                    raise VardError(f"{path}: line {line}: {spelling} already has the form {standard[spelling]}")
    if not standard:
        raise VardError(f"{path}: no names found; each row needs a spelling and its standard form")
    return tuple(standard.items())
