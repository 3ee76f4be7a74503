"""Simulated handwriting.

No training work is a manuscript, and few are older than 1580. Imaginary scribes copy out training text, so that the
model meets their habits before a user's letters do.
"""

from collections.abc import Iterator
from random import Random

import regex

from recipes.english.habits import HABITS
from recipes.english.lists import listed_spellings
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.text.spelling import written_like
from vard.text.words import Separator

_COMPOUND = regex.compile(
    r"(a(?=gain|bout|way|mong|nother|broad|board|bove|cross|fore|lone|long|live|side|wake|sleep|shamed|rise|bide)"
    r"|be(?=fore|cause|hold|side|hind|half|come|long|seech)|in(?=deed|stead|to)|to(?=ward)"
    r"|there|where|here|with|out|over|under|up|fore|some|any|every|\w{3,}(?=m[ae]n$|wom[ae]n$|wise$|self$|selves$))"
    r"(?!s$|ed$|er$)(\w{2,})"
)
_STRAY_LETTERS = "aabccdeeefghiillmnnoprrssttuuy"
_IRREGULAR = {modern.lower(): forms for modern, forms in listed_spellings("manuscript.txt").items()}
_HOMOPHONES = listed_spellings("homophones.txt")
_CONTRACTED = listed_spellings("abbreviations.txt")
# Words that scribes run together, and the ways that they do it.
_RUN_ON = {
    ("shall", "be"): "shalbe shallbe schalbe shalbee",
    ("will", "be"): "wilbe wylbe willbe wolbe wilbee",
    ("as", "well"): "aswell aswel",
    ("as", "much"): "asmuch asmoche asmuche",
    ("as", "soon"): "assone assoone",
    ("at", "the"): "atte",
}


class Hand:
    """One imaginary scribe, who has some habits strongly and others not at all."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._age = age = random.choice([0.25, 0.4, 0.6, 0.8, 1.0, 1.0, 1.2, 1.4])
        self._habits = [
            (pattern, random.choices(forms, k=3), min(0.95, rate * age * random.gammavariate(0.8, 1.25)))
            for pattern, forms, rate in HABITS
        ]
        self._contracts, self._elides = (random.choice([0, 0, 0.15, 0.7]) for _ in range(2))
        self._forgets_stops = random.choice([0, 0.3, 0.7, 0.95])
        self._capitalises = random.choice([0, 0, 0.03, 0.15, 0.5])
        self._doubles_f = random.choice([0, 0, 0, 0.1, 0.5])
        self._by_ear = random.choice([0, 0, 0.1, 0.35])
        self._parts_words = random.choice([0, 0, 0.05, 0.3])
        self._slips = random.choice([0, 0.003, 0.01, 0.02])
        self._spellings: dict[str, list[str]] = {}

    def spell(self, word: str) -> str:
        """A scribe has a way or two with each word, and mostly keeps to them."""
        random, known = self._random, self._spellings.setdefault(word, [])
        if not known or random.random() < 0.5 / len(known):
            known.append(self._invent(word) or word)
            return known[-1]
        return random.choice(known)

    def _slipped(self, word: str) -> str:
        """With a letter lost, added, mistaken or moved."""
        random = self._random
        at, letter = random.randrange(1, len(word) - 1), random.choice(_STRAY_LETTERS)
        one, next_one = word[at], word[at + 1]
        pair = random.choice([next_one, next_one, letter + one + next_one, letter + next_one, next_one + one])
        return word[:at] + pair + word[at + 2 :]

    def _invent(self, word: str) -> str:
        random = self._random
        if word in _CONTRACTED and random.random() < self._contracts:
            return random.choice(_CONTRACTED[word] + {"the": ["ye"] * 8, "that": ["yt"] * 8}.get(word, []))
        if word in _HOMOPHONES and random.random() < self._by_ear * (0.15 if word in ("of", "to") else 1):
            return random.choice(_HOMOPHONES[word])
        if word in _IRREGULAR and random.random() < self._age * (0.12 if len(word) < 4 else 0.25):
            return random.choice(_IRREGULAR[word])
        # Short common words vary less, and no letter is respelled twice.
        restraint = {1: 0, 2: 0.15, 3: 0.4}.get(len(word), 1) * (0.25 if word in ("and", "the") else 1)
        taken, changes = set[int](), list[tuple[int, int, str]]()
        for pattern, forms, rate in self._habits:
            if random.random() < rate * restraint:
                for match in pattern.finditer(word):
                    letters = {*range(2 * match.start() + 1, 2 * match.end())} or {2 * match.start()}
                    if not letters & taken and (not changes or random.random() < 0.8):
                        taken |= letters | ({2 * match.end()} if match.end() == len(word) else set())
                        changes.append((match.start(), match.end(), match.expand(random.choice(forms))))
        for start, end, new in sorted(changes, reverse=True):
            word = word[:start] + new + word[end:]
        return word

    def copy(self, text: LabelledText) -> LabelledText:
        """The text as this scribe would write it, with the same labels."""
        indices, forms, moderns = map(list, zip(*self._written(text), strict=True))
        copy = text.only(indices)
        gaps, opens_line = (
            bytearray(map(self._punctuation, copy.separators, copy.opens_line)),
            bytearray(copy.opens_line),
        )
        for place in range(1, len(indices)):
            if indices[place] == indices[place - 1]:
                gaps[place], opens_line[place] = Separator.SPACE, False
        return LabelledText(copy.positions, forms, moderns, bytes(gaps), bytes(opens_line))

    def _written(self, text: LabelledText) -> Iterator[tuple[int, str, str]]:
        """Each word of the copy: the place of the word that it comes from, its form, and its label."""
        random = self._random
        words = enumerate(zip(text.forms, text.moderns, [*text.moderns[1:], UNCONFIRMED], strict=True))
        for index, (form, modern, following) in words:
            if JOINED in (modern, following) or modern == UNCONFIRMED or " " in modern:
                yield index, form, modern
                continue
            adjacent = following != UNCONFIRMED and not text.separators[index + 1]
            if (
                adjacent
                and JOINED not in text.moderns[index : index + 3]
                and (run_on := self._run_on(modern, following))
            ):
                yield index, self._cased(form, run_on), f"{modern} {following}"
                next(words)
            elif random.random() < self._parts_words and (parts := _COMPOUND.fullmatch(modern)):
                yield index, self._cased(form, self.spell(parts[1])), modern
                yield index, self.spell(parts[2]), JOINED
            else:
                spelling = self.spell(modern)
                slips = len(spelling) > 5 and spelling.isalpha() and random.random() < self._slips
                yield index, self._cased(form, self._slipped(spelling) if slips else spelling), modern

    def _cased(self, form: str, spelling: str) -> str:
        if form.islower() and len(spelling) > 3 and self._random.random() < self._capitalises:
            form = form.capitalize()
        # Secretary hand has no capital F but ff.
        if spelling[0] == "f" and self._random.random() < self._doubles_f * (2 if form[0] == "F" else 0.4):
            return "f" + spelling
        return written_like(form, spelling)

    def _punctuation(self, gap: int, opens_line: int) -> int:
        if Separator.COMMA <= gap <= Separator.QUESTION and self._random.random() < self._forgets_stops:
            return Separator.LINE if opens_line else Separator.SPACE
        return gap

    def _run_on(self, first: str, second: str) -> str:
        random = self._random
        if (first, second) in _RUN_ON and random.random() < self._age * (0.03 if first == "at" else 0.5):
            return random.choice(_RUN_ON[first, second].split())
        if (
            first in ("the", "to")
            and second[0] in "aeiou"
            and len(second) > 2
            and random.random() < self._elides / (2 if first == "the" else 20)
        ):
            return first[:-1] + random.choice(["", "", "'"]) + self.spell(second)
        if min(len(first), len(second)) < 4 < len(first + second) and random.random() < self._slips / 8:
            return self.spell(first) + self.spell(second)
        return ""
