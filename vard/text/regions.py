"""Stretches of a document's reading text."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

_LANGUAGE_CODES = {
    "dutch": "nl",
    "english": "en",
    "french": "fr",
    "german": "de",
    "greek": "grc",
    "hebrew": "he",
    "irish": "ga",
    "italian": "it",
    "latin": "la",
    "portuguese": "pt",
    "scots": "sco",
    "spanish": "es",
    "welsh": "cy",
}
_LANGUAGE_CODES |= {"lat": "la", "fre": "fr", "fra": "fr", "ita": "it", "spa": "es", "ger": "de", "deu": "de"}


class Span(NamedTuple):
    start: int
    end: int


class Foreign(NamedTuple):
    start: int
    end: int
    language: str


def language_code(language: str) -> str:
    """The code of a language that is given by its name or by a code."""
    is_code = re.fullmatch(r"[a-z]{2,3}(?:-[a-zA-Z0-9]{1,8})*", language)
    return _LANGUAGE_CODES.get(language.lower(), language if is_code else "und")


class Comment(NamedTuple):
    """An editor's note on a stretch, or a query that is still to be settled."""

    start: int
    end: int
    text: str
    is_query: bool = False
    author: str = ""


class Role(StrEnum):
    """What the source's markup says about a stretch."""

    SKIPPED = "skipped"  # shown, but holds no words
    PROTECTED = "protected"  # words that touch it are never changed automatically
    SUPERSCRIPT = "superscript"
    WORD = "word"  # exactly one word, which is never joined to another
    NOTE = "note"
    HEADING = "heading"
    EMPHASIS = "emphasis"


class Region(NamedTuple):
    start: int
    end: int
    role: Role


def merged(spans: Iterable[Span]) -> list[Span]:
    """The same stretches in order, with those that touch or overlap made one."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.start <= result[-1].end:
            result[-1] = Span(result[-1].start, max(span.end, result[-1].end))
        else:
            result.append(span)
    return result
