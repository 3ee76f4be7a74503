"""MorphAdorner's lexicon, with AGID's inflections behind it."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import regex

from recipes.tagging import nupos
from vard.annotation.lexicon import key_of
from vard.annotation.settings import AnnotationSettings

Dictionary = dict[str, Counter[tuple[str, str]]]  # for each key, the uses of each tag and lemma

_INFLECTED = {
    "N": {1: ["n2"]},
    "A": {2: ["jc", "js"]},
    "V": {3: ["vvd vvn", "vvg", "vvz"], 4: ["vvd", "vvn", "vvg", "vvz"]},
}
_UNINFLECTED = {"N": "n1", "A": "j", "V": "vvb vvi"}
_ENTRY = regex.compile(r"(?m)^([A-Za-z]+) ([NVA]): (.*)$")
_SURE_FORM = regex.compile(r"(?:^|, )([A-Za-z]+)(?![\w~<!?']| 2)")
# Universal Dependencies lemmatises these otherwise, or the lexicon does not have them as words.
_LEMMAS = {("'s", nupos.POSSESSIVE): "'s", ("'", nupos.POSSESSIVE): "'s", ("i", "pns11"): "I", ("me", "pno11"): "I"}
_ADDED = {"'d": {("vmd", "would"): 300, ("vhd", "have"): 80}, "'": {("'", "'"): 3000}, "&": {("cc", "and"): 5000}}
# Abbreviations of money, which the lexicon has only as letters.
_ADDED |= {key: {("n2", key): 100} for key in ("d", "s", "l", "li", "ob")}


def read_lexicon(text: str, settings: AnnotationSettings) -> Dictionary:
    """A contraction counts towards its words."""
    found: Dictionary = defaultdict(Counter, {key: Counter(uses) for key, uses in _ADDED.items()})
    for line in text.splitlines():
        form, _, *columns = line.replace("’", "'").split("\t")
        words = settings.words_of(form)
        for tag, lemma, count in zip(columns[::3], columns[1::3], columns[2::3], strict=True):
            tags, lemmas = nupos.parts_of(tag), lemma.split("|")
            if len(words) == 1 and tags[1:] == (nupos.POSSESSIVE,):  # written without its apostrophe
                tags = (nupos.possessive_of(tags[0]),)
            if len(tags) == len(words) and tag != "zz":
                for word, part, own in zip(words, tags, [*lemmas, words[-1]], strict=False):
                    own = _LEMMAS.get((word.lower(), part)) or (
                        own if regex.match("n?jp|np[^-]", part) else own.lower()
                    )
                    found[key_of(word)][part, own] += int(count)
    return dict(found)


def inflections(text: str) -> Iterator[tuple[str, str, str]]:
    """Each form, tag and lemma of which AGID is sure."""
    for lemma, kind, rest in _ENTRY.findall(text):
        groups = rest.strip().split(" | ")
        if lemma[0].isupper():
            yield from [(lemma, "np1", lemma)] * (kind == "N")
        elif tags := _INFLECTED[kind].get(len(groups)):
            yield from ((lemma, tag, lemma) for tag in _UNINFLECTED[kind].split())
            for group, names in zip(groups, tags, strict=True):
                yield from ((form, tag, lemma) for form in _SURE_FORM.findall(group) for tag in names.split())
