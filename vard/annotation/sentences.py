"""Finding where sentences begin. Abbreviations are learned from the text, after Punkt (Kiss and Strunk 2006)."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from math import exp, log

import numpy as np

from vard.annotation.settings import AnnotationSettings
from vard.numerics.arrays import Mask
from vard.text.patterns import compile_pattern
from vard.text.spelling import fold

_ENDS = frozenset(".?!")
_CLOSERS = frozenset(")]}’”»›\"'")
_GOING_ON = frozenset(",;:")
_LEAST_SCORE, _STOPPED = 0.3, 0.99  # Punkt's threshold, and the share of an abbreviation's uses that have a stop


def learn_abbreviations(forms: Sequence[str], is_word: Callable[[str], bool]) -> set[str]:
    """The short words that go with a stop far more often than chance allows."""
    keys = list(map(str.lower, forms))
    stops = [at for at, key in enumerate(keys) if key == "." and at]
    uses, stopped = Counter(keys), Counter(keys[at - 1] for at in stops)
    continued = Counter(keys[at - 1] for at in stops if at + 1 < len(keys) and _goes_on(forms[at + 1]))
    chance, found = min(len(stops) / max(len(keys), 1), 0.5), set[str]()
    for key, count in stopped.items():
        bare = uses[key] - count
        ratio = 2 * (count * log(_STOPPED / chance) + bare * log((1 - _STOPPED) / (1 - chance)))
        score = ratio * exp(-len(key) - bare * log(len(key)))
        # A short text cannot tell an abbreviation from a word that ends a sentence or two, unless the sentence goes on.
        is_shown = continued[key] >= 3 if is_word(key) else count >= 3 or continued[key] > 0
        is_plain = not bare and continued[key] >= 2 and 2 * continued[key] > count and not is_word(key)
        if key.isalpha() and ((score >= _LEAST_SCORE and is_shown) or is_plain):
            found.add(key)
    return found


def _goes_on(form: str) -> bool:
    return form[0].islower() or form[0].isdigit() or form in _GOING_ON


def sentence_openings(
    forms: Sequence[str],
    spaced: Mask,
    opens_unit: Mask,
    settings: AnnotationSettings,
    known: Collection[str],
    is_word: Callable[[str], bool],
) -> Mask:
    """For each token, whether a sentence begins with it. `spaced` says that white space comes before it."""
    abbreviations = settings.abbreviations.union(known, learn_abbreviations(forms, is_word))
    numeral, opens = compile_pattern(settings.numeral), np.append(opens_unit, True)

    def is_numeral(key: str) -> bool:
        return key[:1].isdigit() or (bool(numeral.fullmatch(key)) and not is_word(key))

    def is_full_stop(at: int, following: int) -> bool:
        before, after = fold(forms[at - 1]), fold(forms[following])
        if before in settings.letter_words:
            return forms[following][0].isupper() and is_word(after) and forms[at - 2][0].islower()
        if before in settings.doubtful_abbreviations:
            is_title = forms[at - 1][0].isupper() and not is_word(after)
            return not (is_title or is_numeral(after) or _goes_on(forms[following]))
        is_short = (len(before) == 1 and before.isalpha()) or before in abbreviations or "^" in before
        leads_numeral = is_numeral(after) and (forms[following].islower() or not spaced[following])
        return not (is_short or is_numeral(before) or leads_numeral or (spaced[at] and not spaced[following]))

    for at in [at for at, form in enumerate(forms) if form in _ENDS]:
        following = at + 1
        while not opens[following] and forms[following] in _CLOSERS:
            if spaced[following] and forms[following] in "\"'":
                break
            following += 1
        if opens[at] or opens[following] or forms[following] in _ENDS or forms[following] in _GOING_ON:
            continue
        opens[following] = is_full_stop(at, following) if forms[at] == "." else not forms[following][0].islower()
    return opens[:-1]
