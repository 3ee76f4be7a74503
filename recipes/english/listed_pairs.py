"""What the lists have and the printed works lack, with counts as if those had shown it now and then."""

from collections import Counter
from collections.abc import Iterable
from math import ceil

import regex

from recipes.english.lists import ABBREVIATIONS, listed_words, shortened_names, spellings_in
from recipes.english.names import Names
from recipes.english.scowl import WordList
from recipes.english.varieties import MODERN, PRINT, VARIETIES
from vard.text.labelled import LabelledText
from vard.training.fitting.varieties import Pair

_SPELLING_COUNT, _ABBREVIATION_COUNT = 2, 4
# Of a word's uses. Only the first is enough for the context to be asked about it in every text.
_HOMOPHONE_SHARE, _HOMOGRAPH_SHARE = 0.004, 0.0005
_COMMON = 4  # the dictionary's weight from which a word's misreadings are worth knowing
_LONG_S = (("s(?=.)", "f"), ("st", "ll"), ("st", "d"), ("s(?=.)", "l"), ("ss$", "fs"))


def _pairs(*names: str) -> list[Pair]:
    return [(form, modern) for modern, forms in spellings_in(*names).items() for form in forms]


class ListedPairs:
    def __init__(self, words: WordList, names: Names, texts: Iterable[LabelledText]) -> None:
        uses, kept = Counter[str](), Counter[str]()
        for (original, modern), count in (pair for text in texts for pair in text.pairs().items()):
            uses[original] += count
            kept[original] += count * (original == modern)
        self.old_spellings = {original for original in uses if 2 * kept[original] < uses[original]}

        self.by_variety: dict[str, list[Pair]] = {PRINT: [], MODERN: []}
        for variety in VARIETIES:
            lists = [name for name, _ in variety.spellings]
            lists += [ABBREVIATIONS] * (max(variety.abbreviates) > 0.15) + ["homophones.txt"] * any(variety.by_ear)
            self.by_variety[variety.name] = _pairs(*lists) + (_misread_words(words) if variety.misreadings else [])

        short = _pairs(ABBREVIATIONS)
        self.counts: dict[Pair, float] = {
            pair: ceil(_HOMOGRAPH_SHARE * uses[pair[0]] + 0.1) if pair[0] in names.words else _SPELLING_COUNT
            for pairs in self.by_variety.values()
            for pair in pairs
        }
        self.counts |= {
            pair: max(self.counts[pair], _ABBREVIATION_COUNT * (pair[0] not in names.words)) for pair in short
        }
        self.counts |= {pair: ceil(_HOMOPHONE_SHARE * uses[pair[0]] + 0.1) for pair in _pairs("homophones.txt")}
        # A word that print seldom has would otherwise be known only as a spelling of something else.
        for original, _ in list(self.counts):
            if original in names.words and not uses[original]:
                self.counts[original, original] = ceil(words.weights.get(original, 1) / 2)
        self.counts |= {(word, word): _SPELLING_COUNT for word in map(str.lower, listed_words("kinds/left.txt"))}
        short += (shortened := shortened_names())
        self.counts |= {
            pair: max(_ABBREVIATION_COUNT, uses[pair[0]] // 4) for pair in shortened if pair[0] not in names.words
        }
        self.abbreviations = {form.replace("^", "") for form, _ in short} | {"ye", "mr", "mrs", "dr", "messrs"}


def _misread_words(words: WordList) -> list[Pair]:
    """Words that a long s turns into others, as it does same into fame."""
    return sorted(
        {
            (misread, word)
            for word, weight in words.weights.items()
            if weight >= _COMMON and "s" in word
            for pattern, letters in _LONG_S
            if (misread := regex.sub(pattern, letters, word)) != word and words.weights.get(misread, 0) > 1
        }
    )
