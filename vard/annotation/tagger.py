"""The part-of-speech tagger and lemmatiser.

A label is a universal part of speech with a language's own tag. A classifier labels each word from its neighbours, and
a second labels it again with the neighbours' first labels in view. Both work on all the words at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vard.annotation import features
from vard.annotation.features import Window
from vard.annotation.lexicon import Lexicon, edited, edits_for, key_of
from vard.numerics import embeddings
from vard.numerics.arrays import Floats, Hashes, Indices, Ints, Mask, per_run, spread, starts_of
from vard.numerics.embeddings import Classifier, Instances
from vard.numerics.packing import are_within, require
from vard.text.annotation import UPOS, Word

VERSION = 1  # must rise whenever a feature changes
_WELL_KNOWN = 60  # uses, from which a word takes only the labels that it has had
_TEMPERATURE = 1.5  # a classifier that has learned from other taggers is too sure of itself
_AT_ONCE = 30_000  # words


class Options(NamedTuple):
    """Form `i` may take `counts[i]` labels, from `firsts[i]`."""

    firsts: Indices
    counts: Indices
    labels: Indices

    def of(self, types: Indices) -> tuple["Options", Indices]:
        """Only those of some words, and each word's place among them."""
        used, places = np.unique(types, return_inverse=True)
        counts = self.counts[used]
        return Options(starts_of(counts)[:-1], counts, self.labels[spread(self.firsts[used], counts)]), places


class Scored(NamedTuple):
    """Each word's options, end to end."""

    counts: Indices
    labels: Indices
    probabilities: Floats

    def best(self) -> Indices:
        tops = np.flatnonzero(self.probabilities == per_run(np.maximum, self.probabilities, self.counts))
        return self.labels[tops[tops.searchsorted(starts_of(self.counts)[:-1])]]


@dataclass(frozen=True, eq=False)
class Tagger:
    labels: list[str]  # each a UPOS, a space and an XPOS
    open_labels: Indices  # those that a rare word may take
    lexicon: Lexicon
    endings: list[str]
    contractions: list[str]  # learned ones: a token and its words, with tabs between
    abbreviations: list[str]  # learned ones
    first: Classifier
    second: Classifier

    def check(self) -> None:
        require(all(label.partition(" ")[0] in UPOS for label in self.labels), "the tagger's labels")
        for listed in (self.open_labels, self.lexicon.labels):
            require(len(listed) and are_within(listed, 0, len(self.labels)), "the tagger's labels")
        for classifier in (self.first, self.second):
            size = len(classifier.feature_embeddings)
            classifier.check_rows(1 << max(size.bit_length() - 1, 1), len(UPOS) + len(self.labels))

    @cached_property
    def tags(self) -> list[tuple[str, str]]:
        return [(upos, xpos) for upos, _, xpos in (label.partition(" ") for label in self.labels)]

    @cached_property
    def classes(self) -> Indices:
        """For each label, its place in `UPOS`."""
        return np.array([UPOS.index(upos) for upos, _ in self.tags], np.int64)

    def options(self, forms: Sequence[str]) -> Options:
        lexicon, allowed = self.lexicon, np.zeros((len(forms), len(self.labels)), np.bool_)
        main, other = features.places_in(lexicon, forms)
        for places in (main, other):
            known = np.flatnonzero(places >= 0)
            sizes = lexicon.sizes[places[known]]
            allowed[np.repeat(known, sizes), lexicon.labels[spread(lexicon.firsts[places[known]], sizes)]] = True
        is_compound = np.array(["-" in form[1:-1] for form in forms], np.bool_)
        allowed[np.ix_((main < 0) | (lexicon.totals[main] < _WELL_KNOWN) | is_compound, self.open_labels)] = True
        # Any word may be a name: Master Page.
        names = self.open_labels[self.classes[self.open_labels] == UPOS.index("PROPN")]
        allowed[np.ix_(np.array([form[0].isupper() for form in forms], np.bool_), names)] = True
        counts = allowed.sum(axis=1)
        return Options(starts_of(counts)[:-1], counts, np.nonzero(allowed)[1])

    def instances(self, rows: Ints, options: Options, types: Indices) -> Instances:
        pairs = np.column_stack([self.classes, len(UPOS) + np.arange(len(self.labels))]).astype(np.int32)
        return Instances(rows, options.firsts[types], options.counts[types], pairs[options.labels])

    def read(self, classifier: Classifier, seen: list[tuple[Hashes, ...]], options: Options, types: Indices) -> Scored:
        counts = options.counts[types]
        doubtful = np.flatnonzero(counts > 1)
        rows = features.rows_of(seen, doubtful, len(classifier.feature_embeddings))
        scores = np.zeros(counts.sum(), np.float32)
        scores[np.repeat(counts > 1, counts)] = embeddings.score(
            classifier, self.instances(rows, options, types[doubtful])
        )
        odds = np.exp((scores - per_run(np.maximum, scores, counts)) / _TEMPERATURE)
        labels = options.labels[spread(options.firsts[types], counts)]
        return Scored(counts, labels, np.divide(odds, per_run(np.add, odds, counts), dtype=np.float32))

    def second_features(self, window: Window, options: Options, types: Indices) -> list[tuple[Hashes, ...]]:
        labels = self.read(self.first, features.first_features(window), options, types).best()
        return features.second_features(window, labels, self.classes[labels])

    def by_class(self, scored: Scored) -> Floats:
        """For each word, the probability of each UPOS."""
        cells = np.repeat(np.arange(len(scored.counts)), scored.counts) * len(UPOS) + self.classes[scored.labels]
        sums = np.bincount(cells, scored.probabilities, len(scored.counts) * len(UPOS))
        return sums.astype(np.float32).reshape(-1, len(UPOS))

    def tag(self, forms: Sequence[str], types: Indices, opens: Mask) -> tuple[Indices, Floats]:
        """The label of each word `forms[types[i]]`, and its probability of each UPOS. `opens` marks sentences."""
        labels, probabilities = np.zeros(len(types), np.int64), np.zeros((len(types), len(UPOS)), np.float32)
        if not len(types):
            return labels, probabilities
        described, options = features.describe(forms, self.lexicon), self.options(forms)
        for part in batches(opens):
            own, local = options.of(types[part])
            window = Window(described, types[part], opens[part])
            scored = self.read(self.second, self.second_features(window, own, local), own, local)
            probabilities[part] = by_class = self.by_class(scored)
            agrees = self.classes[scored.labels] == np.repeat(by_class.argmax(axis=1), scored.counts)
            labels[part] = scored._replace(probabilities=scored.probabilities * agrees).best()
        return labels, probabilities

    def word(self, form: str, label: int) -> Word:
        lemma, (upos, xpos) = self._lemma(form, label), self.tags[label]
        is_name = upos == "PROPN" and form[0].isupper()
        return Word(form, lemma[0].upper() + lemma[1:] if is_name else lemma, upos, xpos)

    def _lemma(self, form: str, label: int) -> str:
        """The lexicon's for this label or else this UPOS, or else by the ending, with a known word preferred."""
        lexicon, lower, upos = self.lexicon, form.lower(), self.tags[label][0]
        keys = (key_of(form), lower, form.capitalize()) if upos == "PROPN" else (lower, form.capitalize())
        related = ""
        for key in keys:
            for row in lexicon.rows(key):
                if (other := lexicon.labels[row]) == label:
                    return lexicon.lemma(key, row)
                if not related and self.tags[other][0] == upos:
                    related = lexicon.lemma(key, row)
        if related or upos == "PROPN" or not any(map(str.isalpha, form)):
            return related or (form.capitalize() if form.isupper() else form)
        head, hyphen, last = lower.rpartition("-")
        if head and last:
            return head + hyphen + self._lemma(last, label)
        guesses = [edited(lower, edit).lower() for edits in edits_for(self.endings, label, lower) for edit in edits]
        return next(filter(lambda guess: self._is_lemma(guess, upos), guesses), guesses[0] if guesses else lower)

    def _is_lemma(self, key: str, upos: str) -> bool:
        lexicon = self.lexicon
        return any(
            self.tags[lexicon.labels[row]][0] == upos and lexicon.lemma(key, row) == key for row in lexicon.rows(key)
        )


def batches(opens: Mask) -> list[slice]:
    """Whole sentences, a limited number of words at a time."""
    openings = np.append(np.flatnonzero(opens), len(opens))
    cuts = np.unique([0, *openings[openings.searchsorted(np.arange(0, len(opens), _AT_ONCE))], len(opens)]).tolist()
    return list(map(slice, cuts, cuts[1:]))
