"""The multi-word units of a corpus, with their frequencies and their old spellings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from heapq import nsmallest
from typing import NamedTuple

import numpy as np

from vard.corpus.sources import CorpusFile
from vard.corpus.study.local_maxs import local_maxima
from vard.corpus.study.texts import Corpus, Line, read
from vard.errors import VardError
from vard.formats.annotated.structure import structure_of
from vard.formats.tables.cells import csv_table
from vard.numerics.arrays import Indices, Ints, Mask, starts_of
from vard.pipeline.pipeline import Pipeline
from vard.text.annotation import Annotation
from vard.text.document import Document
from vard.text.regions import Role
from vard.text.spelling import fold, illegible_letters
from vard.text.tokeniser import ignored_spans
from vard.text.tokens import ModernToken
from vard.text.words import Separator, numbered

LONGEST = 7  # words
LEAST_COUNT = 2
_APART = (Role.SKIPPED, Role.NOTE, Role.HEADING)


@dataclass(frozen=True, slots=True)
class Phrase:
    phrase: str  # in lower case
    count: int
    files: int
    glue: float  # from 0 to 1, which is for words that are never found apart
    spellings: dict[str, int]  # commonest first
    lines: list[Line]

    def listed_spellings(self, most: int | None = None) -> str:
        listed = [f"{spelling} ({count})" for spelling, count in self.spellings.items()]
        return "; ".join(listed[:most] + ["…"] * (most is not None and len(listed) > most))


@dataclass(frozen=True, repr=False)
class Phrases:
    phrases: list[Phrase]  # by count times glue, highest first
    total: int  # of those found, listed or not
    words: int  # in the corpus
    failures: list[str]

    def __repr__(self) -> str:
        return f"<Phrases: {len(self.phrases)} of {self.total}>"

    def to_csv(self) -> bytes:
        return csv_table(
            ("phrase", "count", "files", "glue", "spellings"),
            ((one.phrase, one.count, one.files, f"{one.glue:.6f}", one.listed_spellings()) for one in self.phrases),
        )


class _Text(NamedTuple):
    """A text's modern words. The parts of a split share their offsets."""

    name: str
    text: str
    terms: list[str]
    words: Ints  # places in `terms`
    joined: Mask  # whether a phrase may run on to the next word
    starts: Ints
    ends: Ints


class _Unit(NamedTuple):
    rank: float
    phrase: str
    length: int
    glue: float
    places: Indices


def find_phrases(
    pipeline: Pipeline,
    corpus: Corpus,
    *,
    lemmas: bool = False,
    top: int | None = None,
    least_count: int = LEAST_COUNT,
    lines: int = 0,
) -> Phrases:
    """The `top` units that occur at least `least_count` times, each with so many lines of concordance."""
    if least_count < LEAST_COUNT:
        raise VardError(f"a phrase must occur at least {LEAST_COUNT} times, not {least_count}")
    if top is not None and top < 1:
        raise VardError(f"the number of phrases to list must be above 0, not {top}")
    if lemmas:
        pipeline.annotator  # noqa: B018 (a profile with no tagger says so before any work)
    failures: list[str] = []
    found = dict(corpus.each(pipeline, partial(_read, lemmas=lemmas), corpus.sources(failures), failures))
    if not found:
        raise VardError(failures[0])
    corpus.progress("Finding the phrases", 1)
    texts = [found[source] for source in sorted(found)]
    units = _units(texts, least_count)
    firsts = starts_of(np.array([len(text.words) for text in texts]))
    phrases = [_described(unit, texts, firsts, lines) for unit in nsmallest(top or len(units), units)]
    return Phrases(phrases, len(units), int(firsts[-1]), failures)


def _read(pipeline: Pipeline, source: CorpusFile, *, lemmas: bool) -> _Text:
    document = read(pipeline, source)
    analysis = None if any(decision.auto for decision in document.decisions.values()) else pipeline.apply(document)
    if lemmas:
        tokens = _lemmas(pipeline.annotation(document, analysis or pipeline.analyse(document)))
    else:
        tokens = document.modern_tokens()
    forms, types = numbered([token[2] for token in tokens])
    terms, term_of = numbered(list(map(_term, forms)))
    words = term_of[types].astype(np.int32)
    starts, ends = (np.fromiter((token[side] for token in tokens), np.int32, len(tokens)) for side in (0, 1))
    is_word = np.array(list(map(bool, terms)), np.bool_)[words]
    stretch = _edges(document).searchsorted(starts, "right")
    unit = structure_of(document, pipeline.profile.settings.markup).units_at(starts.astype(np.int64))
    joined = np.zeros(len(tokens), np.bool_)
    joined[:-1] = is_word[1:] & (stretch[1:] == stretch[:-1]) & (unit[1:] == unit[:-1])
    return _Text(source.name, document.text, terms, words[is_word], joined[is_word], starts[is_word], ends[is_word])


def _lemmas(annotation: Annotation) -> Sequence[tuple[int, int, str] | ModernToken]:
    return [(token.start, token.end, word.lemma) for token in annotation.tokens for word in token.words]


def _term(form: str) -> str:
    """Empty for what is no part of any phrase."""
    is_word = form == "&" or any(map(str.isalpha, form))
    return fold(form) if is_word and not illegible_letters(form) else ""


def _edges(document: Document) -> Indices:
    """The offsets that no phrase runs over, though there may be no punctuation there."""
    words = document.words
    spans = [region[:2] for region in document.regions if region.role in _APART]
    edges = np.array([*spans, *ignored_spans(document.text, document.settings)], np.int64)
    paragraphs = words.starts[words.separators[:-1] == Separator.PARAGRAPH]
    return np.sort(np.append(paragraphs, edges))


def _units(texts: list[_Text], least_count: int) -> list[_Unit]:
    terms, numbers = numbered([term for text in texts for term in text.terms])
    firsts = starts_of(np.array([len(text.terms) for text in texts]))
    words = np.concatenate(
        [numbers[first + text.words] for first, text in zip(firsts, texts, strict=False)], dtype="i4"
    )
    units = []
    for found in local_maxima(words, np.concatenate([text.joined for text in texts]), LONGEST, least_count):
        for first, count, glue in zip(
            starts_of(found.counts), found.counts.tolist(), found.glue.tolist(), strict=False
        ):
            places = found.places[first : first + count]
            phrase = " ".join(terms[word] for word in words[places[0] : places[0] + found.length].tolist())
            # Glue alone would put first any two rare words that met twice, and the count alone "of the".
            units.append(_Unit(-count * glue, phrase, found.length, glue, places))
    return units


def _described(unit: _Unit, texts: list[_Text], firsts: Indices, most_lines: int) -> Phrase:
    """`firsts` holds the place of each text's first word."""
    owners = firsts.searchsorted(unit.places, "right") - 1
    spellings, lines = Counter[str](), list[Line]()
    for owner, place in zip(owners.tolist(), (unit.places - firsts[owners]).tolist(), strict=True):
        text, own = texts[owner], slice(place, place + unit.length)
        spans = list(dict.fromkeys(zip(text.starts[own].tolist(), text.ends[own].tolist(), strict=True)))
        spellings[" ".join(fold(text.text[start:end]) for start, end in spans)] += 1
        if len(lines) < most_lines:
            lines.append(Line.of(text.name, text.text, spans[0][0], spans[-1][1]))
    files = len(set(owners.tolist()))
    return Phrase(unit.phrase, len(unit.places), files, unit.glue, dict(spellings.most_common()), lines)
