"""Imaginary wills, accounts, petitions, depositions and letters, put together from their common forms."""

from collections import defaultdict
from random import Random

import regex

from recipes.english.lists import listed_lines
from recipes.english.names import Names


class Records:
    def __init__(self, names: Names) -> None:
        self._names, self._forms = names, defaultdict[str, list[str]](list)
        kind = ""
        for line in listed_lines("formulae.txt"):
            if line.startswith("["):
                kind = line.strip("[]")
            else:
                self._forms[kind].append(line)
        self._slots = defaultdict[str, list[str]](list)
        for slot, fillers in (line.split(": ") for line in self._forms.pop("slots")):
            self._slots[slot] += fillers.split(", ")

    def invent(self, words: int, random: Random) -> str:
        """One of about so many words."""
        names, forms = self._names, self._forms[random.choice(sorted(self._forms))]
        people = [(names.forename(random), names.surname(random)) for _ in range(12)]

        def filled(slot: regex.Match[str]) -> str:
            forename, surname = random.choice(people)
            own = {"forename": forename, "surname": surname, "person": f"{forename} {surname}"}
            return (
                names.place(random) if slot[1] == "place" else own.get(slot[1]) or random.choice(self._slots[slot[1]])
            )

        text = ""
        while text.count(" ") < words:
            text += regex.sub(r"\{(\w+)\}", filled, random.choice(forms)) + "\n"
        return text
