"""A source, as a reader sees it, and the decisions that point into it."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from vard.text.annotation import Annotation, Correction
from vard.text.decisions import Decision, Status
from vard.text.language import Language
from vard.text.regions import Comment, Foreign, Region, Role, Span
from vard.text.source import DocumentSource
from vard.text.tokeniser import WordSettings, ignored_spans, tokenise
from vard.text.tokens import ModernToken, Tokens
from vard.text.words import Words


@dataclass(eq=False)
class Document:
    """A text that never changes, and layers that point into it by offsets in code points.

    `words`, `tokens` and `regions` come from the source. Only a person's work and `annotation` ever change.
    """

    text: str  # the reading text, in its original spelling
    words: Words
    regions: list[Region] = field(default_factory=list)
    decisions: dict[int, Decision] = field(default_factory=dict)  # by start; they never overlap
    foreign: list[Foreign] = field(default_factory=list)  # marked by a person
    reviewed: list[Span] = field(default_factory=list)
    source: DocumentSource | None = None  # what a format needs to write the markup back; None for plain text
    path: Path | None = None
    title: str = ""  # from the header of a plain text that was saved as TEI
    encoding: str = "utf-8"
    notices: list[str] = field(default_factory=list)  # what the user should be told about the reading
    settings: WordSettings = field(default_factory=WordSettings)  # by which the words were found
    comments: list[Comment] = field(default_factory=list)  # in order
    corrections: dict[int, Correction] = field(default_factory=dict)  # to the annotation, by start
    annotation: Annotation | None = None  # as the decisions stood when it was made

    @classmethod
    def from_text(cls, text: str, settings: WordSettings | None = None, regions: Iterable[Region] = ()) -> "Document":
        listed, settings = list(regions), settings or WordSettings()
        return cls(text, tokenise(text, settings, listed), listed, settings=settings)

    @property
    def language(self) -> Language:
        return self.settings.language

    @cached_property
    def tokens(self) -> Tokens:
        """The words, with the numbers, punctuation and symbols between them."""
        skipped = [Span(start, end) for start, end, role in self.regions if role is Role.SKIPPED]
        return Tokens.of(self.text, self.words, skipped + ignored_spans(self.text, self.settings))

    def modern_tokens(self) -> list[ModernToken]:
        """The tokens as they read now: *my selfe* is one, and *shalbe* is two."""
        return list(self.tokens.modern(self.text, self.changes()))

    def snapshot(self) -> "Document":
        """A copy that later decisions do not touch."""
        copy = replace(self, decisions=dict(self.decisions), foreign=list(self.foreign), reviewed=list(self.reviewed))
        copy.comments, copy.corrections, copy.annotation = list(self.comments), dict(self.corrections), None
        return copy

    def bare(self) -> "Document":
        """A copy with nothing decided, marked or noted."""
        return replace(self, decisions={}, foreign=[], reviewed=[], comments=[], corrections={}, annotation=None)

    @cached_property
    def fingerprint(self) -> str:
        """The same for every copy of this text, whatever its name and decisions."""
        return hashlib.sha256(self.text.encode(errors="surrogatepass")).hexdigest()[:16]

    def original(self, decision: Decision) -> str:
        return self.text[decision.start : decision.end]

    def in_order(self) -> list[Decision]:
        return [self.decisions[start] for start in sorted(self.decisions)]

    def changes(self) -> list[Decision]:
        """The decisions that respell something, in order."""
        return [decision for decision in self.in_order() if decision.status is Status.NORMALISED]

    def modern_text(self) -> str:
        return respelt(self.text, self.changes())


def respelt(text: str, changes: Iterable[Decision]) -> str:
    """The changes are in order."""
    pieces, done = [], 0
    for change in changes:
        pieces += [text[done : change.start], change.modern]
        done = change.end
    return "".join(pieces) + text[done:]
