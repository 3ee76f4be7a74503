"""The evidence for a candidate that does not depend on the document."""

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from vard.engine.analysis import Floats
from vard.engine.context.arrays import columns, per_run, starts_of
from vard.engine.context.lattice import WORST_COST
from vard.engine.context.lexicon import structure
from vard.engine.context.model import Components
from vard.engine.context.ngrams import letter_costs
from vard.engine.context.proposing import Proposals
from vard.engine.context.vocabulary import Vocabulary, parts_of
from vard.text.words import Indices

_ENOUGH_PAIRS = 20_000


def type_features(components: Components, proposals: Proposals, foreignness: Floats) -> Floats:
    """A row for each candidate. The first column is a rough score, which serves even with little training."""
    sizes, totals, texts, numbers, count, nearness, forward, ngrams, _, backward = proposals
    vocabulary, spellings = components.vocabulary, texts.tolist()
    own = np.repeat(starts_of(sizes)[:-1], sizes)  # for each row, that of the word itself
    is_self, total = own == np.arange(len(own)), np.repeat(totals, sizes)
    share = np.log((count + 0.02) / (total + 0.2))

    frequency, listed = np.log1p(vocabulary.counts[numbers]), np.log1p(vocabulary.listed[numbers])
    rarest, rarest_listed, marks = _parts(spellings, numbers, vocabulary)
    known = (rarest > 0) | (rarest_listed > 0)
    length = np.array(list(map(len, spellings)))
    letters = letter_costs(components.letters, spellings)

    distance = cpdist(texts[own].tolist(), spellings, scorer=Levenshtein.distance)
    grades = components.lexicon.grades([spelling.removesuffix("'s") for spelling in spellings])
    grades, parts = columns(grades, grades > 0, grades[:, 0] > 1), structure(components.trie, spellings)

    # Backward rules from few pairs find every change surprising.
    trust = 1 / (1 + (_ENOUGH_PAIRS / max(len(components.pairs.counts), 1)) ** 2)
    surprise = (1 - trust / 3) * (ngrams + forward) + trust * backward + nearness
    guess = 0.5 * rarest + 3 * known - 0.4 * surprise - 2 * marks[:, 0]
    guess = (guess - per_run(np.maximum, guess, sizes)).clip(-20)
    rough = np.log((count + np.exp(guess)) / (total + 1)) + 3
    contests = [rough, guess, -ngrams, -forward, -backward, -letters, letters - ngrams, frequency, -nearness]
    return columns(
        rough.clip(-14),
        *(_lead(score, sizes).clip(-20, 20) for score in contests),
        is_self,
        np.log1p(count),
        np.log1p(total),
        share,
        share[own],
        total > 0,
        count > 0,
        forward,
        np.log1p(forward),
        backward.clip(0, 25),
        np.log1p(backward),
        ngrams / (length[own] + 1),
        forward >= WORST_COST,
        letters / (length + 1),
        nearness,
        frequency,
        listed,
        listed > 0,
        rarest,
        rarest_listed,
        known,
        components.pairs.stability(spellings),
        marks - marks[own],
        marks.any(axis=1),
        distance.clip(0, 6),
        np.log(length[own].clip(1)),
        (length - length[own]).clip(-5, 5),
        frequency[own],
        rarest[own],
        rarest_listed[own],
        forward[own],
        backward[own],
        grades,
        grades[own],
        parts,
        parts[own],
        np.repeat(foreignness, sizes),
        per_run(np.minimum, np.where(known & ~is_self, backward, WORST_COST), sizes).clip(0, 20),
    )


def _parts(spellings: list[str], numbers: Indices, vocabulary: Vocabulary) -> tuple[Floats, Floats, Floats]:
    """The log count and listing of each spelling's rarest part, and its spaces, hyphens and apostrophes."""
    counts, listed = vocabulary.counts[numbers], vocabulary.listed[numbers]
    marks = np.zeros((len(spellings), 4), np.float32)
    rows = [row for row, spelling in enumerate(spellings) if not spelling.isalpha()]
    if rows:
        stems = [spellings[row].removesuffix("'s").removesuffix("'") for row in rows]
        marks[rows] = [
            (stem.count(" "), stem.count("-"), "'" in stem, stem != spellings[row])
            for row, stem in zip(rows, stems, strict=True)
        ]
        # A contraction is no word merely because its pieces are.
        parts = [[stem] if "'" in stem else parts_of(stem) or [stem] for stem in stems]
        found = vocabulary.find([part for word in parts for part in word])
        firsts = starts_of(np.array(list(map(len, parts))))[:-1]
        for whole, table in ((counts, vocabulary.counts), (listed, vocabulary.listed)):
            whole[rows] = np.maximum(whole[rows], np.minimum.reduceat(table[found], firsts))
    return np.log1p(counts), np.log1p(listed), marks.clip(0, 2)


def _lead(scores: Floats, sizes: Indices) -> Floats:
    """Each score less that of its best rival."""
    best = per_run(np.maximum, scores, sizes)
    leading = scores == best
    second = per_run(np.maximum, np.where(leading, best - 20, scores), sizes)
    tied = per_run(np.add, leading.astype(np.float32), sizes) > 1
    return scores - np.where(leading & ~tied, second, best)
