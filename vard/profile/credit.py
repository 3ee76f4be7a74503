"""Weighing what a user taught against what the base knows, so that a slip does not spread.

Each taught pair is surprising to some degree, given the base: *fauour* to *favor* hardly, and *fauour* to *and* very.
Each time that it was taught is evidence for it, and a choice by hand is more than a word passed over in reading. Both
are measured in nats, and the pair is believed as far as the evidence outweighs the surprise. Entries made outright, in
the tables or by `vard correct`, have no record in the evidence table, and are believed in full.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import exp, log, log1p, sqrt
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from rapidfuzz.distance import Indel, LCSseq

from vard.engine.analysis import Analysis
from vard.profile import tables
from vard.profile.lessons import Lesson
from vard.profile.tables import Basis, Counts, Table, Uses
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText

if TYPE_CHECKING:
    from vard.engine.context.model import Components

CHOSEN, READ = 7.8, 2.5  # the evidence in one choice by hand, and in one word that a reader let stand
_AT_STAKE = 0.8  # how much less a choice counts, for each factor of e in the instances that it would decide
_NO_WORD = 3.0  # more surprise, if the form is no known word
_UNRELATED = 9.5  # the least surprise, if it is nothing like the spelling
_LEAST_LIKENESS, _SHORT = 0.45, 3  # an abbreviation of so few letters may stand for anything
_UNDISPUTED = 0.6
_HABIT = 8  # a real word needs about the root of its frequency over this in choices, before they count in full
_LIKENESS_SCALE, _MOST_LIKENESS = 0.25, 1.5


class Situation(NamedTuple):
    """How a word stands in the text in hand."""

    instances: float = 1
    likeness: float = 1  # how much likelier this text's spellings are from the taught texts than from the base
    guess: tuple[str, float] = ("", 0)  # the ranker's own reading of a spelling that the base never met


class Credit:
    """It reads the tables as they stand. With no base, everything is believed."""

    def __init__(
        self, taught: Uses, by_modern: Uses, words: Counts, evidence: Counts, base: "Components | None"
    ) -> None:
        self._taught, self._by_modern, self._words, self._evidence, self._base = (
            taught,
            by_modern,
            words,
            evidence,
            base,
        )

    @classmethod
    def of_lessons(cls, lessons: Iterable[Lesson], base: "Components | None") -> "Credit":
        summed: dict[Table, Counts] = defaultdict(dict)
        for lesson in lessons if base else ():
            for table in (Table.VARIANTS, Table.WORDS, Table.EVIDENCE):
                tables.add(summed[table], lesson.rows.get(table, ()))
        variants = summed[Table.VARIANTS]
        return cls(
            tables.grouped(variants), tables.grouped(variants, 1), summed[Table.WORDS], summed[Table.EVIDENCE], base
        )

    def usual(self, key: str) -> dict[str, float]:
        """How the base has read a spelling or a phrase. A modern word that it never met in old text stands."""
        if self._base is None:
            return {}
        if " " in key:
            return self._base.pairs.uses(key) | {key: self._base.phrases.count(key.split(" "))}
        vocabulary = self._base.vocabulary
        return self._base.pairs.uses(key) or ({key: vocabulary.frequency(key)} if vocabulary.accepts(key) else {})

    def _is_known(self, word: str) -> bool:
        assert self._base is not None
        vocabulary, rare = self._base.vocabulary, self._base.rare_words
        return all(vocabulary.accepts(part) or np.max(rare.grades([part])) > 1 for part in word.split(" "))

    def surprise(self, key: str, modern: str, guess: tuple[str, float] = ("", 0)) -> float:
        if uses := self.usual(key):
            usual = max(uses, key=uses.__getitem__)
            surprise = log((sum(uses.values()) + 1) / (uses.get(modern, 0) + 1))
        else:
            usual, chance = guess
            surprise = 0 if usual in ("", key, modern) else -log1p(-min(chance, 0.98))
        if surprise < _UNDISPUTED or usual == modern:
            return 0
        is_known = self._is_known(modern)
        if is_known and (modern == key or usual in self.usual(modern)):
            return surprise / 2  # one of the word's other spellings, as a house style might prefer
        if modern == key:
            return surprise
        return max(surprise + _NO_WORD * (not is_known), _UNRELATED * _are_unrelated(key, usual, modern))

    def _is_real_word(self, key: str) -> bool:
        return self._base is not None and " " not in key and self._base.vocabulary.accepts(key)

    def _trust(self, key: str, modern: str, chosen: float, read: float, situation: Situation) -> float:
        """From 0 to 1."""
        if not (surprise := self.surprise(key, modern, situation.guess)):
            return 1
        at_stake = _AT_STAKE * log(max(situation.instances / situation.likeness**2, 1))
        evidence = chosen * max(CHOSEN - at_stake, READ) + read * READ
        if self._is_real_word(key) and modern != key:
            evidence /= 2  # the choice may be about its own sentence alone
        return 1 / (1 + exp(min(2 * (surprise - evidence), 30)))

    def choices(self, key: str, situation: Situation = Situation()) -> dict[str, float]:  # noqa: B008
        """The taught readings of a spelling, each with as much of its count as is believed."""
        taught = self._taught.get(key, {})
        if self._base is None:
            return dict(taught)
        believed, outright = dict.fromkeys(taught, 0.0), dict.fromkeys(taught, 0.0)
        for modern, count in taught.items():
            chosen, read = (self._evidence.get((key, modern, basis), 0) for basis in (Basis.CHOSEN, Basis.READ))
            from_lessons = count if modern == UNCONFIRMED else min(chosen + read, count)
            outright[modern] = count - from_lessons
            if from_lessons:
                trust = 1 if modern == UNCONFIRMED else self._trust(key, modern, chosen, read, situation)
                believed[modern] = from_lessons * trust
        # What a real word meant in one text says little of the next, unless it is a habit and the texts are alike.
        share, total = 1.0, sum(believed.values())
        if total and self._is_real_word(key):
            share = total / (total + sqrt(self._base.vocabulary.frequency(key)) / _HABIT / situation.likeness**2)
        return {modern: outright[modern] + share * count for modern, count in believed.items()}

    def believes(self, key: str, modern: str, situation: Situation = Situation()) -> bool:  # noqa: B008
        chosen, read = (self._evidence.get((key, modern, basis), 0) for basis in (Basis.CHOSEN, Basis.READ))
        outright = self._taught.get(key, {}).get(modern, 0) > chosen + read + tables.NEGLIGIBLE
        return outright or (chosen + read > 0 and self._trust(key, modern, chosen, read, situation) > 0.5)

    def is_word(self, word: str, situation: Situation = Situation()) -> bool:  # noqa: B008
        """Whether a word that the user's dictionary holds is to be taken for modern."""
        if not (count := self._words.get((word,), 0)):
            return False
        if self._base is None or self._base.vocabulary.accepts(word) or not self.surprise(word, word, situation.guess):
            return True
        named, listed, *others = (self._evidence.get((word, word, basis), 0) for basis in Basis.of_words())
        if count > named + listed + sum(others) + tables.NEGLIGIBLE:
            return True
        if (named or listed) and self._trust(word, word, bool(named), bool(listed), situation) > 0.5:
            return True
        originals = list(self._by_modern.get(word, ()))
        return any(
            self.believes(original, word, situation if original == word else Situation()) for original in originals
        )

    def believed(self, text: LabelledText) -> LabelledText:
        """A lesson's text without the labels that are not believed, for a model to be fitted on."""
        if self._base is None:
            return text
        pairs = list(zip(text.folded(), text.moderns, strict=True))
        joined = {run.start for run in text.joins()}

        def is_sound(key: str, modern: str) -> bool:
            if modern in (UNCONFIRMED, JOINED) or not (self.surprise(key, modern) or _are_unrelated(key, key, modern)):
                return True
            return self.believes(key, modern, Situation(guess=("?", 0.98))) or (key == modern and self.is_word(key))

        sound = {pair: is_sound(*pair) for pair in set(pairs)}
        return text.relabelled(
            [pair[1] if sound[pair] or at in joined else UNCONFIRMED for at, pair in enumerate(pairs)]
        )

    def likeness(self, analysis: Analysis) -> float:
        """Whether the words that a text shares with the taught ones are spelt as there, more than is usual anywhere."""
        if self._base is None:
            return 1
        pairs, total = self._base.pairs, 0.0
        for key, (modern, _) in zip(analysis.keys, analysis.favourites, strict=True):
            if (spellings := self._by_modern.get(modern)) and (in_base := pairs.modern_totals.get(modern)):
                expected = (pairs.uses(key).get(modern, 0) + 0.2) / (in_base + 0.4)
                # Roots, since a writer who spells a word one way will do so again.
                seen = (sqrt(spellings.get(key, 0)) + expected) / (sqrt(sum(spellings.values())) + 1)
                total += min(max(log(seen / expected), -2), 2)
        return exp(min(max(_LIKENESS_SCALE * total, -_MOST_LIKENESS), _MOST_LIKENESS))

    def for_text(self, analysis: Analysis, *, is_taught: bool) -> tuple[Uses, set[str]]:
        """The believed choices and dictionary words that bear on a text, which may itself be one of those taught."""
        keys = [(at, key) for at, key in enumerate(analysis.keys) if key in self._taught or (key,) in self._words]
        phrases = [phrase for phrase in list(self._taught) if " " in phrase]  # a copy: another thread may be teaching
        if not (keys or phrases):
            return {}, set()
        likeness = exp(_MOST_LIKENESS) if is_taught else self.likeness(analysis)
        instances = np.bincount(analysis.key_of).tolist()
        situations = {
            key: Situation(1 if is_taught else instances[at], likeness, analysis.favourites[at]) for at, key in keys
        }
        choices = {key: self.choices(key, situations[key]) for key in situations if key in self._taught}
        choices |= {phrase: self.choices(phrase) for phrase in phrases}
        return choices, {key for key, situation in situations.items() if self.is_word(key, situation)}


def _are_unrelated(key: str, usual: str, modern: str) -> bool:
    if len(key) <= _SHORT or not key.isalpha() or LCSseq.similarity(key, modern) == len(key):
        return False
    return max(Indel.normalized_similarity(form, modern) for form in (key, usual)) < _LEAST_LIKENESS
