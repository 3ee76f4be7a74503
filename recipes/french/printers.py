"""Modern passages respelled as an old printer might have, for the contexts and rare words that FreEMnorm lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random

import regex

from vard.text.labelled import UNCONFIRMED, LabelledText
from vard.text.spelling import written_like
from vard.text.words import Separator
from vard.training.fitting.components import Work

Spellings = Mapping[str, Counter[str]]  # the old ones of each modern word

_VOWEL = "[aeiouyéèêâîôû]"
# Each habit has a pattern, what replaces it, and its rate in a printer who has it fully. They are applied in order.
_HABITS = [
    (regex.compile(pattern), old, rate)
    for pattern, old, rate in [
        ("ai(?=[st]$|ent$)", "oi", 1),
        ("(?<=[ae]n)ts$", "s", 1),
        ("és$", "ez", 1),
        ("ai$", "ay", 1),
        ("(?<=[ou])i$|(?<=o)i(?=ent$)", "y", 0.7),
        (f"(?:^|(?<=^[dr]))é(?=[cptm]r?{_VOWEL})|ê", "es", 0.9),
        ("â", "as", 0.7),
        ("î", "is", 0.8),
        ("ô", "os", 0.8),
        ("û", "us", 0.7),
        ("â", "a", 0.9),
        ("î", "i", 0.9),
        ("euil", "ueil", 0.7),
        ("^dés(?=[aeiou])", "des-", 0.3),
        ("è|é(?!e?s?$)", "e", 1),
        ("(?<=.)v", "u", 1),
        ("^u", "v", 1),
        ("j", "i", 1),
        (f"(?<=[oe])u(?={_VOWEL})", "ü", 0.5),
        (f"(?<={_VOWEL})([lptnf])(?={_VOWEL})", r"\1\1", 0.06),
        (r"([lptnfrm])\1", r"\1", 0.1),
        ("(?<=.)i(?=[^nl])", "y", 0.03),
        ("y", "i", 0.2),
        ("ph", "f", 0.1),
        ("(?<=[tr])h", "", 0.2),
        ("en(?=[cdt].)", "an", 0.05),
        ("an(?=[cdt].)", "en", 0.05),
        ("(?<=[iu])t(?=e?s?$)", "ct", 0.04),
        ("(?<=au|eu)(?=[xt])", "l", 0.08),
        ("(?<=[aeou])[nm](?=[bcdfgpqst])", "\u0303", 0.04),
    ]
]
_ENOUGH = 3  # uses, from which a word's spellings in the corpus are copied


def spellings_in(works: Iterable[Work]) -> Spellings:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for work in works:
        for (original, modern), count in work.pairs.items():
            if " " not in original:
                spellings[modern][original] += count
    return spellings


def reprinted(text: LabelledText, own: Spellings, everyones: Spellings, random: Random) -> LabelledText:
    """Common words are spelt as one author's printer did, and the rest by habits."""
    strengths = [random.choice([0.2, 0.9, 1]) for _ in _HABITS]

    def old(modern: str) -> str:
        for spellings in (own, everyones):
            if (seen := spellings.get(modern)) and seen.total() >= _ENOUGH:
                return random.choices(list(seen), list(seen.values()))[0]
        for (pattern, replacement, rate), strength in zip(_HABITS, strengths, strict=True):
            if random.random() < rate * strength:
                modern = pattern.sub(replacement, modern)
        return modern

    forms = [
        form if modern == UNCONFIRMED else written_like(form, old(modern))
        for form, modern in zip(text.forms, text.moderns, strict=True)
    ]
    separators = (
        Separator.SPACE if before.startswith("-") and not after.startswith("-") else separator
        for before, after, separator in zip(text.forms, forms, text.separators, strict=True)
    )
    return replace(text, forms=forms, separators=bytes(separators))
