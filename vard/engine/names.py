"""Names and their capitals, for any ranker."""

import numpy as np

from vard.engine.analysis import Analysis, Traits
from vard.numerics.arrays import Mask
from vard.text.language import Language
from vard.text.words import Separator, Words


def traits_of(analysis: Analysis) -> Traits:
    """Without lists, a name is a word that has a capital in mid-sentence and that the text never writes small."""
    if analysis.traits:
        return analysis.traits
    words, key_of = analysis.words, analysis.key_of
    capital = np.array([form[:1].isupper() for form in words.forms], np.bool_)[words.types]
    needless = capital & ~words.opens_line & (words.separators[:-1] <= Separator.COMMA)
    is_name = ((np.bincount(key_of, needless) > 0) & (np.bincount(key_of, ~capital) == 0))[key_of]
    return Traits(is_name, is_name, np.zeros(len(words), np.bool_))


def opening_capitals(words: Words, traits: Traits, language: Language) -> Mask:
    """The words whose doubled first letter is a capital: that of *ffrance*, but seldom that of *ffrom*."""
    doubled = np.array([form.startswith(language.doubled_capitals) for form in words.forms], np.bool_)[words.types]
    opens = np.isin(words.separators[:-1], (Separator.STOP, Separator.QUESTION, Separator.PARAGRAPH))
    return doubled & (traits.takes_capital | opens)
