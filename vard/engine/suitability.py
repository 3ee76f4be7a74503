"""Whether a text is in a profile's language at all.

However hard its spelling, a text in the language is full of the language's commonest words, or else, like an
inventory, is made of words that can be read. One that is neither is in another language.
"""

from collections.abc import Container, Iterable
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from vard.engine.analysis import Analysis
from vard.numerics.arrays import Mask, nearby
from vard.text.words import Separator

FEWEST_WORDS = 30  # from which a text can be judged
_COMMON_WORDS = 100  # they make about half of any text
_SURE = 90  # the confidence from which a word counts as read
# Shares of a text's words:
_PLAINLY_COMMON, _LEAST_COMMON, _LEAST_READ, _LEAST_READ_IN_LIST = 0.33, 0.16, 0.6, 0.25
_LIST_ITEMS, _LIST_LINES, _LIST_DISTINCT, _MOST_NAMES = 0.4, 0.7, 0.95, 0.6
# A stretch in the language, of so many words to each side, has so many common words, and so many that are read.
_STRETCH, _COMMON_IN_STRETCH, _READ_IN_STRETCH = 5, 5, 8
_STRAY_STRETCHES = 0.03
_LONG_PASSAGES = 1000  # words, which are more than quotations


class Misfit(NamedTuple):
    words: Mask  # those in the other language
    is_whole: bool


def commonest(frequencies: Iterable[tuple[str, float]]) -> frozenset[str]:
    top = nlargest(2 * _COMMON_WORDS, frequencies, key=itemgetter(1))  # punctuation may be among them
    return frozenset([word for word, _ in top if word.strip("'-").isalpha()][:_COMMON_WORDS])


def _common_and_read(analysis: Analysis, common_words: Container[str]) -> tuple[Mask, Mask]:
    is_common = np.array([key in common_words for key in analysis.keys])[analysis.key_of]
    respelled = analysis.changes & (analysis.confidence >= _SURE)
    best, order = np.unique(analysis.readings[analysis.firsts[respelled]], return_inverse=True)
    is_common[respelled] = np.array([analysis.spellings[at] in common_words for at in best.tolist()], np.bool_)[order]
    is_read = analysis.is_modern[analysis.key_of] | respelled | analysis.exempt
    return is_common & ~analysis.foreign, is_read & ~analysis.foreign


def misfit(analysis: Analysis, common_words: Container[str], judged: Mask) -> Misfit | None:
    """None if the `judged` words suit the profile, or are too few to tell."""
    judged = judged & ~analysis.exempt
    if judged.sum() < FEWEST_WORDS:
        return None
    common, read = _common_and_read(analysis, common_words)
    if common[judged].mean() >= _PLAINLY_COMMON:
        return None
    centres = (nearby(common, _STRETCH)[0] >= _COMMON_IN_STRETCH) & (nearby(read, _STRETCH)[0] >= _READ_IN_STRETCH)
    rest = judged & (nearby(centres, _STRETCH)[0] == 0)
    if rest.sum() < FEWEST_WORDS or not _is_another_language(analysis, common, read, rest):
        return None
    if rest.sum() >= (1 - _STRAY_STRETCHES) * judged.sum():
        return Misfit(np.ones(len(rest), np.bool_), True)
    is_most = 2 * rest.sum() > judged.sum() and (rest & ~analysis.foreign).sum() >= _LONG_PASSAGES
    return Misfit(rest, False) if is_most else None


def _is_another_language(analysis: Analysis, common: Mask, read: Mask, chosen: Mask) -> bool:
    words = analysis.words
    is_name = np.array([form[:1].isupper() and not form.isupper() for form in words.forms])[words.types]
    if is_name[chosen].mean() > _MOST_NAMES or words.opens_line[chosen].mean() > _LIST_LINES:
        return False  # a register, or a list of words
    opens_item = (words.separators[:-1] > Separator.BOUNDARY) | words.opens_line | np.roll(analysis.exempt, 1)
    distinct = len(np.unique(analysis.key_of[chosen])) / chosen.sum()
    is_list = opens_item[chosen].mean() > _LIST_ITEMS or distinct > _LIST_DISTINCT
    least_read = _LEAST_READ_IN_LIST if is_list else _LEAST_READ
    return bool(common[chosen].mean() < _LEAST_COMMON and read[chosen & ~is_name].mean() < least_read)
