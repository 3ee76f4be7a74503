"""What the tagger sees of a word and its neighbours, as hashes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vard.annotation.lexicon import Lexicon
from vard.numerics.arrays import Hashes, Indices, Ints, Mask
from vard.numerics.hashing import hashes, mixed, slots
from vard.text.annotation import UPOS

_SHARES = (0.01, 0.04, 0.12, 0.25, 0.4, 0.6, 0.8, 0.95)
_VERBS, _SLIGHT = ("VERB", "AUX"), ("ADV", "ADJ", "PART", "DET", "NUM")


class Types(NamedTuple):
    """A hash for each distinct form."""

    word: Hashes
    shape: Hashes
    opening: Hashes
    last_1: Hashes
    last_2: Hashes
    last_3: Hashes
    last_4: Hashes
    best: Hashes  # its commonest label in the lexicon
    first: Hashes  # that with its share of the word's uses
    second: Hashes
    third: Hashes
    choice: Hashes  # its two commonest labels
    frequency: Hashes
    recased: Hashes  # the commonest label in the other letter case, and that case's share


def _shape(form: str) -> str:
    case = "A" if form.isupper() and len(form) > 1 else "C" if form[0].isupper() else "l" if form.islower() else "."
    return case if form.isalpha() else case + "9" * form[0].isdigit() + "-" * ("-" in form) + "'" * ("'" in form)


def places_in(lexicon: Lexicon, forms: Sequence[str]) -> tuple[Indices, Indices]:
    """Each form's place in the letter case that says most about it, and in the other. A compound may use its end."""
    lower = lexicon.places(map(str.lower, forms))
    capital = lexicon.places(map(str.capitalize, forms))
    for at in np.flatnonzero((lower < 0) & (capital < 0)).tolist():
        lower[at] = lexicon.place(forms[at].rpartition("-")[2].lower())
    has_capital = np.array([form[0].isupper() for form in forms], np.bool_)
    # A printer's capital says little, so the few uses with one must not hide the many without.
    prefer = (lower < 0) | (has_capital & (capital >= 0) & (lexicon.totals[capital] > lexicon.totals[lower]))
    return np.where(prefer, capital, lower), np.where(prefer, lower, capital)


def describe(forms: Sequence[str], lexicon: Lexicon) -> Types:
    main, other = places_in(lexicon, forms)
    total, other_total = (np.where(place >= 0, lexicon.totals[place], 0) for place in (main, other))

    def ranked(place: Indices, rank: int) -> tuple[Indices, Indices]:
        has = (place >= 0) & (lexicon.sizes[place] > rank)
        rows = np.where(has, lexicon.firsts[place] + rank, 0)
        return (lexicon.labels[rows].astype(np.int64) + 1) * has, lexicon.counts[rows].astype(np.int64) * has

    def graded(label: Indices, count: Indices, whole: Indices) -> Hashes:
        return mixed(label.astype(np.uint64), np.digitize(count / whole.clip(1), _SHARES).astype(np.uint64))

    first, second, third = (ranked(main, rank) for rank in range(3))
    keys, shape = [form.lower() for form in forms], hashes(list(map(_shape, forms)))
    last_1, last_2, last_3, last_4 = (hashes([key[-length:] for key in keys]) for length in (1, 2, 3, 4))
    best, rival = first[0].astype(np.uint64), (second[0] * (second[1] > 0.03 * total)).astype(np.uint64)
    frequency = mixed(np.digitize(total, (1, 2, 4, 10, 50)).astype(np.uint64), shape)
    return Types(
        *(hashes(keys), shape, hashes([key[:3] for key in keys]), last_1, last_2, last_3, last_4, best),
        *(graded(*first, total), graded(*second, total), graded(*third, total), mixed(best, rival), frequency),
        mixed(graded(ranked(other, 0)[0], other_total, total + other_total), shape),
    )


class Window:
    """The words of some sentences. Nothing is seen across a sentence's end."""

    def __init__(self, described: Types, types: Indices, opens: Mask) -> None:
        self.own = Types._make(column[types] for column in described)
        self._sentence = np.cumsum(opens)
        self._places = np.arange(len(types))
        self._neighbours = {step: self._within(self._places + step) for step in (-3, -2, -1, 1, 2, 3)}

    def _within(self, places: Indices) -> Indices:
        inside = places.clip(0, len(places) - 1)
        return np.where((inside == places) & (self._sentence[inside] == self._sentence), places, -1)

    def at(self, column: Hashes, step: int) -> Hashes:
        return np.append(column, np.uint64(1 << 40))[self._neighbours[step]]

    def nearest(self, column: Hashes, marked: Mask, step: int) -> Hashes:
        """The value at the nearest marked word before (-1) or after (1) each."""
        found = np.concatenate([[-1], np.flatnonzero(marked), [-1]])
        before = np.cumsum(marked)
        return np.append(column, np.uint64(1 << 40))[self._within(found[before + 1 if step > 0 else before - marked])]


def first_features(window: Window) -> list[tuple[Hashes, ...]]:
    own, at = window.own, window.at
    word, before, after = own.word, at(own.word, -1), at(own.word, 1)
    choice_before, choice_after = at(own.choice, -1), at(own.choice, 1)
    return [
        *((column,) for column in own if column is not own.best),
        (word, own.shape),
        (own.shape, at(own.shape, -1), at(own.shape, 1)),
        *((column,) for column in (before, after, choice_before, choice_after)),
        *((at(own.best, step),) for step in (-2, 2)),
        *((at(own.last_2, step),) for step in (-1, 1)),
        (own.best, before),
        (own.best, after),
        (word, at(own.best, -1)),
        (word, at(own.best, 1)),
    ]


def second_features(window: Window, labels: Indices, classes: Indices) -> list[tuple[Hashes, ...]]:
    """With each word's label, and its place in `UPOS`, from the first reading."""
    own, at = window.own, window.at
    label, upos = labels.astype(np.uint64), classes.astype(np.uint64)
    is_verb = np.isin(classes, [UPOS.index(name) for name in _VERBS])
    is_stop = is_verb | (classes == UPOS.index("PUNCT"))
    is_weighty = ~np.isin(classes, [UPOS.index(name) for name in _SLIGHT])
    is_not_subject = ~np.isin(classes, [UPOS.index(name) for name in ("PRON", "ADV", "PART")])
    near = {step: at(upos, step) for step in (-3, -2, -1, 1, 2, 3)}
    return [
        *first_features(window),
        *((at(label, step),) for step in (-2, -1, 1, 2)),
        *((at(own.word, step),) for step in (-2, 2)),
        (at(label, -1), near[-2]),
        (at(label, 1), near[2]),
        (own.best, near[-1], near[1]),
        (near[-3], near[-2], near[-1]),
        (near[1], near[2], near[3]),
        (own.word, near[1], near[2]),
        (own.word, at(own.word, -1)),
        (own.word, at(own.word, 1)),
        (window.nearest(label, is_stop, -1), near[-1]),
        (window.nearest(label, is_stop, 1), own.best),
        (window.nearest(label, is_weighty, 1), own.best),
        (window.nearest(label, is_not_subject, -1), own.best),
        (window.nearest(label, is_not_subject, 1), own.best),
    ]


def rows_of(features: list[tuple[Hashes, ...]], chosen: Indices, size: int) -> Ints:
    """The rows of a table of embeddings, for the chosen words."""
    columns = [slots(mixed(number, *(part[chosen] for part in parts)), size) for number, parts in enumerate(features)]
    return np.ascontiguousarray(np.array(columns).T)
