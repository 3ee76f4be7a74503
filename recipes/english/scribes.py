"""Simulated writers.

No training work is a manuscript, and few are older than 1580. Imaginary writers of each variety copy out training text,
so that the model meets their habits before a user's documents do.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random

import regex

from recipes.english.habits import LETTER_FORMS, TUDOR, Rules
from recipes.english.lists import ABBREVIATIONS, FORENAMES, spellings_in
from recipes.english.names import Names
from recipes.english.varieties import Choices, Variety
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.text.spelling import written_like
from vard.text.words import Separator

_COMPOUND = regex.compile(
    r"(a(?=gain|bout|way|mong|nother|broad|board|bove|cross|fore|lone|long|live|side|wake|sleep|shamed|rise|bide|piece)"
    r"|be(?=fore|cause|hold|side|hind|half|come|long|seech)|in(?=deed|stead|to)|to(?=ward|gether|day|morrow)"
    r"|there|where|here|with|out|over|under|up|fore|some|any|every|\w{3,}(?=m[ae]n$|wom[ae]n$|wise$|self$|selves$))"
    r"(?!s$|ed$|er$)(\w{2,})"
)
_STRAY_LETTERS = "aabccdeeefghiillmnnoprrssttuuy"
# Words that scribes run together, and the ways that they do it.
_RUN_ON = {
    ("shall", "be"): "shalbe shallbe schalbe shalbee",
    ("will", "be"): "wilbe wylbe willbe wolbe wilbee",
    ("as", "well"): "aswell aswel",
    ("as", "much"): "asmuch asmoche asmuche",
    ("as", "soon"): "assone assoone",
    ("at", "the"): "atte",
}
_AUXILIARIES = frozenset(("shall", "should", "will", "would", "may", "might", "must", "can", "could"))
_USUAL = {"the": ["ye"] * 3, "that": ["yt"] * 2}

Habit = tuple[list[str], float]  # what a writer puts for a rule's pattern, and how often
_compiled = cache(regex.compile)


class Habits:
    """One writer's share of some rules: some strongly, and others not at all."""

    _matches: dict[tuple[int, str], list[tuple[int, list[regex.Match[str]]]]] = {}  # noqa: RUF012

    def __init__(self, rules: Rules, strength: float, random: Random, evenness: float = 0.8) -> None:
        self._rules, self.strength = rules, strength
        self._habits = [
            (
                random.choices([form.strip("-") for form in forms.split()], k=3 if evenness < 1 else 12),
                min(0.95, rate * strength * random.gammavariate(evenness, 1 / evenness)),
            )
            for _, forms, rate in rules
        ]

    def on(self, word: str) -> Iterator[tuple[Habit, list[regex.Match[str]]]]:
        if (key := (id(self._rules), word)) not in self._matches:
            found = (list(_compiled(pattern).finditer(word)) for pattern, _, _ in self._rules)
            self._matches[key] = [(number, matches) for number, matches in enumerate(found) if matches]
        return ((self._habits[number], matches) for number, matches in self._matches[key])


def respelt(word: str, habits: Sequence[Habits], restraint: float, random: Random) -> str:
    """No letter is respelled twice."""
    taken, changes = set[int](), list[tuple[int, int, str]]()
    for (forms, rate), matches in (found for each in habits if each.strength for found in each.on(word)):
        if random.random() < rate * restraint:
            for match in random.sample(matches, len(matches) if rate > 0.25 else 1):
                letters = {*range(2 * match.start() + 1, 2 * match.end())} or {2 * match.start()}
                if not letters & taken and (not changes or rate > 0.7 or random.random() < 0.8):
                    taken |= letters | ({2 * match.end()} if match.end() == len(word) else set())
                    form = random.choice(forms)
                    changes.append((match.start(), match.end(), match.expand(form) if "\\" in form else form))
    for start, end, new in sorted(changes, reverse=True):
        word = word[:start] + new + word[end:]
    return word


class Hand:
    """One imaginary writer."""

    def __init__(self, variety: Variety, names: Names, random: Random) -> None:
        self._random, self._names, wildness = random, names, random.random()

        def draw(choices: Choices) -> float:
            """A writer who strays far in one way tends to do so in the others."""
            place = wildness if random.random() < 0.6 else random.random()
            return choices[int(place * len(choices))]

        self._habits = [Habits(rules, draw(strengths), random) for rules, strengths in variety.rules]
        self._age = sum(
            own.strength for own, (rules, _) in zip(self._habits, variety.rules, strict=True) if rules is TUDOR
        )
        self._letter_forms = Habits(LETTER_FORMS, self._age, random)
        self._misreadings = [Habits(rules, random.choice(each), random, 8) for rules, each in variety.misreadings]
        self._lists = [(spellings_in(name), draw(rates)) for name, rates in variety.spellings]
        self._abbreviates = random.choice(variety.abbreviates)
        self._by_ear, self._slips, self._infinitives = map(draw, (variety.by_ear, variety.slips, variety.infinitives))
        by_hand = not self._misreadings
        self._elides = random.choice([0, 0, 0.15, 0.7]) * (self._age > 0.3)
        self._forgets_stops = random.choice([0, 0.3, 0.7, 0.95]) * by_hand
        self._capitalises = random.choice([0, 0, 0.03, 0.15, 0.5])
        self._doubles_f = random.choice([0, 0, 0, 0.1, 0.5]) * (self._age > 0) * by_hand
        self._parts_words = random.choice([0, 0, 0.05, 0.3]) * by_hand
        self._stops_abbreviations = random.choice([0, 0, 0.3, 0.9])
        self._raises = random.random() < 0.4  # whether the transcriber marks raised letters
        self._spellings: dict[str, list[str]] = {}

    def spell(self, word: str) -> str:
        """A writer has a way or two with each word, and mostly keeps to them."""
        random, known = self._random, self._spellings.setdefault(word, [])
        if not known or random.random() < 0.5 / len(known):
            spelling = self._invent(word) or word
            known.append(spelling if self._raises else spelling.replace("^", ""))
            return known[-1]
        return random.choice(known)

    def _one_of(self, forms: list[str]) -> str:
        """The lists put the commonest first."""
        return self._random.choices(forms, [1 / (rank + 1) for rank in range(len(forms))])[0]

    def _slipped(self, word: str) -> str:
        """With a letter lost, added, mistaken or moved."""
        random = self._random
        at, letter = random.randrange(1, len(word) - 1), random.choice(_STRAY_LETTERS)
        one, next_one = word[at], word[at + 1]
        pair = random.choice([next_one, next_one, letter + one + next_one, letter + next_one, next_one + one])
        return word[:at] + pair + word[at + 2 :]

    def _invent(self, word: str) -> str:
        random, homophones = self._random, spellings_in("homophones.txt")
        if word in (short := spellings_in(ABBREVIATIONS)) and random.random() < self._abbreviates:
            return self._one_of(_USUAL.get(word, []) + short[word])
        if word in homophones and random.random() < self._by_ear * (0.15 if word in ("of", "to") else 1):
            return random.choice(homophones[word])
        # Short common words vary less.
        restraint = {1: 0, 2: 0.15, 3: 0.4}.get(len(word), 1) * (0.25 if word in ("and", "the") else 1)
        for spellings, rate in self._lists:
            if word in spellings and random.random() < rate * max(restraint, 0.15 if word in ("and", "the") else 0.5):
                return self._one_of(spellings[word])
        return respelt(word, [*self._habits, self._letter_forms], restraint, random)

    def _name(self, name: str) -> tuple[str, str]:
        """A surname or an unknown place as it is written, and with only its letter forms modernised."""
        stem, possessive, _ = name.partition("'s")
        if f" {stem}" not in self._spellings:
            spelling = respelt(stem, self._habits, 0.8, self._random)
            self._spellings[f" {stem}"] = [spelling if spelling.isalpha() and spelling.isascii() else stem]
        (stem,) = self._spellings[f" {stem}"]
        form = respelt(stem, [self._letter_forms], 1, self._random)
        return (form if form.isalpha() else stem) + "s" * bool(possessive), stem + possessive

    def copy(self, text: LabelledText) -> LabelledText:
        """The text as this writer would have it, with the same labels but for names."""
        indices, forms, moderns = map(list, zip(*self._written(text), strict=True))
        copy, random = text.only(indices), self._random
        gaps, opens_line = (
            bytearray(map(self._punctuation, copy.separators, copy.opens_line)),
            bytearray(copy.opens_line),
        )
        for place in range(1, len(indices)):
            if indices[place] == indices[place - 1]:
                gaps[place], opens_line[place] = Separator.SPACE, False
            elif (
                forms[place - 1].lower() in spellings_in(ABBREVIATIONS, FORENAMES).get(moderns[place - 1], ())
                and len(forms[place - 1]) < len(moderns[place - 1])
                and random.random() < self._stops_abbreviations
            ):
                gaps[place] = max(gaps[place], Separator.STOP)
        return LabelledText(copy.positions, forms, moderns, bytes(gaps), bytes(opens_line))

    def _written(self, text: LabelledText) -> Iterator[tuple[int, str, str]]:
        """Each word of the copy: the place of the word that it comes from, its form, and its label."""
        random, as_written = self._random, self._names.without_standard_forms(text)
        words = enumerate(zip(text.forms, text.moderns, [*text.moderns[1:], UNCONFIRMED], strict=True))
        for index, (form, modern, following) in words:
            if JOINED in (modern, following) or modern == UNCONFIRMED or " " in modern:
                yield index, form, modern
                continue
            adjacent = following != UNCONFIRMED and not text.separators[index + 1]
            if as_written[index]:
                spelling, label = self._name(modern)
                yield index, self._cased(form, spelling), label
            elif (
                adjacent
                and JOINED not in text.moderns[index : index + 3]
                and not as_written[index + 1]
                and (run_on := self._run_on(modern, following))
            ):
                yield index, self._cased(form, run_on), f"{modern} {following}"
                next(words)
            elif random.random() < self._parts_words and (parts := _COMPOUND.fullmatch(modern)):
                yield index, self._cased(form, self.spell(parts[1])), modern
                yield index, self.spell(parts[2]), JOINED
            else:
                spelling = self.spell(modern)
                if len(spelling) > 5 and spelling.isalpha() and random.random() < self._slips:
                    spelling = self._slipped(spelling)
                if self._infinitives and self._is_infinitive(text, index) and random.random() < self._infinitives:
                    spelling = spelling.removesuffix("e") + random.choice(["en", "yn"])
                yield index, self._cased(form, spelling), modern

    def _is_infinitive(self, text: LabelledText, index: int) -> bool:
        word, known = text.moderns[index], self._names.words
        is_verb = len(word) > 2 and (word.removesuffix("e") + "ing" in known or word + word[-1] + "ing" in known)
        return is_verb and text.moderns[index - 1] in _AUXILIARIES | {"to"} and word not in ("the", "her", "not")

    def _cased(self, form: str, spelling: str) -> str:
        random = self._random
        if form.islower() and len(spelling) > 3 and random.random() < self._capitalises:
            form = form.capitalize()
        # Secretary hand has no capital F but ff.
        if spelling[0] == "f" and random.random() < self._doubles_f * (2 if form[0] == "F" else 0.4):
            return "f" + spelling
        written = written_like(form, spelling)
        return (respelt(written, self._misreadings, 1, random) or written) if self._misreadings else written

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
        rate = self._slips * (1.5 if first in ("a", "as") else 0.125)
        if min(len(first), len(second)) < 4 < len(first + second) and random.random() < rate:
            return self.spell(first) + self.spell(second)
        return ""
