"""Fitting the context ranker's sources of evidence to some works."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from vard.engine.analysis import Floats
from vard.engine.context import chooser, phrases
from vard.engine.context.arrays import starts_of
from vard.engine.context.foreign import Languages
from vard.engine.context.joins import count_joins
from vard.engine.context.model import Components
from vard.engine.context.neighbours import Neighbours
from vard.engine.context.ngrams import Ngrams, fit_letters
from vard.engine.context.phrases import Phrases, Terms
from vard.engine.context.speller import fit_speller
from vard.engine.context.vocabulary import Pairs, Trie, Vocabulary, build_trie
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.text.words import Gap, Indices
from vard.training.word_classes import word_classes

Pair = tuple[str, str]
_LARGE = 1_000_000  # words, above which triples seen once are not kept
_MOST_QUESTIONS = 700_000
_RANDOM_RIVALS = 5
_FEWEST_NEW_SPELLINGS = 20  # fewer show no habit, and are not worth the wait for a new spelling model
_MOST_LETTER_WORDS = 80_000


@dataclass(frozen=True, eq=False)
class Work:
    """A text by one hand. Works of one `family` are held out together."""

    text: LabelledText
    is_modern: bool = False  # it teaches words and context, but no spellings
    is_simulated: bool = False  # it teaches spelling habits, but its words and pairs are not counted
    family: str = ""
    weight: float = 1  # of each word, in fitting the networks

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
        signs = [[numbers[phrases.SIGNS[gap]]] if gap in phrases.SIGNS else [] for gap in Gap]
        edge = signs[Gap.STOP] * phrases.MARGIN
        order = [
            number
            for gap, label in zip(self.text.gaps, self.text.moderns, strict=True)
            for number in signs[gap] + parts[label]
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


def fit_components(works: Sequence[Work], lists: Lists) -> Components:
    real = [work for work in works if not work.is_simulated]
    vocabulary = Vocabulary.build(_word_counts(real), lists.words)
    counts = _pair_counts(works, lists.pairs)
    pairs = Pairs.build(counts)
    stream = _stream(real, vocabulary)
    vocabulary = replace(vocabulary, classes=word_classes(stream, len(vocabulary.words)))
    terms = Terms.of(vocabulary.words, vocabulary)
    return Components(
        vocabulary,
        pairs,
        _trie(vocabulary),
        Neighbours.build(vocabulary, pairs),
        _letters(vocabulary),
        fit_speller(_spelling_pairs(counts)),
        Phrases(
            phrases.count_phrases(terms.names[stream], prune=len(stream) > _LARGE),
            _fit_context(stream, terms, vocabulary, counts),
        ),
        count_joins(vocabulary, pairs),
        fit_languages(works, lists),
    )


def adapt_components(base: Components, works: Sequence[Work], listed: Mapping[str, float]) -> Components:
    """Add a user's words, phrases and spelling habits. Their pair counts act later, as preferences."""
    vocabulary = base.vocabulary.extended(_word_counts(works), listed)
    names = Terms.of(vocabulary.words, vocabulary).names[_stream(works, vocabulary)]
    counts = base.phrases.counts + phrases.count_phrases(names, prune=len(names) > _LARGE)
    speller, taught = base.speller, _spelling_pairs(_pair_counts(works, {}))
    if sum(old != new and new not in base.pairs.uses(old) for old, new in taught) >= _FEWEST_NEW_SPELLINGS:
        known = _spelling_pairs(base.pairs.table())
        speller = fit_speller(known + taught, speller, np.arange(len(known) + len(taught)) >= len(known))
    return replace(
        base,
        vocabulary=vocabulary,
        trie=_trie(vocabulary),
        speller=speller,
        phrases=replace(base.phrases, counts=counts),
    )


def fit_languages(works: Sequence[Work], lists: Lists) -> Languages | None:
    if not lists.foreign_words:
        return None
    native = Counter(dict.fromkeys(lists.words, 1))
    for work in works:
        for (original, modern), count in work.pairs.items():
            if modern in lists.words:
                native[original] += count
    return Languages.fit(native, lists.foreign_words, lists.common_foreign_words)


def _word_counts(works: Sequence[Work]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for work in works:
        counts.update(work.word_counts)
    return counts


def _pair_counts(works: Sequence[Work], given: Mapping[Pair, float]) -> dict[Pair, float]:
    counts = defaultdict(float, given)
    for work in works:
        for pair, count in work.pairs.items() if not work.is_modern else ():
            counts[pair] += 0 if work.is_simulated else count
    return counts


def _spelling_pairs(counts: Mapping[Pair, float]) -> list[Pair]:
    """Each type once, since an unseen word is more like a rare word than a common one."""
    return sorted(pair for pair in counts if " " not in pair[0] and len(pair[1]) <= 2 * len(pair[0]) + 2)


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


def _fit_context(stream: Indices, terms: Terms, vocabulary: Vocabulary, pairs: Mapping[Pair, float]) -> Floats:
    """Teach the network to tell words that share an old spelling apart, and any word from random ones.

    Each score is offset by how often its word was drawn, so the network learns the fit to the context alone.
    """
    random = np.random.default_rng(0)
    by_word = np.argsort(stream, kind="stable")
    by_word = by_word[(by_word >= phrases.MARGIN) & (by_word < len(stream) - phrases.MARGIN)]
    firsts = np.searchsorted(stream[by_word], np.arange(len(vocabulary.words) + 1))
    available = np.diff(firsts)
    places, answers, set_of, options, offsets, sizes = [], [], [], [], [], list[int]()
    for words, draws in confusion_sets(pairs, vocabulary):
        drawn = np.minimum(available[words], draws)
        for answer, (word, count) in enumerate(zip(words, drawn.tolist(), strict=True)):
            places.append(by_word[firsts[word] + random.choice(available[word], count, replace=False)])
            answers.append(np.full(count, answer))
            set_of.append(np.full(count, len(sizes)))
        options.append(words)
        offsets.append(np.log(drawn + 1e-3))
        sizes.append(len(words))

    # Common words are thinned out, so that the rest get their turn.
    keep = np.minimum(1, np.sqrt(2e-4 * len(stream) / (available + 1))) * (np.arange(len(available)) > 0)
    sample = random.permutation(by_word[random.random(len(by_word)) < keep[stream[by_word]]])[:_MOST_QUESTIONS]
    rivals = stream[sample[random.integers(max(len(sample), 1), size=(len(sample), _RANDOM_RIVALS))]]
    counts = np.concatenate([sizes, np.full(len(sample), _RANDOM_RIVALS + 1)]).astype(np.int64)
    chosen = np.concatenate([*set_of, len(sizes) + np.arange(len(sample))])
    every = np.concatenate([*options, np.column_stack([stream[sample], rivals]).ravel()])
    questions = chooser.Questions(
        phrases.clues(terms.take(stream), np.concatenate([*places, sample])),
        starts_of(counts)[chosen],
        counts[chosen],
        terms.options()[every],
    )
    return chooser.fit_chooser(
        chooser.untrained(phrases.ROWS, phrases.WIDTH),
        questions,
        np.concatenate([*answers, np.zeros(len(sample), np.int64)]),
        np.concatenate([*offsets, np.zeros(len(sample) * (_RANDOM_RIVALS + 1))]).astype(np.float32),
        epochs=2,
        rate=0.05,
        dropout=0.15,
    )


def confusion_sets(pairs: Mapping[Pair, float], vocabulary: Vocabulary) -> list[tuple[Indices, Indices]]:
    """The modern words that one spelling has stood for, with how many examples of each are worth drawing."""
    readings: dict[str, dict[int, float]] = defaultdict(dict)
    for (original, modern), count in pairs.items():
        if count and (number := vocabulary.numbers.get(modern)):
            readings[original][number] = count
    draws: dict[tuple[int, ...], float] = defaultdict(float)
    for uses in readings.values():
        ranked = sorted(uses, key=lambda number: (-uses[number], number))[:5]
        ranked = [number for number in ranked if uses[number] >= min(5, uses[ranked[0]] / 50)]
        if len(ranked) > 1:
            draws[tuple(sorted(ranked))] += uses[ranked[1]]
    return [
        (np.array(words), np.full(len(words), int(min(30_000, 300 * count**0.6))))
        for words, count in sorted(draws.items())
    ]
