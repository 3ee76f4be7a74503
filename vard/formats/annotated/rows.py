"""A token as every annotated format has it, with the stamp by which a person's changes to it are known.

A stamp such as `kqdw-mxea-s` has a checksum of the modern spelling, one of the tags and lemmas, and `s` if the token
began a sentence or else `t`. Whatever no longer agrees with it is a correction, and is stamped `0` from then on.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple, TypeVar

import numpy as np

from vard.errors import VardError
from vard.formats.xml.marks import clear_of, kind_of_change
from vard.text.annotation import UPOS, Annotation, Correction, Token, Word, on_one_line
from vard.text.decisions import Decision, Status
from vard.text.document import Document
from vard.text.regions import Span
from vard.text.words import touching

Made = TypeVar("Made")
BY_HAND = "0"
_PAIRS = [one + other for one in ascii_lowercase for other in ascii_lowercase]


class Row(NamedTuple):
    """A token that has been read back."""

    start: int
    end: int
    modern: str
    words: tuple[Word, ...]
    language: str
    stamp: str  # empty if vard did not write it
    opens_sentence: bool | None
    place: Span | None = None  # in the text from which the file was made
    is_spelt: bool = True  # False where the file gives its modern form in another way

    def is_edited(self) -> bool:
        return not self.stamp.startswith(f"{_spelling_stamp(self.modern)}-{_tag_stamp(self.words, self.language)}")


@dataclass(frozen=True)
class Rows:
    """What an annotated file holds."""

    rows: list[Row] = field(default_factory=list)
    extras: str = ""  # what else it has, which writing it afresh would lose


def _checksum(*parts: str) -> str:
    """Letters only, so that a spreadsheet leaves it alone."""
    number = zlib.crc32("\t".join(parts).encode(errors="replace"))
    return _PAIRS[number % len(_PAIRS)] + _PAIRS[number // len(_PAIRS) % len(_PAIRS)]


@lru_cache(maxsize=100_000)
def _spelling_stamp(modern: str) -> str:
    return _checksum(modern)


@lru_cache(maxsize=100_000)
def _tag_stamp(words: tuple[Word, ...], language: str) -> str:
    return _checksum(language, *(f"{word.lemma} {word.upos}" for word in words), *(w.xpos for w in words if w.xpos))


def annotation_of(document: Document) -> Annotation:
    if document.annotation is None:
        raise ValueError("the document has not been annotated")
    return document.annotation


def stamped(document: Document, make: Callable[[Token, str], Made]) -> Iterator[list[tuple[Token, Made]]]:
    """Each sentence's tokens, with what `make` gives for a token and its stamp. Tokens that read alike share that."""
    manual = {start for start, one in document.decisions.items() if not (one.auto or one.editorial)}
    fixed = {start for start, one in document.corrections.items() if one.opens_sentence is not None}
    made: dict[object, Made] = {}
    for sentence in annotation_of(document).sentences:
        row, opens = [], "s"
        for token in sentence:
            start, _, original, modern, words, _, language, corrected = token
            # Equal words are mostly one object, and to hash them all would take longer than the writing.
            key = (
                original,
                modern,
                id(words),
                language,
                corrected,
                start in manual,
                BY_HAND if start in fixed else opens,
            )
            if (found := made.get(key)) is None:
                spelling = BY_HAND if start in manual else _spelling_stamp(modern)
                tags = BY_HAND if corrected else _tag_stamp(words, language)
                found = made[key] = make(token, f"{spelling}-{tags}-{key[-1]}")
            row.append((token, found))
            opens = "t"
        yield row


def rows_in(document: Document) -> Rows:
    """Those of a CoNLL-U file, or of a vertical file or table that vard annotated."""
    return getattr(document.source, "annotated", None) or Rows()


def original_places(document: Document) -> dict[int, Span]:
    """For a file that vard annotated before, each token's offsets in the text that it came from, by its start."""
    return {row.start: row.place for row in rows_in(document).rows if row.place}


def words_in(modern: str, lemma: str, upos: str, xpos: str) -> tuple[Word, ...]:
    """From cells in which `|` parts the words of a contraction. Their forms are not given, and are left empty."""
    classes = upos.split("|")
    if len(classes) == 1:
        return (Word(modern, lemma, upos, xpos),) if upos or lemma else ()
    lemmas, tags = ([*cell.split("|"), *[""] * len(classes)] for cell in (lemma, xpos))
    return tuple(map(Word, [""] * len(classes), lemmas, classes, tags))


def take_up(document: Document, rows: Sequence[Row], name: str) -> None:
    """Give a document the spellings and corrections of its rows. What vard wrote stays automatic."""
    decided: list[Decision] = []
    for start, end, modern, words, language, stamp, opens, _, is_spelt in rows:
        spelling, tags, opened = [*stamp.split("-"), "", ""][:3]
        if words and tags != _tag_stamp(words, language):
            words = tuple(word._replace(upos=word.upos.strip().upper()) for word in words)
            if wrong := next((word.upos for word in words if word.upos and word.upos not in UPOS), None):
                if not stamp:  # another program's tags
                    continue
                original = document.text[start:end]
                raise VardError(f"{name}: “{original}” is tagged {wrong}, which is not one of {', '.join(UPOS)}")
        else:
            words = ()
        moved = opens if stamp and opens is not None and opened != "ts"[opens] else None
        if words or moved is not None:
            document.corrections[start] = Correction(start, end, words, language, moved)
        if stamp and is_spelt:
            decided += _decision(document, start, end, modern, auto=spelling == _spelling_stamp(modern))
    _add(document, decided, {row.start for row in rows if row.stamp.startswith(BY_HAND)})


def _decision(document: Document, start: int, end: int, modern: str, *, auto: bool) -> Iterable[Decision]:
    original = document.text[start:end]
    if modern and modern != on_one_line(original):
        return [Decision(start, end, modern, auto=auto, kind=kind_of_change(original, modern, document.language))]
    return [] if auto else [Decision(start, end, original, Status.NOT_VARIANT)]


def _add(document: Document, decided: list[Decision], as_before: set[int]) -> None:
    """A decision that the file states in full stands, unless a person has since retyped the token's modern form."""
    standing, new = document.in_order(), []
    for one, is_covered in zip(
        decided, touching(decided, standing) if standing else np.zeros(len(decided)), strict=True
    ):
        same = (old := document.decisions.get(one.start)) and on_one_line(old.modern) == on_one_line(one.modern)
        if not is_covered or not (one.auto or (one.start in as_before and (same or not old or old.end != one.end))):
            new.append(one)
    document.decisions = {one.start: one for one in sorted(clear_of(standing, new) + new)}
