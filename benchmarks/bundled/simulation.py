"""Kinds of text that users bring and the training works lack, made from those works."""

from dataclasses import replace
from random import Random

from benchmarks.bundled.habits import Hand
from benchmarks.bundled.scowl import WordList
from vard.text.labelled import JOINED, LabelledText
from vard.text.spelling import fold
from vard.text.words import Gap

LETTER_LENGTH = 1200


def manuscripts(text: LabelledText, count: int, random: Random) -> list[LabelledText]:
    """Passages copied out by different hands."""
    starts = [random.randrange(len(text) - LETTER_LENGTH) for _ in range(count)]
    return [Hand(random).copy(text[start : start + LETTER_LENGTH]) for start in starts]


def with_speech_prefixes(text: LabelledText, random: Random) -> LabelledText:
    """A play's lines, some of them headed by a name cut short (*Ham.*), which is to be left alone."""
    names = [
        form
        for form, gap, opens in zip(text.forms, text.gaps, text.opens_line, strict=True)
        if form.istitle() and form.isalpha() and len(form) > 5 and not (gap or opens)
    ]
    rows, cast = [], ["A"]
    for index, (position, form, modern, gap, opens) in enumerate(
        zip(text.positions, text.forms, text.moderns, text.gaps, text.opens_line, strict=True)
    ):
        if index % 2000 == 0:
            cast = [name[: random.choice([2, 3, 3, 3, 4, 4, 5])] for name in random.choices(names, k=6)]
        if (
            opens
            and gap in (Gap.STOP, Gap.QUESTION)
            and modern != JOINED
            and index // 10_000 % 2
            and random.random() < 0.7
        ):
            prefix = random.choice(cast)
            rows.append((position, prefix, fold(prefix), gap, 1))
            gap, opens = Gap.STOP, index // 20_000 % 2
        rows.append((position, form, modern, gap, opens))
    positions, forms, moderns, gaps, openings = zip(*rows, strict=True)
    return LabelledText(list(positions), list(forms), list(moderns), bytes(gaps), bytes(openings))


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
