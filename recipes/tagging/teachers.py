"""Tagging early modern text with two teachers: the trigrams know its words, and the treebanks' tagger knows syntax."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import regex

from recipes.tagging import nupos
from recipes.tagging.dictionary import Dictionary
from recipes.tagging.texts import Item
from recipes.tagging.trigrams import MOST_TAGS, Trigrams
from vard.annotation.tagger import Tagger
from vard.numerics.arrays import starts_of
from vard.text.annotation import UPOS, Word
from vard.text.words import numbered

_TREEBANK_WEIGHT = 0.8
_LEAST_SURE = 0.6  # a word of which the teachers are less sure is only context
_NEGATIVES = {"no", "none", "nothing", "nought", "naught", "aught", "any", "anything", "never", "not", "what", "who"}
_TODAY = {
    "thou": "you",
    "thee": "him",
    "ye": "you",
    "thy": "your",
    "thine": "your",
    "thyself": "yourself",
    "unto": "to",
    "hath": "has",
    "doth": "does",
    "saith": "says",
    "quoth": "said",
    "spake": "spoke",
    "nay": "no",
    "yea": "yes",
    "o": "oh",
    "ere": "before",
    "whither": "where",
    "hither": "here",
    "thither": "there",
    "&": "and",
    "mine": "mine",
}
_TODAY_BY_TAG = {"vb2": "are", "vbd2": "were", "vh2": "have", "vhd2": "had", "vd2": "do", "vdd2": "did"}
_TODAY_BY_TAG |= {"vm2": "will", "vmd2": "would", "po11": "my"}


class Teachers:
    def __init__(self, trigrams: Trigrams, dictionary: Dictionary, inflected: Dictionary) -> None:
        self._trigrams, self._sources = trigrams, (dictionary, inflected)
        self.lemma = cache(self._lemma)

    def _lemma(self, form: str, tag: str) -> str:
        """Empty if neither list has one."""
        keys = [form.lower(), form.capitalize()][:: -1 if tag.startswith("np") else 1]
        for is_like in (tag.__eq__, lambda other: other[:2] == tag[:2]):
            for uses in (source[key] for source in self._sources for key in keys if key in source):
                if found := [(count, lemma) for (other, lemma), count in uses.items() if is_like(other)]:
                    return max(found)[1]
        return ""

    def with_nupos(self, sentences: Sequence[Sequence[Word]]) -> list[list[Word]]:
        """A treebank's sentences, each word with the likeliest NUPOS tag that fits its own tags."""
        words = [word for sentence in sentences for word in sentence]
        places: dict[Word, int] = {}
        types = np.array([places.setdefault(word, len(places)) for word in words])
        fitting = list(map(self._fitting, places))
        shares = [
            own or self._trigrams.likely_tags(word.form, False) for word, own in zip(places, fitting, strict=True)
        ]
        tags, probabilities = self._trigrams.posteriors(shares, types)
        best = tags[np.arange(len(types)), probabilities.argmax(axis=1)].tolist()
        labelled = [
            word._replace(xpos=self._trigrams.tags[tag], upos=_as_ours(word))
            if fitting[place]
            else word._replace(upos="")
            for word, tag, place in zip(words, best, types.tolist(), strict=True)
        ]
        return _cut(labelled, sentences)

    def _fitting(self, word: Word) -> dict[str, float]:
        upos, by_penn = _as_ours(word), nupos.FROM_PENN.get(word.xpos, "")
        if upos == "PROPN" and word.form[0].islower():
            return {}
        likely = self._trigrams.likely_tags(word.form, False)
        found = {tag: share for tag, share in likely.items() if upos in nupos.choices(tag, word.form)}
        is_fit = bool(by_penn) and upos in nupos.choices(by_penn, word.form)
        if is_fit and (not found or (upos == "VERB" and all(tag[:2] in ("vv", "j-") for tag in found))):
            return {by_penn: 1}
        return found

    def tagged(self, sentences: Sequence[Sequence[Item]], modern_tagger: Tagger) -> list[list[Word]]:
        items, trigrams = [item for sentence in sentences for item in sentence], self._trigrams
        places: dict[tuple[str, bool], int] = {}
        types = np.array([places.setdefault((item.edited, item.capital_counts), len(places)) for item in items])
        shares = [trigrams.likely_tags(*place) for place in places]
        tags, probabilities = trigrams.posteriors(shares, types)
        rows = np.arange(len(items))
        first_tags = [trigrams.tags[tag] for tag in tags[rows, probabilities.argmax(axis=1)].tolist()]
        opens = np.isin(rows, starts_of(np.array(list(map(len, sentences)))))
        today = cache(self._as_today)
        forms = [
            today(item.edited, tag, first) for item, tag, first in zip(items, first_tags, opens.tolist(), strict=True)
        ]
        opinions = (modern_tagger.tag(*numbered(forms), opens)[1] + 0.003) ** _TREEBANK_WEIGHT

        allowed = np.zeros((len(places), MOST_TAGS, len(UPOS)), np.bool_)
        for row, ((form, _), own) in enumerate(zip(places, shares, strict=True)):
            for column, tag in enumerate(own):
                allowed[row, column, [UPOS.index(upos) for upos in nupos.choices(tag, form)]] = True
        # The treebanks have next to no foreign words, so they cannot speak against one.
        opinions[:, UPOS.index("X")] = 0.3
        for at, verdict in _verdicts([item.edited.lower() for item in items], first_tags):
            opinions[at] = [1 if not verdict or upos in verdict else 0.002 for upos in UPOS]
        joint = probabilities[:, :, None] * allowed[types] * opinions[:, None, :]
        by_class = joint.sum(axis=1)
        classes = by_class.argmax(axis=1)
        is_sure = by_class.max(axis=1) >= _LEAST_SURE * by_class.sum(axis=1)
        chosen = [trigrams.tags[tag] for tag in tags[rows, joint[rows, :, classes].argmax(axis=1)].tolist()]
        words = [
            Word(item.shown, self.lemma(item.edited, tag), UPOS[upos] if sure else "", tag)
            for item, tag, upos, sure in zip(items, chosen, classes.tolist(), is_sure.tolist(), strict=True)
        ]
        return _cut(words, sentences)

    def _as_today(self, form: str, tag: str, is_first: bool) -> str:
        """A word that the treebanks know, to stand for an old one."""
        key = form.lower()
        if tag in _TODAY_BY_TAG or key in _TODAY:
            key = _TODAY_BY_TAG.get(tag) or _TODAY[key]
        elif tag in ("vv2", "vvd2") or (tag == "vvz" and key.endswith("th")):
            key = {"vv2": self.lemma(form, tag) or "know", "vvd2": "brought", "vvz": "brings"}[tag]
        elif tag == "cs" and key in ("an", "and"):
            key = "if"
        elif regex.match("n?jp|np[^-]", tag) or form == "I":
            return form
        return key.capitalize() if is_first else key


def _verdicts(keys: list[str], tags: list[str]) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Old uses on which the teachers disagree, because the treebanks lack them. With no UPOS, the trigrams decide."""
    for at in range(1, len(keys) - 2):
        key, before, after = keys[at], tags[at - 1], tags[at + 1]
        opens_clause = after.startswith(("pns", "pn2", "pn3")) and tags[at + 2].startswith("v")
        if key == "but":
            is_negated = not _NEGATIVES.isdisjoint(keys[max(at - 4, 0) : at]) and keys[at - 1].isalpha()
            if is_negated and before.startswith(("n", "pi", "dx")) and not opens_clause and not after.startswith("v"):
                yield at, ("ADP",)  # nothing but bread
            elif before.startswith(("vb", "vm", "vh", "vd", "pns")):
                yield at, ("ADV", "ADP")  # it is but a dream
            else:
                yield at, ()
        elif key == "and" and keys[at + 1] == "if":
            yield at, ("CCONJ",)
        elif key == "for" and after == "vvg":
            yield at, ("ADP",)
        elif key == "for" and opens_clause and not keys[at - 1].isalpha():
            yield at, ("SCONJ",)
        elif key == "that" and (not keys[at + 1].isalpha() or (before == "xx" and after == "dt")):
            yield at, ("PRON",) if before[0] in "vpx" else ()


def _as_ours(word: Word) -> str:
    """The treebanks call a preposition before a gerund SCONJ. It is one word in all its uses here, as in NUPOS."""
    is_preposition = word.form.lower() in (
        "of",
        "in",
        "by",
        "with",
        "without",
        "on",
        "about",
        "from",
        "at",
        "to",
        "upon",
    )
    return "ADP" if word.upos == "SCONJ" and is_preposition else word.upos


def _cut(words: list[Word], like: Sequence[Sequence[object]]) -> list[list[Word]]:
    bounds = starts_of(np.array(list(map(len, like)))).tolist()
    return [words[first:last] for first, last in pairwise(bounds)]
