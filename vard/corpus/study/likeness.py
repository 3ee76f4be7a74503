"""How alike two word types are in form and in use, for any language."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex

from vard.numerics.arrays import Floats, Indices, starts_of
from vard.numerics.compiling import compiled_making_arrays
from vard.text.words import numbered

_NEIGHBOURS = 24
_COMMONEST_GRAM = 6000  # types; a commoner n-gram says little, and costs most of the time
_MARKS, _DOUBLED = regex.compile(r"\p{M}"), regex.compile(r"(.)\1+")
# Letters that scribes of the Latin alphabet exchanged freely, and then those that merely sound alike.
_SAME_LETTER = str.maketrans("vwjyckqzßʒðþ", "uuiikkksssdt")
_SAME_SOUND = str.maketrans("eiouæøœdbgmf", "aaaaaaatpkna", "h'-")
_BACKGROUND = 8  # a type's contexts are smoothed with so many drawn from the whole corpus


def skeleton(word: str) -> str:
    """Without accents, doubling, and differences such as u and v."""
    return _DOUBLED.sub(r"\1", _MARKS.sub("", unicodedata.normalize("NFKD", word)).translate(_SAME_LETTER))


def outline(bare: str) -> str:
    """A skeleton with all vowels alike, and voiced consonants like voiceless ones."""
    return _DOUBLED.sub(r"\1", bare.translate(_SAME_SOUND))


class Sparse(NamedTuple):
    """A matrix of counts, row by row, with each row's columns in order."""

    starts: Indices
    columns: Indices
    values: Floats

    @classmethod
    def tally(cls, rows: Indices, columns: Indices, height: int) -> "Sparse":
        width = int(columns.max(initial=0)) + 1
        cells, counts = np.unique(rows * width + columns, return_counts=True)
        return cls(starts_of(np.bincount(cells // width, minlength=height)), cells % width, counts.astype(np.float32))


def similar_forms(words: Sequence[str]) -> tuple[Indices, Indices, Floats]:
    """Each word paired with those that share most of its character n-grams, and the cosine of each pair."""
    owners, grams = [], []
    for number, word in enumerate(words):
        bare = skeleton(word)
        edged = f" {bare} "
        own = {edged[at : at + size] for size in (2, 3) for at in range(len(edged) - size + 1)}
        # A short word may share no n-gram with its variant, so whole shapes count too.
        own |= {f"={outline(bare)}", *(f"-{bare[:at]}{bare[at + 1 :]}" for at in range(len(bare) + 1) if len(bare) < 7)}
        grams += sorted(own)
        owners += [number] * len(own)
    distinct, gram_of = numbered(grams)
    owner = np.array(owners, np.int64)
    spread = np.bincount(gram_of)
    weights = (np.log(1 + len(words) / spread).clip(max=5) ** 2).astype(np.float32)
    lengths = np.sqrt(np.bincount(owner, weights[gram_of])).astype(np.float32)
    nearest = np.full((len(words), _NEIGHBOURS), -1, np.int64)
    cosines = np.zeros(nearest.shape, np.float32)
    by_word, by_gram = Sparse.tally(owner, gram_of, len(words)), Sparse.tally(gram_of, owner, len(distinct))
    _find_nearest(by_word, by_gram, weights * (spread <= _COMMONEST_GRAM), lengths, nearest, cosines)
    one, other = np.nonzero(nearest >= 0)[0], nearest[nearest >= 0]
    pairs, places = np.unique(np.minimum(one, other) * len(words) + np.maximum(one, other), return_index=True)
    return pairs // len(words), pairs % len(words), cosines[nearest >= 0][places]


@compiled_making_arrays
def _find_nearest(
    by_word: Sparse, by_gram: Sparse, weights: Floats, lengths: Floats, nearest: Indices, cosines: Floats
) -> None:
    shared, met = np.zeros(len(lengths), np.float32), np.zeros(len(lengths), np.int64)
    for word in range(len(lengths)):
        count = 0
        for gram in by_word.columns[by_word.starts[word] : by_word.starts[word + 1]]:
            if weights[gram]:
                for other in by_gram.columns[by_gram.starts[gram] : by_gram.starts[gram + 1]]:
                    if not shared[other]:
                        met[count] = other
                        count += 1
                    shared[other] += weights[gram]
        weakest = 0
        for other in met[:count]:
            cosine = shared[other] / (lengths[word] * lengths[other])
            shared[other] = 0
            if other != word and cosine > cosines[word, weakest]:
                nearest[word, weakest], cosines[word, weakest] = other, cosine
                weakest = int(cosines[word].argmin())


def shared_contexts(types: Indices, contexts: Indices, common: Indices, rare: Indices) -> Floats:
    """For each pair, how much better the common type's contexts predict the rare one's than the corpus's do.

    Word `i` of the corpus has type `types[i]` and context `contexts[i]`. The result is a mean log ratio.
    """
    table = Sparse.tally(types, contexts, int(types.max()) + 1)
    ratios = np.zeros(len(common), np.float32)
    shares, totals = (np.bincount(contexts) / len(contexts)).astype(np.float32), np.bincount(types).astype(np.float32)
    _compare(table, shares, totals, common, rare, ratios)
    return ratios


@compiled_making_arrays
def _compare(table: Sparse, shares: Floats, totals: Floats, common: Indices, rare: Indices, ratios: Floats) -> None:
    seen, loaded = np.zeros(len(shares), np.float32), -1
    for pair in range(len(common)):
        first, end = table.starts[common[pair]], table.starts[common[pair] + 1]
        if common[pair] != loaded:
            if loaded >= 0:
                for cell in range(table.starts[loaded], table.starts[loaded + 1]):
                    seen[table.columns[cell]] = 0
            for cell in range(first, end):
                seen[table.columns[cell]] = table.values[cell]
            loaded = common[pair]
        smoothing, total = _BACKGROUND + end - first, 0.0
        for cell in range(table.starts[rare[pair]], table.starts[rare[pair] + 1]):
            context = table.columns[cell]
            ratio = (seen[context] / shares[context] + smoothing) / (totals[loaded] + smoothing)
            total += table.values[cell] * np.log(ratio)
        ratios[pair] = total / totals[rare[pair]]
