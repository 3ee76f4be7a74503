"""Learning where the modern language has a capital, as German has for its nouns, whatever the original has."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np
import regex

from vard.caching import memoised
from vard.engine.analysis import Analysis
from vard.numerics.arrays import Mask
from vard.text.decisions import Decision, Status
from vard.text.document import Document
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.text.spelling import fold, spelt
from vard.text.words import Separator, Words, numbered

Row = tuple[str, ...]  # an Instance and its Case

# An English editor raises some names. A German one raises a third of all the words.
_LEAST_RAISED, _FEWEST_TYPES = 0.2, 60
_SENTENCE_ENDS = (Separator.STOP, Separator.QUESTION, Separator.PARAGRAPH)
_COPYING = 2.0  # the log odds, before any teaching, that a word keeps the original's case
_STEPS, _LEARNING_RATE, _DECAY = 60, 0.6, 0.3
_FIRST_LETTER = regex.compile(r"\p{L}")


class Case(StrEnum):
    SMALL = "small"
    CAPITAL = "capital"


class Place(StrEnum):
    OPENING = "opening"  # of a sentence
    WITHIN = "within"


class Instance(NamedTuple):
    modern: str
    previous: str  # the modern word before it, unless punctuation lies between
    place: str
    written: str  # the original's Case


def _case(word: str) -> Case:
    letter = _FIRST_LETTER.search(word)
    return Case.CAPITAL if letter and letter[0].isupper() else Case.SMALL


def _instances(words: Words, index: int, modern: str, before: str) -> Iterator[Instance]:
    """One for each word of a folded modern form. `before` is the folded modern form of the word before."""
    written, separator = _case(words.form(index)), words.separators[index]
    opens = separator in _SENTENCE_ENDS or (words.opens_line[index] and written is Case.CAPITAL)
    previous = before.rpartition(" ")[2] if separator <= Separator.BOUNDARY else ""
    for word in modern.split(" "):
        yield Instance(word, previous, str(Place.OPENING if opens else Place.WITHIN), str(written))
        previous, opens, written = word, False, Case.SMALL


def _has_case_to_choose(form: str) -> bool:
    """A word that is all in capitals stays so."""
    return form.lower() != form.upper() and not (form.isupper() and len(form) > 1)


def confirmed(document: Document, text: LabelledText) -> Counter[Row]:
    """The case that a person gave each word, or let it keep. `text` has the document's labels."""
    rows, words, before = Counter[Row](), document.words, ""
    for index, (start, form, label) in enumerate(zip(text.positions, text.forms, text.moderns, strict=True)):
        if label not in (JOINED, UNCONFIRMED) and _has_case_to_choose(form):
            decision = document.decisions.get(start)
            cases = map(_case, spelt(decision.modern if decision else form).split(" "))
            rows.update(
                (*one, str(case)) for one, case in zip(_instances(words, index, label, before), cases, strict=False)
            )
        before = before if label == JOINED else "" if label == UNCONFIRMED else label
    return rows


def are_supplied(rows: Mapping[Row, float]) -> bool:
    """Whether so many words gain a capital within a sentence that the language must ask for it."""
    balance: dict[str, float] = {}
    for (modern, _, place, written, case), count in rows.items():
        if place == Place.WITHIN and written == Case.SMALL:
            balance[modern] = balance.get(modern, 0) + (count if case == Case.CAPITAL else -count)
    return len(balance) >= _FEWEST_TYPES and sum(lead > 0 for lead in balance.values()) >= _LEAST_RAISED * len(balance)


def _features(instance: Instance) -> list[str]:
    modern, previous, place, written = instance
    return [
        f"{place} {written}",
        f"word {modern}",
        f"word {modern} {place} {written}",
        f"pair {previous} {modern}",
        f"after {previous}",
        f"after {previous} {written}",
        f"after -{previous[-2:]} -{modern[-2:]}",
        f"after {previous} -{modern[-2:]}",
        f"length {min(len(modern), 14)}",
        *(f"-{modern[-size:]} {size}" for size in range(1, 7)),
        *(f"{modern[:size]}- {size}" for size in range(2, 6)),
    ]


def _lean(instance: Instance) -> float:
    return _COPYING if instance.written == Case.CAPITAL else -_COPYING


class Capitals:
    """A logistic regression on the word, its ends, the word before it and the original's case, fitted by AdaGrad."""

    def __init__(self, rows: Mapping[Row, float]) -> None:
        ordered = sorted(rows)
        instances = [Instance(*row[:-1]) for row in ordered]
        names, numbers = numbered([name for instance in instances for name in _features(instance)])
        features = numbers.reshape(len(ordered), -1)
        truth, counts = np.array([(row[-1] == Case.CAPITAL, rows[row]) for row in ordered]).T
        leans, weights, squares = np.array(list(map(_lean, instances))), np.zeros(len(names)), np.ones(len(names))
        for _ in range(_STEPS):
            errors = counts * (1 / (1 + np.exp(-leans - weights[features].sum(axis=1))) - truth)
            gradient = np.bincount(numbers, np.repeat(errors, features.shape[1])) + _DECAY * weights
            squares += gradient**2
            weights -= _LEARNING_RATE * gradient / np.sqrt(squares)
        self._weights: dict[str, float] = dict(zip(names, weights.tolist(), strict=True))
        self._chance = memoised(self._chance_of_capital, 100_000)

    def _chance_of_capital(self, instance: Instance) -> float:
        return float(
            1 / (1 + np.exp(-_lean(instance) - sum(self._weights.get(name, 0) for name in _features(instance))))
        )

    def cased(self, words: Words, index: int, modern: str, before: str, threshold: float = 0) -> tuple[str, float]:
        """A modern form of a word with its capitals, and the confidence in the least sure of those that changed."""
        if not _has_case_to_choose(words.form(index)):
            return modern, 100
        parts, least = modern.split(" "), 100.0
        instances = _instances(words, index, " ".join(map(fold, parts)), before)
        for number, (part, instance) in enumerate(zip(parts, instances, strict=False)):
            chance, is_capital = 100 * self._chance(instance), _case(part) is Case.CAPITAL
            confidence = 100 - chance if is_capital else chance
            if confidence > 50 and confidence >= threshold:
                parts[number] = _FIRST_LETTER.sub(lambda letter: letter[0].swapcase(), part, count=1)
                least = min(least, confidence)
        return " ".join(parts), least

    def propose(
        self, document: Document, analysis: Analysis, available: Mask, proposals: Sequence[Decision], threshold: float
    ) -> list[Decision]:
        """The proposals with their capitals, and one more for each `available` word that needs only that."""
        words, made = analysis.words, {decision.start: decision for decision in proposals}
        free = available & ~analysis.exempt & ~analysis.foreign
        before, done = "", 0
        for index, (start, end) in enumerate(zip(words.starts.tolist(), words.ends.tolist(), strict=True)):
            if start < done:
                continue
            decision = made.get(start) or document.decisions.get(start)
            written, done = (decision.modern, decision.end) if decision else (document.text[start:end], end)
            if free[index]:
                modern, confidence = self.cased(words, index, written, before, threshold)
                if modern != written:
                    decision = decision or Decision(start, end, modern, Status.NORMALISED, True, confidence)
                    made[start] = decision._replace(modern=modern)
            before = fold(written)
        return sorted(made.values())
