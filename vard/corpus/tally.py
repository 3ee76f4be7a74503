"""Counting a corpus's changes exactly, in memory that does not grow with it."""

import errno
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path

import msgspec

from vard.text.decisions import Decision
from vard.text.spelling import fold

Pair = tuple[str, str]
Row = tuple[str, str, int, int, int, int]  # original, modern, times, files, and the first file and offset

_MOST_PAIRS_HELD = 100_000
_OFFSETS = 2**32  # a place is one number, so that the least is the first
_folded = lru_cache(maxsize=100_000)(fold)


def pack_changes(text: str, changes: list[Decision]) -> bytes:
    """Each distinct change of one document, with its count and first offset."""
    counts: dict[Pair, list[int]] = {}
    for change in changes:
        pair = _folded(text[change.start : change.end]), _folded(change.modern)
        if found := counts.get(pair):
            found[0] += 1
        else:
            counts[pair] = [1, change.start]
    # A long s or a line-end hyphen alone makes no difference to the folded forms.
    rows = [(*pair, *found) for pair, found in counts.items() if pair[0] != pair[1]]
    return zlib.compress(msgspec.msgpack.encode(rows), 1)


class Tally:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._held: dict[Pair, list[int]] = {}
        database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
            "CREATE TABLE changes (original, modern, times, files, place, PRIMARY KEY (original, modern)) WITHOUT ROWID"
        )

    def add(self, file_number: int, packed_changes: bytes) -> None:
        held, first_place = self._held, file_number * _OFFSETS
        for original, modern, times, offset in msgspec.msgpack.decode(zlib.decompress(packed_changes)):
            if found := held.get((original, modern)):
                found[:] = found[0] + times, found[1] + 1, min(found[2], first_place + offset)
            else:
                held[original, modern] = [times, 1, first_place + offset]
        if len(held) > _MOST_PAIRS_HELD:
            self._spill()

    def _spill(self) -> None:
        with self._database:
            self._database.executemany(
                "INSERT INTO changes VALUES (?, ?, ?, ?, ?) ON CONFLICT (original, modern) DO UPDATE SET "
                "times = times + excluded.times, files = files + excluded.files, place = min(place, excluded.place)",
                ((*pair, *self._held[pair]) for pair in sorted(self._held)),
            )
        self._held.clear()

    def commonest(self, limit: int) -> list[Row]:
        self._spill()
        rows = self._database.execute("SELECT * FROM changes ORDER BY times DESC, original, modern LIMIT ?", [limit])
        return [(old, new, times, files, *divmod(place, _OFFSETS)) for old, new, times, files, place in rows]


@contextmanager
def open_tally(path: Path) -> Iterator[Tally]:
    try:
        with closing(sqlite3.connect(path)) as database:
            yield Tally(database)
    except sqlite3.OperationalError as error:
        raise OSError(errno.EIO, str(error), str(path)) from error
