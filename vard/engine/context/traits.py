"""Which words of a text are names, once their readings are known."""

import numpy as np

from vard.engine.analysis import Traits
from vard.engine.context.survey import Survey
from vard.engine.spelling.categories import Category
from vard.numerics.arrays import Floats, Indices, Mask, per_run
from vard.text.language import Language

_KNOWN_NAME = 3  # a grade


def traits(survey: Survey, best: Indices) -> Traits:
    """`best` holds each word's best reading, as a row of the survey's candidates."""
    categories, is_word = survey.candidates.categories[best], survey.candidates.is_word[best]
    proper = Category.CAPITALISED.within(categories)
    # Will and Grace are names only before another, and an unknown word only where it need not have had a capital.
    introduces = Category.FORENAME.within(categories) & np.append(survey.introduced[1:], False)
    is_name = Category.NAME.within(categories) | introduces
    is_name |= survey.introduced & ~Category.TITLE.within(categories) & ~proper
    is_name |= ~is_word & survey.capital & survey.mid_sentence
    return Traits(is_name, is_name | proper, survey.types.abbreviated[survey.keyed.key_of])


def surnames(survey: Survey, priors: Floats, name_grades: Floats, language: Language) -> Mask:
    """The words after a forename or a title that would become another name, as *Parris* would *Paris*.

    After a forename that may be a common word too, as *Fox* is. Words whose letter forms would change are not included.
    """
    keys, key_of = survey.keyed.keys, survey.keyed.key_of
    if not survey.introduced.any():
        return survey.introduced
    favourites = np.zeros(len(keys), np.int64)
    best = np.flatnonzero(priors == per_run(np.maximum, priors, survey.types.sizes))
    favourites[survey.owner[best]] = best
    categories = survey.candidates.categories[favourites]
    is_forename = Category.FORENAME.within(categories)
    is_surname = (name_grades[favourites] >= _KNOWN_NAME) & ~Category.TITLE.within(categories)
    found = Category.NAME.within(categories)[key_of] | (is_surname[key_of] & np.roll(is_forename[key_of], 1))
    found &= survey.introduced & ~is_forename[key_of]
    respelt = np.zeros(len(keys), np.bool_)
    for place in np.unique(key_of[found]).tolist():
        key, modern = keys[place], survey.candidates.spellings[favourites[place]]
        is_plain = key.isascii() and (key + modern).isalpha() and not key.startswith(language.doubled_capitals)
        same_letters = all(key.count(letter) == modern.count(letter) for letter in language.foreign_letter_forms)
        respelt[place] = is_plain and same_letters and modern != key and modern not in language.titles
    surname: Mask = found & respelt[key_of]
    return surname
