"""Leaving alone a text that does not suit the profile, and finding a bundled one that it does."""

from collections import Counter
from collections.abc import Container
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from vard.engine import suitability
from vard.engine.analysis import Analysis
from vard.numerics.arrays import Mask
from vard.profile.lessons import LessonRecord
from vard.profile.profile import Profile, bundled
from vard.profile.settings import bundled_names
from vard.profile.tables import Table, grouped
from vard.text.labelled import UNCONFIRMED

_TAUGHT_WORDS = 300  # of a lesson, the commonest
_LEAST_SHARED = 0.12  # of a text's words, with a lesson in its language
_WELL_TRAINED = 5000  # words, short of which a blank profile may simply not know its language
_LEAST_COMMON = 0.28  # of a text's words as they are written, for a bundled profile to be named


def checked(analysis: Analysis, profile: Profile, common_words: Container[str], judged: Mask) -> Analysis:
    """With the words in another language marked as foreign, and a notice of it."""
    if not (found := suitability.misfit(analysis, common_words, judged)):
        return analysis
    if not profile.base and sum(profile.table(Table.VARIANTS).values()) < _WELL_TRAINED:
        return analysis
    counts = np.bincount(analysis.key_of[found.words & judged], minlength=len(analysis.keys))
    shares = dict(zip(analysis.keys, (counts / counts.sum()).tolist(), strict=True))
    for record in profile.sources.values():
        taught = _taught_shares(profile, record)
        if sum(min(share, shares.get(word, 0)) for word, share in taught.items()) >= _LEAST_SHARED:
            return analysis
    better = _suited_to(shares, but=profile.base_name)
    if not (better or profile.base):
        return analysis  # spelling may vary so much in a user's language that its texts share few words
    language = profile.settings.language.name or "the profile's language"
    notice = f"{'the' if found.is_whole else 'most of the'} text does not seem to be in {language} and was left alone; "
    if better:
        notice += f"the bundled profile {better} suits it"
    else:
        notice += "no bundled profile suits it, but a blank one can be trained"
    return replace(analysis, foreign=analysis.foreign | found.words, misfit=notice, better_profile=better)


@lru_cache(maxsize=1000)
def _taught_shares(profile: Profile, record: LessonRecord) -> dict[str, float]:
    """The share of a lesson that each of its commonest originals has. A few words teach no language."""
    counts: Counter[str] = Counter()
    lesson = profile.lesson(record.id)
    for (original, modern), count in lesson.rows.get(Table.VARIANTS, ()) if lesson else ():
        counts[original] += round(count) * (modern != UNCONFIRMED)
    if len(+counts) < suitability.FEWEST_WORDS:
        return {}
    return {word: count / counts.total() for word, count in counts.most_common(_TAUGHT_WORDS)}


def _suited_to(shares: dict[str, float], but: str) -> str:
    covered = {
        name: sum(shares.get(spelling, 0) for spelling in _common_spellings(name))
        for name in bundled_names()
        if name != but
    }
    return max((name for name in covered if covered[name] >= _LEAST_COMMON), key=covered.__getitem__, default="")


@cache
def _common_spellings(name: str) -> frozenset[str]:
    """A bundled profile's commonest words, and the spellings that mostly stand for them."""
    table = bundled(name).table
    words = suitability.commonest((word, count) for (word,), count in table(Table.WORDS).items())
    variants = grouped(table(Table.VARIANTS))
    return words | {old for old, uses in variants.items() if max(uses, key=uses.__getitem__) in words}
