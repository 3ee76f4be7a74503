"""A trigram hidden Markov model (Brants 2000) from MorphAdorner's counts, which gives each tag's probability."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
import regex

from recipes.tagging import nupos
from recipes.tagging.dictionary import Dictionary
from vard.numerics.arrays import Floats, Indices, Ints
from vard.numerics.compiling import compiled_making_arrays

MOST_TAGS = 8  # for one word
_STOP = "."
_UNSEEN = 0.7  # the uses that a word is given beyond those counted, shared by its ending and its inflections
_RARE = 12
# A word with one of these tags may well have the others, though they were never counted.
_AKIN = [("vvb", "vvi"), ("vvd", "vvn", "j-vvn"), ("vvg", "j-vvg", "n-vvg")]


class Trigrams:
    def __init__(self, counts: str, dictionary: Dictionary, inflected: Dictionary) -> None:
        self._dictionary, self._inflected = dictionary, inflected
        triples = Counter[tuple[str, ...]]()
        for *tags, count in (line.split("\t") for line in counts.splitlines()):
            if len(tags) == 3:
                row = [part for tag in tags for part in nupos.parts_of(tag)]
                for end in range(len(row) - len(nupos.parts_of(tags[2])), len(row)):
                    triples[tuple(row[end - 2 : end + 1])] += int(count)
        self.tags = sorted({tag for triple in triples for tag in triple})
        self.numbers = {tag: number for number, tag in enumerate(self.tags)}
        table = np.zeros((len(self.tags),) * 3, np.float32)
        for triple, uses in triples.items():
            table[tuple(self.numbers[tag] for tag in triple)] = uses
        self._priors = (table.sum(axis=(0, 1)) + 1) / table.sum()
        self._transitions = _backed_off(table, _backed_off(table.sum(axis=0), self._priors))
        self._endings = defaultdict[str, Counter[str]](Counter)
        for key, uses_of in dictionary.items():
            if key.islower() and uses_of.total() <= _RARE:
                for tag, _ in uses_of:
                    for length in range(min(5, len(key) - 1)):
                        self._endings[key[len(key) - length :]][tag] += tag[:2] != "fw"
        self.likely_tags = cache(self._likely_tags)

    def _counted(self, key: str, source: Dictionary | None = None) -> Counter[str]:
        counts = Counter[str]()
        for (tag, _), count in (source or self._dictionary).get(key, {}).items():
            counts[tag] += count
        return counts

    def _guessed(self, key: str) -> dict[str, float]:
        ending = next(
            found for at in range(-4, 1) if (found := self._endings.get(key[at:] if at else "")) and found.total() > 9
        )
        listed, total = self._counted(key, self._inflected), ending.total()
        shares = {tag: count / total * (0.1 if listed else 1) for tag, count in ending.most_common(MOST_TAGS)}
        for tag in listed:
            shares[tag] = shares.get(tag, 0) + 0.6 * ending[tag] / total + 0.3 / len(listed)
        return shares

    def _likely_tags(self, form: str, capital_counts: bool) -> dict[str, float]:
        """Each tag's share of a word's uses. `capital_counts` says that a capital here is the sign of a name."""
        key = "1" if form[0].isdigit() else form.lower()
        if key == "1":
            return {"ord": 1} if regex.search(r"\d(?:st|nd|rd|th)$", form) else {"crd": 1}
        lower, upper = self._counted(key), self._counted(key.capitalize())
        if not any(map(str.isalpha, form)):
            return {tag: count / lower.total() for tag, count in lower.items() if tag in self.numbers} or {",": 1}
        if not (lower or upper) and (last := key.rpartition("-")[2]) not in (key, ""):
            lower = Counter({tag: min(count, 5) for tag, count in self._counted(last).items() if tag[0] in "njv"})
        has_capital, counts = form[0].isupper(), defaultdict[str, float](float)
        for tag, count in lower.items():
            counts[tag] += count * (0.03 if has_capital and capital_counts else 1)
        for tag, count in upper.items():
            counts[tag] += count * (1 if has_capital or not tag.startswith("np") else 0.01)
        is_open = not counts or max(counts, key=counts.__getitem__).startswith(("n", "j", "vv", "av-j", "fw"))
        for akin in _AKIN if is_open else ():
            total = sum(counts.get(tag, 0) for tag in akin)
            for tag in akin if total else ():
                counts[tag] += min(0.1 * total, 0.5)
        for tag, share in self._guessed(key).items() if is_open else ():
            counts[tag] += _UNSEEN * share * (0.05 if has_capital and capital_counts else 1)
        if has_capital and is_open:
            is_word = bool(lower or self._inflected.get(key))
            counts["np1"] += (0.3 if capital_counts else 0.02) if is_word else 3
        best = sorted((tag for tag in counts if tag in self.numbers), key=lambda tag: -counts[tag])[:MOST_TAGS]
        total = sum(counts[tag] for tag in best)
        return {tag: counts[tag] / total for tag in best if counts[tag]} or {"n1": 1}

    def posteriors(self, shares: Sequence[dict[str, float]], types: Indices) -> tuple[Ints, Floats]:
        """For each word `types[i]` of one running text, the numbers of its tags and their probabilities."""
        tags, emissions = np.zeros((len(shares), MOST_TAGS), np.int32), np.zeros((len(shares), MOST_TAGS), np.float32)
        for row, own in enumerate(shares):
            tags[row, : len(own)] = [self.numbers[tag] for tag in own]
            emissions[row, : len(own)] = list(own.values())
        emissions /= self._priors[tags]
        sizes = np.array(list(map(len, shares)), np.int64)
        found = _forward_backward(self._transitions, tags[types], emissions[types], sizes[types], self.numbers[_STOP])
        return tags[types], found


def _backed_off(counts: Floats, shorter: Floats) -> Floats:
    """By Witten and Bell's interpolation."""
    kinds = 2 * (counts > 0).sum(axis=-1, keepdims=True, dtype=np.float32) + 1
    smoothed: Floats = (counts + kinds * shorter) / (counts.sum(axis=-1, keepdims=True) + kinds)
    return smoothed.astype(np.float32)


@compiled_making_arrays
def _forward_backward(transitions: Floats, tags: Ints, emissions: Floats, sizes: Indices, stop: int) -> Floats:
    """A state is the tags of a word and of the one before it."""
    length = len(sizes)
    forward = np.zeros((length, MOST_TAGS, MOST_TAGS), np.float32)
    for own in range(sizes[0]):
        forward[0, 0, own] = emissions[0, own] * transitions[stop, stop, tags[0, own]]
    for at in range(1, length):
        for far in range(sizes[at - 2] if at > 1 else 1):
            for near in range(sizes[at - 1]):
                row = transitions[tags[at - 2, far] if at > 1 else stop, tags[at - 1, near]]
                for own in range(sizes[at]):
                    forward[at, near, own] += forward[at - 1, far, near] * row[tags[at, own]] * emissions[at, own]
        forward[at] /= forward[at].sum()
    found, later = np.zeros((length, MOST_TAGS), np.float32), np.ones((MOST_TAGS, MOST_TAGS), np.float32)
    for at in range(length - 1, -1, -1):
        found[at] = (forward[at] * later).sum(axis=0)
        found[at] /= found[at].sum()
        earlier = np.zeros((MOST_TAGS, MOST_TAGS), np.float32)
        for far in range(sizes[at - 2] if at > 1 else 1):
            for near in range(sizes[at - 1]):
                row = transitions[tags[at - 2, far] if at > 1 else stop, tags[at - 1, near]]
                for own in range(sizes[at]):
                    earlier[far, near] += row[tags[at, own]] * emissions[at, own] * later[near, own]
        later = earlier / earlier.sum()
    return found
