"""Fitting the context ranker's sources of evidence to some works."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from vard.engine.context import phrases
from vard.engine.context.foreign import ForeignModel
from vard.engine.context.model import Adaptation, Components
from vard.engine.context.phrases import Phrases, Terms
from vard.engine.spelling.categories import Categories
from vard.engine.spelling.neighbours import Neighbours
from vard.engine.spelling.rare_words import RareWords
from vard.engine.spelling.trie import Trie, build_trie
from vard.engine.spelling.vocabulary import Pairs, Vocabulary
from vard.numerics.arrays import Indices
from vard.numerics.counts import HashedCounts
from vard.numerics.hashing import hashes, mixed
from vard.numerics.ngrams import Ngrams
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.text.language import Language
from vard.text.words import Separator
from vard.training.fitting import tuning
from vard.training.fitting.context import fit_hand_classifier, fit_phrase_classifier
from vard.training.fitting.kneser_ney import fit_letters
from vard.training.fitting.speller import fit_speller
from vard.training.fitting.varieties import Pair, fit_varieties
from vard.training.fitting.word_classes import word_classes

_MOST_LETTER_WORDS = 80_000
_FEWEST_FOREIGN_WORDS = 2000  # from which the look of a language can be learned


@dataclass(frozen=True, eq=False)
class Work:
    """A text by one hand. Works of one `family` are held out together."""

    text: LabelledText
    is_modern: bool = False  # it teaches words and context, but no spellings
    is_simulated: bool = False  # it teaches spelling habits, but its words and pairs are not counted
    family: str = ""
    weight: float = 1  # of each word, in fitting the networks
    variety: str = ""  # of writing, if the works are of several

    @cached_property
    def pairs(self) -> Counter[Pair]:
        pairs = self.text.pairs()
        return Counter({pair: count for pair, count in pairs.items() if pair[0] and pair[1] != UNCONFIRMED})

    @cached_property
    def stream(self) -> tuple[list[str], Indices]:
        """The modern side with its punctuation: the distinct words, and their order. An unconfirmed word is empty."""
        numbers = {word: number for number, word in enumerate(dict.fromkeys([*phrases.SIGNS.values(), ""]))}
        parts = {
            label: [numbers.setdefault(part, len(numbers)) for part in label.split(" ")]
            for label in sorted(set(self.text.moderns) - {JOINED, UNCONFIRMED})
        } | {JOINED: [], UNCONFIRMED: [numbers[""]]}
        signs = [[numbers[phrases.SIGNS[separator]]] if separator in phrases.SIGNS else [] for separator in Separator]
        edge = signs[Separator.STOP] * phrases.MARGIN
        order = [
            number
            for separator, label in zip(self.text.separators, self.text.moderns, strict=True)
            for number in signs[separator] + parts[label]
        ]
        return list(numbers), np.array(edge + order + edge, np.int64)

    @cached_property
    def word_counts(self) -> Counter[str]:
        words, order = self.stream
        return Counter({word: count for word, count in zip(words, np.bincount(order).tolist(), strict=False) if count})


@dataclass(frozen=True)
class Lists:
    """What is known apart from any work."""

    words: Mapping[str, float] = field(default_factory=dict)
    pairs: Mapping[Pair, float] = field(default_factory=dict)
    foreign_words: Sequence[str] = ()
    common_foreign_words: Sequence[str] = ()
    rare_words: RareWords = field(default_factory=lambda: RareWords.build({}, {}))
    language: Language = field(default_factory=Language)
    categories: Categories | None = None
    varieties: Mapping[str, Collection[Pair]] = field(default_factory=dict)  # which of the pairs each has


def fit_components(works: Sequence[Work], lists: Lists) -> Components:
    real = [work for work in works if not work.is_simulated]
    vocabulary = Vocabulary.build(_word_counts(real), lists.words, lists.language)
    counts = _pair_counts(works, lists)
    pairs = Pairs.build(counts)
    stream = _stream(real, vocabulary)
    vocabulary = replace(vocabulary, classes=word_classes(stream, len(vocabulary.words)))
    terms = Terms.of(vocabulary.words, vocabulary)
    speller = fit_speller(_spelling_pairs(counts))
    return Components(
        vocabulary,
        pairs,
        _trie(vocabulary),
        lists.rare_words,
        Neighbours.build(vocabulary, pairs),
        _letters(vocabulary),
        speller,
        Phrases(
            phrases.count_phrases(terms.names[stream], prune=len(stream) > tuning.LARGE_CORPUS),
            fit_phrase_classifier(stream, terms, vocabulary, counts),
        ),
        # From a large and mixed corpus, it would learn the editors rather than the scribes.
        fit_hand_classifier([work.text for work in real if not work.is_modern], pairs)
        if len(stream) <= tuning.LARGE_CORPUS
        else None,
        _join_counts(vocabulary, pairs),
        fit_foreign_model(works, lists),
        lists.categories,
        fit_varieties(_by_variety(works, lists), counts, speller) if lists.varieties else None,
    )


def fit_adaptation(base: Components, works: Sequence[Work], lists: Lists) -> Adaptation:
    """Add a user's words, phrases and spelling habits. Their pair counts act later, as preferences."""
    vocabulary = base.vocabulary.extended(_word_counts(works), lists.words)
    names = Terms.of(vocabulary.words, vocabulary).names[_stream(works, vocabulary)]
    speller, taught = None, _spelling_pairs(_pair_counts(works, Lists()))
    if sum(old != new and new not in base.pairs.uses(old) for old, new in taught) >= tuning.FEWEST_NEW_SPELLINGS:
        known = _spelling_pairs(base.pairs.table())
        speller = fit_speller(known + taught, base.speller, np.arange(len(known) + len(taught)) >= len(known))
    foreign = None
    if lists.foreign_words or lists.common_foreign_words:
        if base.foreign:
            listed = {*base.foreign.common_foreign_words, *lists.foreign_words, *lists.common_foreign_words}
            foreign = replace(base.foreign, common_foreign_words=sorted(listed))
        else:
            foreign = fit_foreign_model(works, replace(lists, words=dict.fromkeys(vocabulary.words[1:], 1)))
    return Adaptation(
        vocabulary,
        _trie(vocabulary),
        phrases.count_phrases(names, prune=len(names) > tuning.LARGE_CORPUS),
        speller,
        base.rare_words | lists.rare_words if len(lists.rare_words.entries.keys) else None,
        foreign,
    )


def fit_foreign_model(works: Sequence[Work], lists: Lists) -> ForeignModel | None:
    """A long list teaches what foreign words look like, and a short one only which they are."""
    if not (lists.foreign_words or lists.common_foreign_words):
        return None
    native = Counter(dict.fromkeys(lists.words, 1))
    for work in works:
        for (original, modern), count in work.pairs.items():
            if modern in lists.words or not lists.words:
                native[original] += count
    words, foreign = sorted(native) or ["a"], list(lists.foreign_words or lists.common_foreign_words)
    counts = HashedCounts.of(np.repeat(mixed(hashes(words)), [max(1, native[word]) for word in words]))
    common = {*lists.common_foreign_words, *(foreign if len(foreign) < _FEWEST_FOREIGN_WORDS else ())}
    return ForeignModel(fit_letters(foreign, 4), fit_letters(words, 4), counts, sorted(common))


def _by_variety(works: Sequence[Work], lists: Lists) -> dict[str, Counter[Pair]]:
    uses = {name: Counter(pairs) for name, pairs in lists.varieties.items()}
    for work in works:
        if work.variety:
            uses[work.variety].update(work.pairs)
    return uses


def _join_counts(vocabulary: Vocabulary, pairs: Pairs) -> HashedCounts:
    """One for every spelling that a run may add up to, and one more for each time that a join gave it."""
    table = {pair: count for pair, count in pairs.table().items() if count}
    spellings = Counter({*vocabulary.words, *(original.replace(" ", "") for original, _ in table)})
    for (original, modern), count in table.items():
        if original.count(" ") > modern.count(" "):
            spellings[modern] += round(count)
    return HashedCounts.of(np.repeat(mixed(hashes(list(spellings))), list(spellings.values())))


def _word_counts(works: Sequence[Work]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for work in works:
        counts.update(work.word_counts)
    return counts


def _pair_counts(works: Sequence[Work], lists: Lists) -> dict[Pair, float]:
    counts, words = defaultdict(float, lists.pairs), lists.words
    for work in works:
        for pair, count in work.pairs.items() if not work.is_modern else ():
            # A simulated name that stands as it was written shows nothing of spelling.
            if not work.is_simulated or pair[0] != pair[1] or pair[0] in words:
                counts[pair] += 0 if work.is_simulated else count
    return counts


def _spelling_pairs(counts: Mapping[Pair, float]) -> list[Pair]:
    """Each type once, since an unseen word is more like a rare word than a common one."""
    return sorted(pair for pair in counts if len(pair[1]) <= 2 * len(pair[0]) + 2)


def _letters(vocabulary: Vocabulary) -> Ngrams:
    """From the words in use, and an even sample of those that are only listed."""
    step = len(vocabulary.words) // _MOST_LETTER_WORDS + 1
    in_use = [vocabulary.words[number] for number in np.flatnonzero(vocabulary.counts).tolist()]
    return fit_letters(sorted(filter(vocabulary.accepts, {*in_use, *vocabulary.words[1::step]})) or ["a"])


def _trie(vocabulary: Vocabulary) -> Trie:
    weights = (vocabulary.counts + vocabulary.listed.clip(0, 10) / 3).tolist()
    return build_trie({word: weight for word, weight in zip(vocabulary.words, weights, strict=True) if weight})


def _stream(works: Sequence[Work], vocabulary: Vocabulary) -> Indices:
    return np.concatenate([np.zeros(0, np.int64), *(vocabulary.find(work.stream[0])[work.stream[1]] for work in works)])
