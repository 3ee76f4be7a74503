"""Names: the Christian names and well-known places that have a standard form, and the rest, which stay as written."""

import csv
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from recipes.english.conventions import bare
from recipes.english.lists import FORENAMES, PLACES, listed_words, spellings_in
from recipes.english.scowl import WordList
from vard.engine.spelling.categories import Category
from vard.text.labelled import JOINED, LabelledText
from vard.text.spelling import fold
from vard.text.words import Separator

_HOME = ("United Kingdom", "Ireland")  # elsewhere, a town is well known only if the dictionary has it too
_PRONOUNS = frozenset(("he", "him", "she"))
_POSSESSIVES = frozenset(("his",))


@dataclass(frozen=True)
class Names:
    words: Collection[str]  # of the dictionary
    forenames: frozenset[str]
    titles: frozenset[str]
    places: frozenset[str]
    proper: frozenset[str]  # the dictionary's words that are only ever capitalised
    others: frozenset[str]  # surnames and small places

    @classmethod
    def read(cls, words: WordList, towns: str, lexicon: str) -> "Names":
        """From GeoNames' table of towns and MorphAdorner's lexicon, where a name is its own lemma."""
        rows = [(fold(row["name"]), row["country"]) for row in csv.DictReader(towns.splitlines())]
        places = {name for name, country in rows if country in _HOME or name in words.names}
        places |= {fold(country) for _, country in rows} | spellings_in(PLACES).keys()
        places -= set(listed_words("not-names.txt"))
        entries = (line.split("\t") for line in lexicon.splitlines())
        others = {fold(entry[0]) for entry in entries if entry[2:4] == ["np1", entry[0]]} | {name for name, _ in rows}
        forenames = frozenset(spellings_in(FORENAMES))
        return cls(
            words.weights.keys() | words.british.keys(),
            forenames,
            frozenset(listed_words("titles.txt")),
            frozenset(
                name for name in places if _is_plain(name) and (name in words.names or name not in words.weights)
            ),
            frozenset(words.names),
            frozenset(filter(_is_plain, others)),
        )

    def unmistakable(self) -> set[str]:
        """The lexicon's names, without those that may be old spellings of the dictionary's, as Cinthia is."""
        known = set(map(bare, self.words))
        return {name for name in self.others if bare(name) not in known}

    def categories(self) -> dict[Category, Collection[str]]:
        others = set(listed_words("not-names.txt"))
        names = {
            name for name in self.proper | self.places | self.forenames if name in self.proper or name not in self.words
        }
        return {
            Category.FORENAME: self.forenames,
            Category.TITLE: self.titles,
            Category.PLACE: self.places,
            Category.NAME: names - others,
            Category.CAPITALISED: names | others,
        }

    def without_standard_forms(self, text: LabelledText) -> list[bool]:
        """For each word, whether it is a surname or an unknown name."""
        found, surnames, introduced = [], set(), False
        for form, modern, separator in zip(text.forms, text.moderns, text.separators, strict=True):
            stem, capital = modern.removesuffix("'s"), form[0].isupper()
            introduces = stem in self.forenames or stem in self.titles
            is_unknown = stem not in self.words and stem not in self.places
            is_surname = introduced and separator <= Separator.LINE and stem not in self.places and len(stem) > 2
            found.append(
                capital and stem.isalpha() and not introduces and (is_unknown or is_surname or stem in surnames)
            )
            if found[-1] and stem in self.others:
                surnames.add(stem)
            introduced = capital and introduces and stem == modern
        return found

    @cached_property
    def _pools(self) -> tuple[list[str], list[list[str]], list[list[str]]]:
        """Forenames, and then kinds of surname and of place. Those that are common words too are the hard ones."""
        # The list begins with the commonest.
        forenames = [name for rank, name in enumerate(spellings_in(FORENAMES)) for _ in range(1 + 60 // (rank + 4))]
        words = listed_words("surnames.txt")
        rare = sorted(self.others)
        known = sorted(self.others & self.proper)
        return (
            forenames,
            [words, words, known, rare],
            [sorted(self.places), sorted(self.places & spellings_in(PLACES).keys()), rare],
        )

    def forename(self, random: Random) -> str:
        return random.choice(self._pools[0]).capitalize()

    def surname(self, random: Random) -> str:
        return random.choice(random.choice(self._pools[1])).capitalize()

    def place(self, random: Random) -> str:
        return random.choice(random.choice(self._pools[2])).capitalize()

    def peopled(self, text: LabelledText, random: Random) -> LabelledText:
        """With names for many of its pronouns, as a clerk would write."""
        people = [(self.forename(random), self.surname(random)) for _ in range(8)]
        rows: list[tuple[int, str]] = []
        for index, modern in enumerate(text.moderns):
            phrase = ""
            if (
                modern in _PRONOUNS | _POSSESSIVES
                and JOINED not in text.moderns[index : index + 2]
                and random.random() < 0.4
            ):
                forename, surname = random.choice(people)
                phrase = random.choice(
                    [f"{forename} {surname}"] * 3
                    + [f"the said {forename}", f"the said {surname}", f"the said {forename} {surname}", f"Mr {surname}"]
                )
                phrase += "'s" if modern in _POSSESSIVES else f" of {self.place(random)}" * (random.random() < 0.15)
            rows += [(index, word) for word in phrase.split(" ")]
        copy = text.only([index for index, _ in rows])
        added = [place > 0 and rows[place - 1][0] == index for place, (index, _) in enumerate(rows)]
        return replace(
            copy,
            forms=[word or form for (_, word), form in zip(rows, copy.forms, strict=True)],
            moderns=[word.lower() or modern for (_, word), modern in zip(rows, copy.moderns, strict=True)],
            separators=bytes(0 if new else gap for new, gap in zip(added, copy.separators, strict=True)),
            opens_line=bytes(0 if new else opens for new, opens in zip(added, copy.opens_line, strict=True)),
        )


def _is_plain(name: str) -> bool:
    return name.isascii() and name.isalpha() and len(name) > 2
