"""What one source taught, kept so that it can be replaced or taken back."""

import gzip
import hashlib
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from vard.errors import VardError
from vard.profile.tables import Basis, Row, Table
from vard.text.annotation import Word
from vard.text.labelled import LabelledText

INDEX_FILE = "lessons.json"
RULES_LESSON = "rules"  # the id of one that training, and nothing else, gives a blank profile
TAGS = "tags"  # ends the id of one that teaches the tagger, and nothing else
ANNOTATION_FOLDER, ANNOTATION_SETTINGS = "annotation", "settings.toml"
TaggedSentence = list[tuple[str, tuple[Word, ...]]]  # each token in modern spelling, with its words
Rows = list[tuple[Row, float]]


@dataclass(frozen=True)
class LessonRecord:
    """A line of the profile's history."""

    id: str  # a fingerprint of the text, the same for every copy of it
    name: str
    place: str  # a fingerprint of the path, so that an edited file replaces its old lesson
    date: str
    confirmed: int  # words
    changed: int
    fitted: str = ""  # the version of the lesson that the model was fitted on, if training has taken it up


@dataclass(frozen=True)
class Lesson:
    source: LessonRecord
    rows: dict[Table, Rows]
    text: LabelledText | None = None
    is_modern_text: bool = False
    read_through: bool = False  # the user said that the whole source was reviewed, though the file does not
    # Each pair's method outcomes from before it was learned, which later saves of the same text must reuse.
    outcomes: dict[str, list[list[float]]] = field(default_factory=dict)
    foreign_words: list[str] = field(default_factory=list)
    rare_words: dict[str, int] = field(default_factory=dict)  # with grades, like the next
    names: dict[str, int] = field(default_factory=dict)
    tagged: list[TaggedSentence] = field(default_factory=list)

    @property
    def version(self) -> str:
        """A fingerprint of what it teaches."""
        unsigned = replace(self, source=LessonRecord("", "", "", "", 0, 0))
        return hashlib.sha256(msgspec.json.encode(unsigned)).hexdigest()[:16]

    @property
    def is_empty(self) -> bool:
        return not (self.source.confirmed or self.rows.get(Table.REMOVED_WORDS))


def word_evidence(words: Rows, basis: Basis) -> Rows:
    return [((word, word, str(basis)), count) for (word, *_), count in words]


def file_name(source_id: str) -> str:
    return f"lessons/{source_id}.json.gz"


def encode(lesson: Lesson) -> bytes:
    return gzip.compress(msgspec.json.encode(lesson), compresslevel=3, mtime=0)


def _decode(data: bytes) -> Lesson:
    return msgspec.json.decode(gzip.decompress(data), type=Lesson)


def read(folder: Path, source: LessonRecord, decode: Callable[[bytes], Lesson] = _decode) -> Lesson:
    path = folder / file_name(source.id)
    try:
        return replace(decode(path.read_bytes()), source=source)
    except (msgspec.DecodeError, OSError, EOFError, zlib.error) as error:
        raise VardError(f"{path}: the lesson from {source.name} is damaged ({error})") from None


def encode_index(sources: list[LessonRecord]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(sources))


def read_index(folder: Path) -> dict[str, LessonRecord]:
    path = folder / INDEX_FILE
    try:
        sources = msgspec.json.decode(path.read_bytes(), type=list[LessonRecord]) if path.exists() else []
    except msgspec.DecodeError as error:
        raise VardError(f"{path}: damaged ({error})") from None
    # The id becomes a file name, and profiles come from other people.
    if not all(source.id.isalnum() for source in sources):
        raise VardError(f"{path}: damaged (an id holds more than letters and digits)")
    return {source.id: source for source in sources}
