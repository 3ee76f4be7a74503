"""Sentences, parts of speech and lemmas, as a layer that points into a document."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vard.numerics.arrays import Indices
from vard.text.regions import Foreign, Span
from vard.text.spelling import BROKEN

UPOS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)


class Word(NamedTuple):
    """A syntactic word, in modern spelling. *'Tis* holds two."""

    form: str
    lemma: str
    upos: str
    xpos: str = ""


class Token(NamedTuple):
    """A token as it stands in the text. `start` and `end` are offsets in the reading text."""

    start: int
    end: int
    original: str
    modern: str
    words: tuple[Word, ...]
    confidence: float = 100  # in its universal parts of speech, from 0 to 100
    language: str = ""  # the code of a foreign one
    corrected: bool = False  # by a person

    @property
    def lemma(self) -> str:
        return "|".join(word.lemma for word in self.words)

    @property
    def upos(self) -> str:
        return "|".join(word.upos for word in self.words)

    @property
    def xpos(self) -> str:
        return "|".join(word.xpos for word in self.words if word.xpos)


class Correction(NamedTuple):
    """What a person has said of a token."""

    start: int
    end: int
    words: tuple[Word, ...] = ()  # none, if they left its tags and lemmas alone
    language: str = ""
    opens_sentence: bool | None = None


@dataclass(frozen=True, eq=False)
class Annotation:
    """The tokens are in the order of their sentences, so a note follows the text that it interrupts."""

    tokens: list[Token]
    openings: list[int]  # the first token of each sentence

    @cached_property
    def sentences(self) -> list[list[Token]]:
        return [self.tokens[first:last] for first, last in pairwise([*self.openings, len(self.tokens)])]


@dataclass(frozen=True, eq=False)
class Structure:
    """What a source says about its own divisions. No sentence lies in two units."""

    starts: Indices  # of the stretches into which the text is cut, from 0
    units: Indices  # for each stretch; a unit that a note interrupts has several
    foreign: Sequence[Foreign] = ()
    tokens: Sequence[Span] | None = None  # if the source is already cut into tokens; each unit is then a sentence

    @classmethod
    def cut_at(cls, offsets: Sequence[int], tokens: Sequence[Span] | None = None) -> "Structure":
        starts = np.unique(np.array([0, *offsets], np.int64))
        return cls(starts, np.arange(len(starts)), tokens=tokens)

    def units_at(self, offsets: Indices) -> Indices:
        return self.units[self.starts.searchsorted(offsets, "right") - 1]


def on_one_line(form: str) -> str:
    """A token without the hyphens and line ends that break it."""
    return form if form.isalpha() else " ".join(BROKEN.sub("", form).split())
