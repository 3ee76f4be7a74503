"""Training the two classifiers that read a word's surroundings: its modern neighbours, and the original spellings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from vard.engine.context import hands, phrases
from vard.engine.context.phrases import Terms
from vard.engine.spelling.vocabulary import Pairs, Vocabulary
from vard.numerics.arrays import Indices, starts_of
from vard.numerics.embeddings import Classifier, Instances
from vard.numerics.hashing import hashes
from vard.text.labelled import LabelledText
from vard.text.words import numbered
from vard.training.fitting import tuning
from vard.training.fitting.adagrad import fit_classifier

_MOST_READINGS = 6
_FULLY_DRAWN = 200  # a reading with more instances is thinned out


def fit_phrase_classifier(
    stream: Indices, terms: Terms, vocabulary: Vocabulary, pairs: Mapping[tuple[str, str], float]
) -> Classifier:
    """Teach the classifier to tell words that share an old spelling apart, and any word from random ones.

    Each score is offset by how often its word was drawn, so the classifier learns the fit to the context alone.
    """
    random = np.random.default_rng(0)
    by_word = np.argsort(stream, kind="stable")
    by_word = by_word[(by_word >= phrases.MARGIN) & (by_word < len(stream) - phrases.MARGIN)]
    firsts = np.searchsorted(stream[by_word], np.arange(len(vocabulary.words) + 1))
    available = np.diff(firsts)
    places, labels, set_of, options, offsets, sizes = [], [], [], [], [], list[int]()
    for words, draws in _confusion_sets(pairs, vocabulary):
        drawn = np.minimum(available[words], draws)
        for label, (word, count) in enumerate(zip(words, drawn.tolist(), strict=True)):
            places.append(by_word[firsts[word] + random.choice(available[word], count, replace=False)])
            labels.append(np.full(count, label))
            set_of.append(np.full(count, len(sizes)))
        options.append(words)
        offsets.append(np.log(drawn + 1e-3))
        sizes.append(len(words))

    # Common words are thinned out, so that the rest get their turn.
    keep = np.minimum(1, np.sqrt(2e-4 * len(stream) / (available + 1))) * (np.arange(len(available)) > 0)
    sample = random.permutation(by_word[random.random(len(by_word)) < keep[stream[by_word]]])[
        : tuning.MOST_PHRASE_INSTANCES
    ]
    rivals = stream[sample[random.integers(max(len(sample), 1), size=(len(sample), tuning.RANDOM_RIVALS))]]
    counts = np.concatenate([sizes, np.full(len(sample), tuning.RANDOM_RIVALS + 1)]).astype(np.int64)
    chosen = np.concatenate([*set_of, len(sizes) + np.arange(len(sample))])
    every = np.concatenate([*options, np.column_stack([stream[sample], rivals]).ravel()])
    instances = Instances(
        phrases.features(terms.take(stream), np.concatenate([*places, sample])),
        starts_of(counts)[chosen],
        counts[chosen],
        terms.options()[every],
    )
    return fit_classifier(
        Classifier.untrained(phrases.ROWS, phrases.ROWS, tuning.PHRASE_WIDTH),
        instances,
        np.concatenate([*labels, np.zeros(len(sample), np.int64)]),
        np.concatenate([*offsets, np.zeros(len(sample) * (tuning.RANDOM_RIVALS + 1))]).astype(np.float32),
        tuning.PHRASES,
    )


def fit_hand_classifier(texts: Sequence[LabelledText], pairs: Pairs) -> Classifier:
    """Teach the classifier the readings of each spelling that has several, offset by how often each was drawn."""
    random = np.random.default_rng(0)
    originals = [key for text in texts for key in text.folded()]
    keys, key_of = numbered(originals)
    readings = {key: list(uses)[:_MOST_READINGS] for key in keys if len(uses := pairs.uses(key)) > 1}
    rows = {pair: row for row, pair in enumerate((key, each) for key in readings for each in readings[key])}
    given = (label for text in texts for label in text.moderns)
    row_of = np.array([rows.get(pair, -1) for pair in zip(originals, given, strict=True)], np.int64)
    places = np.flatnonzero(row_of >= 0)
    seen = np.bincount(row_of[places], minlength=len(rows))
    places = places[random.random(len(places)) < np.sqrt(_FULLY_DRAWN / seen[row_of[places]])]
    sizes = np.array(list(map(len, readings.values())), np.int64)
    firsts = np.repeat(starts_of(sizes)[:-1], sizes)[row_of[places]]
    instances = Instances(
        hands.features(hashes(keys), key_of, places),
        firsts,
        np.repeat(sizes, sizes)[row_of[places]],
        hands.options(hashes([key for key, _ in rows]), [reading for _, reading in rows]),
    )
    offsets = np.log(np.bincount(row_of[places], minlength=len(rows)) + 0.1).astype(np.float32)
    untrained = Classifier.untrained(hands.ROWS, hands.ROWS, tuning.HAND_WIDTH)
    return fit_classifier(untrained, instances, row_of[places] - firsts, offsets, tuning.HANDS)


def _confusion_sets(pairs: Mapping[tuple[str, str], float], vocabulary: Vocabulary) -> list[tuple[Indices, Indices]]:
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
