"""Stretches of a document's reading text."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int


class Foreign(NamedTuple):
    start: int
    end: int
    language: str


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
