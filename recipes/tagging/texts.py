"""The early modern texts to be tagged, as sentences of words."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
import regex

from vard.annotation.settings import AnnotationSettings
from vard.formats.labelled.pairs import UNLABELLED
from vard.text.spelling import ILLEGIBLE, spelt, written_like

_TOKEN = regex.compile(r"\d+(?:st|nd|rd|th)?|(?:'(?=[Tt](?:is|was|were)\b))?\p{L}+(?:['-]\p{L}+)*|[^\s_]")
_LEFT_OLD = 0.1  # the share of rare spellings that are shown unchanged, as if the normaliser had missed them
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
        if len(edited) == 1 and old.isalpha() and not is_word(old.lower()) and random.random() < _LEFT_OLD**2:
            shown = [spelt(old)]
        yield from (Item(one, other, not opens) for one, other in zip(edited, shown, strict=False))
        opens = not modern[-1].isalnum() and modern not in ",;&"


def from_modern_text(text: str, settings: AnnotationSettings) -> Iterator[Item]:
    for line in text.replace("’", "'").splitlines():
        opens = True
        for token in _TOKEN.findall(line):
            yield from (Item(word, word, not opens) for word in settings.words_of(token))
            opens = not token[-1].isalnum() and token not in ",;&"


def sentences_of(items: Iterable[Item], settings: AnnotationSettings, most: int) -> list[list[Item]]:
    """No more than about `most` words, from all through the text."""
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
    share = most / sum(map(len, sentences))
    return [one for number, one in enumerate(sentences) if one and int((number + 1) * share) > int(number * share)]
