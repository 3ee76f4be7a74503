"""A person's decisions on runs of words. Nothing here imports Qt."""

from functools import cache
from typing import NamedTuple

import numpy as np

from vard.engine.proposals import describe
from vard.numerics.arrays import Indices
from vard.text.decisions import Decision, Kind, Scope, Status
from vard.text.document import Document
from vard.text.spelling import fold
from vard.text.words import Separator, Words


class Runs(NamedTuple):
    """Runs of `length` words that are decided together."""

    firsts: Indices
    length: int
    scopes: list[Scope]  # for each

    @classmethod
    def of(cls, firsts: Indices, length: int, looked_at: dict[int, Scope]) -> "Runs":
        return cls(firsts, length, [looked_at.get(first, Scope.UNSEEN) for first in firsts.tolist()])

    def singly(self) -> "Runs":
        words = (self.firsts[:, None] + np.arange(self.length)).ravel()
        return Runs(words, 1, [scope for scope in self.scopes for _ in range(self.length)])


def can_join(words: Words, run: range) -> bool:
    return run.stop <= len(words) and bool((words.separators[run.start + 1 : run.stop] <= Separator.LINE).all())


def runs_like(words: Words, key_of: Indices, run: range) -> Indices:
    """Where the same words stand together, without overlap, this run among them."""
    firsts = np.flatnonzero(key_of[: len(key_of) - len(run) + 1] == key_of[run.start])
    for step in range(1, len(run)):
        firsts = firsts[
            (key_of[firsts + step] == key_of[run.start + step]) & (words.separators[firsts + step] <= Separator.LINE)
        ]
    firsts = firsts[(np.diff(firsts, prepend=-len(run)) >= len(run)) & (np.abs(firsts - run.start) >= len(run))]
    return np.sort(np.append(firsts, run.start))


def respellings(
    document: Document, runs: Runs, modern: str, annotator: str, *, real_word: bool, typed: bool
) -> list[Decision]:
    """Each run gets the modern form in its own letter case, unless the user typed capitals."""
    words, text, (firsts, length, scopes) = document.words, document.text, runs

    @cache
    def outcome(form: str, original: str) -> tuple[str, Status, bool, None, Kind, str]:
        written, kind = describe(form, fold(modern), real_word, document.language)
        written = written if kind else original
        if typed and modern != modern.lower() and not (original.isupper() and len(original) > 1):
            written = modern
        status = Status.NOT_VARIANT if written == original else Status.NORMALISED
        return written, status, False, None, kind or Kind.SPELLING, annotator

    starts, ends = words.starts[firsts].tolist(), words.ends[firsts + length - 1].tolist()
    originals = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    forms = originals if length > 1 else [words.forms[place] for place in words.types[firsts].tolist()]
    return [
        Decision(start, end, *outcome(form, original), scope=scope)
        for start, end, form, original, scope in zip(starts, ends, forms, originals, scopes, strict=True)
    ]


def markings(document: Document, runs: Runs, status: Status, annotator: str) -> list[Decision]:
    """Decisions that leave the spelling of each word as it is."""
    chosen, _, scopes = runs.singly()
    starts, ends = document.words.starts[chosen].tolist(), document.words.ends[chosen].tolist()
    return [
        Decision(start, end, document.text[start:end], status, annotator=annotator, scope=scope)
        for start, end, scope in zip(starts, ends, scopes, strict=True)
    ]
