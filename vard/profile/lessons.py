"""What one source taught, kept so that it can be replaced or taken back."""

import gzip
import zlib
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from vard.errors import VardError
from vard.profile.tables import Row, Table
from vard.text.labelled import LabelledText

INDEX_FILE = "lessons.json"


@dataclass(frozen=True)
class Source:
    """A line of the profile's history."""

    id: str  # a fingerprint of the text, the same for every copy of it
    name: str
    place: str  # a fingerprint of the path, so that an edited file replaces its old lesson
    date: str
    confirmed: int  # words
    changed: int


@dataclass(frozen=True)
class Lesson:
    source: Source
    rows: dict[Table, list[tuple[Row, float]]]
    text: LabelledText | None = None
    is_modern_text: bool = False
    read_through: bool = False  # the user said that the whole source was reviewed, though the file does not
    # Each pair's method outcomes from before it was learned, which later saves of the same text must reuse.
    outcomes: dict[str, list[list[float]]] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not (self.source.confirmed or self.rows.get(Table.REMOVED_WORDS))


def file_name(source_id: str) -> str:
    return f"lessons/{source_id}.json.gz"


def encode(lesson: Lesson) -> bytes:
    return gzip.compress(msgspec.json.encode(lesson), compresslevel=3, mtime=0)


def read(folder: Path, source: Source) -> Lesson:
    path = folder / file_name(source.id)
    try:
        return msgspec.json.decode(
            gzip.decompress(path.read_bytes()).replace(b'],"gaps":', b'],"separators":', 1), type=Lesson
        )
    except (msgspec.DecodeError, OSError, EOFError, zlib.error) as error:
        raise VardError(f"{path}: the lesson from {source.name} is damaged ({error})") from None


def encode_index(sources: list[Source]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(sources))


def read_index(folder: Path) -> dict[str, Source]:
    path = folder / INDEX_FILE
    try:
        sources = msgspec.json.decode(path.read_bytes(), type=list[Source]) if path.exists() else []
    except msgspec.DecodeError as error:
        raise VardError(f"{path}: damaged ({error})") from None
    # The id becomes a file name, and profiles come from other people.
    if not all(source.id.isalnum() for source in sources):
        raise VardError(f"{path}: damaged (an id holds more than letters and digits)")
    return {source.id: source for source in sources}
