"""Finding every historical spelling of a modern word or phrase (after Pilz et al., in Archer et al.)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vard.corpus.study.index import Index, IndexedText, Listing, open_index
from vard.corpus.study.postings import POSTING, Postings, terms
from vard.corpus.study.texts import Corpus, Line
from vard.errors import VardError
from vard.numerics.arrays import Indices
from vard.pipeline.pipeline import Pipeline
from vard.text.spelling import fold

LEAST_CONFIDENCE = 2
LINES = 3
_LEAST_SHARE = 0.1


class _Hits(NamedTuple):
    """The instances of one spelling in one text."""

    spelling: str
    starts: Indices
    ends: Indices
    confidences: Indices
    instances: int  # of the spelling in the text, found or not; for a phrase, those found


@dataclass
class Spelling:
    spelling: str  # in lower case
    count: int = 0
    files: int = 0
    confidence: float = 0  # the mean, from 0 to 100
    instances: int = 0  # of the spelling in those files, whatever they mean
    lines: list[Line] = field(default_factory=list)

    @property
    def is_telling(self) -> bool:
        """False of *the* for *thee*: a tool that cannot weigh context would find little but the other word."""
        return self.count * self.confidence / 100 >= _LEAST_SHARE * self.instances


@dataclass(frozen=True)
class Search:
    query: str
    spellings: list[Spelling]  # commonest first
    words: int  # in the corpus
    failures: list[str]

    def _phrases(self) -> list[list[str]]:
        spellings = [one for one in self.spellings if one.is_telling] or self.spellings
        return [list(map(_escaped, one.spelling.split(" "))) for one in spellings]

    def regex(self) -> str:
        """Matches every instance of the telling spellings, whatever it means where it stands."""
        phrases = sorted(map(r"\W+".join, self._phrases()), key=len, reverse=True)
        return rf"(?i)(?<!\w)(?:{'|'.join(phrases)})(?!\w)" if phrases else "(?!)"

    def cqp(self) -> str:
        """The same for the IMS Corpus Workbench and CQPweb."""
        phrases = self._phrases()
        single = "|".join(phrase[0] for phrase in phrases if len(phrase) == 1)
        queries = [[single]] * bool(single) + [phrase for phrase in phrases if len(phrase) > 1]
        tokens = [" ".join('[word="{}"%c]'.format(word.replace('"', '""')) for word in query) for query in queries]
        return " | ".join(f"({query})" for query in tokens) if len(tokens) > 1 else "".join(tokens)


def _escaped(word: str) -> str:
    """Only what every dialect of regular expression needs escaped, since some refuse more."""
    return re.sub(r"[][.^$*+?{}()|\\]", r"\\\g<0>", word)


def search(
    pipeline: Pipeline,
    query: str,
    corpus: Corpus,
    least: float = LEAST_CONFIDENCE,
    lines: int = LINES,
    *,
    by_lemma: bool = False,
) -> Search:
    """The instances whose confidence is at least `least`, with so many lines of concordance for each spelling.

    A search `by_lemma` finds every form of each word.
    """
    words = pipeline.document(query).words
    wanted = [term for index in range(len(words)) for term in terms(fold(words.form(index)))]
    if not wanted:
        raise VardError("give a modern word or phrase to search for")
    if not 0 <= least <= 100:
        raise VardError(f"the confidence must be from 0 to 100, not {least:g}")
    if by_lemma:
        pipeline.annotator  # noqa: B018 (a profile with no tagger says so once, and not for every file)
    failures: list[str] = []
    with open_index(pipeline, corpus, by_lemma=by_lemma) as index:
        texts = index.update(pipeline, corpus, failures)
        if not texts:
            raise VardError(failures[0])
        if by_lemma:
            wanted = [_lemma(pipeline, term, index, texts) for term in wanted]
        spellings = spellings_in(index, texts, wanted, least, lines)
    return Search(" ".join(wanted), spellings, sum(text.words for text in texts), failures)


def _lemma(pipeline: Pipeline, word: str, index: Index, texts: list[IndexedText]) -> str:
    """The word itself if the corpus has it as a lemma: *saw* may be the tool, but *went* is *go*."""
    is_lemma = any(index.postings(text, word) for text in texts)
    return word if is_lemma else fold(pipeline.annotator.lemmas(word)[0])


def spellings_in(index: Index, texts: list[IndexedText], wanted: list[str], least: float, lines: int) -> list[Spelling]:
    found: dict[str, Spelling] = {}
    for text in texts:
        for spelling, starts, ends, confidences, instances in _hits(index, text, wanted, least):
            one = found.setdefault(spelling, Spelling(spelling))
            one.confidence += (int(confidences.sum()) - len(starts) * one.confidence) / (one.count + len(starts))
            one.count += len(starts)
            one.files += 1
            one.instances += instances
            for number in range(min(lines - len(one.lines), len(starts))):
                one.lines.append(Line.of(text.name, index.text(text), int(starts[number]), int(ends[number])))
    return sorted(found.values(), key=lambda one: (-one.count, one.spelling))


def _hits(index: Index, text: IndexedText, wanted: list[str], least: float) -> Iterator[_Hits]:
    """A phrase is as sure as its least sure word."""
    listings = [index.postings(text, term) for term in wanted]
    columns = [_Column.of(each, least) for each in listings]
    if not all(len(column.postings) for column in columns):
        return
    rows = np.arange(len(columns[0].postings))[None]  # for each term so far, each match's row in its column
    for before, column in pairwise(columns):
        last, places = before.postings[rows[-1]], column.postings["place"]
        following = last["place"] + last["step"]
        at = places.searchsorted(following).clip(0, len(places) - 1)
        rows = np.vstack([rows, at])[:, (places[at] == following) & (last["step"] > 0)]
    matched = [column.postings.take(own) for column, own in zip(columns, rows, strict=True)]
    starts, ends = matched[0]["start"].astype(np.int64), matched[-1]["start"].astype(np.int64) + matched[-1]["length"]
    confidences = np.min([postings["confidence"] for postings in matched], axis=0).astype(np.int64)
    spellings = np.array([column.spellings[own] for column, own in zip(columns, rows, strict=True)])
    for number in range(1, len(columns)):
        # Several modern words may lie in one old one, which is named once.
        spellings[number, matched[number]["start"] == matched[number - 1]["start"]] = -1
    names, left = [list(each) for each in listings], np.ones(len(starts), np.bool_)
    while left.any():
        first = spellings[:, left.argmax()]
        chosen = (spellings == first[:, None]).all(axis=0)
        left &= ~chosen
        name = " ".join(own[number] for own, number in zip(names, first.tolist(), strict=True) if number >= 0)
        instances = listings[0][name].instances if len(wanted) == 1 else 0
        yield _Hits(name, starts[chosen], ends[chosen], confidences[chosen], max(instances, int(chosen.sum())))


class _Column(NamedTuple):
    """One term's postings in order of place, with the surest for each place."""

    postings: Postings
    spellings: Indices  # places among the listings

    @classmethod
    def of(cls, by_spelling: dict[str, Listing], least: float) -> "_Column":
        postings = np.frombuffer(b"".join(each.postings for each in by_spelling.values()), POSTING)
        sizes = np.array([len(each.postings) // POSTING.itemsize for each in by_spelling.values()], np.int64)
        spellings = np.repeat(np.arange(len(sizes)), sizes)
        order = np.argsort(128 * postings["place"].astype(np.int64) - postings["confidence"], kind="stable")
        order = order[postings["confidence"][order] >= least]
        order = order[np.diff(postings["place"][order].astype(np.int64), prepend=-1) > 0]
        return cls(postings.take(order), spellings[order])
