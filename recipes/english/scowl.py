"""The word list: SCOWL's British words, with the archaic forms that are correct in a modern edition."""

from dataclasses import dataclass
from pathlib import Path

import regex

from recipes.english.lists import listed_words, shortened_names
from vard.text.spelling import fold

# SCOWL's sizes, and the weight that each gives a word. Larger sizes hold words so rare that they hide variants.
WEIGHTS = {10: 9, 20: 6, 35: 4, 40: 3, 50: 3, 55: 2, 60: 2}
RARE = (70, 80)
GRADES = {95: 1, 80: 2, 70: 3} | dict.fromkeys(WEIGHTS, 4)
_AMERICAN = [
    (r"or", "our"),
    (r"ter(s?)$", r"tre\1"),
    (r"er(s?)$", r"re\1"),
    (r"ered$", "red"),
    (r"ense", "ence"),
    (r"l(ed|ing|ers?|ors?|ous|ously|est|eth|en)$", r"ll\1"),
    (r"ll(ful|ment|s?$)", r"l\1"),
    (r"p(ed|ing|ers?)$", r"pp\1"),
    (r"ay", "ey"),
    (r"ow", "ough"),
    (r"ol", "oul"),
    (r"^sk", "sc"),
    (r"x$", "xe"),
    (r"og(s?)$", r"ogue\1"),
]


@dataclass(frozen=True)
class WordList:
    weights: dict[str, float]
    rare: set[str]
    names: set[str]  # only ever capitalised
    abbreviations: set[str]
    british: dict[str, str]  # for American spellings
    grades: dict[str, int]  # of every word, however rare
    name_grades: dict[str, int]


def read_scowl(folder: Path) -> WordList:
    def read(kinds: str, size: int, regions: str = "english british british_z") -> set[str]:
        paths = [folder / f"{region}-{kind}.{size}" for region in regions.split() for kind in kinds.split()]
        words = {fold(word) for path in paths if path.exists() for word in path.read_text(encoding="utf-8").split()}
        return words if kinds == "contractions" else {word for word in words if not word.endswith("'s")}

    weights: dict[str, float] = {}
    common, names = set(), set()
    for size, weight in reversed(WEIGHTS.items()):
        common |= (words := read("words", size) | read("contractions", size))
        names |= (capitalised := read("upper proper-names", size))
        weights |= dict.fromkeys(sorted(capitalised - common), 1) | dict.fromkeys(sorted(words), weight)
    # SCOWL counts such as Robt and Sept among its names.
    shortened = {form for form, _ in shortened_names()} & (names - common)
    for word in [*listed_words("not-modern.txt"), *shortened]:
        weights.pop(word, None)
    for word in listed_words("archaic.txt") + listed_words("kinds/words.txt"):
        weights.setdefault(word, 3)
    weights = _verb_endings(weights) | weights

    british = {}
    for word in sorted(set().union(*(read("words", size, "american") for size in WEIGHTS)) - weights.keys()):
        options = [
            word[: match.start()] + match.expand(new) + word[match.end() :]
            for old, new in _AMERICAN
            for match in regex.finditer(old, word)
        ]
        if found := next((option for option in options if option in weights), None):
            british[word] = found
    for word, found in list(british.items()):
        if word.endswith("ing"):
            british |= {word[:-3] + ending: found[:-3] + ending for ending in ("eth", "est")}
    rare = set().union(*(read("words upper", size) for size in RARE)) - weights.keys() - british.keys()
    abbreviations = set().union(*(read("abbreviations", size) for size in WEIGHTS))
    grades, name_grades = (
        {word: grade for size, grade in GRADES.items() for word in sorted(read(kinds, size))}
        for kinds in ("words", "upper proper-names")
    )
    return WordList(weights, rare, names - common - shortened, abbreviations, british, grades, name_grades)


def _verb_endings(weights: dict[str, float]) -> dict[str, float]:
    """*cometh* and *comest* from *coming*, *carrieth* from *carrying*."""
    forms: dict[str, float] = {}
    for word, weight in weights.items():
        stem = word.removesuffix("ing")
        if stem == word or len(stem) < 2 or weight < 3 or not {stem, stem + "e", stem[:-1]} & weights.keys():
            continue
        stem = regex.sub(r"(?<=[^aeiou])y$", "i", stem).removesuffix("e" if stem.endswith("ee") else " ")
        forms |= {stem + "eth": 2} | ({stem + "est": 1} if weight > 3 else {})
    return forms
