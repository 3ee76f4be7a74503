"""The F-score ranker over a whole document."""

import numpy as np

from vard.engine.analysis import Analysis
from vard.engine.fscore.ranker import FScoreRanker
from vard.engine.keys import Keyed


def analyse(ranker: FScoreRanker, keyed: Keyed, beta: float) -> Analysis:
    """A word in the dictionary stands; any other gets its type's best candidates."""
    is_modern = np.array([ranker.dictionary.accepts(key) for key in keyed.keys], np.bool_) & ~keyed.forced
    open_to_change = np.bincount(keyed.key_of[~keyed.exempt], minlength=len(keyed.keys)) > 0
    ranked = [
        (ranker.shortlist(key, beta) or [(key, 0.0)]) if is_variant else [(key, 1.0)]
        for key, is_variant in zip(keyed.keys, (open_to_change & ~is_modern).tolist(), strict=True)
    ]
    counts = np.array([len(rows) for rows in ranked], np.int64)
    scores = np.array([score for rows in ranked for _, score in rows], np.float32)
    return Analysis(
        words=keyed.words,
        keys=keyed.keys,
        key_of=keyed.key_of,
        is_modern=is_modern,
        firsts=(np.cumsum(counts) - counts)[keyed.key_of],
        counts=counts[keyed.key_of],
        spellings=[spelling for rows in ranked for spelling, _ in rows],
        readings=np.arange(len(scores)),
        probabilities=scores,
        priors=scores,
        foreign=np.zeros(len(keyed.words), np.bool_),
        exempt=keyed.exempt,
    )
