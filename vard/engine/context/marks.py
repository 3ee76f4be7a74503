"""Telling a mark that belongs to a word's spelling, like the macron of *pīta*, from a mark of abbreviation."""

import numpy as np

from vard.engine.context.survey import Survey
from vard.numerics.arrays import Floats, Mask, per_run
from vard.text.decisions import drops_mark

_SHORT = 5  # letters; so short a word can be expanded into another by chance


def marks_of_spelling(survey: Survey, priors: Floats) -> Mask:
    """For each type, whether its likeliest expansion is no word, or is a guess in a text where most are no words."""
    keys, candidates = survey.keyed.keys, survey.candidates
    favourites = np.flatnonzero(priors == per_run(np.maximum, priors, survey.types.sizes))
    found = np.zeros(len(keys), np.bool_)
    found[survey.owner[favourites]] = candidates.is_baseless[favourites]
    if found.any():
        marked = [
            (row, at) for row, at in zip(favourites, survey.owner[favourites], strict=True) if not keys[at].isascii()
        ]
        expanded = [(row, at) for row, at in marked if drops_mark(keys[at], candidates.spellings[row])]
        if 2 * sum(found[at] for _, at in expanded) >= len(expanded):
            found[[at for row, at in expanded if len(keys[at]) <= _SHORT and not candidates.seen[row]]] = True
    return found
