"""A corpus's postings, kept between searches in the user's cache folder.

Every search checks each file's contents against the index, so it cannot be stale.
"""

import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from vard import __version__, files
from vard.corpus.sources import CorpusFile
from vard.corpus.study.postings import lemma_postings_of, postings_of, spelling_counts
from vard.corpus.study.texts import Corpus, read
from vard.errors import VardError, describe
from vard.formats.decoding import load
from vard.outputs.receipts import checksum
from vard.pipeline.pipeline import Pipeline
from vard.wording import printable

_VERSION = 1  # of the tables and the postings
_INDEXES_KEPT = 5
_TABLES = """
CREATE TABLE IF NOT EXISTS texts (id INTEGER PRIMARY KEY, name, checksum, words, text);
CREATE TABLE IF NOT EXISTS postings (
    text, modern, spelling, data, instances, PRIMARY KEY (text, modern, spelling)
) WITHOUT ROWID;
"""


class IndexedText(NamedTuple):
    id: int
    name: str
    words: int


class Listing(NamedTuple):
    """One modern word in one spelling."""

    postings: bytes
    instances: int  # of the spelling in the text, whatever they mean


class _Entry(NamedTuple):
    checksum: str
    words: int
    text: bytes
    postings: dict[tuple[str, str], bytes]
    instances: Counter[str]


def cache_folder() -> Path:
    return files.cache_folder("search")


def _entry(pipeline: Pipeline, source: CorpusFile, *, by_lemma: bool) -> _Entry:
    document = read(pipeline, source)
    text = zlib.compress(document.text.encode(errors="replace"), 1)
    postings = (lemma_postings_of if by_lemma else postings_of)(pipeline, document)
    return _Entry(checksum(load(Path(source.path))), len(document.words), text, postings, spelling_counts(document))


class Index:
    def __init__(self, database: sqlite3.Connection, *, by_lemma: bool = False) -> None:
        self._database, self._entry = database, partial(_entry, by_lemma=by_lemma)
        self.text = lru_cache(maxsize=8)(self._text)
        database.executescript(_TABLES)

    def update(self, pipeline: Pipeline, corpus: Corpus, failures: list[str]) -> list[IndexedText]:
        """Index what is new or changed, forget what has gone, and list the corpus's texts by name."""
        wanted: dict[CorpusFile, tuple[str, str]] = {}
        for source in replace(corpus, skipped=(cache_folder(),)).sources(failures):
            try:
                wanted[source] = printable(source.name), checksum(load(Path(source.path)))
            except (VardError, OSError) as error:
                failures.append(describe(error))
        database = self._database
        held = {(name, digest): id for id, name, digest in database.execute("SELECT id, name, checksum FROM texts")}
        with database:
            gone = [[held[key]] for key in held.keys() - wanted.values()]
            database.executemany("DELETE FROM texts WHERE id = ?", gone)
            database.executemany("DELETE FROM postings WHERE text = ?", gone)
        if missing := [source for source, key in wanted.items() if key not in held]:
            for source, entry in corpus.each(pipeline, self._entry, missing, failures):
                if entry.checksum == wanted[source][1]:
                    self._add(wanted[source][0], entry)
                else:
                    failures.append(f"{source.path}: it changed while it was being read; search again")
        return list(map(IndexedText._make, database.execute("SELECT id, name, words FROM texts ORDER BY name")))

    def _add(self, name: str, entry: _Entry) -> None:
        with self._database as database:
            text = database.execute("INSERT INTO texts VALUES (NULL, ?, ?, ?, ?)", (name, *entry[:3])).lastrowid
            rows = ((text, *key, data, entry.instances[key[1]]) for key, data in sorted(entry.postings.items()))
            database.executemany("INSERT INTO postings VALUES (?, ?, ?, ?, ?)", rows)

    def postings(self, text: IndexedText, modern: str) -> dict[str, Listing]:
        """By spelling."""
        query = "SELECT spelling, data, instances FROM postings WHERE text = ? AND modern = ?"
        return {spelling: Listing(*rest) for spelling, *rest in self._database.execute(query, (text.id, modern))}

    def _text(self, text: IndexedText) -> str:
        (packed,) = self._database.execute("SELECT text FROM texts WHERE id = ?", [text.id]).fetchone()
        return zlib.decompress(packed).decode()


@contextmanager
def open_index(pipeline: Pipeline, corpus: Corpus, *, by_lemma: bool = False) -> Iterator[Index]:
    """The index of this corpus under this profile and these options, for one search at a time."""
    options = pipeline.options if by_lemma else replace(pipeline.options, threshold=50, leave=frozenset())
    inputs = sorted(path.resolve() for path in corpus.inputs)
    name = checksum(ascii([_VERSION, __version__, pipeline.profile.fingerprint(), options, inputs, by_lemma]))[:24]
    path = cache_folder() / f"{name}.sqlite"
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.touch()
    except OSError:  # with nowhere to keep it, the index serves for one search
        with closing(sqlite3.connect("")) as database:
            yield Index(database, by_lemma=by_lemma)
        return
    with FileLock(path.with_suffix(".lock")):
        _remove_old_indexes(path.parent)
        try:
            with closing(sqlite3.connect(path)) as database:
                database.execute("PRAGMA synchronous = NORMAL")
                yield Index(database, by_lemma=by_lemma)
        except (sqlite3.DatabaseError, zlib.error) as error:
            path.unlink(missing_ok=True)
            raise VardError(f"{path}: the index could not be used ({error}), and was removed; search again") from None


def _remove_old_indexes(folder: Path) -> None:
    with suppress(OSError):
        for path in sorted(folder.glob("*.sqlite"), key=lambda path: -path.stat().st_mtime_ns)[_INDEXES_KEPT:]:
            with FileLock(path.with_suffix(".lock"), timeout=0):
                path.unlink()
