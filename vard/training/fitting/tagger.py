"""Fitting a tagger to tagged sentences, from nothing or on top of another."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vard.annotation import features
from vard.annotation.features import Window
from vard.annotation.lexicon import Entry, Lexicon, key_of
from vard.annotation.tagger import Options, Tagger, batches
from vard.numerics.arrays import Hashes, Indices, Mask, spread, starts_of
from vard.numerics.embeddings import Classifier
from vard.text.annotation import UPOS, Word
from vard.text.spelling import spelt
from vard.training.fitting.adagrad import fit_classifier
from vard.training.fitting.tuning import Schedule

_FOLDS = 4
_WIDTH, _MOST_ROWS = 32, 1 << 17
_SCHEDULE = Schedule(epochs=3, learning_rate=0.06, dropout=0.15, feature_decay=0.01, option_decay=0.01)
_STEPS, _MOST_EPOCHS = 600_000, 30  # a small corpus needs more passes
_ADAPTING = _SCHEDULE._replace(epochs=8, learning_rate=0.03, feature_decay=0, option_decay=0)
_OPEN_SHARE = 0.002  # of the rare words, that a label must have for an unknown word to be offered it
_FEW_RARE = 100  # too few to show which labels those are
_TAUGHT_WEIGHT = 5  # how many of a base's uses one of a person's is worth

Sentence = Sequence[Word]  # a word whose UPOS is not one of `UPOS` is only context


class _Corpus(NamedTuple):
    words: list[Word]  # the distinct ones
    labels: Indices  # for each of those, or -1
    order: Indices  # for each running word, its place in `words`
    opens: Mask


def fit_tagger(
    sentences: Sequence[Sentence],
    base: Tagger | None = None,
    listed: Mapping[Word, int] | None = None,
    contractions: Iterable[Sequence[str]] = (),
    abbreviations: Iterable[str] = (),
) -> Tagger:
    """`listed` adds a dictionary's counts to the lexicon. A contraction is a token, and then its words."""
    numbers = {label: number for number, label in enumerate(base.labels if base else ())}

    def label_of(word: Word) -> int:
        return numbers.setdefault(f"{word.upos} {word.xpos}", len(numbers)) if word.upos in UPOS else -1

    corpus = _corpus(sentences, label_of)
    prior = Counter[Entry](dict(base.lexicon.entries(base.lexicon.keys)) if base else {})
    for word, count in (listed or {}).items():
        prior[key_of(word.form), label_of(word), word.lemma] += count
    weight = _TAUGHT_WEIGHT if base else 1
    lexicon = Lexicon.build(_counted(corpus, corpus.order, prior, weight, overrule=bool(base)))
    rows = min(_MOST_ROWS, 1 << max(12, len(corpus.order).bit_length()))
    blank = [Classifier.untrained(size, 0, _WIDTH) for size in (rows // 2, rows)]
    first, second = (_with_options(one, len(numbers)) for one in ((base.first, base.second) if base else blank))
    learned = {
        row.partition("\t")[0]: row for row in [*(base.contractions if base else ()), *map("\t".join, contractions)]
    }
    short = sorted({*abbreviations, *(base.abbreviations if base else ())})
    opened = _open_labels(corpus)
    if base:
        opened = np.union1d(opened[opened >= len(base.labels)], base.open_labels)
    endings = base.endings if base and len(base.labels) == len(numbers) else lexicon.endings()
    tagger = Tagger(list(numbers), opened, lexicon, endings, sorted(learned.values()), short, first, second)

    folds = list(_folds(corpus, tagger, prior, weight))
    epochs = int(np.clip(_STEPS // len(corpus.order), _SCHEDULE.epochs, _MOST_EPOCHS))
    schedule = _ADAPTING if base else _SCHEDULE._replace(epochs=epochs)
    first = _fit(tagger, first, folds, lambda window, *_: features.first_features(window), schedule)
    tagger = replace(tagger, first=first)
    return replace(tagger, second=_fit(tagger, second, folds, tagger.second_features, schedule))


def fit_to_tokens(sentences: Sequence[Sequence[tuple[str, tuple[Word, ...]]]], base: Tagger | None) -> Tagger:
    """From tokens and their words. A form is learned as a contraction or an abbreviation if it mostly was one."""
    readings = defaultdict[str, Counter[tuple[str, ...]]](Counter)
    stopped = Counter[str]()
    for sentence in sentences:
        keys = [spelt(form).lower() for form, _ in sentence]
        for key, (_, words) in zip(keys, sentence, strict=True):
            readings[key][tuple(word.form.lower() for word in words)] += 1
        stopped.update(key for key, following in pairwise(keys[:-2]) if following == ".")
    usual = {key: counts.most_common(1)[0][0] for key, counts in readings.items()}
    contractions = [(key, *words) for key, words in usual.items() if len(words) > 1 and all(words)]
    short = [key for key, count in stopped.items() if 2 * count > readings[key].total()]
    short += [key[:-1] for key in readings if key.endswith(".") and key[:-1].isalpha() and key[:-1] not in readings]
    words_only = [[word for _, words in sentence for word in words if word.form] for sentence in sentences]
    return fit_tagger([one for one in words_only if one], base, None, contractions, short)


def _corpus(sentences: Sequence[Sentence], label_of: Callable[[Word], int]) -> _Corpus:
    places: dict[Word, int] = {}
    order = np.array([places.setdefault(word, len(places)) for sentence in sentences for word in sentence], np.int64)
    opens = np.zeros(len(order) + 1, np.bool_)
    opens[starts_of(np.array(list(map(len, sentences)), np.int64))] = True
    words = [word._replace(form=spelt(word.form) or word.form) for word in places]
    return _Corpus(words, np.array(list(map(label_of, words)), np.int64), order, opens[:-1])


def _counted(
    corpus: _Corpus, order: Indices, prior: Mapping[Entry, int], weight: int, *, overrule: bool
) -> Counter[Entry]:
    """With `overrule`, a lemma in the corpus takes the place of the prior's for that word and label."""
    counts, lemmas = Counter[Entry](), dict[tuple[str, int], str]()
    uses = np.bincount(order, minlength=len(corpus.words))
    for place in np.argsort(uses, kind="stable").tolist():
        word, label = corpus.words[place], int(corpus.labels[place])
        if uses[place] and label >= 0:
            counts[key_of(word.form), label, word.lemma] += weight * int(uses[place])
            if word.lemma:
                lemmas[key_of(word.form), label] = word.lemma
    given = {(key, label): lemma for key, label, lemma in prior}
    merged = Counter[Entry]()
    for (key, label, lemma), count in [*prior.items(), *counts.items()]:
        chosen = lemmas.get((key, label), lemma) if overrule or not lemma else lemma
        merged[key, label, chosen or given.get((key, label), key.lower())] += count
    return merged


def _open_labels(corpus: _Corpus) -> Indices:
    uses, totals = np.bincount(corpus.order, minlength=len(corpus.words)).tolist(), Counter[str]()
    for word, count in zip(corpus.words, uses, strict=True):
        totals[word.form.lower()] += count
    is_rare = np.array([totals[word.form.lower()] <= 3 and word.upos != "PUNCT" for word in corpus.words])
    labels = corpus.labels[is_rare & (corpus.labels >= 0)]
    counts = np.bincount(labels if len(labels) >= _FEW_RARE else corpus.labels[corpus.labels >= 0])
    return np.flatnonzero(counts > _OPEN_SHARE * counts.sum())


def _with_options(classifier: Classifier, labels: int) -> Classifier:
    missing = len(UPOS) + labels - len(classifier.option_embeddings)
    return classifier._replace(option_embeddings=np.pad(classifier.option_embeddings, ((0, missing), (0, 0))))


class _Fold(NamedTuple):
    described: features.Types
    options: Options
    types: Indices
    opens: Mask
    labels: Indices


def _folds(corpus: _Corpus, tagger: Tagger, prior: Mapping[Entry, int], weight: int) -> Iterable[_Fold]:
    """Each is described by a lexicon made without it. One that had seen its words would be trusted blindly."""
    fold_of = (np.cumsum(corpus.opens) - 1) * _FOLDS * 5 // corpus.opens.sum() % _FOLDS
    forms, form_of = np.unique(np.array([word.form for word in corpus.words], object), return_inverse=True)
    wanted = {part for form in forms.tolist() for part in (form.lower(), form.lower().rpartition("-")[2])}
    needed = {entry: count for entry, count in prior.items() if entry[0].lower() in wanted}
    options = tagger.options(forms.tolist())
    for fold in np.unique(fold_of):
        inside = fold_of == fold
        counts = _counted(corpus, corpus.order[~inside], needed, weight, overrule=False)
        described = features.describe(forms.tolist(), Lexicon.build(counts) if counts else tagger.lexicon)
        order = corpus.order[inside]
        yield _Fold(described, options, form_of[order], corpus.opens[inside], corpus.labels[order])


def _fit(
    tagger: Tagger,
    start: Classifier,
    folds: Sequence[_Fold],
    seen: Callable[[Window, Options, Indices], list[tuple[Hashes, ...]]],
    schedule: Schedule,
) -> Classifier:
    rows, types, answers, options = [], [], [], folds[0].options
    for fold in folds:
        for part in batches(fold.opens):
            own, labels = fold.types[part], fold.labels[part]
            chosen = np.flatnonzero((options.counts[own] > 1) & (labels >= 0))
            window = Window(fold.described, own, fold.opens[part])
            rows.append(features.rows_of(seen(window, *options.of(own)), chosen, len(start.feature_embeddings)))
            counts = options.counts[own[chosen]]
            is_right = options.labels[spread(options.firsts[own[chosen]], counts)] == np.repeat(labels[chosen], counts)
            answers.append(np.flatnonzero(is_right) - starts_of(counts)[:-1])
            types.append(own[chosen])
    instances = tagger.instances(np.concatenate(rows), options, np.concatenate(types))
    return fit_classifier(
        start, instances, np.concatenate(answers), np.zeros(len(options.labels), np.float32), schedule
    )
