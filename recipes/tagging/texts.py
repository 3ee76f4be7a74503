"""The early modern texts to be tagged, as sentences of words."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import regex

from vard.annotation.settings import AnnotationSettings
from vard.formats.labelled.pairs import UNLABELLED
from vard.text.annotation import Word
from vard.text.spelling import ILLEGIBLE, spelt, written_like

_TOKEN = regex.compile(r"\d+(?:st|nd|rd|th)?|(?:'(?=[Tt](?:is|was|were)\b))?\p{L}+(?:['-]\p{L}+)*|[^\s_]")
_LEFT_OLD = 0.03  # the share of rare spellings that are shown unchanged, as if the normaliser had missed them
_LEAST_KNOWN = 0.85
_LIKE_MANUSCRIPT = 9  # one sentence in so many
_LONGEST = 60  # words, after which a colon ends a sentence too


class Item(NamedTuple):
    edited: str  # as its editor spelt and capitalised it, which only the teachers see
    shown: str  # as the normaliser would give it
    capital_counts: bool


def from_pairs(text: str, settings: AnnotationSettings, is_word: Callable[[str], bool]) -> Iterator[Item]:
    random, opens = np.random.default_rng(0), True
    for line in text.replace("’", "'").splitlines():
        old, _, modern = line.partition("\t")
        if not old or any(mark in old for mark in ILLEGIBLE):
            opens = True
            continue
        modern = spelt(old if modern == UNLABELLED else modern) or old
        if found := regex.fullmatch(r"(\w{3,}|[a-z]{2}(?<!he|we|ye))'(d|st|n)", modern):
            spellings = (f"{found[1]}e{found[2]}", f"{regex.sub('y$', 'i', found[1])}e{found[2]}")
            modern = next((one for one in spellings if is_word(one.lower()) and one.lower() != "sheed"), modern)
        cased = written_like(old, modern.lower())
        edited, shown = ([word for part in one.split() for word in settings.words_of(part)] for one in (modern, cased))
        if len(edited) == 1 and old.isalpha() and not is_word(old.lower()) and random.random() < _LEFT_OLD:
            shown = [spelt(old)]
        yield from (Item(one, other, not opens) for one, other in zip(edited, shown, strict=False))
        opens = not modern[-1].isalnum() and modern not in ",;&"


def from_modern_text(text: str, settings: AnnotationSettings) -> Iterator[Item]:
    for line in text.replace("’", "'").splitlines():
        opens = True
        for token in _TOKEN.findall(line):
            yield from (Item(word, word, not opens) for word in settings.words_of(token))
            opens = not token[-1].isalnum() and token not in ",;&"


def sentences_of(
    items: Iterable[Item], settings: AnnotationSettings, most: int, is_word: Callable[[str], bool]
) -> list[list[Item]]:
    """No more than about `most` words, from all through the text. One with many unknown words is probably Latin."""
    sentences: list[list[Item]] = [[]]
    for item in items:
        last = sentences[-1]
        is_short = bool(last) and (last[-1].edited.lower() in settings.abbreviations or len(last[-1].edited) == 1)
        last.append(item)
        if (
            item.edited in "?!"
            or (item.edited == "." and not is_short)
            or (item.edited in ":;" and len(last) > _LONGEST)
        ):
            sentences.append([])
    is_known = cache(lambda form: not form.isalpha() or is_word(form.lower()))
    sentences = [one for one in sentences if sum(is_known(item.edited) for item in one) >= _LEAST_KNOWN * len(one)]
    share = most / sum(map(len, sentences))
    return [one for number, one in enumerate(sentences) if one and int((number + 1) * share) > int(number * share)]


def with_telling_capitals(sentences: list[list[Item]], common: Container[str]) -> list[list[Item]]:
    """In an edition that keeps the printer's capitals on common words, a capital is no sign of a name."""
    forms = [item.edited for sentence in sentences for item in sentence if item.capital_counts]
    capitals = [form[0].isupper() for form in forms if form.lower() in common]
    if sum(capitals) < 0.01 * len(capitals):
        return sentences
    return [[item._replace(capital_counts=False) for item in sentence] for sentence in sentences]


def some_as_manuscript(sentences: Iterable[list[Word]]) -> Iterator[list[Word]]:
    """Letters and records have few commas, and often no capitals even for names."""
    for number, sentence in enumerate(sentences, 1):
        if number % _LIKE_MANUSCRIPT:
            yield sentence
            continue
        bare = [word for word in sentence if word.upos != "PUNCT"] or sentence
        yield bare if number % 2 else [word._replace(form=word.form.lower()) for word in bare]
