"""Telling present-day text from old, so that it passes through.

The networks know old texts far better than new ones, and would read *suite* as *suit* in a manual. A text, or a
passage, with too few spellings that are surely old is therefore taken to be modern.
"""

import unicodedata

import numpy as np
import regex

from vard.engine import tuning
from vard.engine.context.survey import Survey
from vard.engine.spelling.vocabulary import Pairs
from vard.numerics.arrays import Floats, Indices, nearby, starts_of
from vard.text.language import Language

_ACCENT = regex.compile("(?![\u0303-\u0305])\\p{M}")  # tildes and bars are marks of abbreviation


def chance_of_old(survey: Survey, priors: Floats, pairs: Pairs, language: Language) -> Floats:
    """For each word, the probability that its spelling should be read as old."""
    keys, key_of = survey.keyed.keys, survey.keyed.key_of
    if pairs.total < tuning.WELL_READ:
        return np.ones(len(key_of), np.float32)
    # A dictionary word or a name with an accent, such as café or Müller, comes from a modern hand.
    accented = ~np.fromiter(map(str.isascii, keys), np.bool_, len(keys)) & language.accents_are_modern
    accented[accented] = [
        bool(_ACCENT.search(unicodedata.normalize("NFD", keys[place]))) and not pairs.uses(keys[place])
        for place in np.flatnonzero(accented).tolist()
    ]
    is_habit = (accented[key_of] & survey.unknown).any()  # as in black letter, which has séeme and Quéene
    modern_hand = accented[key_of] & (survey.types.is_modern[key_of] | (survey.capital & ~is_habit))
    return _chance_of_old_passage(survey, priors) * ~modern_hand


def _chance_of_old_passage(survey: Survey, priors: Floats) -> Floats:
    key_of = survey.keyed.key_of
    telling = survey.surely_old & ~(survey.capital & survey.mid_sentence)
    is_long = (np.array(list(map(len, survey.keyed.keys))) > 3)[key_of]
    # An unschooled writer's spellings are in no list, but each is plainly some word.
    plain = np.bincount(survey.owner, (priors > tuning.TELLING) & survey.candidates.is_word) > 0
    plain &= ~survey.candidates.is_word[starts_of(survey.types.sizes)[:-1]]
    misspelt = survey.unknown & plain[key_of] & is_long
    # One odd word that is used again and again says little.
    repeats = np.bincount(key_of[telling | misspelt]).clip(0, 1 + len(key_of) // 1000)
    whole = _posterior(tuning.OLD_TEXT, repeats.sum(keepdims=True), survey.counted.sum(keepdims=True))
    if whole[0] > 0.9999:
        return np.ones(len(key_of), np.float32)
    telling &= is_long
    chance = np.maximum(whole, _posterior(tuning.OLD_QUOTATION, *nearby(telling, tuning.QUOTATION)))
    # An unmistakable old spelling is changed wherever it stands, as in a text that is nearly all modernised.
    return np.where(telling, np.float32(1), chance)


def _posterior(prior: float, old: Indices, words: Indices) -> Floats:
    def likelihood(rate: float) -> Floats:
        return np.asarray(old * np.log(rate) + (words - old) * np.log1p(-rate), np.float32)

    if_old = np.logaddexp.reduce([likelihood(rate) + np.log(share) for rate, share in tuning.OLD_RATES.items()])
    odds = if_old - likelihood(tuning.MODERN_RATE) + np.log(prior / (1 - prior))
    chance: Floats = (1 / (1 + np.exp(-odds.clip(-30, 30)))).astype(np.float32)
    return chance
