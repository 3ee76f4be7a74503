"""Kinds of text that users bring and the training works lack, made from those works."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from recipes.english.names import Names
from recipes.english.scowl import WordList
from recipes.english.scribes import Hand
from recipes.english.varieties import Variety
from vard.text.labelled import JOINED, LabelledText
from vard.text.words import Separator
from vard.training.fitting.components import Work

LETTER_LENGTH = 1200
_LONGEST_EXEMPLAR = 250_000  # words, beyond which a work is copied no more often


@dataclass(frozen=True)
class Exemplars:
    """What simulated writers copy."""

    early: Sequence[Work]
    late: Sequence[Work]
    records: Callable[[], LabelledText]
    names: Names
    strangers: Sequence[str]  # words that the dictionary lacks, and that stand as they are


def writers(variety: Variety, exemplars: Exemplars, random: Random) -> Iterator[Work]:
    """Passages copied out by different hands. Each is held out with the work that it copies."""
    for number in range(variety.words // LETTER_LENGTH):
        is_record = random.random() < variety.records
        if is_record and random.random() < 0.4:
            text, family = exemplars.records(), f"records-{number % 10}"
        else:
            works = exemplars.early if random.random() < variety.early else exemplars.late
            (work,) = random.choices(works, [min(len(work.text), _LONGEST_EXEMPLAR) for work in works])
            start = random.randrange(len(work.text) - LETTER_LENGTH)
            text, family = work.text[start : start + LETTER_LENGTH], work.family
            text = exemplars.names.peopled(text, random) if is_record else text
        copy = _strewn(Hand(variety, exemplars.names, random).copy(text), exemplars.strangers, random)
        yield Work(copy, is_simulated=True, family=family, weight=0.7, variety=variety.name)


def _strewn(text: LabelledText, strangers: Sequence[str], random: Random) -> LabelledText:
    """With a few terms of art, which are not to be guessed at."""
    forms, moderns, rate = list(text.forms), list(text.moderns), random.choice([0, 0.002, 0.006])
    for index in range(len(text) - 1):
        if random.random() < rate and len(moderns[index]) > 4 and JOINED not in moderns[index : index + 2]:
            forms[index] = moderns[index] = random.choice(strangers)
    return replace(text, forms=forms, moderns=moderns)


def unpointed(text: LabelledText) -> LabelledText:
    """Verse as it is often written by hand, with no stop at the end of a line."""
    gaps = (Separator.LINE if opens else gap for gap, opens in zip(text.separators, text.opens_line, strict=True))
    return replace(text, separators=bytes(gaps))


def present_day(text: LabelledText, words: WordList, random: Random) -> LabelledText:
    """Modern text strewn with what a dictionary lacks: rare words, names, abbreviations and American spellings."""
    strangers = [
        sorted(words.rare),
        sorted(words.abbreviations),
        sorted(words.british),
        sorted(words.names),
        sorted(words.weights),
    ]
    moderns, forms = list(text.moderns), list(text.forms)
    for start in range(0, len(text), 1000):
        rate = random.choice([0.002, 0.01, 0.03, 0.08])
        terms = [random.choice(random.choice(strangers)) for _ in range(30)]
        terms += [
            random.choice(terms)[: random.randint(2, 5)] + random.choice(["", random.choice(terms)]) for _ in range(10)
        ]
        for index in range(start, min(start + 1000, len(text))):
            if random.random() < rate and len(moderns[index]) > 3:
                moderns[index] = term = random.choice(terms)
                forms[index] = term.capitalize() if term in words.names or random.random() < 0.2 else term
    return replace(text, forms=forms, moderns=moderns)
