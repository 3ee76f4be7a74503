"""Kinds of text that users bring and the training works lack, made from those works."""

from dataclasses import replace
from random import Random

from recipes.english.scowl import WordList
from recipes.english.scribes import Hand
from vard.text.labelled import LabelledText
from vard.text.words import Separator

LETTER_LENGTH = 1200


def manuscripts(text: LabelledText, count: int, random: Random) -> list[LabelledText]:
    """Passages copied out by different hands."""
    starts = [random.randrange(len(text) - LETTER_LENGTH) for _ in range(count)]
    return [Hand(random).copy(text[start : start + LETTER_LENGTH]) for start in starts]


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
